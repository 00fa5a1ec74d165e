package rules

import (
	"errors"
	"fmt"
	"reflect"
	"strings"
)

// verify finds a fault in the rule now, which the validator would show only
// once data reaches it, or never.
func (r *Rule) verify(t, parent reflect.Type) error {
	for _, alternative := range r.alternatives { // the validator stops at the first that holds
		if err := alternative.verify(t, parent); err != nil {
			return err
		}
	}
	switch {
	case r.alternatives != nil, r.own != nil:
		return nil
	case r.Name == "":
		return errors.New("a rule is empty")
	case r.Name == "keys", r.Name == "endkeys":
		return errors.New("keys must follow dive, and end with endkeys")
	case r.Name == "unique" && r.Param != "" && t.Kind() != reflect.Slice && t.Kind() != reflect.Array:
		return fmt.Errorf("rule %s needs a slice or array of structs", r.Text)
	case isStruct(t) && !r.IsPresence():
		return fmt.Errorf("rule %s does not apply to a struct; use a Check method, or a rule of your own", r.Text)
	}
	if err := r.verifyFields(t, parent); err != nil {
		return err
	}
	var err error
	for _, sample := range samples(t) {
		if _, err = r.Holds(sample, zeroStruct(parent)); err == nil {
			break
		}
	}
	return err
}

// samples returns values of type t, to one of which a sound rule applies.
func samples(t reflect.Type) []reflect.Value {
	switch {
	case t.Kind() == reflect.Interface:
		return []reflect.Value{reflect.ValueOf([]any{}), reflect.ValueOf(0.0), reflect.ValueOf("")}
	case t.Kind() == reflect.Slice && t.Elem().Kind() != reflect.Pointer:
		return []reflect.Value{reflect.MakeSlice(t, 1, 1)}
	}
	return []reflect.Value{reflect.Zero(t)}
}

// zeroStruct returns a zero t in which every promoted field can be reached.
func zeroStruct(t reflect.Type) reflect.Value {
	v := reflect.New(t).Elem()
	for _, f := range reflect.VisibleFields(t) {
		part, err := v.FieldByIndexErr(f.Index)
		if err == nil && f.Anonymous && part.Kind() == reflect.Pointer && part.CanSet() {
			part.Set(reflect.New(f.Type.Elem()))
		}
	}
	return v
}

// verifyFields checks the names of other fields. The validator takes one that it
// cannot find for an empty one, and values of two kinds for different.
func (r *Rule) verifyFields(t, parent reflect.Type) error {
	names := r.Fields()
	single := !r.IsPresence() || r.Name == "excluded_without"
	switch {
	case r.IsCrossField() && len(names) == 0:
		return fmt.Errorf("rule %s needs the Go name of a field", r.Text)
	case single && len(names) > 1:
		return fmt.Errorf("rule %s takes just one field", r.Text)
	}
	for _, name := range names {
		other, err := fieldType(parent, name)
		if err != nil {
			return fmt.Errorf("rule %s: %w", r.Text, err)
		}
		known := t.Kind() != reflect.Interface && other.Kind() != reflect.Interface
		if strings.HasSuffix(r.Name, "field") && known && other.Kind() != t.Kind() {
			return fmt.Errorf("rule %s cannot compare %s with %s", r.Text, t, other)
		}
	}
	return nil
}

// fieldType returns the type at a path such as Range.Start or Items[0] in the struct t.
func fieldType(t reflect.Type, path string) (reflect.Type, error) {
	for step := range strings.SplitSeq(path, ".") {
		name, _, _ := strings.Cut(step, "[")
		var field reflect.StructField
		if t.Kind() == reflect.Struct {
			field, _ = t.FieldByName(name)
		}
		if field.Type == nil || !field.IsExported() {
			return nil, fmt.Errorf("%s has no exported field %s", t, name)
		}
		t = indirect(field.Type)
		for range strings.Count(step, "[") {
			if !isCollection(t) {
				return nil, fmt.Errorf("%s has no items", t)
			}
			t = indirect(t.Elem())
		}
	}
	return t, nil
}
