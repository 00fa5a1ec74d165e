package calls

import (
	"strings"

	"github.com/agentdecode/agentdecode/internal/diag"
	"github.com/agentdecode/agentdecode/internal/find/locate"
	"github.com/agentdecode/agentdecode/internal/find/prose"
)

// isOK reports whether text is the word OK, in any case and with any quotes,
// markup or full stop.
func isOK(text string) bool {
	const longest = 24
	return len(text) < longest && strings.EqualFold(strings.Trim(text, " \t\r\n.!*_`\"'“”‘’"), "OK")
}

// findOK returns the answer OK, if the reply says that: on a line of its own, with
// nothing after it but an explanation under a heading.
func (r *reading) findOK() []locate.Candidate {
	prose := r.survey.Prose(nil)
	for i, stretch := range prose {
		span, ok := r.okLine(stretch)
		if !ok {
			continue
		}
		rest := strings.TrimSpace(r.text[span.End:stretch.End])
		if rest == "" && i+1 < len(prose) {
			rest = r.text[prose[i+1].Start:prose[i+1].End]
		}
		if rest != "" && !isExplanation(rest) {
			return nil
		}
		c := locate.Candidate{Span: span, Native: true}
		c.Root = newReply(span, nil)
		c.Root.Get(ListKey).Text = "OK" // which tells it from a written []
		if r.text[span.Start:span.End] != "OK" {
			c.Repairs = []diag.Repair{{Code: diag.OKSpelling, Span: span}}
		}
		return []locate.Candidate{c}
	}
	return nil
}

// isExplanation reports whether text starts with a heading such as Reasoning, or
// with numbered steps.
func isExplanation(text string) bool {
	heading, _, _ := strings.Cut(text, ":")
	return prose.IsCommentary(heading) || strings.HasPrefix(text, "1. ")
}

// okLine returns the first line within a stretch of text that says OK.
func (r *reading) okLine(stretch diag.Span) (diag.Span, bool) {
	start := stretch.Start
	for line := range strings.Lines(r.text[stretch.Start:stretch.End]) {
		if word := strings.TrimSpace(line); isOK(word) && strings.HasPrefix(line, word) {
			return diag.Span{Start: start, End: start + len(word)}, true
		}
		start += len(line)
	}
	return diag.Span{}, false
}
