package bench

import (
	"fmt"
	"strings"
)

func planText(goals int) string {
	var b strings.Builder
	b.WriteString("optional_complex_plan:\n  optional_doc_ids: docid-13,docid-27\n  goals:\n")
	for i := 1; i <= goals; i++ {
		fmt.Fprintf(&b, "    - goal_sequence_id: Step-%d\n      goal: Look up the rainfall for region %[1]d and compare it with last year\n", i)
		if i == 1 {
			b.WriteString("      dependent_on_sequence_ids: []\n")
		} else {
			fmt.Fprintf(&b, "      dependent_on_sequence_ids:\n        - Step-%d\n", i-1)
		}
		b.WriteString("      optional_recommended_plan: plan_call_tool_and_answer\n      optional_recommended_tools:\n        - WeatherInfo\n")
	}
	return b.String()
}

// messy gives a plan a reasoning block, prose, a fence, and a colon and a # in every fourth goal.
func messy(plan string) string {
	goals := strings.SplitAfter(plan, "last year")
	for i := 0; i < len(goals)-1; i += 4 {
		goals[i] += ": see report #42"
	}
	return "<think>\nOne goal for each region will do.\n</think>\nHere is the plan:\n\n```yaml\n" + strings.Join(goals, "") +
		"```\n\nReasoning:\nEach region depends on the one before it.\n"
}

func callText(calls int) string {
	return "tool_call:\n" + strings.Repeat(`  - fname: DocumentEditor
    arguments:
      operation: APPEND_TEXT
      document: docid-16-c1
      position: 3
      items:
        - tag: h2
          text: Rainfall in the north
        - tag: p
          text: It rained more than in any year since records began.
`, calls)
}

func blockText(size int) string {
	const line = "        <p class=\"note\">Rain: 42 mm fell on the northern slopes in May.</p>\n"
	return "tool_call:\n  - fname: DocumentEditor\n    arguments:\n      operation: REPLACE_TEXT\n      text: |\n" + strings.Repeat(line, size/len(line)+1)
}

func toolList(tools int) []byte {
	const schema = `{"type": "object", "required": ["operation"], "properties": {
		"operation": {"enum": ["APPEND_TEXT", "REPLACE_TEXT"]}, "document": {"type": "string", "pattern": "^docid-"},
		"position": {"type": "integer", "minimum": 0},
		"items": {"type": "array", "items": {"type": "object", "properties": {"tag": {"type": "string"}, "text": {"type": "string"}}}}}}`
	var b strings.Builder
	for i := 1; i < tools; i++ {
		fmt.Fprintf(&b, `{"name": "Tool%d", "inputSchema": %s},`, i, schema)
	}
	return fmt.Appendf(nil, `[%s{"name": "DocumentEditor", "inputSchema": %s}]`, b.String(), schema)
}
