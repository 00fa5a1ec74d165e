package conformance

import (
	"testing"

	"github.com/agentdecode/agentdecode/decode"
	"github.com/agentdecode/agentdecode/plan"
	"github.com/agentdecode/agentdecode/schema"
	"github.com/agentdecode/agentdecode/toolcall"
)

func addReplies(f *testing.F, as string) {
	f.Helper()
	seen := map[string]bool{}
	for _, c := range loadCases(f) {
		if c.As == as && !seen[c.Input] {
			seen[c.Input] = true
			f.Add(c.Input)
		}
	}
}

// checkReply checks the promises that hold for any text at all.
func checkReply[T any](t *testing.T, reply string, read decode.Func[T], options ...decode.Option) (T, decode.Report, bool) {
	t.Helper()
	_, report, err := read(reply, append(options, decode.FinishReason("stop"))...)
	checkPlaces(t, reply, report, err)
	value, report, err := read(reply, options...)
	checkPlaces(t, reply, report, err)
	return value, report, err == nil
}

func FuzzUntyped(f *testing.F) {
	addReplies(f, "parse")
	f.Fuzz(func(t *testing.T, reply string) {
		if value, report, ok := checkReply(t, reply, decode.Into[decode.Value]); ok {
			checkNothingVanishes(t, reply, value, report)
			checkRoundTrip(t, value, decode.Into[decode.Value])
			checkAgainstOracles(t, reply, value, report)
		}
	})
}

func FuzzTyped(f *testing.F) {
	addReplies(f, "parse")
	addReplies(f, "plan")
	s := must(schema.Parse([]byte(`
type: object
additionalProperties: false
properties:
  size: {type: integer, maximum: 9}
  tone: {enum: [dry, wet]}
  v: {anyOf: [{type: array, items: {type: string}}, {type: number}, {$ref: "#"}]}
  a: {type: object, additionalProperties: false, properties: {b: {type: string}, c: {type: [boolean, "null"]}}}
  d: {type: array, items: {$ref: "#"}}
`)))(f)
	f.Fuzz(func(t *testing.T, reply string) {
		checkReply(t, reply, decode.Into[decode.Value], decode.Schema(s))
		checkReply(t, reply, decode.Into[[]string])
		checkReply(t, reply, decode.Into[float64])
		if p, _, ok := checkReply(t, reply, plan.Decode); ok {
			checkRoundTrip(t, p, plan.Decode)
		}
	})
}

func FuzzCalls(f *testing.F) {
	addReplies(f, "toolcall")
	catalog := must(toolcall.ParseCatalog([]byte(`
- {name: weather, inputSchema: {properties: {city: {type: string}, days: {type: integer}}, required: [city]}}
- {name: note, inputSchema: {properties: {body: {type: string}, tags: {type: array, items: {type: string}}}}}
- {name: ticket, inputSchema: {properties: {id: {type: integer}}}}
- {name: rooms}
`)))(f)
	f.Fuzz(func(t *testing.T, reply string) {
		for _, read := range []decode.Func[toolcall.Result]{toolcall.Decode, catalog.Decode} {
			if result, _, ok := checkReply(t, reply, read); ok {
				checkRoundTrip(t, result, read)
			}
		}
	})
}
