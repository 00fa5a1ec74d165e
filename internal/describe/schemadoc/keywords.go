package schemadoc

import (
	"strings"
)

// An operand is the kind of value that a keyword takes.
type operand uint8

const (
	unknown  operand = iota
	consumed         // it serves only to resolve references
	aNote            // text that constrains nothing
	aSample          // any value that constrains nothing
	aSchema
	aSchemaList
	aSchemaMap
	aRef
	aType
	aValue
	aValueList
	aNumber
	aDivisor
	aCount
	aFlag
	aPattern
	aFormat
	aKeyList
	aKeyListMap
)

var keywords = byWord(map[operand]string{
	consumed:    "$schema $id id $anchor $dynamicAnchor $recursiveAnchor $vocabulary definitions",
	aNote:       "title description $comment",
	aSample:     "default examples example deprecated readOnly writeOnly discriminator propertyOrdering",
	aSchema:     "items contains unevaluatedItems additionalProperties unevaluatedProperties propertyNames not if then else",
	aSchemaList: "allOf anyOf oneOf prefixItems",
	aSchemaMap:  "properties patternProperties dependentSchemas $defs",
	aRef:        "$ref",
	aType:       "type",
	aValue:      "const",
	aValueList:  "enum",
	aNumber:     "minimum maximum exclusiveMinimum exclusiveMaximum",
	aDivisor:    "multipleOf",
	aCount:      "minLength maxLength minItems maxItems minContains maxContains minProperties maxProperties",
	aFlag:       "uniqueItems nullable",
	aPattern:    "pattern",
	aFormat:     "format",
	aKeyList:    "required",
	aKeyListMap: "dependentRequired",
})

// byWord turns lists of words inside out.
func byWord[T comparable](lists map[T]string) map[string]T {
	all := map[string]T{}
	for value, words := range lists {
		for word := range strings.FieldsSeq(words) {
			all[word] = value
		}
	}
	return all
}

// IsKeyword reports whether name is a keyword that a document may hold.
func IsKeyword(name string) bool { return keywords[name] != unknown }

// inPlace lists the keywords whose schemas apply to the value itself, not to its parts.
var inPlace = []string{"allOf", "anyOf", "oneOf", "not", "if", "then", "else", "dependentSchemas"}

// Formats holds a sample of each format that the validator asserts.
var Formats = map[string]string{
	"date": "2025-01-31", "date-time": "2025-01-31T09:30:00Z", "time": "09:30:00Z", "duration": "PT1H30M",
	"period": "2025-01-31T09:30:00Z/PT1H", "email": "ada@example.com", "hostname": "example.com",
	"ipv4": "192.0.2.1", "ipv6": "2001:db8::1", "uuid": "123e4567-e89b-42d3-a456-426614174000", "semver": "1.2.3",
	"uri": "https://example.com/", "iri": "https://example.com/", "uri-reference": "/docs/a", "iri-reference": "/docs/a",
	"uri-template": "/docs/{id}", "json-pointer": "/a", "relative-json-pointer": "0/a",
}
