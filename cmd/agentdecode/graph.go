package main

import (
	"fmt"
	"io"
	"strings"
	"unicode"

	"github.com/agentdecode/agentdecode/plan"
)

// writeGraph writes a valid plan as a Mermaid flowchart, with an arrow from each goal
// to those that wait for it. Nodes are numbered, so the plan's text is only in labels.
func writeGraph(w io.Writer, p plan.Plan) error {
	var b strings.Builder
	b.WriteString("flowchart TD\n")
	if p.Complex == nil {
		fmt.Fprintf(&b, "  prebuilt[[\"%s\"]]\n", mermaidText(p.PrebuiltID))
	} else {
		writeGoals(&b, p.Complex.Goals)
	}
	_, err := io.WriteString(w, b.String())
	return err
}

func writeGoals(b *strings.Builder, goals []plan.Goal) {
	number := make(map[string]int, len(goals))
	for i, goal := range goals {
		number[goal.ID] = i + 1
		fmt.Fprintf(b, "  g%d[\"%s<br>%s\"]\n", i+1, mermaidText(goal.ID), mermaidText(goal.Text))
	}
	for i, goal := range goals {
		for _, id := range goal.DependsOn {
			fmt.Fprintf(b, "  g%d --> g%d\n", number[id], i+1)
		}
	}
}

// mermaidText escapes text for a quoted label. Mermaid finds HTML, Markdown, maths,
// icons and directives in labels, so only what is known to be harmless stays as it is.
func mermaidText(text string) string {
	lines := strings.Split(strings.TrimSpace(text), "\n")
	for i, line := range lines {
		var b strings.Builder
		for _, r := range printable(strings.Join(strings.Fields(line), " ")) {
			if r > unicode.MaxASCII || unicode.IsLetter(r) || unicode.IsDigit(r) || strings.ContainsRune(" ,.-'/?", r) {
				b.WriteRune(r)
			} else {
				fmt.Fprintf(&b, "#%d;", r)
			}
		}
		lines[i] = mermaidBreaks.Replace(b.String())
	}
	return strings.Join(lines, "<br>")
}

// mermaidBreaks parts the sequences that Mermaid acts on even in an escaped label.
// Character 8288 is the invisible word joiner.
var mermaidBreaks = strings.NewReplacer(
	"direction ", "direction#32;", // "direction LR" would swallow its whole line
	"#36;#36;", "#36;#8288;#36;#8288;", // $$ starts maths
	"#58;fa-", "#58;#8288;fa-", // fa:fa-car is an icon
	"#92;n", "#92;#8288;n", // \n is a line break
	"ﬂ°", "ﬂ#8288;°", // Mermaid's own stand-ins for & and ;
	"¶ß", "¶#8288;ß",
)
