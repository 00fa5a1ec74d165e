// Package schematest helps tests compare an exported schema with the decoder. It
// uses the validator directly, and none of this module's code for schemas.
package schematest

import (
	"bytes"
	"encoding/json"
	"flag"
	"maps"
	"math/rand/v2"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/santhosh-tekuri/jsonschema/v6"
)

var update = flag.Bool("update", false, "rewrite the published schemas")

// Published fails unless the file holds the schema. With -update it writes it.
func Published(t *testing.T, path string, schema json.Marshaler) {
	t.Helper()
	var want bytes.Buffer
	encoder := json.NewEncoder(&want)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", "  ")
	must(t, encoder.Encode(schema))
	if *update {
		must(t, os.WriteFile(path, want.Bytes(), 0o600))
	}
	if got, err := os.ReadFile(path); err != nil || !bytes.Equal(got, want.Bytes()) {
		t.Errorf("%s is stale: run go test -update in this package", path)
	}
}

// Validator returns a function that reports whether a JSON text meets the schema.
func Validator(t *testing.T, schema json.Marshaler) func(text string) bool {
	t.Helper()
	data, err := schema.MarshalJSON()
	must(t, err)
	compiler := jsonschema.NewCompiler()
	compiler.UseLoader(jsonschema.SchemeURLLoader{})
	compiler.AssertFormat()
	must(t, compiler.AddResource("test:///schema", parse(t, string(data))))
	compiled, err := compiler.Compile("test:///schema")
	must(t, err)
	return func(text string) bool { return compiled.Validate(parse(t, text)) == nil }
}

// Mutants returns the JSON text and every copy with one part removed, added to,
// or replaced by one of the values, and then seeded copies with two such changes.
func Mutants(t *testing.T, text string, values ...string) []string {
	t.Helper()
	const doubles = 300
	replacements, _ := parse(t, "["+strings.Join(values, ",")+"]").([]any)
	root := parse(t, text)
	mutants := append(mutate(root, replacements), root)
	random := rand.New(rand.NewPCG(1, 2))
	for range doubles / 10 {
		again := mutate(mutants[random.IntN(len(mutants))], replacements)
		for range min(10, len(again)) {
			mutants = append(mutants, again[random.IntN(len(again))])
		}
	}
	texts := make([]string, len(mutants))
	for i, mutant := range mutants {
		data, err := json.Marshal(mutant)
		must(t, err)
		texts[i] = string(data)
	}
	return texts
}

func mutate(value any, replacements []any) (mutants []any) {
	switch value := value.(type) {
	case []any:
		for i, item := range value {
			mutants = append(mutants, append([]any{}, slices.Concat(value[:i], value[i+1:])...), append(slices.Clone(value), item))
			for _, other := range slices.Concat(replacements, mutate(item, replacements)) {
				mutants = append(mutants, slices.Concat(value[:i], []any{other}, value[i+1:]))
			}
		}
	case map[string]any:
		with := func(key string, other any) map[string]any {
			mutant := maps.Clone(value)
			mutant[key] = other
			return mutant
		}
		mutants = append(mutants, with("stray", 1))
		for _, key := range slices.Sorted(maps.Keys(value)) {
			without := maps.Clone(value)
			delete(without, key)
			mutants = append(mutants, without)
			for _, other := range slices.Concat(replacements, mutate(value[key], replacements)) {
				mutants = append(mutants, with(key, other))
			}
		}
	}
	return mutants
}

func parse(t *testing.T, text string) any {
	t.Helper()
	value, err := jsonschema.UnmarshalJSON(strings.NewReader(text))
	must(t, err)
	return value
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}
