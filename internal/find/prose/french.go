package prose

var french = language{
	letters: "àâçéèêëîïôùûüÿœæ",
	words: map[role]string{
		reasoning: `raisonnement explication explications justification réflexion pensée analyse pourquoi`,
		remark:    `note notes remarque remarques commentaire commentaires hypothèses`,
		label:     `résultat résultats réponse sortie données liste`,
		nothing:   `aucun aucune`,
		choice:    `ou`,

		assent:  `d'accord bien+sûr volontiers`,
		pointer: `voici voilà ci-dessous`,
		talk:    `je j'ai veuillez`,
		clause:  `le la les ce cet cette ces pour comme nous vous il si dans selon`,
		amend:   `oups rectification`,

		doubt: `ne pas non jamais aucun aucune refus* impossible exemple exemples espace+réservé hypothétique* fictif
			ressemblerait interdit* trop+dangereux trop+risqué m'abstiens`,
		offer: `pourriez pourrais pourrait pourrions si+vous+voulez si+vous+le si+vous+souhaitez si+tu+veux dois-je par+exemple
			si+vous+confirmez si+tu+confirmes`,
		hedge:     `rien manque manquant* malheureusement remplacez remplace modèle`,
		disown:    `ignor* une+erreur oups j'annule l'annule suspect*`,
		condition: `si`,
		harmless:  `pas+de+problème pas+de+souci n'hésitez+pas n'hésite+pas`,
		resolve:   `donc alors je j'essaie maintenant`,

		common: `et ou mais un une des du de d l j c qu à au aux en est sont a ai vais va avec sur par que qui se votre
			vos ton ta mon suivant suivante appel appelle fonction outil cherche recherche utilise tout plus`,
	},
}
