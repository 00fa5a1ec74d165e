package tree

import (
	"bytes"
	"encoding/json"
	"fmt"
	"strconv"
	"strings"

	"github.com/agentdecode/agentdecode/internal/lex"
)

// FromJSON builds the tree of well-formed JSON that a program wrote. Nothing is
// repaired, and the nodes have no place.
func FromJSON(data []byte) (*Node, error) {
	decoder := json.NewDecoder(bytes.NewReader(data))
	decoder.UseNumber()
	return nextJSON(decoder)
}

func nextJSON(decoder *json.Decoder) (*Node, error) {
	token, err := decoder.Token()
	switch token := token.(type) {
	case bool:
		return &Node{Kind: Bool, Text: strconv.FormatBool(token)}, nil
	case json.Number:
		return &Node{Kind: Number, Text: token.String()}, nil
	case string:
		return &Node{Kind: String, Text: token}, nil
	case json.Delim:
		if token == '{' {
			return jsonCollection(decoder, Map)
		}
		return jsonCollection(decoder, List)
	}
	return &Node{}, err
}

func jsonCollection(decoder *json.Decoder, kind Kind) (*Node, error) {
	n := &Node{Kind: kind}
	for decoder.More() {
		kid, err := nextJSON(decoder)
		if err == nil && kind == Map {
			key := kid.Text
			kid, err = nextJSON(decoder)
			if err == nil {
				kid.Key = key
			}
		}
		if err != nil {
			return nil, err
		}
		n.Kids = append(n.Kids, kid)
	}
	_, err := decoder.Token()
	return n, err
}

// Marshal returns the tree of what encoding/json writes for v.
func Marshal(v any) (*Node, error) {
	data, err := json.Marshal(v)
	if err != nil {
		return nil, err
	}
	return FromJSON(data)
}

// Any returns n as nil, bool, json.Number, string, []any or map[string]any.
func (n *Node) Any() any {
	switch n.Kind {
	case Bool:
		return n.True()
	case Number:
		return json.Number(JSONNumber(n.Text))
	case String:
		return n.Text
	case List:
		items := make([]any, len(n.Kids))
		for i, kid := range n.Kids {
			items[i] = kid.Any()
		}
		return items
	case Map:
		entries := make(map[string]any, len(n.Kids))
		for _, kid := range n.Kids {
			entries[kid.Key] = kid.Any()
		}
		return entries
	default:
		return nil
	}
}

// AppendJSON appends n as compact JSON that reads back with no repair.
func (n *Node) AppendJSON(b []byte) []byte {
	switch n.Kind {
	case Null:
		return append(b, "null"...)
	case Bool:
		return strconv.AppendBool(b, n.True())
	case Number:
		return append(b, JSONNumber(n.Text)...)
	case String:
		return appendQuoted(b, n.Text)
	default:
		return n.appendCollection(b)
	}
}

func (n *Node) appendCollection(b []byte) []byte {
	brackets := "[]"
	if n.Kind == Map {
		brackets = "{}"
	}
	b = append(b, brackets[0])
	for i, kid := range n.Kids {
		if i > 0 {
			b = append(b, ',')
		}
		if n.Kind == Map {
			b = append(appendQuoted(b, kid.Key), ':')
		}
		b = kid.AppendJSON(b)
	}
	return append(b, brackets[1])
}

// appendQuoted writes a string that is both JSON and YAML. It avoids the short
// escapes that could be taken for a path or a pattern, and escapes whatever a
// terminal would act on.
func appendQuoted(b []byte, text string) []byte {
	const maxShortRune = '\uffff' // the last that \u can write
	b = append(b, '"')
	for i, r := range text {
		short := strings.IndexRune("\"\\\n\t\r", r)
		switch {
		case short >= 0 && !lex.ReadsAsPath(text[:i], r):
			b = append(b, '\\', `"\ntr`[short])
		case r <= maxShortRune && !strconv.IsGraphic(r):
			b = fmt.Appendf(b, `\u%04x`, r)
		default:
			b = append(b, string(r)...)
		}
	}
	return append(b, '"')
}
