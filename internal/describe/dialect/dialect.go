// Package dialect rewrites a schema in the subset of JSON Schema that a
// provider's structured output accepts. What a provider cannot enforce is left to the
// decoder and reported; what it cannot express at all is an error.
package dialect

import (
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/agentdecode/agentdecode/internal/describe/schemadoc"
	"github.com/agentdecode/agentdecode/internal/diag"
	"github.com/agentdecode/agentdecode/internal/tree"
)

// A Dialect is what one provider accepts.
type Dialect struct {
	objectRoot  bool // the root must be an object
	allRequired bool // so an optional key is one that may be null
	untyped     bool // there can be values of any type, and objects with any keys
	tuples      bool // prefixItems works
	recursion   recursion
	limits      size
	strictTools bool     // a tool may be sent in the dialect, as strict, or else as plain JSON Schema
	forTools    *Dialect // if tools are read in another way than a reply's schema

	// keeps reports whether the provider enforces a constraint of a form.
	keeps func(entry *tree.Node, form schemadoc.Form) bool
	// amend, if set, turns the finished schema of a form into one that the provider
	// reads rightly.
	amend func(schema *tree.Node) error
}

type recursion uint8

const (
	never recursion = iota
	throughOptionalKeys
	always
)

var dialects = map[string]Dialect{
	"openai": openAI, "anthropic": anthropic, "gemini": gemini, "llamacpp": llamaCpp, "ollama": ollama(),
}

// Named returns the dialect of that name.
func Named(name string) (Dialect, error) {
	d, ok := dialects[name]
	if !ok {
		return d, fmt.Errorf("there is no dialect %q: %s", name, diag.Suggest(name, slices.Sorted(maps.Keys(dialects))))
	}
	return d, nil
}

const commonFormats = "date-time time date duration email hostname ipv4 ipv6 uuid"

// openAI is the strict mode of structured outputs and of functions.
var openAI = Dialect{
	objectRoot:  true,
	allRequired: true,
	recursion:   always,
	limits:      size{properties: 5000, levels: 10, enumValues: 1000},
	strictTools: true,
	keeps: func(entry *tree.Node, _ schemadoc.Form) bool {
		return isOneOf(entry.Key, "pattern minimum maximum exclusiveMinimum exclusiveMaximum multipleOf minItems maxItems") ||
			entry.Key == "format" && isOneOf(entry.Text, commonFormats)
	},
}

// anthropic is structured outputs and strict tool use.
var anthropic = Dialect{
	objectRoot:  true,
	limits:      size{optionalKeys: 24, unions: 16, strictSchemas: 20},
	strictTools: true,
	keeps: func(entry *tree.Node, _ schemadoc.Form) bool {
		switch entry.Key {
		case "format":
			return isOneOf(entry.Text, commonFormats+" uri")
		case "pattern":
			return !intricate.MatchString(simpleEscape.ReplaceAllString(entry.Text, "x"))
		}
		return entry.Key == "minItems" && isOneOf(entry.Text, "0 1")
	},
}

var (
	simpleEscape = regexp.MustCompile(`\\[-\\^$.|?*+()[\]{}/dws]`)
	intricate    = regexp.MustCompile(`\\|\(\?|\{[0-9,]*[0-9]{3}`) // another escape, a flag or a large repeat
)

// gemini is the responseJsonSchema and parametersJsonSchema of the Gemini API.
var gemini = Dialect{
	untyped:   true,
	tuples:    true,
	recursion: throughOptionalKeys,
	keeps: func(entry *tree.Node, _ schemadoc.Form) bool {
		return isOneOf(entry.Key, "minimum maximum minItems maxItems") ||
			entry.Key == "format" && isOneOf(entry.Text, "date-time date time")
	},
}

// ollama gives a reply's schema to llama.cpp. Of a tool it keeps only types, enums
// and descriptions, so the constraints must go into those.
func ollama() Dialect {
	d := llamaCpp
	d.forTools = &Dialect{untyped: true, recursion: always, keeps: func(*tree.Node, schemadoc.Form) bool { return false }}
	return d
}

// plain is JSON Schema that a provider shows to the model and does not enforce.
var plain = Dialect{
	objectRoot: true,
	untyped:    true,
	tuples:     true,
	recursion:  always,
	keeps:      func(entry *tree.Node, _ schemadoc.Form) bool { return entry.IsScalar() },
}

func isOneOf(word, words string) bool { return slices.Contains(strings.Fields(words), word) }

// A size counts what providers limit. As a limit, zero stands for none.
type size [measures]int

// What a size counts.
const (
	properties = iota
	levels
	enumValues
	optionalKeys // from here on, the limit is on a whole request
	unions
	strictSchemas
	measures
)

var measureNames = [measures]string{
	"properties", "levels", "enum values", "optional properties", "properties with a union", "strict schemas",
}

// after returns s with what earlier schemas have used of their request's limits.
func (s size) after(earlier size) size {
	for m := optionalKeys; m < measures; m++ {
		s[m] += earlier[m]
	}
	return s
}

// within returns an error that names each limit that s passes.
func (s size) within(limits size) error {
	var passed []string
	for m, limit := range limits {
		if limit > 0 && s[m] > limit {
			passed = append(passed, fmt.Sprintf("%d %s, and the limit is %d", s[m], measureNames[m], limit))
		}
	}
	if passed == nil {
		return nil
	}
	return fmt.Errorf("the request would have %s", strings.Join(passed, "; "))
}
