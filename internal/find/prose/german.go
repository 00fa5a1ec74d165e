package prose

var german = language{
	letters: "äöüß",
	words: map[role]string{
		reasoning: `begründung erklärung erläuterung erläuterungen überlegung überlegungen gedanke gedanken analyse warum`,
		remark:    `hinweis hinweise anmerkung anmerkungen bemerkung bemerkungen notiz kommentar annahmen`,
		label:     `ergebnis ergebnisse antwort ausgabe daten liste`,
		nothing:   `keine keiner`,
		choice:    `oder`,

		assent:  `gerne gern klar natürlich selbstverständlich`,
		pointer: `hier nachfolgend im+folgenden anbei`,
		talk:    `ich bitte`,
		clause:  `der die das dies diese dieser dieses um als nun jetzt wir sie du es wenn für basierend da`,
		amend:   `ups hoppla korrektur`,

		doubt: `nicht nein nie niemals kein keine keinen keinem keiner keines keinesfalls weder verweiger* weiger* ablehn* lehne
			beispiel beispiele beispielaufruf platzhalter hypothetisch* sähe verboten zu+gefährlich zu+riskant verzichte`,
		offer: `könntest könnten könnte würde würdest würden falls+du falls+sie wenn+du+willst wenn+du+möchtest wenn+sie+möchten
			wenn+sie+wollen wenn+sie+wünschen soll+ich zum+beispiel beispielsweise z.b wenn+du+bestätigst
			wenn+sie+bestätigen`,
		hedge:     `nichts fehlt fehlen leider unmöglich ersetze ersetzen vorlage`,
		disown:    `ignorier* ein+fehler irrtum versehen falsch* verdächtig*`,
		condition: `wenn falls`,
		harmless:  `kein+problem keine+sorge`,
		resolve:   `also daher deshalb darum ich lass lassen jetzt dann`,

		common: `und oder aber den dem des ein eine einen einem einer ist sind war wird werde werden habe hat haben kann
			muss mit von zu zum zur auf in im an am aus bei nach über auch noch nur sich dir ihnen ihr ihre dein deine mir
			was wie dass ab rufe aufruf suche prüfe folgende folgenden folgender verwende nutze`,
	},
}
