// Package bind moves data between aligned trees and Go values, and checks the
// rules of those values. It reads no syntax and repairs nothing but the form of a time.
// A part that was already refused is passed over, so that each fault is reported once.
package bind

import (
	"encoding"
	"errors"
	"fmt"
	"reflect"
	"slices"
	"strings"

	"github.com/agentdecode/agentdecode/internal/diag"
	"github.com/agentdecode/agentdecode/internal/shape"
	"github.com/agentdecode/agentdecode/internal/tree"
)

// A Binder fills and checks the Go values of one reply.
type Binder struct {
	Source *diag.Source // nil for values that were built by hand
	Log    *diag.Log
	// Arena, if set, will take the nodes back, so a value may hold only what that lets it keep.
	Arena *tree.Arena

	path     diag.Path
	pathRoom [8]diag.Step // where path starts, which spares most values its allocation
	root     *tree.Node   // of the value under check
	endless  bool         // the check was given up
	onlyTags bool         // no Check method is called
}

// Fill sets the zero value v from n, which was aligned to s, the shape of v's type.
// It passes over what the aligner refused.
func (b *Binder) Fill(v reflect.Value, n *tree.Node, s *shape.Shape) {
	b.path = b.pathRoom[:0]
	b.fill(v, n, s, false)
}

// Make returns a new value of the type of s that was filled from n, the part at the
// path, and checked.
func (b *Binder) Make(n *tree.Node, s *shape.Shape, at diag.Path) reflect.Value {
	v, known := reflect.New(s.Type).Elem(), len(b.Log.Problems)
	b.Fill(v, n, s)
	b.Check(v, n, s)
	b.Log.PrefixPaths(known, at)
	return v
}

func (b *Binder) fill(v reflect.Value, n *tree.Node, s *shape.Shape, optional bool) {
	if n.Kind == tree.Null && leavesZero(v, n, s) {
		return
	}
	v = allocate(v)
	if s.Wrapper != nil {
		v.FieldByIndex(s.Wrapper.Valid).SetBool(true)
		v = allocate(v.FieldByIndex(s.Wrapper.Value))
	}
	var err error
	switch {
	case s.Via.IsMethod() && n.Is(tree.Faulty): // its method would only repeat the fault
	case s.Via != shape.ViaKind:
		err = b.fillVia(v, n, s)
		unwantedNull := n.Kind == tree.Null && !s.Nullable && !optional
		if err == nil && unwantedNull && v.IsZero() { // unmarshalers pass over null
			err = misfit{diag.WrongType, "is not valid here", "give a value"}
		}
	case s.Kind == shape.Any:
		if data := n.Any(); data != nil {
			v.Set(reflect.ValueOf(data))
		}
	case n.Kind == tree.List && s.Kind == shape.List:
		err = b.fillList(v, n, s)
	case n.Kind == tree.Map && s.Kind == shape.Object:
		b.fillObject(v, n, s)
	case s.Tag != nil:
		if i := s.Choose(n); i >= 0 {
			b.fill(v.Field(s.Variants[i]), n, s.Options[i], false)
		}
	default:
		err = fillScalar(v, n)
	}
	if err != nil {
		b.reject(n, err)
	}
}

// leavesZero reports whether the null n leaves v as it is, and is not for v to hold or read.
func leavesZero(v reflect.Value, n *tree.Node, s *shape.Shape) bool {
	wantsNull := s.Via.IsMethod() || s.Via == shape.ViaTree
	return n.Is(tree.Faulty) || v.Kind() == reflect.Pointer || s.Wrapper != nil || s.Nullable && !wantsNull
}

// wasNull reports whether the aligner made the empty list, mapping or text n of a null.
func wasNull(n *tree.Node) bool { return len(n.Kids) == 0 && n.Style == tree.Plain }

// A misfit says why a value of the right kind does not fit its Go type.
type misfit struct {
	code         diag.ProblemCode
	reason, hint string
}

func (m misfit) Error() string { return m.reason }

func reasonOf(err error) string {
	return "is not valid here: " + diag.Printable(diag.Clip(err.Error()))
}

