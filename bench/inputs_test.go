package bench

import (
	"bytes"
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"strings"

	"gopkg.in/yaml.v3"

	"github.com/agentdecode/agentdecode/plan"
)

// A review is the typed data of most benchmarks, and the arguments of their tool.
type review struct {
	Title    string    `json:"title" yaml:"title" validate:"required,max=200"`
	Verdict  string    `json:"verdict" yaml:"verdict" validate:"oneof=approve reject discuss"`
	Score    float64   `json:"score" yaml:"score" validate:"min=0,max=10"`
	Findings []finding `json:"findings" yaml:"findings" validate:"min=1,dive"`
}

type finding struct {
	Place    place    `json:"place" yaml:"place"`
	Blocking bool     `json:"blocking" yaml:"blocking"`
	Detail   string   `json:"detail" yaml:"detail" validate:"required"`
	Labels   []string `json:"labels,omitempty" yaml:"labels,omitempty" validate:"max=8"`
}

type place struct {
	File string `json:"file" yaml:"file" validate:"required"`
	Line int    `json:"line" yaml:"line" validate:"min=1"`
}

// reviewSchema says what the tags of review do.
const reviewSchema = `{"type": "object", "additionalProperties": false, "required": ["title", "verdict", "score", "findings"], "properties": {
	"title": {"type": "string", "minLength": 1, "maxLength": 200},
	"verdict": {"enum": ["approve", "reject", "discuss"]},
	"score": {"type": "number", "minimum": 0, "maximum": 10},
	"findings": {"type": "array", "minItems": 1, "items": {
		"type": "object", "additionalProperties": false, "required": ["place", "blocking", "detail"], "properties": {
			"place": {"type": "object", "additionalProperties": false, "required": ["file", "line"], "properties": {
				"file": {"type": "string", "minLength": 1}, "line": {"type": "integer", "minimum": 1}}},
			"blocking": {"type": "boolean"},
			"detail": {"type": "string", "minLength": 1},
			"labels": {"type": "array", "maxItems": 8, "items": {"type": "string"}}}}}}}`

var (
	plainWords = strings.Fields(`the a this cache handler request returns retries after before timeout buffer index when each
		client server reads writes value lock queue worker closes opens with from into token limit session path`)
	// oddWords need an escape or quotes in some syntax, or are outside ASCII.
	oddWords = strings.Fields(`"quoted" it's naïve Größe 東京 ошибка 🚀 a\b 50% x<y a&b (twice) v1.2, key:value`)
)

// A generator makes inputs from random numbers.
type generator struct{ *rand.Rand }

func (g generator) pick(options ...string) string { return options[g.IntN(len(options))] }

// sentence has one odd word in twelve, though not as its first.
func (g generator) sentence() string {
	words := []string{g.pick("The", "Each", "This", "Our")}
	for range 4 + g.IntN(7) {
		if g.IntN(12) == 0 {
			words = append(words, g.pick(oddWords...))
		} else {
			words = append(words, g.pick(plainWords...))
		}
	}
	return strings.Join(words, " ") + "."
}

// prose returns paragraphs of at least n bytes in all.
func (g generator) prose(n int) string {
	var b strings.Builder
	for b.Len() < n {
		b.WriteString(g.sentence() + g.pick(" ", " ", " ", "\n\n"))
	}
	return b.String() + g.sentence()
}

func (g generator) review(findings int) review {
	r := review{Title: g.sentence(), Verdict: g.pick("approve", "reject", "discuss"), Score: float64(g.IntN(100)) / 10}
	for range findings {
		f := finding{
			Place:    place{File: g.pick(plainWords...) + "/" + g.pick(plainWords...) + ".go", Line: 1 + g.IntN(900)},
			Blocking: g.IntN(4) == 0,
			Detail:   g.sentence(),
		}
		if g.IntN(4) == 0 {
			f.Detail += "\n" + g.sentence()
		}
		for range g.IntN(3) {
			f.Labels = append(f.Labels, g.pick("bug", "style", "security", "needs-test"))
		}
		r.Findings = append(r.Findings, f)
	}
	return r
}

func (g generator) plan(goals int) plan.Plan {
	c := &plan.Complex{DocIDs: []string{"docid-13", "docid-27"}}
	for i := range goals {
		goal := plan.Goal{ID: fmt.Sprint("Step-", i+1), Text: g.sentence(), Tools: []string{toolName(g.IntN(goals))}}
		if i > 0 {
			goal.DependsOn = []string{c.Goals[g.IntN(i)].ID}
		}
		c.Goals = append(c.Goals, goal)
	}
	return plan.Plan{Complex: c}
}

func (g generator) floats(n int) []float64 {
	floats := make([]float64, n)
	for i := range floats {
		floats[i] = float64(g.IntN(2e7)-1e7) / 1e4
	}
	return floats
}

// json writes the value on one line or indented, as models do.
func (g generator) json(value any) string {
	text := asJSON(value)
	if g.IntN(2) == 0 {
		return text
	}
	var indented bytes.Buffer
	check(json.Indent(&indented, []byte(text), "", "  "))
	return indented.String()
}

func asYAML(value any) string {
	var text strings.Builder
	encoder := yaml.NewEncoder(&text)
	encoder.SetIndent(2)
	check(encoder.Encode(value))
	return text.String()
}

// carelessJSON has bare keys, Python's constants and trailing commas, within a fence.
func carelessJSON(value any) string {
	text := must(json.MarshalIndent(json.RawMessage(asJSON(value)), "", " "))
	faults := strings.NewReplacer(`"line":`, "line:", `"detail":`, "'detail':", ": true", ": True", "\n ]", ",\n ]")
	return "```json\n" + faults.Replace(string(text)) + "\n```"
}

func toolName(i int) string { return fmt.Sprint("submit_review_", i) }

// repeat joins what format makes of each number below n.
func repeat(n int, format, separator string) string {
	parts := make([]string, n)
	for i := range parts {
		parts[i] = fmt.Sprintf(format, i)
	}
	return strings.Join(parts, separator)
}
