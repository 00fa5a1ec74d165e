package tree

import "encoding/json"

// Marshal returns the tree of what encoding/json writes for v.
func Marshal(v any) (*Node, error) {
	data, err := json.Marshal(v)
	if err != nil {
		return nil, err
	}
	return FromJSON(data)
}
