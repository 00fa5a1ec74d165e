package prose

var italian = language{
	letters: "àèéìòù",

	reasoning: `ragionamento spiegazione spiegazioni motivazione giustificazione pensiero analisi perché`,
	remarks:   `nota note osservazione osservazioni commento commenti avvertenza`,
	labels:    `risultato risultati risposta dati elenco lista`,
	nothing:   `nessuno nessuna`,
	choices:   `o oppure`,

	assent:   `certo certamente va+bene`,
	pointers: `ecco di+seguito`,
	talk:     `ho per+favore`,
	clauses:  `il lo la gli le questo questa questi per come ora se in sulla`,

	doubts: `non no mai nessun* né rifiut* impossibile esempio esempi segnaposto ipotetic* vietat* troppo+pericolos*
		troppo+rischios* eviterò`,
	offers: `potresti potrebbe potrei potremmo potreste se+vuoi se+vuole se+volessi se+desider* per+esempio ad+esempio
		se+conferm*`,
	hedges:     `niente nulla manca mancano purtroppo sostituisci sostituire sarebbe`,
	disowns:    `ignor* un+errore sbagliat* sospett*`,
	conditions: `se qualora`,
	harmless:   `nessun+problema non+esitare`,
	resolves:   `quindi perciò allora ora adesso provo`,

	common: `e o ma i un una uno di del della dei delle da dal a al alla nel nella con su sul che è sono ha l ti
		mi si tua tuo subito chiamata chiamo funzione strumento cerco controllo uso eseguo seguente`,
}
