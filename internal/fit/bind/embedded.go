package bind

import (
	"reflect"
	"slices"

	"github.com/agentdecode/agentdecode/internal/shape"
)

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
