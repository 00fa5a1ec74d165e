// Package dialect rewrites a schema in the subset of JSON Schema that a
// provider's structured output accepts.
package dialect

import (
	"slices"
	"strings"

	"github.com/agentdecode/agentdecode/internal/describe/schemadoc"
	"github.com/agentdecode/agentdecode/internal/tree"
)

// A Dialect is what one provider accepts.
type Dialect struct {
	objectRoot  bool // the root must be an object
	allRequired bool // so an optional key is one that may be null
	untyped     bool // there can be values of any type, and objects with any keys
	tuples      bool // prefixItems works
	recursion   recursion
	limits      size // zero for no limit

	// keeps reports whether the provider enforces a constraint of a form.
	keeps func(entry *tree.Node, form schemadoc.Form) bool
}

type recursion uint8

const (
	never recursion = iota
	throughOptionalKeys
	always
)

// A size counts what a provider limits.
type size struct{ properties, depth, enumValues int }

func (s size) exceeds(limits size) bool {
	return s.properties > limits.properties || s.depth > limits.depth || s.enumValues > limits.enumValues
}

var commonFormats = []string{"date-time", "time", "date", "duration", "email", "hostname", "ipv4", "ipv6", "uuid"}

// OpenAI is the strict mode of structured outputs and of functions.
var OpenAI = Dialect{
	objectRoot:  true,
	allRequired: true,
	recursion:   always,
	limits:      size{properties: 5000, depth: 10, enumValues: 1000},
	keeps: func(entry *tree.Node, _ schemadoc.Form) bool {
		return isOneOf(entry.Key, "pattern minimum maximum exclusiveMinimum exclusiveMaximum multipleOf minItems maxItems") ||
			entry.Key == "format" && slices.Contains(commonFormats, entry.Text)
	},
}

// Anthropic is structured outputs and strict tool use.
var Anthropic = Dialect{
	objectRoot: true,
	keeps: func(entry *tree.Node, _ schemadoc.Form) bool {
		switch entry.Key {
		case "format":
			return entry.Text == "uri" || slices.Contains(commonFormats, entry.Text)
		case "pattern":
			return escapesOnly(entry.Text, "dws") && !strings.Contains(entry.Text, "(?") && !largeRepeat.MatchString(entry.Text)
		}
		return entry.Key == "minItems" && isOneOf(entry.Text, "0 1")
	},
}

// Gemini is the responseJsonSchema of the Gemini API.
var Gemini = Dialect{
	untyped:   true,
	tuples:    true,
	recursion: throughOptionalKeys,
	keeps: func(entry *tree.Node, _ schemadoc.Form) bool {
		return isOneOf(entry.Key, "minimum maximum minItems maxItems") ||
			entry.Key == "format" && isOneOf(entry.Text, "date-time date time")
	},
}

// LlamaCpp is llama.cpp's conversion of a schema to a grammar, which Ollama uses too.
var LlamaCpp = Dialect{
	untyped: true,
	keeps: func(entry *tree.Node, form schemadoc.Form) bool {
		switch form.Type {
		case schemadoc.TypeInteger:
			return isOneOf(entry.Key, "minimum maximum exclusiveMinimum exclusiveMaximum") && !strings.ContainsAny(entry.Text, ".eE")
		case schemadoc.TypeString:
			return isOneOf(entry.Key, grammarKeywords(form))
		}
		return isOneOf(entry.Key, "minItems maxItems")
	},
}

// grammarKeywords returns the keywords from which llama.cpp makes the rule for
// a string. It heeds a pattern, or else a format, or else the lengths.
func grammarKeywords(form schemadoc.Form) string {
	switch {
	case isGrammarPattern(schemadoc.TextOf(form.Get("pattern"))):
		return "pattern"
	case isOneOf(schemadoc.TextOf(form.Get("format")), "date-time date time uuid"):
		return "format"
	}
	return "minLength maxLength"
}

func isOneOf(word, words string) bool { return slices.Contains(strings.Fields(words), word) }
