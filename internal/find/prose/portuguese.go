package prose

var portuguese = language{
	letters: "áàâãçéêíóôõú",

	reasoning: `raciocínio explicação justificativa justificação pensamento análise`,
	remarks:   `nota notas observação observações comentário comentários aviso`,
	labels:    `resultado resultados resposta saída dados lista`,
	nothing:   `nenhum nenhuma`,
	choices:   `ou`,

	assent:   `claro certo com+certeza`,
	pointers: `aqui eis segue abaixo a+seguir`,
	talk:     `eu vou por+favor`,
	clauses:  `os as este esta isto isso esse essa para como agora se em com`,

	doubts: `não nao nunca jamais nenhum* nem recus* impossível exemplo exemplos espaço+reservado hipotétic* proibid*
		perigoso+demais abstenho evitarei`,
	offers: `poderia poderias poderíamos se+quiser* se+você+quiser se+desejar se+preferir por+exemplo caso+queira
		se+confirmar se+você+confirmar`,
	hedges:     `nada falta faltam infelizmente substitua seria`,
	disowns:    `ignor* um+erro engano errad* suspeit*`,
	conditions: `se caso`,
	harmless:   `no não+hesite não+se+preocupe`,
	resolves:   `então portanto por+isso vou agora`,

	common: `e ou mas o a um uma de do da dos das na nos nas ao à por que é são está estão você seu sua
		chamada chamar função ferramenta procurar buscar usar seguinte mais`,
}
