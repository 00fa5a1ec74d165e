package prose

var italian = language{
	letters: "àèéìòù",
	words: map[role]string{
		reasoning: `ragionamento spiegazione spiegazioni motivazione giustificazione pensiero analisi perché`,
		remark:    `nota note osservazione osservazioni commento commenti avvertenza`,
		label:     `risultato risultati risposta dati elenco lista`,
		nothing:   `nessuno nessuna`,
		choice:    `o oppure`,

		assent:  `certo certamente va+bene`,
		pointer: `ecco di+seguito`,
		talk:    `ho per+favore`,
		clause:  `il lo la gli le questo questa questi per come ora se in sulla`,
		amend:   `ops correzione anzi`,

		doubt: `non no mai nessun* né rifiut* impossibile esempio esempi segnaposto ipotetic* vietat* troppo+pericolos*
			troppo+rischios* eviterò`,
		offer: `potresti potrebbe potrei potremmo potreste se+vuoi se+vuole se+volessi se+desider* per+esempio ad+esempio
			se+conferm*`,
		hedge:     `niente nulla manca mancano purtroppo sostituisci sostituire sarebbe`,
		disown:    `ignor* un+errore sbagliat* sospett*`,
		condition: `se qualora`,
		harmless:  `nessun+problema non+esitare`,
		resolve:   `quindi perciò allora ora adesso provo`,

		common: `e o ma i un una uno di del della dei delle da dal a al alla nel nella con su sul che è sono ha l ti
			mi si tua tuo subito chiamata chiamo funzione strumento cerco controllo uso eseguo seguente`,
	},
}
