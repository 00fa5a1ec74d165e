package bind

import (
	"encoding"
	"fmt"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"github.com/agentdecode/agentdecode/internal/shape"
)

// allocate follows v through its pointers, making what they lack.
func allocate(v reflect.Value) reflect.Value {
	for v.Kind() == reflect.Pointer {
		if v.IsNil() {
			v.Set(reflect.New(v.Type().Elem()))
		}
		v = v.Elem()
	}
	return v
}

// field follows index into v, making the embedded structs that it lacks.
func field(v reflect.Value, index []int) reflect.Value {
	for _, i := range index {
		v = allocate(v).Field(i)
	}
	return v
}

// follow follows v through its pointers. The result is not valid if one is nil.
func follow(v reflect.Value) reflect.Value {
	for v.Kind() == reflect.Pointer {
		v = v.Elem()
	}
	return v
}

func addressOf(v reflect.Value) reflect.Value {
	if v.CanAddr() {
		return v.Addr()
	}
	pointer := reflect.New(v.Type())
	pointer.Elem().Set(v)
	return pointer
}

// unwrapped returns, for a wrapper such as sql.NullString, a pointer to its value that is
// nil unless it is valid. Any other v, such as that pointer, it returns as it is.
func unwrapped(v reflect.Value, s *shape.Shape) reflect.Value {
	if s.Wrapper == nil {
		return v
	}
	switch wrapper := follow(v); {
	case wrapper.IsValid() && wrapper.Type() == s.Type:
		return v
	case wrapper.IsValid() && wrapper.FieldByIndex(s.Wrapper.Valid).Bool():
		return addressOf(wrapper.FieldByIndex(s.Wrapper.Value))
	}
	return reflect.Zero(reflect.PointerTo(s.Type))
}

// heldVariant returns the index of the option that the sum v holds.
func heldVariant(v reflect.Value, s *shape.Shape) (held int, err error) {
	count := 0
	for i, index := range s.Variants {
		if !v.Field(index).IsNil() {
			held, count = i, count+1
		}
	}
	if count != 1 {
		err = fmt.Errorf("the sum type %s must hold one variant, not %d", s.Type, count)
	}
	return held, err
}

// A mapEntry is one entry of a Go map.
type mapEntry struct {
	text       string // of the key
	key, value reflect.Value
}

func sortedEntries(m reflect.Value) []mapEntry {
	entries := make([]mapEntry, 0, m.Len())
	for key, value := range m.Seq2() {
		entries = append(entries, mapEntry{keyText(key), key, value})
	}
	slices.SortFunc(entries, func(a, b mapEntry) int { return strings.Compare(a.text, b.text) })
	return entries
}

// keyText returns the key of a Go map as a reply writes it.
func keyText(key reflect.Value) string {
	if marshaler, ok := addressOf(key).Interface().(encoding.TextMarshaler); ok {
		if text, err := marshaler.MarshalText(); err == nil {
			return string(text)
		}
	}
	switch {
	case key.Kind() == reflect.String:
		return key.String()
	case key.CanInt():
		return strconv.FormatInt(key.Int(), 10)
	case key.CanUint():
		return strconv.FormatUint(key.Uint(), 10)
	}
	return fmt.Sprint(key)
}

// withEmbedded returns the struct v or, if it embeds a nil pointer, a copy with a zero
// struct in each such place. To a reply those fields are v's own, so their rules
// hold, and a method promoted from there has something to work on.
func withEmbedded(v reflect.Value, s *shape.Shape) reflect.Value {
	isNil := func(index []int) bool {
		pointer, err := v.FieldByIndexErr(index)
		return err == nil && pointer.IsNil()
	}
	if !slices.ContainsFunc(s.Pointers, isNil) {
		return v
	}
	clone := reflect.New(v.Type()).Elem()
	clone.Set(v)
	for _, index := range s.Pointers {
		pointer, err := clone.FieldByIndexErr(index)
		if err != nil || !pointer.CanSet() {
			continue
		}
		fresh := reflect.New(pointer.Type().Elem()) // so that v's own parts stay as they are
		if !pointer.IsNil() {
			fresh.Elem().Set(pointer.Elem())
		}
		pointer.Set(fresh)
	}
	return clone
}

// embedded returns the struct at index in v. If its type is unexported, reflect
// does not hand it out, so the result is a copy of its exported fields.
func embedded(v reflect.Value, index []int) reflect.Value {
	if len(index) == 0 {
		return v
	}
	v = reflect.Indirect(v.FieldByIndex(index))
	if !v.IsValid() || v.CanInterface() {
		return v
	}
	clone := reflect.New(v.Type()).Elem()
	for _, f := range reflect.VisibleFields(v.Type()) {
		if to, err := clone.FieldByIndexErr(f.Index); err == nil && to.CanSet() {
			to.Set(v.FieldByIndex(f.Index))
		}
	}
	return clone
}
