package prose

var spanish = language{
	letters: "áéíóúüñ",

	reasoning: `razonamiento explicación justificación pensamiento análisis`,
	remarks:   `nota notas observación observaciones comentario comentarios aviso supuestos`,
	labels:    `resultado resultados respuesta salida datos lista`,
	nothing:   `ninguno ninguna`,
	choices:   `o`,

	assent:   `claro por+supuesto de+acuerdo`,
	pointers: `aquí a+continuación`,
	talk:     `voy por+favor`,
	clauses:  `el la los las este esta esto estos para como ahora si en según`,

	doubts: `no nunca jamás ningún ningun* ni tampoco rechaz* niego imposible ejemplo ejemplos marcador+de+posición
		hipotétic* prohibid* demasiado+peligros* abstengo evitaré`,
	offers: `podrías podría podríamos podrían si+quieres si+quiere si+quisiera* si+desea* si+lo+desea* por+ejemplo
		si+confirma*`,
	hedges:     `nada falta faltan lamentablemente reemplaza* sustituye sería plantilla`,
	disowns:    `ignor* un+error equivoc* equivoqu* retiro sospechos*`,
	conditions: `si en+caso+de`,
	harmless:   `no+hay+problema no+dudes no+dude no+te+preocupes`,
	resolves:   `así+que entonces por+lo+tanto voy ahora déjame`,

	common: `y o pero un una de del a al con por que se su tu te me lo le es son está están tienes tiene he ha
		llamada llamo función herramienta buscar busco usar siguiente más`,
}
