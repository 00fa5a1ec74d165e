package prose

var spanish = language{
	letters: "áéíóúüñ",
	words: map[role]string{
		reasoning: `razonamiento explicación justificación pensamiento análisis`,
		remark:    `nota notas observación observaciones comentario comentarios aviso supuestos`,
		label:     `resultado resultados respuesta salida datos lista`,
		nothing:   `ninguno ninguna`,
		choice:    `o`,

		assent:  `claro por+supuesto de+acuerdo`,
		pointer: `aquí a+continuación`,
		talk:    `voy por+favor`,
		clause:  `el la los las este esta esto estos para como ahora si en según`,
		amend:   `uy corrección mejor+dicho`,

		doubt: `no nunca jamás ningún ningun* ni tampoco rechaz* niego imposible ejemplo ejemplos marcador+de+posición
			hipotétic* prohibid* demasiado+peligros* abstengo evitaré`,
		offer: `podrías podría podríamos podrían si+quieres si+quiere si+quisiera* si+desea* si+lo+desea* por+ejemplo
			si+confirma*`,
		hedge:     `nada falta faltan lamentablemente reemplaza* sustituye sería plantilla`,
		disown:    `ignor* un+error equivoc* equivoqu* retiro sospechos*`,
		condition: `si en+caso+de`,
		harmless:  `no+hay+problema no+dudes no+dude no+te+preocupes`,
		resolve:   `así+que entonces por+lo+tanto voy ahora déjame`,

		common: `y o pero un una de del a al con por que se su tu te me lo le es son está están tienes tiene he ha
			llamada llamo función herramienta buscar busco usar siguiente más`,
	},
}
