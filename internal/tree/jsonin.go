package tree

import (
	"bytes"
	"encoding/json"
	"strconv"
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
