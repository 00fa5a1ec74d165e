package bench

import (
	"errors"
	"fmt"
	"strings"
	"testing"

	"github.com/agentdecode/agentdecode/decode"
	"github.com/agentdecode/agentdecode/plan"
	"github.com/agentdecode/agentdecode/schema"
)

func BenchmarkTypedYAML(b *testing.B) {
	compareSizes(b, "review", func(g generator, parts int) []side {
		text := asYAML(g.review(parts))
		return []side{ours(decode.Into[review], text), validated(withYAMLv3, text), validated(withYAMLv4, text)}
	})
	compare(b, "block-64KB", func(g generator) []side {
		r := g.review(1)
		r.Findings[0].Detail = strings.ReplaceAll(g.prose(64<<10), "🚀", "") // for which yaml.v3 would write quotes
		text := asYAML(r)
		return []side{ours(decode.Into[review], text), validated(withYAMLv3, text), validated(withYAMLv4, text)}
	})
}

func BenchmarkTypedJSON(b *testing.B) {
	compareSizes(b, "review", func(g generator, parts int) []side {
		text := g.json(g.review(parts))
		return []side{ours(decode.Into[review], text), validated(withJSON, text), validated(withJSONv2, text), validated(withRepair, text)}
	})
	compareSizes(b, "careless", func(g generator, parts int) []side {
		text := carelessJSON(g.review(parts))
		return []side{ours(decode.Into[review], text), validated(withRepair, text)}
	})
	compare(b, "floats", func(g generator) []side {
		text := asJSON(g.floats(10000))
		return []side{ours(decode.Into[[]float64], text), decoded[[]float64](withJSON, text), decoded[[]float64](withJSONv2, text)}
	})
}

func BenchmarkUntypedJSON(b *testing.B) {
	compareSizes(b, "review", func(g generator, parts int) []side {
		text := g.json(g.review(parts))
		return []side{ours(decode.Into[any], text), decoded[any](withJSON, text), decoded[any](withJSONv2, text)}
	})
}

func BenchmarkSchema(b *testing.B) {
	option := decode.Schema(must(schema.Parse([]byte(reviewSchema))))
	compareSizes(b, "review", func(g generator, parts int) []side {
		text := g.json(g.review(parts))
		return []side{
			ours(decode.Into[decode.Value], text, option),
			then(withJSON, text, func(data *any) (any, error) { return data, peerSchema.Validate(*data) }),
		}
	})
}

func BenchmarkPlan(b *testing.B) {
	compareSizes(b, "clean", func(g generator, parts int) []side {
		p := g.plan(parts + 1)
		return []side{ours(plan.Decode, asYAML(p)), known(p)}
	})
	compareSizes(b, "messy", func(g generator, parts int) []side {
		p := g.plan(parts + 1)
		reply := "<think>\n" + g.prose(50*parts) + "\n</think>\nHere is the plan:\n\n```yaml\n" + asYAML(p) + "```\n\nReasoning:\n" + g.sentence()
		return []side{ours(plan.Decode, reply), known(p)}
	})
}

// BenchmarkRefusal times a refusal together with its feedback for the model.
func BenchmarkRefusal(b *testing.B) {
	for _, fault := range []struct {
		kind  decode.Kind
		spoil func(text string) string
	}{
		{decode.ErrInvalid, strings.NewReplacer(`"line":`, `"lien":`, `"score":`, `"score":1e2,"Title":`).Replace},
		{decode.ErrTruncated, func(text string) string { return text[:strings.LastIndex(text, "detail")] }},
		{decode.ErrAmbiguous, func(text string) string {
			return text + "\n\n" + strings.Replace(text, `"title":"`, `"title":"Re: `, 1)
		}},
	} {
		compareSizes(b, string(fault.kind), func(g generator, parts int) []side {
			reply := fault.spoil(asJSON(g.review(parts)))
			return []side{{"agentdecode", func() (any, error) {
				_, _, err := decode.Into[review](reply)
				if refusal, ok := errors.AsType[*decode.Error](err); ok && errors.Is(err, fault.kind) {
					return refusal.Feedback(), nil
				}
				return nil, fmt.Errorf("not refused as %s: %w", string(fault.kind), err)
			}}}
		})
	}
}
