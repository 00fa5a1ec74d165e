package schemadoc

import (
	"strings"

	"github.com/agentdecode/agentdecode/internal/diag"
)

// demands complete the sentence "the value must …". In them $ stands for the
// keyword's operand, and # for the s of a plural.
var demands = map[string]string{
	"minimum":          "be at least $",
	"maximum":          "be at most $",
	"exclusiveMinimum": "be more than $",
	"exclusiveMaximum": "be less than $",
	"multipleOf":       "be a multiple of $",
	"minLength":        "have at least $ character#",
	"maxLength":        "have at most $ character#",
	"pattern":          "match $",
	"format":           "be in the format $",
	"minItems":         "have at least $ item#",
	"maxItems":         "have at most $ item#",
	"uniqueItems":      "not repeat an item",
	"contains":         "have an item of the form that the schema asks for",
	"minContains":      "have at least $ item# of the form that the schema asks for",
	"maxContains":      "have at most $ item# of the form that the schema limits",
	"minProperties":    "have at least $ key#",
	"maxProperties":    "have at most $ key#",
}

// Demand completes the sentence "the value must …" for a keyword.
func Demand(keyword, operand string) string {
	const longestOperand = 200
	demand, ok := demands[keyword]
	if !ok {
		return "meet the schema's " + keyword
	}
	plural := "s"
	if operand == "1" {
		plural = ""
	}
	if len(operand) > longestOperand {
		operand = diag.Clip(operand)
	}
	return strings.NewReplacer("$", diag.Printable(operand), "#", plural).Replace(demand)
}

var typeWords = map[string]string{
	TypeAny:     "any value",
	TypeNull:    "null",
	TypeBoolean: "true or false",
	TypeInteger: "a whole number",
	TypeNumber:  "a number",
	TypeString:  "text",
	TypeArray:   "a list",
	TypeObject:  "a mapping",
}

// TypeName names a type as a message does.
func TypeName(typ string) string { return typeWords[typ] }
