package bench

import (
	"fmt"
	"testing"

	"github.com/agentdecode/agentdecode/decode"
	"github.com/agentdecode/agentdecode/plan"
	"github.com/agentdecode/agentdecode/schema"
)

// against is the side that decodes a reply against a schema.
func against(document, reply string) side {
	return ours(decode.Into[decode.Value], reply, decode.Schema(must(schema.Parse([]byte(document)))))
}

// prompted is the side that compiles a schema and writes its prompt.
func prompted(document string) side {
	return side{"agentdecode", func() (any, error) {
		s, err := schema.Parse([]byte(document))
		if err != nil {
			return nil, err
		}
		return s.Prompt(), nil
	}}
}

// BenchmarkProduct times inputs that have two sizes, both n. At four times n, a linear
// cost is four times as high, and one that grows with their product sixteen times.
func BenchmarkProduct(b *testing.B) {
	for _, input := range []struct {
		name  string
		build func(g generator, n int) side
	}{
		{"keys-by-properties", func(_ generator, n int) side {
			return against(`{"properties": {`+repeat(n, `"key%d": {"type": "integer"}`, ",")+"}}", repeat(n, "key%d: 1", "\n"))
		}},
		{"respelt-by-enum", func(_ generator, n int) side {
			return against(`{"type": "array", "items": {"enum": [`+repeat(n, `"item_x%d"`, ",")+"]}}", "["+repeat(n, `"Item X%d"`, ",")+"]")
		}},
		{"goals-by-tools", func(g generator, n int) side {
			var known plan.Known
			for i := range n {
				known.Tools = append(known.Tools, toolName(i))
			}
			return ours(known.Decode, asYAML(g.plan(n)))
		}},
		{"refs-by-properties", func(_ generator, n int) side {
			return prompted(`{"type": "object", "properties": {` + repeat(n, `"use%d": {"$ref": "#/$defs/wide"}`, ",") +
				`}, "$defs": {"wide": {"type": "object", "properties": {` + repeat(n, `"key%d": {"type": "string"}`, ",") + "}}}}")
		}},
		{"prompt-by-ref-chain", func(_ generator, n int) side {
			links := repeat(n, `{"type": "object", "properties": {"next": {"$ref": "#/$defs/link%[1]d"}}}, "link%[1]d": `, "")
			return prompted(`{"$ref": "#/$defs/first", "$defs": {"first": ` + links + `{"type": "string"}}}`)
		}},
	} {
		for _, n := range []int{100, 400} {
			compare(b, fmt.Sprintf("%s-%d", input.name, n), func(g generator) []side { return []side{input.build(g, n)} })
		}
	}
}
