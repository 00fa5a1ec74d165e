package decode

import (
	"iter"
	"strconv"

	"github.com/agentdecode/agentdecode/internal/opaque"
	"github.com/agentdecode/agentdecode/internal/tree"
)

// A Type is the sort of data that a [Value] holds.
type Type string

// The types, which are those of JSON.
const (
	TypeNull    Type = "null"
	TypeBool    Type = "boolean"
	TypeNumber  Type = "number"
	TypeString  Type = "string"
	TypeList    Type = "list"
	TypeMapping Type = "mapping"
)

var typeOfKind = [...]Type{
	tree.Null: TypeNull, tree.Bool: TypeBool, tree.Number: TypeNumber, tree.String: TypeString,
	tree.List: TypeList, tree.Map: TypeMapping,
}

// Type returns the sort of data that v holds.
func (v Value) Type() Type { return typeOfKind[v.root().Kind] }

// Text returns a string as it is, and a number or a boolean as JSON writes it. It is
// empty for any other type.
func (v Value) Text() string {
	switch n := v.root(); n.Kind {
	case tree.String:
		return n.Text
	case tree.Number:
		return tree.JSONNumber(n.Text)
	case tree.Bool:
		return strconv.FormatBool(n.True())
	default:
		return ""
	}
}

// Get returns what a mapping has under the key, or else null.
func (v Value) Get(key string) Value { return v.part(v.root().Get(key)) }

// Items returns the items of a list, or else nil.
func (v Value) Items() []Value {
	if v.Type() != TypeList {
		return nil
	}
	items := make([]Value, len(v.root().Kids))
	for i, item := range v.root().Kids {
		items[i] = v.part(item)
	}
	return items
}

// Entries yields the keys and values of a mapping in the order written, or else nothing.
func (v Value) Entries() iter.Seq2[string, Value] {
	return func(yield func(string, Value) bool) {
		for _, entry := range v.root().Kids {
			if v.Type() != TypeMapping || !yield(entry.Key, v.part(entry)) {
				return
			}
		}
	}
}

// part returns the Value of a node of v, which is null for nil.
func (v Value) part(n *tree.Node) Value {
	if n == nil {
		return Value{}
	}
	return valueOf(tree.NewTree(n, opaque.Open(v).Source()))
}
