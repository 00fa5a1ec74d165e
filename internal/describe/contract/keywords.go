package contract

import (
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strconv"

	"github.com/santhosh-tekuri/jsonschema/v6"
	"github.com/santhosh-tekuri/jsonschema/v6/kind"

	"github.com/agentdecode/agentdecode/internal/tree"
)

// replaceKeywords puts our own uniqueItems and propertyNames in place.
func replaceKeywords(s *jsonschema.Schema) {
	if s.UniqueItems {
		s.UniqueItems, s.Extensions = false, append(s.Extensions, uniqueItems{})
	}
	if names := s.PropertyNames; names != nil {
		s.PropertyNames, s.Extensions = nil, append(s.Extensions, propertyNames{names})
	}
}

// uniqueItems replaces the validator's own, whose hash ignores signs and
// nesting, so that some lists cost it quadratic time.
type uniqueItems struct{}

func (uniqueItems) Validate(ctx *jsonschema.ValidatorContext, v any) {
	items, _ := v.([]any)
	first := make(map[string]int, len(items))
	for i, item := range items {
		key := string(appendCanonical(nil, item))
		if twin, seen := first[key]; seen {
			ctx.AddError(&kind.UniqueItems{Duplicates: [2]int{twin, i}})
			return
		}
		first[key] = i
	}
}

// appendCanonical writes v so that just the values equal to it read the same.
func appendCanonical(b []byte, v any) []byte {
	switch v := v.(type) {
	case string:
		return strconv.AppendQuote(b, v)
	case json.Number:
		return fmt.Append(b, tree.ParseDecimal(v.String()))
	case []any:
		b = append(b, '[')
		for _, item := range v {
			b = appendCanonical(b, item)
		}
		return append(b, ']')
	case map[string]any:
		b = append(b, '(')
		for _, key := range slices.Sorted(maps.Keys(v)) {
			b = appendCanonical(strconv.AppendQuote(b, key), v[key])
		}
		return append(b, ')')
	default:
		return fmt.Append(b, v)
	}
}

// propertyNames replaces the validator's own, whose errors hold a location
// that later steps overwrite.
type propertyNames struct{ schema *jsonschema.Schema }

func (p propertyNames) Validate(ctx *jsonschema.ValidatorContext, v any) {
	entries, _ := v.(map[string]any)
	for key := range entries {
		if p.schema.Validate(key) != nil {
			ctx.AddError(&kind.PropertyNames{Property: key})
		}
	}
}

// enum replaces the validator's own, which compares a value with each allowed one.
type enum struct {
	values    []any
	canonical map[string]bool
}

// indexEnum replaces the enum of s, if that is long.
func indexEnum(s *jsonschema.Schema) {
	const few = 16
	if s.Enum == nil || len(s.Enum.Values) <= few {
		return
	}
	e := enum{s.Enum.Values, map[string]bool{}}
	for _, value := range e.values {
		e.canonical[string(appendCanonical(nil, value))] = true
	}
	s.Enum, s.Extensions = nil, append(s.Extensions, e)
}

func (e enum) Validate(ctx *jsonschema.ValidatorContext, v any) {
	if !e.canonical[string(appendCanonical(nil, v))] {
		ctx.AddError(&kind.Enum{Got: v, Want: e.values})
	}
}
