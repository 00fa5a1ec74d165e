package prose

var portuguese = language{
	letters: "áàâãçéêíóôõú",
	words: map[role]string{
		reasoning: `raciocínio explicação justificativa justificação pensamento análise`,
		remark:    `nota notas observação observações comentário comentários aviso`,
		label:     `resultado resultados resposta saída dados lista`,
		nothing:   `nenhum nenhuma`,
		choice:    `ou`,

		assent:  `claro certo com+certeza`,
		pointer: `aqui eis segue abaixo a+seguir`,
		talk:    `eu vou por+favor`,
		clause:  `os as este esta isto isso esse essa para como agora se em com`,
		amend:   `opa correção`,

		doubt: `não nao nunca jamais nenhum* nem recus* impossível exemplo exemplos espaço+reservado hipotétic* proibid*
			perigoso+demais abstenho evitarei`,
		offer: `poderia poderias poderíamos se+quiser* se+você+quiser se+desejar se+preferir por+exemplo caso+queira
			se+confirmar se+você+confirmar`,
		hedge:     `nada falta faltam infelizmente substitua seria`,
		disown:    `ignor* um+erro engano errad* suspeit*`,
		condition: `se caso`,
		harmless:  `no não+hesite não+se+preocupe`,
		resolve:   `então portanto por+isso vou agora`,

		common: `e ou mas o a um uma de do da dos das na nos nas ao à por que é são está estão você seu sua
			chamada chamar função ferramenta procurar buscar usar seguinte mais`,
	},
}
