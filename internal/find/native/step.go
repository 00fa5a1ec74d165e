package native

import "github.com/agentdecode/agentdecode/internal/find/marker"

// step writes as Claude does, with tokens around each call.
//
//	<｜tool_call_begin｜>function<｜tool_sep｜><steptml:invoke name="ping">…<｜tool_call_end｜>
var step = family{
	Vocabulary: marker.Vocabulary{
		Opens:   []string{"<｜tool_calls_begin｜>", "<｜tool_call_begin｜>", "<｜tool_call_begin｜>function<｜tool_sep｜>"},
		Batches: []marker.Pair{{Open: "<｜tool_calls_begin｜>", Close: "<｜tool_calls_end｜>"}},
	},
}
