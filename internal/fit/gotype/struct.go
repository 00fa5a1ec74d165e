package gotype

import (
	"cmp"
	"errors"
	"fmt"
	"reflect"
	"slices"
	"strings"

	"github.com/agentdecode/agentdecode/internal/fit/rules"
	"github.com/agentdecode/agentdecode/internal/shape"
)

// fieldsOf returns the fields that t declares, and none unless it is a struct.
func fieldsOf(t reflect.Type) (fields []reflect.StructField) {
	for i := 0; t.Kind() == reflect.Struct && i < t.NumField(); i++ {
		fields = append(fields, t.Field(i))
	}
	return fields
}

func indirect(t reflect.Type) reflect.Type {
	if t.Kind() == reflect.Pointer {
		return t.Elem()
	}
	return t
}

func fieldError(parent reflect.Type, field reflect.StructField, err error) error {
	return fmt.Errorf("field %s.%s: %w", cmp.Or(parent.Name(), "struct"), field.Name, err)
}

func (b builder) fillStruct(s *shape.Shape) error {
	s.Kind = shape.Object
	if b.within == shape.ViaKind && isSealed(s.Type) {
		return fmt.Errorf("%s has no exported field and does not unmarshal itself; "+
			`use a type with an UnmarshalText method, or tag the field json:"-"`, s.Type)
	}
	if err := b.addFields(s, s.Type, nil, []reflect.Type{s.Type}); err != nil {
		return err
	}
	return dropHidden(s)
}

// isSealed reports whether the struct t has state, and all of it out of reach.
func isSealed(t reflect.Type) bool {
	return t.Size() > 0 && !slices.ContainsFunc(reflect.VisibleFields(t), reflect.StructField.IsExported)
}

// addFields adds the fields of t, which s reaches by index through the chain of
// embedded types.
func (b builder) addFields(s *shape.Shape, t reflect.Type, index []int, chain []reflect.Type) error {
	for i, field := range fieldsOf(t) {
		field.Index = append(slices.Clone(index), i)
		if err := b.addField(s, t, field, chain); err != nil {
			return fieldError(t, field, err)
		}
	}
	return nil
}

func (b builder) addField(s *shape.Shape, parent reflect.Type, field reflect.StructField, chain []reflect.Type) error {
	name, base := b.namingOf(field), indirect(field.Type)
	embeds := (name.inline || name.embedded) && b.canEmbed(base)
	hidden := !field.IsExported() && (!embeds || !field.Anonymous)
	switch {
	case field.Name == "_":
		return readBlank(s, field)
	case name.skip, hidden, embeds && slices.Contains(chain, base):
		return nil
	case name.unlisted && b.anyKeys:
		return fmt.Errorf(`jsonschema:"-" cannot keep an %s method from setting it; tag it %s:"-"`,
			libraries[b.within].unmarshal, libraries[b.within].tag)
	case name.unlisted:
		return nil
	case embeds && isSum(base):
		return errors.New("a sum type needs a key of its own; have its variants embed what they share")
	case embeds && !field.IsExported() && base != field.Type && b.within == shape.ViaKind:
		return errors.New("an embedded pointer to an unexported struct cannot be set")
	case (embeds || name.inline) && hasValueRules(field):
		return errors.New("validate tag: an embedded or inline field has no key of its own to take rules")
	case embeds:
		if base != field.Type {
			s.Pointers = append(s.Pointers, field.Index)
		}
		if hasCheck(base) && (!field.Anonymous || !hasCheck(parent)) {
			s.Parts = append(s.Parts, field.Index)
		}
		return b.addFields(s, base, field.Index, append(chain, base))
	case name.inline:
		if field.Type.Kind() != reflect.Map || field.Type.Key().Kind() != reflect.String || s.Rest != nil {
			return errors.New("inline needs a struct, or one map with string keys")
		}
		s.Rest = field.Index
		return b.fillEntries(s, field.Type)
	}
	f, err := b.field(field, name, parent)
	s.Fields = append(s.Fields, f)
	return err
}

// hasValueRules reports whether the validate tag of a field asks for more than its presence.
func hasValueRules(field reflect.StructField) bool {
	tag := field.Tag.Get(validateTag)
	return tag != "" && tag != "-" && tag != "required"
}

// canEmbed reports whether the fields of t can stand among those of another struct.
func (b builder) canEmbed(t reflect.Type) bool {
	via, _ := b.via(t)
	if via.IsMethod() {
		b.within = via
		return b.isDescribed(&shape.Shape{GoType: shape.GoType{Type: t, Via: via}})
	}
	return t.Kind() == reflect.Struct && via == shape.ViaKind
}

func (b builder) field(field reflect.StructField, name naming, parent reflect.Type) (f shape.Field, err error) {
	f = shape.Field{Key: name.keyOr(field), GoField: shape.GoField{Go: field, Omits: name.omits}}
	if f.Shape, err = b.shape(field.Type); err != nil {
		return f, err
	}
	if name.quoted && f.Shape.Kind.IsScalar() && !f.Shape.Via.IsMethod() {
		f.Shape = b.fork(f.Shape)
		f.Shape.Kind, f.Shape.Via = shape.String, shape.ViaQuoted
	}
	ruled := field.Type
	if f.Shape.Wrapper != nil {
		ruled = reflect.PointerTo(f.Shape.Type)
	}
	if f.Rules, err = b.rulesOf(field.Tag.Get(validateTag), ruled, parent); err != nil {
		return f, fmt.Errorf("validate tag: %w", err)
	}
	f.Required = f.Rules.Requires() || name.omits == nil && ruled.Kind() != reflect.Pointer
	return f, b.readOptions(&f)
}

// rulesOf reads a validate tag. If it cannot, a lenient compiler keeps just what bears on the keys.
func (c *Compiler) rulesOf(tag string, t, parent reflect.Type) (*rules.Set, error) {
	set, err := c.Rules.Parse(tag, t, parent)
	switch first, _, _ := strings.Cut(tag, ","); {
	case err == nil || !c.lenient:
		return set, err
	case first == "required":
		return c.Rules.Parse(first, t, parent)
	}
	return nil, nil
}

// dropHidden lets the shallower of two fields with one key hide the other, as Go
// does with names. Two at the same depth are a mistake.
func dropHidden(s *shape.Shape) error {
	all := slices.Clone(s.Fields)
	s.Fields = slices.DeleteFunc(s.Fields, func(f shape.Field) bool {
		hides := func(other shape.Field) bool { return other.Key == f.Key && len(other.Go.Index) < len(f.Go.Index) }
		return slices.ContainsFunc(all, hides)
	})
	owners := map[string]string{}
	for _, f := range s.Fields {
		for _, key := range append([]string{f.Key}, f.Aliases...) {
			if owner, taken := owners[key]; taken {
				return fmt.Errorf("fields %s and %s of %s both take the key %q", owner, f.Go.Name, s.Type, key)
			}
			owners[key] = f.Go.Name
		}
	}
	return nil
}
