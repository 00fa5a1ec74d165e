package decode

import (
	"encoding/json"
	"errors"
	"fmt"
	"reflect"

	"github.com/agentdecode/agentdecode/internal/diag"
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