// reject refuses n and discards it, so that no rule is applied to its parts.
func (b *Binder) reject(n *tree.Node, err error) {
	why := misfit{code: diag.WrongType, reason: reasonOf(err)}
	errors.As(err, &why)
	problem := diag.Problemf(why.code, n.Span, "%s %s", n.Describe(), why.reason).WithHint(why.hint)
	problem.Path, problem.Value = slices.Clone(b.path), n.Text
	b.Log.Refuse(problem)
	n.Discard()
}

func (b *Binder) fillList(v reflect.Value, n *tree.Node, s *shape.Shape) error {
	if v.Kind() == reflect.Array && v.Len() != len(n.Kids) {
		reason := fmt.Sprintf("of %d items does not fit", len(n.Kids))
		return misfit{diag.WrongType, reason, fmt.Sprintf("give exactly %d items", v.Len())}
	}
	if v.Kind() == reflect.Slice && !wasNull(n) {
		v.Grow(len(n.Kids))
		if v.IsNil() {
			v.Set(reflect.MakeSlice(v.Type(), 0, 0))
		}
		v.SetLen(len(n.Kids))
	}
	for i, item := range n.Kids {
		b.path.PushIndex(i)
		b.fill(v.Index(i), item, s.Items, false)
		b.path.Pop()
		n.Marks |= item.Marks & tree.Faulty
	}
	return nil
}

func (b *Binder) fillObject(v reflect.Value, n *tree.Node, s *shape.Shape) {
	if v.Kind() == reflect.Map && !wasNull(n) {
		v.Set(reflect.MakeMapWithSize(v.Type(), len(n.Kids)))
	}
	var other mapEntry // the room in which each entry of a map is made
	i := -1
	for _, entry := range n.Kids {
		i = s.ExactAfter(i, entry.Key)
		b.path.PushKey(entry.Key)
		if i < 0 && s.Items != nil {
			b.fillEntry(field(v, s.Rest), &other, entry, s)
		} else if i >= 0 && s.Fields[i].Go.Index != nil {
			b.fill(field(v, s.Fields[i].Go.Index), entry, s.Fields[i].Shape, !s.Fields[i].Required)
		}
		b.path.Pop()
		n.Marks |= entry.Marks & tree.Faulty
	}
}

func (b *Binder) fillEntry(m reflect.Value, room *mapEntry, entry *tree.Node, s *shape.Shape) {
	if m.IsNil() {
		m.Set(reflect.MakeMap(m.Type()))
	}
	if !room.key.IsValid() {
		room.key, room.value = reflect.New(m.Type().Key()).Elem(), reflect.New(m.Type().Elem()).Elem()
	}
	room.key.SetZero()
	room.value.SetZero()
	if s.Key.Via == shape.ViaKind && s.Key.Kind == shape.String {
		room.key.SetString(entry.Key)
	} else if err := fillKey(m, room.key, entry); err != nil {
		b.reject(keyOf(entry), err)
		entry.Marks |= tree.Faulty
		return
	}
	b.fill(room.value, entry, s.Items, false)
	m.SetMapIndex(room.key, room.value)
}

// fillKey makes a key of m that may have several spellings, and gives the entry the
// one by which Check finds it.
func fillKey(m, key reflect.Value, entry *tree.Node) (err error) {
	switch text, isText := key.Addr().Interface().(encoding.TextUnmarshaler); {
	case isText:
		err = Unmarshal(text, keyOf(entry), shape.ViaText)
	case key.Kind() == reflect.String:
		key.SetString(entry.Key)
	case tree.KindOf(entry.Key) != tree.Number || strings.ContainsAny(tree.JSONNumber(entry.Key), ".eE"):
		err = misfit{diag.WrongType, "is not a whole number", "use whole numbers as keys"}
	default:
		err = fillNumber(key, tree.JSONNumber(entry.Key))
	}
	if err != nil {
		return err
	}
	if m.MapIndex(key).IsValid() {
		return misfit{code: diag.DuplicateKey, reason: "is the same key as an earlier one"}
	}
	entry.Key = keyText(key)
	return nil
}
