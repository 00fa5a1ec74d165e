package schemadoc

import (
	"errors"
	"slices"
	"strconv"
	"strings"

	"github.com/agentdecode/agentdecode/internal/diag"
	"github.com/agentdecode/agentdecode/internal/tree"
)

// The ways in which a keyword holds schemas.
const (
	oneSchema = iota + 1
	listOfSchemas
	mapOfSchemas
)

var holds = byWord(map[int]string{
	oneSchema:     "items contains unevaluatedItems additionalProperties unevaluatedProperties propertyNames not if then else",
	listOfSchemas: "allOf anyOf oneOf prefixItems",
	mapOfSchemas:  "properties patternProperties dependentSchemas $defs",
})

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

var errNoKeyword = errors.New("it is not a keyword that can be enforced")

// IsKeyword reports whether name is a keyword that a document may hold.
func IsKeyword(name string) bool {
	_, err := readOperand(&tree.Node{Key: name})
	return !errors.Is(err, errNoKeyword) || holds[name] != 0 || name == "$ref"
}

// readOperand returns the well-formed operand of a keyword that holds no
// schema, nil if it says nothing, or the reason why it cannot be enforced.
func readOperand(entry *tree.Node) (*tree.Node, error) {
	switch entry.Key {
	case "$schema", "$id", "id", "$anchor", "$dynamicAnchor", "$recursiveAnchor", "$vocabulary", "definitions":
		return nil, nil // they serve only to resolve references
	case "title", "description", "$comment":
		if !entry.IsScalar() {
			return nil, nil
		}
		return Text(entry.Text), nil
	case "default", "example", "discriminator", "propertyOrdering":
		return entry.Clone(), nil
	case "examples":
		return List(tree.OneOrMore(entry.Clone())...), nil
	case "deprecated", "readOnly", "writeOnly":
		return Bool(!Is(entry, false)), nil
	case "type":
		return readType(entry)
	case "const", "enum":
		return readValues(entry)
	case "minimum", "maximum", "exclusiveMinimum", "exclusiveMaximum", "multipleOf":
		return readNumber(entry)
	case "minLength", "maxLength", "minItems", "maxItems", "minContains", "maxContains", "minProperties", "maxProperties":
		return readCount(entry)
	case "uniqueItems", "nullable":
		return expect(entry, entry.Kind == tree.Bool, "it is not true or false")
	case "pattern":
		return expect(entry, entry.Kind == tree.String && isPattern(entry.Text), entry.Describe()+notAPattern)
	case "format":
		return expect(entry, Formats[tree.TextOf(entry)] != "", entry.Describe()+" is not a known format")
	case "required":
		return readKeys(entry)
	case "dependentRequired":
		return readKeyMap(entry)
	}
	return nil, errNoKeyword
}

func expect(entry *tree.Node, ok bool, reason string) (*tree.Node, error) {
	if !ok {
		return nil, errors.New(reason)
	}
	return entry.Clone(), nil
}

// typeNames maps the names that schemas use, in lower case, to types.
var typeNames = byWord(map[string]string{
	TypeAny: "any", TypeNull: "null none nonetype", TypeBoolean: "boolean bool", TypeString: "string str",
	TypeInteger: "integer int long", TypeNumber: "number float double",
	TypeArray: "array list tuple set", TypeObject: "object dict map",
})

func readType(entry *tree.Node) (*tree.Node, error) {
	if entry.Kind == tree.Null { // a generator's "not set", or YAML for the type "null"
		return nil, errors.New(`it is null: name a type, or write "null" in quotes`)
	}
	var types []string
	for _, name := range tree.OneOrMore(entry) {
		switch typ, known := typeNames[strings.ToLower(name.Text)]; {
		case name.Kind == tree.Null: // YAML's reading of [string, null]
			types = append(types, TypeNull)
		case !known:
			return nil, errors.New(name.Describe() + " is not a known type")
		case typ == TypeAny:
			return nil, nil
		default:
			types = append(types, typ)
		}
	}
	if types = Distinct(types); len(types) == 1 {
		return Text(types[0]), nil
	}
	return expect(Texts(types...), len(types) > 0, "it lists no type")
}

func readValues(entry *tree.Node) (*tree.Node, error) {
	if HoldsUnwieldy(entry) {
		return nil, errors.New("it holds too large a number")
	}
	return expect(entry, entry.Key == "const" || entry.Item(0) != nil, "it lists no value")
}

// readNumber also takes a number in quotes, which is how Protocol Buffers write one.
func readNumber(entry *tree.Node) (*tree.Node, error) {
	number := Number(entry.Text)
	if tree.KindOf(entry.Text) != tree.Number || Unwieldy(number) {
		return nil, errors.New(entry.Describe() + " is not a usable number")
	}
	exact := tree.ParseDecimal(entry.Text)
	return expect(number, entry.Key != "multipleOf" || !exact.Negative && exact.Digits != "", "it is not above zero")
}

func readCount(entry *tree.Node) (*tree.Node, error) {
	if _, err := readNumber(entry); err != nil {
		return nil, err
	}
	digits, _ := tree.ParseDecimal(entry.Text).Integer()
	count, err := strconv.Atoi(digits)
	return expect(Number(digits), err == nil && count >= 0, entry.Describe()+" is not a usable count")
}

func readKeys(entry *tree.Node) (*tree.Node, error) {
	keys := tree.OneOrMore(entry)
	if slices.ContainsFunc(keys, func(key *tree.Node) bool { return !key.IsScalar() }) {
		return nil, errors.New("it is not a list of keys")
	}
	return Texts(Distinct(TextsOf(keys))...), nil
}

func readKeyMap(entry *tree.Node) (*tree.Node, error) {
	out := Map()
	for _, kid := range entry.Kids {
		keys, err := readKeys(kid)
		if err != nil {
			return nil, errors.New(diag.Quote(kid.Key) + " has no list of keys")
		}
		out.Kids = append(out.Kids, Entry(kid.Key, keys))
	}
	return expect(out, entry.Kind == tree.Map, "it is not a mapping")
}
