package gotype

import (
	"cmp"
	"errors"
	"fmt"
	"reflect"
	"slices"
	"strings"

	"github.com/agentdecode/agentdecode/internal/describe/schemadoc"
	"github.com/agentdecode/agentdecode/internal/diag"
	"github.com/agentdecode/agentdecode/internal/find/marker"
	"github.com/agentdecode/agentdecode/internal/find/syntax"
	"github.com/agentdecode/agentdecode/internal/fit/align"
	"github.com/agentdecode/agentdecode/internal/fit/bind"
	"github.com/agentdecode/agentdecode/internal/fit/rules"
	"github.com/agentdecode/agentdecode/internal/shape"
	"github.com/agentdecode/agentdecode/internal/tree"
)

// The tags, besides json and yaml.
const (
	validateTag    = "validate"
	decodeTag      = "decode"
	defaultTag     = "default"
	schemaTag      = "jsonschema"
	descriptionTag = "jsonschema_description"
	extrasTag      = "jsonschema_extras"
)

// The options by which a blank field speaks of its struct's unmarshal methods.
const (
	opaqueOption = "opaque" // the fields do not describe the form that they read
	fieldsOption = "fields" // they are for other libraries, and not to be called
)

// A naming is what the yaml or json tag says about a field.
type naming struct {
	key                    string
	omits                  func(reflect.Value) bool // the values that are not written; nil if the key is required
	skip, inline, embedded bool
	unlisted               bool // it is kept from the schema, though its library would fill it
	quoted                 bool // encoding/json will want its value inside a string
}

func (n naming) keyOr(field reflect.StructField) string { return cmp.Or(n.key, field.Name) }

// namingOf reads the yaml tag and then the json tag or, within an unmarshal method, that of its library.
func (b builder) namingOf(field reflect.StructField) naming {
	yamlTag, hasYAML := field.Tag.Lookup("yaml")
	jsonTag := field.Tag.Get("json")
	switch b.within {
	case shape.ViaJSON:
		yamlTag, hasYAML = "", false
	case shape.ViaYAML:
		jsonTag = strings.ToLower(field.Name)
	default:
	}
	yamlParts, jsonParts := strings.Split(yamlTag, ","), strings.Split(jsonTag, ",")
	options := slices.Concat(yamlParts[1:], jsonParts[1:])
	if jsonTag == "-" {
		jsonParts[0] = ""
	}
	key := cmp.Or(yamlParts[0], jsonParts[0])
	schemaName, _, _ := strings.Cut(field.Tag.Get(schemaTag), ",")
	return naming{
		key:      key,
		skip:     yamlTag == "-" || !hasYAML && jsonTag == "-",
		unlisted: schemaName == "-",
		omits:    omission(options),
		inline:   slices.Contains(options, "inline") && b.within != shape.ViaJSON,
		embedded: field.Anonymous && key == "",
		quoted:   slices.Contains(options, "string") && b.within == shape.ViaJSON,
	}
}

// omission returns the test for the values that the options of a tag leave out, or nil.
func omission(options []string) func(reflect.Value) bool {
	switch {
	case slices.Contains(options, "omitempty"):
		return isEmpty
	case slices.Contains(options, "omitzero"):
		return reflect.Value.IsZero
	}
	return nil
}

func isEmpty(v reflect.Value) bool {
	return v.IsZero() || (v.Kind() == reflect.Slice || v.Kind() == reflect.Map) && v.Len() == 0
}

func optionsOf(field reflect.StructField) []string {
	return strings.FieldsFunc(field.Tag.Get(decodeTag), func(r rune) bool { return r == ',' })
}

var commaOptions = map[string]shape.Commas{"split": shape.Split, "joined": shape.Joined}

// readOptions reads the decode tag of a field.
func (b builder) readOptions(f *shape.Field) error {
	for _, option := range optionsOf(f.Go) {
		aliases, isAlias := strings.CutPrefix(option, "alias=")
		switch commas := commaOptions[option]; {
		case isAlias && aliases != "":
			f.Aliases = append(f.Aliases, strings.Fields(aliases)...)
		case option == "optional":
			f.Required = false
		case commas == shape.NoCommas:
			return fmt.Errorf("decode tag: unknown option %q; there are alias=KEYS, optional, split and joined", option)
		case f.Shape.Kind != shape.List || f.Shape.Items == nil || f.Shape.Items.Kind != shape.String:
			return fmt.Errorf("decode tag: %s needs a slice of strings", option)
		default:
			f.Shape = b.fork(f.Shape)
			f.Shape.Commas = commas
		}
	}
	return nil
}

