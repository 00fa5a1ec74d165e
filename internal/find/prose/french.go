package prose

var french = language{
	letters: "àâçéèêëîïôùûüÿœæ",

	reasoning: `raisonnement explication explications justification réflexion pensée analyse pourquoi`,
	remarks:   `note notes remarque remarques commentaire commentaires hypothèses`,
	labels:    `résultat résultats réponse sortie données liste`,
	nothing:   `aucun aucune`,
	choices:   `ou`,

	assent:   `d'accord bien+sûr volontiers`,
	pointers: `voici voilà ci-dessous`,
	talk:     `je j'ai veuillez`,
	clauses:  `le la les ce cet cette ces pour comme nous vous il si dans selon`,

	doubts: `ne pas non jamais aucun aucune refus* impossible exemple exemples espace+réservé hypothétique* fictif
		ressemblerait interdit* trop+dangereux trop+risqué m'abstiens`,
	offers: `pourriez pourrais pourrait pourrions si+vous+voulez si+vous+le si+vous+souhaitez si+tu+veux dois-je par+exemple
		si+vous+confirmez si+tu+confirmes`,
	hedges:     `rien manque manquant* malheureusement remplacez remplace modèle`,
	disowns:    `ignor* une+erreur oups j'annule l'annule suspect*`,
	conditions: `si`,
	harmless:   `pas+de+problème pas+de+souci n'hésitez+pas n'hésite+pas`,
	resolves:   `donc alors je j'essaie maintenant`,

	common: `et ou mais un une des du de d l j c qu à au aux en est sont a ai vais va avec sur par que qui se votre
		vos ton ta mon suivant suivante appel appelle fonction outil cherche recherche utilise tout plus`,
}
