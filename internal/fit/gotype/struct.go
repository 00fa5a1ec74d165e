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

// A naming is what the yaml or json tag says about a field.
type naming struct {
	key                    string
	skip, optional, inline bool
}

func namingOf(field reflect.StructField) naming {
	yamlTag, hasYAML := field.Tag.Lookup("yaml")
	jsonTag := field.Tag.Get("json")
	yamlParts, jsonParts := strings.Split(yamlTag, ","), strings.Split(jsonTag, ",")
	options := slices.Concat(yamlParts[1:], jsonParts[1:])
	if jsonTag == "-" {
		jsonParts[0] = ""
	}
	return naming{
		key:      cmp.Or(yamlParts[0], jsonParts[0]),
		skip:     yamlTag == "-" || !hasYAML && jsonTag == "-",
		optional: slices.Contains(options, "omitempty") || slices.Contains(options, "omitzero"),
		inline:   slices.Contains(options, "inline"),
	}
}

func (c compiler) fillStruct(s *shape.Shape, t reflect.Type) error {
	s.Kind = shape.Object
	if err := c.addFields(s, t, nil, []reflect.Type{t}); err != nil {
		return err
	}
	return dropHidden(s)
}

// addFields adds the fields of t, which s reaches by index through the chain of
// embedded types.
func (c compiler) addFields(s *shape.Shape, t reflect.Type, index []int, chain []reflect.Type) error {
	for i := range t.NumField() {
		field := t.Field(i)
		field.Index = append(slices.Clone(index), i)
		if err := c.addField(s, t, field, chain); err != nil {
			return fmt.Errorf("field %s.%s: %w", cmp.Or(t.Name(), "struct"), field.Name, err)
		}
	}
	return nil
}

func (c compiler) addField(s *shape.Shape, parent reflect.Type, field reflect.StructField, chain []reflect.Type) (err error) {
	name := namingOf(field)
	base := field.Type
	if base.Kind() == reflect.Pointer {
		base = base.Elem()
	}
	via, _ := special(base)
	embeds := base.Kind() == reflect.Struct && via == shape.ViaKind && (name.inline || field.Anonymous && name.key == "")
	hidden := !field.IsExported() && (!embeds || !field.Anonymous)
	switch {
	case field.Name == "_":
		return readIgnored(s, field.Tag.Get("decode"))
	case name.skip, hidden, embeds && slices.Contains(chain, base):
		return nil
	case embeds && !field.IsExported() && base != field.Type && !c.opaque:
		return errors.New("an embedded pointer to an unexported struct cannot be set")
	case (embeds || name.inline) && !slices.Contains([]string{"", "-", "required"}, field.Tag.Get("validate")):
		return errors.New("validate tag: an embedded or inline field has no key of its own to take rules")
	case embeds:
		if base != field.Type {
			s.Pointers = append(s.Pointers, field.Index)
		}
		if hasCheck(base) && (!field.Anonymous || !hasCheck(parent)) {
			s.Parts = append(s.Parts, field.Index)
		}
		return c.addFields(s, base, field.Index, append(chain, base))
	case name.inline:
		if field.Type.Kind() != reflect.Map || field.Type.Key().Kind() != reflect.String || s.Rest != nil {
			return errors.New("inline needs a struct, or one map with string keys")
		}
		s.Rest = field.Index
		return c.fillEntries(s, field.Type)
	}
	f, err := c.field(field, name, parent)
	s.Fields = append(s.Fields, f)
	return err
}

func (c compiler) field(field reflect.StructField, name naming, parent reflect.Type) (f shape.Field, err error) {
	f = shape.Field{Key: cmp.Or(name.key, field.Name), GoField: shape.GoField{Go: field, Omit: name.optional}}
	if f.Shape, err = c.shape(field.Type); err != nil {
		return f, err
	}
	if f.Rules, err = rules.Funcs(nil).Parse(field.Tag.Get("validate"), field.Type, parent); err != nil {
		return f, fmt.Errorf("validate tag: %w", err)
	}
	f.Required = f.Rules.Requires() || !name.optional && field.Type.Kind() != reflect.Pointer
	f.Shape = withEnums(f.Shape, f.Rules)
	return f, readOptions(&f, field.Tag.Get("decode"))
}

// withEnums returns s with the values that oneof rules allow, so that the aligner
// can match their spelling. The shapes of types are shared, so it copies them.
func withEnums(s *shape.Shape, set *rules.Set) *shape.Shape {
	if set == nil || s.Via != shape.ViaKind {
		return s
	}
	if rule, ok := set.Find("oneof"); ok && s.Kind == shape.String {
		s = variant(s)
		s.Enum = rule.Words()
		if rule.Omit == rules.OmitZero || rule.Omit == rules.OmitEmpty && !s.Nullable {
			s.Enum = append(s.Enum, "")
		}
	} else if s.Items != nil && s.Type.Kind() != reflect.Struct {
		if items := withEnums(s.Items, set.Items); items != s.Items {
			s = variant(s)
			s.Items = items
		}
	}
	return s
}

// variant copies the shape of a string, list or map.
func variant(s *shape.Shape) *shape.Shape {
	return &shape.Shape{Kind: s.Kind, Nullable: s.Nullable, Name: s.Name, Items: s.Items, GoType: s.GoType}
}

// readOptions reads the decode tag of a field.
func readOptions(f *shape.Field, tag string) error {
	for _, option := range strings.FieldsFunc(tag, func(r rune) bool { return r == ',' }) {
		name, param, _ := strings.Cut(option, "=")
		commas := map[string]shape.Commas{"split": shape.Split, "joined": shape.Joined}[option]
		switch {
		case name == "alias" && param != "":
			f.Aliases = append(f.Aliases, strings.Fields(param)...)
		case option == "optional":
			f.Required = false
		case commas == shape.NoCommas:
			return fmt.Errorf("decode tag: unknown option %q; there are alias=KEYS, optional, split and joined", option)
		case f.Shape.Kind != shape.List || f.Shape.Items == nil || f.Shape.Items.Kind != shape.String:
			return fmt.Errorf("decode tag: %s needs a slice of strings", option)
		default:
			f.Shape = variant(f.Shape)
			f.Shape.Commas = commas
		}
	}
	return nil
}

// readIgnored reads the decode tag of a blank field.
func readIgnored(s *shape.Shape, tag string) error {
	keys, ok := strings.CutPrefix(tag, "ignore=")
	if !ok && tag != "" {
		return fmt.Errorf("decode tag: unknown option %q; a blank field takes ignore=KEYS", tag)
	}
	s.Ignored = append(s.Ignored, strings.Fields(keys)...)
	return nil
}

// dropHidden lets the shallower of two fields with one key hide the other, as Go
// does with names. Two at the same depth are a mistake.
func dropHidden(s *shape.Shape) error {
	all := slices.Clone(s.Fields)
	s.Fields = slices.DeleteFunc(s.Fields, func(f shape.Field) bool {
		return slices.ContainsFunc(all, func(g shape.Field) bool { return g.Key == f.Key && len(g.Go.Index) < len(f.Go.Index) })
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
