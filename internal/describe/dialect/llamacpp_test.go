package dialect

import (
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/agentdecode/agentdecode/internal/describe/schemadoc"
)

// The rows of these tables were tried on llama-server, build 9222. Each note says
// what the server does with the schema as it was written.

func TestLlamaCppGetsOnlyBoundsThatItEnforces(t *testing.T) {
	const most = "9999999999999999"
	for _, c := range []struct {
		schema, want string
		left         int
	}{
		{`{type: string, maxLength: 1999}`, `"maxLength":1999`, 0},
		{`{type: string, minLength: 1, maxLength: 2000}`, `"minLength":1`, 1}, // drops the grammar
		{`{type: string, minLength: 2000}`, ``, 1},                            // drops the grammar
		{`{type: array, maxItems: 1000}`, `"items":{},"maxItems":1000`, 0},
		{`{type: array, maxItems: 1999}`, `"items":{}`, 1}, // drops the grammar
		{`{type: array, minItems: 2001}`, `"items":{}`, 1}, // drops the grammar
		{`{type: integer, minimum: 7, maximum: 1200}`, `"minimum":7,"maximum":1200`, 0},
		{`{type: integer, minimum: 1000}`, `"minimum":1000,"maximum":` + most, 0},                          // allows 11
		{`{type: integer, maximum: -1}`, `"maximum":-1,"minimum":-` + most, 0},                             // allows -00
		{`{type: integer, minimum: 100000000000000000}`, ``, 1},                                            // takes gigabytes and gives no answer
		{`{type: integer, minimum: -9223372036854775808, maximum: 9223372036854775807}`, ``, 2},            // status 400
		{`{type: integer, minimum: 0, maximum: 18446744073709551615}`, `"minimum":0,"maximum":` + most, 1}, // allows -1
		{`{type: integer, minimum: 1, exclusiveMinimum: 5, maximum: 9}`, `"minimum":1,"maximum":9`, 1},     // allows 1
	} {
		out, left, err := llamaCpp.Reshape(document(t, c.schema))
		schemadoc.Delete(out, "type", "description")
		if got := string(written(out)); err != nil || got != "{"+c.want+"}" || len(left) != c.left {
			t.Errorf("%s: got %s, left %q, %v", c.schema, got, left, err)
		}
	}
}

func TestLlamaCppRefusesKeysThatSpoilItsGrammar(t *testing.T) {
	for _, schema := range []string{
		`{properties: {"": {type: object}}}`,                           // takes the value for the root
		`{properties: {$ref: string}}`,                                 // status 400
		`{properties: {"a]": string}, additionalProperties: integer}`,  // drops the grammar
		`{properties: {"a\\": string}, additionalProperties: integer}`, // drops the grammar
	} {
		if _, _, err := llamaCpp.Reshape(document(t, schema)); err == nil || !strings.Contains(err.Error(), "has the key") {
			t.Errorf("%s: got %v", schema, err)
		}
	}
}

func TestDefinitionsDifferInMoreThanPunctuation(t *testing.T) { // or the server takes them for one
	out, _, err := llamaCpp.Reshape(document(t, `{properties: {a_b: {$ref: '#/$defs/x'}, a.b: {$ref: '#/$defs/y'}},
		$defs: {x: {items: {$ref: '#/$defs/x'}}, y: {properties: {y: {$ref: '#/$defs/y'}}}}}`))
	if defs := schemadoc.Kids(out.Get("$defs")); err != nil || len(defs) != 2 || defs[0].Key != "ab" || defs[1].Key != "ab2" {
		t.Errorf("got %s, %v", written(out), err)
	}
}

var grammarPatterns = map[string]string{ // "" where it is left to the decoder
	`^[a-z0-9\-]+$`:           `^[\x2D0-9a-z]+$`,                                     // drops the grammar
	`^a\/b\-$`:                `^a/b-$`,                                              // drops the grammar
	`^[a\.]+$`:                `^[\x2Ea]+$`,                                          // drops the grammar
	`^\d{2,}\w?$`:             `^[0-9]{2,}[0-9A-Z_a-z]?$`,                            // drops the grammar
	`^é{2}$`:                  `^([\xE9]){2,2}$`,                                     // drops the grammar
	`^[ -~]*$`:                `^([\x20-\x21\x23-\x5B\x5D-\x7E]|[\x5C][\x22\x5C])*$`, // breaks the JSON
	`^a\\b$`:                  `^a([\x5C][\x5C])b$`,                                  // writes a backspace
	`^a+?b$`:                  `^(a)+b$`,                                             // allows b
	`^a\.*b$`:                 `^a([\x2E])*b$`,                                       // repeats the a too
	`^[[:alpha:]]$`:           `^[A-Za-z]$`,                                          // gives no answer
	`^(?:ab|1)$`:              `^(ab|1)$`,
	`^(?i)b$`:                 `^[Bb]$`,
	`^a`:                      `^a([\x20-\x21\x23-\x5B\x5D-` + "\U0010FFFF" + `]|[\x5C][\x22\x5Cnrt])*$`, // status 400
	`a$`:                      "",
	`^a|b$`:                   "",
	`^a\b`:                    "",
	`^\pL$`:                   "",
	`^(a*)*$`:                 "",
	`^(a{0,1000}b{0,1000})?$`: "", // drops the grammar
}

func TestGrammarPattern(t *testing.T) {
	for pattern, want := range grammarPatterns {
		if got, ok := grammarPattern(pattern); ok != (want != "") || ok && got != want {
			t.Errorf("%s: got %s and %t, want %s", pattern, got, ok, want)
		}
	}
}

func TestGrammarPatternMatchesTheJSONOfWhatThePatternMatches(t *testing.T) {
	random, alphabet := rand.New(rand.NewPCG(1, 2)), []rune("aabbB1é./-\\\" \n")
	for pattern, rewritten := range grammarPatterns {
		if rewritten == "" {
			continue
		}
		value, _ := schemadoc.CompilePattern(pattern)
		grammar, _ := schemadoc.CompilePattern(rewritten)
		for range 2000 {
			text := make([]rune, random.IntN(5))
			for i := range text {
				text[i] = alphabet[random.IntN(len(alphabet))]
			}
			quoted := written(schemadoc.Text(string(text)))
			if value.MatchString(string(text)) != grammar.Match(quoted[1:len(quoted)-1]) {
				t.Fatalf("%s and %s disagree on %s", pattern, rewritten, quoted)
			}
		}
	}
}
