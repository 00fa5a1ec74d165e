package gotype

import (
	"encoding"
	"encoding/json"
	"net/url"
	"reflect"
	"slices"
	"time"

	"github.com/agentdecode/agentdecode/internal/fit/bind"
	"github.com/agentdecode/agentdecode/internal/opaque"
	"github.com/agentdecode/agentdecode/internal/shape"
	"github.com/agentdecode/agentdecode/internal/tree"
)

// via returns how a value of type t is made and, unless that is by its kind, from what.
func (b builder) via(t reflect.Type) (shape.Via, shape.Kind) {
	own := b.within == shape.ViaKind // no method around it has a say
	switch {
	case t.Kind() == reflect.Struct && t.NumField() == 1 && t.Field(0).Type == reflect.TypeFor[opaque.Box[tree.Tree]]():
		return shape.ViaTree, shape.Any
	case t == reflect.TypeFor[time.Time]():
		return shape.ViaTime, shape.String
	case t == reflect.TypeFor[time.Duration]() && b.within != shape.ViaJSON:
		return shape.ViaDuration, shape.String
	case t == reflect.TypeFor[url.URL]() && own:
		return shape.ViaURL, shape.String
	case t == reflect.TypeFor[json.Number]():
		return shape.ViaNumber, shape.Number
	case own && (isSum(t) || hasBlankOption(t, fieldsOption)): // its methods are not called
	case b.within != shape.ViaJSON && bind.UnmarshalsYAML(t):
		return shape.ViaYAML, shape.Any
	case b.within != shape.ViaYAML && reflect.PointerTo(t).Implements(reflect.TypeFor[json.Unmarshaler]()):
		return shape.ViaJSON, shape.Any
	case unmarshalsText(t):
		return shape.ViaText, shape.String
	case own && hasMethod(t, "UnmarshalYAML"): // in a form that fillByMethod refuses
		return shape.ViaYAML, shape.Any
	case t.Kind() == reflect.Slice && t.Elem() == reflect.TypeFor[byte]():
		return shape.ViaBase64, shape.String
	}
	return shape.ViaKind, shape.Any
}

func unmarshalsText(t reflect.Type) bool {
	return reflect.PointerTo(t).Implements(reflect.TypeFor[encoding.TextUnmarshaler]())
}

// wrapperOf returns the layout of a type that is made like sql.NullString: a value,
// the flag Valid, a Scan method and no say of its own in how it is read. Otherwise it is nil.
func (b builder) wrapperOf(t reflect.Type) *shape.Wrapper {
	if t.Kind() != reflect.Struct || b.within != shape.ViaKind || !hasMethod(t, "Scan") || b.hasCheck(t) {
		return nil
	}
	fields := slices.DeleteFunc(reflect.VisibleFields(t), func(f reflect.StructField) bool {
		return f.Anonymous && f.Type.Kind() == reflect.Struct
	})
	if via, _ := b.via(t); via != shape.ViaKind || len(fields) != 2 {
		return nil
	}
	value, valid := fields[0], fields[1]
	isPlain := value.IsExported() && !value.Anonymous && value.Tag == ""
	if !isPlain || valid.Name != "Valid" || valid.Type.Kind() != reflect.Bool {
		return nil
	}
	return &shape.Wrapper{Value: value.Index, Valid: valid.Index}
}
