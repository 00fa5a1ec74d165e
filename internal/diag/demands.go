package diag

import "strings"

// demands complete the sentence "the value must …". Each follows the names that share
// it: keywords of JSON Schema, validate rules, and those rules on a time, which the
// validator compares with the present. In a demand, $ stands for the operand.
var demands = byName(map[string]string{
	"minimum minLength minItems minProperties min gte gtefield": "be at least $",
	"maximum maxLength maxItems maxProperties max lte ltefield": "be at most $",

	"exclusiveMinimum gt gtfield": "be more than $",
	"exclusiveMaximum lt ltfield": "be less than $",
	"multipleOf":                  "be a multiple of $",
	"len":                         "be exactly $",
	"eq eqfield":                  "equal $",
	"ne nefield":                  "differ from $",
	"oneof":                       "be one of: $",
	"uniqueItems unique":          "not repeat an item",
	"minContains":                 "have at least $ of the items that the schema asks for",
	"maxContains":                 "have at most $ of the items that the schema limits",

	"notblank":   "not be blank",
	"pattern":    "match $",
	"format":     "be in the format $",
	"startswith": `start with "$"`,
	"endswith":   `end with "$"`,
	"contains":   `contain "$"`,
	"excludes":   `not contain "$"`,
	"email":      "be an email address",
	"url":        "be a URL",
	"http_url":   "be an http or https URL",
	"uuid":       "be a UUID",
	"datetime":   "be a date or time written like $",

	"required":                              "be given and not be empty or zero",
	"isdefault":                             "be left out",
	"required_with required_with_all":       "be given together with $",
	"required_without required_without_all": "be given when there is no $",
	"required_if skip_unless":               "be given when $",
	"required_unless":                       "be given unless $",
	"excluded_with excluded_with_all":       "be left out when there is $",
	"excluded_without excluded_without_all": "be left out when there is no $",
	"excluded_if":                           "be left out when $",
	"excluded_unless":                       "be left out unless $",

	"time:gt":           "be in the future",
	"time:lt":           "be in the past",
	"time:gte time:min": "not be in the past",
	"time:lte time:max": "not be in the future",
	"time:gtfield":      "be after $",
	"time:ltfield":      "be before $",
	"time:gtefield":     "not be before $",
	"time:ltefield":     "not be after $",
})

func byName(shared map[string]string) map[string]string {
	table := map[string]string{}
	for names, demand := range shared {
		for name := range strings.FieldsSeq(names) {
			table[name] = demand
		}
	}
	return table
}

// Demand completes the sentence "the value must …" for a keyword or a rule. It is
// empty for one that has no words.
func Demand(name, operand string) string { return strings.Replace(demands[name], "$", operand, 1) }

// Length returns the operand of a bound on a length, such as "3 items long".
func Length(count, unit string) string {
	if count != "1" {
		unit += "s"
	}
	return count + " " + unit + " long"
}
