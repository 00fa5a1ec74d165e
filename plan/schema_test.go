package plan_test

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/agentdecode/agentdecode/decode"
	"github.com/agentdecode/agentdecode/internal/describe/schematest"
	"github.com/agentdecode/agentdecode/plan"
	"github.com/agentdecode/agentdecode/schema"
)

const everyField = `{"optional_prebuilt_complex_plan_id":"","optional_require_exact_time":true,"optional_complex_plan":{
	"optional_doc_ids":"docid-1,docid-22","goals":[
	{"goal_sequence_id":"a","goal":"g","dependent_on_sequence_ids":[],"optional_recommended_plan":"p","optional_recommended_tools":["t"]},
	{"goal_sequence_id":"b","goal":"h","dependent_on_sequence_ids":["a"]}]}}`

// breaksOnlyTheGraph reports whether err is about just the rules that JSON Schema cannot express.
func breaksOnlyTheGraph(err error) bool {
	var refusal *decode.Error
	return errors.As(err, &refusal) && !slices.ContainsFunc(refusal.Problems, func(p decode.Problem) bool {
		return !slices.Contains([]string{"duplicate-name", "unknown-name", "cycle"}, p.Code)
	})
}

func TestSchemaAgreesWithDecode(t *testing.T) {
	valid := schematest.Validator(t, plan.Schema())
	probes := []string{`null`, `true`, `1`, `""`, `" "`, `"a"`, `"docid-"`, `"docid-1, docid-2"`, `"docid-1,x"`, `[]`, `["a"]`, `{}`}
	for _, sample := range []string{everyField, `{"optional_prebuilt_complex_plan_id":"p","optional_complex_plan":null}`} {
		if !valid(sample) {
			t.Errorf("the schema refuses %s", sample)
		}
		for _, text := range schematest.Mutants(t, sample, probes...) {
			if _, _, err := plan.Decode(text, decode.Strict()); valid(text) != (err == nil || breaksOnlyTheGraph(err)) {
				t.Fatalf("%s\nthe schema says %v, the decoder %v", text, valid(text), err)
			}
		}
	}
}

func TestPublishedSchemaIsCurrent(t *testing.T) {
	schematest.Published(t, "../docs/plan.schema.json", plan.Schema())
}

func TestRepliesInEachDialectDecode(t *testing.T) {
	const prebuilt = `{"optional_prebuilt_complex_plan_id":"p","optional_complex_plan":null,"optional_require_exact_time":false}`
	const sparse = `{"optional_complex_plan":{"goals":[{"goal_sequence_id":"a","goal":"g"}]}}`
	const nulls = `{"optional_prebuilt_complex_plan_id":null,"optional_require_exact_time":null,"optional_complex_plan":{"optional_doc_ids":null,
		"goals":[{"goal_sequence_id":"a","goal":"g","dependent_on_sequence_ids":null,"optional_recommended_plan":null,"optional_recommended_tools":null}]}}`
	const alone = `{"optional_prebuilt_complex_plan_id":"p"}`
	for d, replies := range map[schema.Dialect][]string{
		schema.OpenAI: {prebuilt, nulls}, schema.Anthropic: {prebuilt, sparse}, schema.Gemini: {alone, sparse}, schema.LlamaCpp: {alone, sparse},
	} {
		doc, left, err := plan.Schema().In(d)
		if err != nil || !strings.Contains(strings.Join(left, "\n"), "unique=ID") {
			t.Fatalf("%s: left %q, %v", d, left, err)
		}
		for _, reply := range replies {
			if _, _, err := plan.Decode(reply); err != nil || !schematest.Validator(t, doc)(reply) {
				t.Errorf("%s: %s does not obey the schema, or: %v", d, reply, err)
			}
		}
	}
}

func TestDialectsWithAUnionAtTheRootTakeExactlyOnePlan(t *testing.T) {
	for _, d := range []schema.Dialect{schema.Gemini, schema.LlamaCpp, schema.Ollama} {
		doc, _, _ := plan.Schema().In(d)
		for _, reply := range []string{
			`{}`, `{"optional_complex_plan":null}`, `{"optional_require_exact_time":true}`,
			`{"optional_prebuilt_complex_plan_id":"p","optional_complex_plan":{"goals":[{"goal_sequence_id":"a","goal":"g"}]}}`,
		} {
			if schematest.Validator(t, doc)(reply) {
				t.Errorf("%s allows %s", d, reply)
			}
		}
	}
}

func ExampleSchema() {
	_, left, err := plan.Schema().In(schema.OpenAI) // send the first result as the response format
	fmt.Println(strings.Join(left, "\n"), err)
	// Output:
	// the root must meet the condition: optional_prebuilt_complex_plan_id must be given when there is no optional_complex_plan
	// the root must meet the condition: optional_prebuilt_complex_plan_id must be left out when there is optional_complex_plan
	// the rule unique=ID of Complex.Goals has no keyword in JSON Schema <nil>
}
