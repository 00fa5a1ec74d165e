package schemadoc

import (
	"errors"
	"strconv"
	"strings"

	"github.com/agentdecode/agentdecode/internal/diag"
	"github.com/agentdecode/agentdecode/internal/tree"
)

// readOperand returns the well-formed operand of a keyword that holds no
// schema, nil if it says nothing, or the reason why it cannot be enforced.
func readOperand(entry *tree.Node) (*tree.Node, error) {
	switch op := keywords[entry.Key]; op {
	case aNote:
		if entry.IsScalar() {
			return Text(entry.Text), nil
		}
		return nil, nil
	case aSample:
		return readSample(entry), nil
	case aType:
		return readType(entry)
	case aValue, aValueList:
		return readValue(entry, op)
	case aNumber, aDivisor, aCount:
		return readNumber(entry, op)
	case aFlag:
		return expect(entry, entry.Kind == tree.Bool, "it is not true or false")
	case aPattern:
		ok := entry.Kind == tree.String && isPattern(entry.Text)
		return expect(entry, ok, entry.Describe()+" is not in the syntax of Go's regexp")
	case aFormat:
		return expect(entry, Formats[TextOf(entry)] != "", entry.Describe()+" is not a known format")
	case aKeyList:
		return readKeys(entry)
	case aKeyListMap:
		return readKeyMap(entry)
	default:
		return expect(entry, strings.HasPrefix(entry.Key, "x-"), "it is not a keyword that can be enforced")
	}
}

func expect(entry *tree.Node, ok bool, reason string) (*tree.Node, error) {
	if !ok {
		return nil, errors.New(reason)
	}
	return entry.Clone(), nil
}

func isPattern(pattern string) bool {
	_, err := CompilePattern(pattern)
	return err == nil
}

func readSample(entry *tree.Node) *tree.Node {
	switch entry.Key {
	case "examples":
		return List(oneOrMore(entry.Clone())...)
	case "deprecated", "readOnly", "writeOnly":
		return Bool(!Is(entry, false))
	}
	return entry.Clone()
}

func readType(entry *tree.Node) (*tree.Node, error) {
	if entry.Kind == tree.Null { // a generator's "not set", or YAML for the type "null"
		return nil, errors.New(`it is null: name a type, or write "null" in quotes`)
	}
	types := List()
	for _, name := range oneOrMore(entry) {
		typ, known := typeNames[strings.ToLower(name.Text)]
		if name.Kind == tree.Null { // YAML's reading of [string, null]
			typ, known = TypeNull, true
		}
		switch {
		case !known:
			return nil, errors.New(name.Describe() + " is not a known type")
		case typ == TypeAny:
			return nil, nil
		}
		types.Kids = appendNew(types.Kids, Text(typ))
	}
	if len(types.Kids) == 1 {
		return types.Kids[0], nil
	}
	return expect(types, len(types.Kids) > 0, "it lists no type")
}

func readValue(entry *tree.Node, op operand) (*tree.Node, error) {
	if HoldsUnwieldy(entry) {
		return nil, errors.New("it holds too large a number")
	}
	return expect(entry, op == aValue || entry.Kind == tree.List && len(entry.Kids) > 0, "it lists no value")
}

// readNumber also takes a number in quotes, which is how Protocol Buffers write one.
func readNumber(entry *tree.Node, op operand) (*tree.Node, error) {
	number := &tree.Node{Kind: tree.Number, Text: entry.Text}
	if tree.KindOf(entry.Text) != tree.Number || Unwieldy(number) {
		return nil, errors.New(entry.Describe() + " is not a usable number")
	}
	exact := tree.ParseDecimal(number.Text)
	if op == aCount {
		number.Text, _ = exact.Integer()
		count, err := strconv.Atoi(number.Text)
		return expect(number, err == nil && count >= 0, entry.Describe()+" is not a usable count")
	}
	return expect(number, op != aDivisor || !exact.Negative && exact.Digits != "", "it is not above zero")
}

func readKeys(entry *tree.Node) (*tree.Node, error) {
	var names []string
	for _, key := range oneOrMore(entry) {
		if !key.IsScalar() {
			return nil, errors.New("it is not a list of keys")
		}
		names = append(names, key.Text)
	}
	return Texts(Distinct(names)...), nil
}

func readKeyMap(entry *tree.Node) (*tree.Node, error) {
	if entry.Kind != tree.Map {
		return nil, errors.New("it is not a mapping")
	}
	out := Map()
	for _, kid := range entry.Kids {
		keys, err := readKeys(kid)
		if err != nil {
			return nil, errors.New(diag.Quote(kid.Key) + " has no list of keys")
		}
		out.Kids = append(out.Kids, Entry(kid.Key, keys))
	}
	return out, nil
}
