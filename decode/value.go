package decode

import (
	"encoding/json"
	"errors"
	"fmt"
	"iter"
	"reflect"
	"strconv"

	"github.com/agentdecode/agentdecode/internal/diag"
	"github.com/agentdecode/agentdecode/internal/find/syntax"
	"github.com/agentdecode/agentdecode/internal/fit/gotype"
	"github.com/agentdecode/agentdecode/internal/opaque"
	"github.com/agentdecode/agentdecode/internal/tree"
)

// A Value is data whose Go type is not yet known. It keeps the order of its keys,
// the digits of its numbers and its place in the reply, and never changes.
// The zero Value is null.
type Value struct{ held }

type held = opaque.Box[tree.Tree]

func valueOf(data tree.Tree) (v Value) {
	opaque.Fill(&v, data)
	return v
}

// ValueOf returns a Go value as the data that would decode to it, under the keys
// and with the omissions that its tags ask for.
func ValueOf(v any) (Value, error) {
	root, err := gotype.Tree(v)
	if err != nil {
		return Value{}, fmt.Errorf("decode: %w", err)
	}
	return valueOf(tree.NewTree(root, nil)), nil
}

func (v Value) root() *tree.Node { return opaque.Open(v.held).Root() }

// Decode fills what target points to, by the same repairs and rules as [Into].
// Places refer to the reply that v came from, and paths start at v. On an error
// the target is left zero.
func (v Value) Decode(target any, options ...Option) (Report, error) {
	pointer := reflect.ValueOf(target)
	if pointer.Kind() != reflect.Pointer || pointer.IsNil() {
		return Report{}, errors.New("decode: the target must be a pointer that is not nil")
	}
	data, into := opaque.Open(v), pointer.Elem()
	into.SetZero()
	config, err := prepare(into.Type(), options)
	if err != nil {
		return Report{}, err
	}
	var log diag.Log
	if root := data.Root(); root.Is(tree.Partial) {
		problem := diag.Problemf(diag.Unfinished, root.Span, "this value is from a reply that is still being written")
		log.Refuse(problem.WithHint("use what the stream's Finish returns"))
	} else {
		log = config.Rerun(data, into)
	}
	return conclude(into, data.Source(), &log)
}

// Equal reports whether v and other hold the same data, however it was written.
func (v Value) Equal(other Value) bool { return tree.Equal(v.root(), other.root()) }

// String returns v as compact JSON.
func (v Value) String() string { return string(v.root().AppendJSON(nil)) }

// MarshalJSON returns JSON that decodes back to v with no repair.
func (v Value) MarshalJSON() ([]byte, error) { return v.root().AppendJSON(nil), nil }

// UnmarshalJSON sets v to well-formed JSON.
func (v *Value) UnmarshalJSON(data []byte) error {
	if !json.Valid(data) {
		return errors.New("decode: the data is not well-formed JSON")
	}
	root, err := tree.FromJSON(data)
	if err == nil {
		*v = valueOf(tree.NewTree(root, nil))
	}
	return err
}

// MarshalYAML has gopkg.in/yaml.v3 write YAML that decodes back to v with no repair.
// It fails for other YAML libraries.
func (v Value) MarshalYAML() (any, error) { return syntax.MarshalYAML(v.root()) }

// UnmarshalYAML sets v to what gopkg.in/yaml.v3 has read. It fails for other YAML
// libraries, and for an alias whose anchor lies outside the value.
func (v *Value) UnmarshalYAML(unmarshal func(any) error) error {
	node, err := syntax.YAMLNode(unmarshal)
	if err != nil {
		return err
	}
	value, err := ValueOf(node)
	if err == nil {
		*v = value
	}
	return err
}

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