// readBlank reads the decode tag of a blank field.
func readBlank(s *shape.Shape, field reflect.StructField) error {
	for _, option := range optionsOf(field) {
		if keys, ok := strings.CutPrefix(option, "ignore="); ok {
			s.Ignored = append(s.Ignored, strings.Fields(keys)...)
		} else if option != opaqueOption && option != fieldsOption {
			return fmt.Errorf("decode tag: unknown option %q; a blank field takes ignore=KEYS, opaque and fields", option)
		}
	}
	return nil
}

func hasBlankOption(t reflect.Type, option string) bool {
	return slices.ContainsFunc(fieldsOf(t), func(field reflect.StructField) bool {
		return field.Name == "_" && slices.Contains(optionsOf(field), option)
	})
}

// readTags narrows a field by its tags.
func readTags(f *shape.Field) error {
	f.Shape = withOneOf(f.Shape, f.Rules)
	demanded, err := readSchemaTag(f)
	if err != nil {
		return fmt.Errorf("jsonschema tag: %w", err)
	}
	if text := f.Go.Tag.Get(defaultTag); text != "" && text != "-" {
		f.Default = parseDefault(text, f.Shape)
	}
	if demanded || f.IsTag || f.Rules.Requires() {
		f.Required, f.Default = true, nil
	} else if f.Default != nil {
		f.Required = false
	}
	return nil
}

// withOneOf returns s with the values that oneof rules allow, so that the aligner
// can match their spelling.
func withOneOf(s *shape.Shape, set *rules.Set) *shape.Shape {
	if s == nil || set == nil || s.Via != shape.ViaKind || s.IsStruct() {
		return s
	}
	rule, ok := set.Find("oneof")
	if !ok {
		return withItems(s, withOneOf(s.Items, set.Items))
	}
	values := rule.Words()
	if rule.Omit == rules.OmitZero || rule.Omit == rules.OmitEmpty && !s.Nullable {
		values = append(values, "")
	}
	return withEnum(s, values)
}

// checkDefault gives the default of f the form that the field takes. An optional struct
// has the defaults of its fields, if they make it whole.
func checkDefault(f *shape.Field) (err error) {
	hasDefault := func(inner shape.Field) bool { return inner.Default != nil }
	switch {
	case f.Default != nil:
		f.Default, err = fitDefault(f, f.Default.Clone(), f.Go.Tag.Get(defaultTag))
	case !f.Required && f.Shape.IsStruct() && !f.Shape.Nullable && slices.ContainsFunc(f.Shape.Fields, hasDefault):
		f.Default, _ = fitDefault(f, schemadoc.Map(), "")
	}
	f.Shape.Reindex()
	if f.Default != nil || f.Required {
		f.Omits = nil // left out, a zero would be read back as the default, or missed
	}
	return err
}

// parseDefault reads a default tag: as it stands for text, and otherwise as YAML.
func parseDefault(text string, s *shape.Shape) *tree.Node {
	if n, problem := syntax.ReadStrict(text, syntax.DefaultLimits); problem == nil && s.Kind != shape.String {
		return n
	}
	return schemadoc.Text(text)
}

// fitDefault returns n, which was read from text, as the field would take it from a reply.
func fitDefault(f *shape.Field, n *tree.Node, text string) (*tree.Node, error) {
	var log diag.Log
	reader := &syntax.Reader{Text: text, Limits: syntax.DefaultLimits, Markers: marker.None}
	(&align.Aligner{Reader: reader, Log: &log}).Fit(n, f.Shape)
	if !log.Failed() {
		(&bind.Binder{Source: &diag.Source{Text: text}, Log: &log}).TryField(f, n)
	}
	if log.Failed() {
		return nil, errors.New("default: " + log.Problems[0].Message)
	}
	return tree.FromJSON(n.AppendJSON(nil)) // without its places in the tag
}
