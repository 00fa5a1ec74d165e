package native

import "github.com/agentdecode/agentdecode/internal/find/marker"

// qwen is the syntax of Qwen3-Coder. MiniCPM gives the names as attributes.
//
//	<function=ping><parameter=n>2</parameter></function>
//	<function name="ping"><param name="n">2</param></function>
var qwen = family{
	Vocabulary: marker.Vocabulary{Inner: []string{"<function=", "<function name="}},
	starts:     "<",
	body:       (&elements{call: []string{"function"}, argument: []string{"parameter", "param"}, padded: true}).read,
}

// qwenAgent is ReAct with other labels.
var qwenAgent = family{
	Vocabulary: marker.Vocabulary{Inner: []string{"✿FUNCTION✿", "✿ARGS✿"}, Turns: []string{"✿RESULT✿"}},
	starts:     "✿"[:1],
	body:       labels{action: "✿FUNCTION✿", input: "✿ARGS✿"}.read,
}
