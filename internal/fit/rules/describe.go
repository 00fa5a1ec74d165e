package rules

import (
	"encoding/json"
	"reflect"
	"strings"
)

// phrases complete the sentence "the value must …". In them $ stands for the
// rule's parameter, # for the same with its unit, and @ for the keys it names.
var phrases = map[string]string{
	"required":   "be given and not be empty or zero",
	"isdefault":  "be left out",
	"notblank":   "not be blank",
	"min":        "be at least #",
	"gte":        "be at least #",
	"max":        "be at most #",
	"lte":        "be at most #",
	"gt":         "be more than #",
	"lt":         "be less than #",
	"len":        "be exactly #",
	"eq":         "equal $",
	"ne":         "differ from $",
	"oneof":      "be one of: $",
	"unique":     "not repeat an item",
	"startswith": `start with "$"`,
	"endswith":   `end with "$"`,
	"contains":   `contain "$"`,
	"excludes":   `not contain "$"`,
	"email":      "be an email address",
	"url":        "be a URL",
	"http_url":   "be an http or https URL",
	"uuid":       "be a UUID",
	"datetime":   "be a date or time written like $",

	"required_with":        "be given together with @",
	"required_with_all":    "be given together with @",
	"required_without":     "be given when there is no @",
	"required_without_all": "be given when there is no @",
	"required_if":          "be given for this value of @",
	"required_unless":      "be given for this value of @",
	"skip_unless":          "be given for this value of @",
	"excluded_without_all": "be left out when there is no @",
	"excluded_with":        "be left out when there is @",
	"excluded_with_all":    "be left out when there is @",
	"excluded_without":     "be left out when there is no @",
	"excluded_if":          "be left out for this value of @",
	"excluded_unless":      "be left out for this value of @",
	"eqfield":              "equal @",
	"nefield":              "differ from @",
	"gtfield":              "be more than @",
	"gtefield":             "be at least @",
	"ltfield":              "be less than @",
	"ltefield":             "be at most @",
}

// timePhrases are those for a time, which the validator compares with the present.
var timePhrases = map[string]string{
	"gt": "be in the future", "gte": "not be in the past", "min": "not be in the past",
	"lt": "be in the past", "lte": "not be in the future", "max": "not be in the future",
	"gtfield": "be after @", "gtefield": "not be before @", "ltfield": "be before @", "ltefield": "not be after @",
}

// Describe completes the sentence "the value must …" for a value of type t.
// keyOf gives the key under which a reply holds a Go field.
func (r *Rule) Describe(t reflect.Type, keyOf func(goName string) string) string {
	if r.alternatives != nil {
		var parts []string
		for _, alternative := range r.alternatives {
			parts = append(parts, alternative.Describe(t, keyOf))
		}
		return strings.Join(parts, " or ")
	}
	phrase, ok := phrases[r.Name]
	if forTime, found := timePhrases[r.Name]; found && indirect(t).Kind() == reflect.Struct {
		phrase = forTime
	}
	if !ok {
		return "meet the rule " + r.Text
	}
	keys := r.Fields()
	for i, name := range keys {
		keys[i] = keyOf(name)
	}
	return strings.NewReplacer("$", r.Param, "#", r.Param+r.unit(t), "@", strings.Join(keys, ", ")).Replace(phrase)
}

func (r *Rule) unit(t reflect.Type) string {
	if indirect(t) == reflect.TypeFor[json.Number]() {
		return ""
	}
	plural := "s"
	if r.Param == "1" {
		plural = ""
	}
	switch indirect(t).Kind() {
	case reflect.String:
		return " character" + plural + " long"
	case reflect.Slice, reflect.Array, reflect.Map:
		return " item" + plural + " long"
	default:
		return ""
	}
}
