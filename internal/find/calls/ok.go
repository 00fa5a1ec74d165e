package calls

import (
	"strings"

	"github.com/agentdecode/agentdecode/internal/diag"
	"github.com/agentdecode/agentdecode/internal/find/locate"
	"github.com/agentdecode/agentdecode/internal/find/prose"
)

const emptyList = "[]"

// isOK reports whether text is the word OK, in any case and with any quotes,
// markup or full stop, or is an empty list.
func isOK(text string) bool {
	const longest = 24
	if len(text) >= longest {
		return false
	}
	word := prose.BareWord(text)
	return strings.EqualFold(word, "OK") || word == emptyList || word == "[ ]"
}

// findOK returns the answer OK, if the reply says that: on a line of its own, with
// nothing after it but an explanation under a heading. Any words may follow an empty list
// that starts the reply, since it is not the start of a sentence.
func (r *reading) findOK() []locate.Candidate {
	stretches := r.survey.Prose(nil)
	for i, stretch := range stretches {
		span, ok := r.okLine(stretch)
		if !ok {
			continue
		}
		rest := strings.TrimSpace(r.text[span.End:stretch.End])
		if rest == "" && i+1 < len(stretches) {
			rest = stretches[i+1].In(r.text)
		}
		startsAsList := span.Start == stretches[0].Start && r.isEmptyList(span)
		if rest != "" && !prose.StartsExplanation(rest) && !startsAsList {
			return nil
		}
		c := locate.Candidate{Span: span, Native: true}
		c.Root = newReply(span, nil)
		if span.In(r.text) != "OK" {
			c.Repairs = []diag.Repair{{Code: diag.OKSpelling, Span: span}}
		}
		return []locate.Candidate{c}
	}
	return nil
}

// okLine returns the first line within a stretch of text that says OK.
func (r *reading) okLine(stretch diag.Span) (diag.Span, bool) {
	for span, line := range r.lines(stretch) {
		if isOK(line) && strings.HasPrefix(r.text[span.Start:], line) {
			return diag.SpanAt(span.Start, len(line)), true
		}
	}
	return diag.Span{}, false
}

// isEmptyList reports whether the OK at span is written as a list, and so is no word.
func (r *reading) isEmptyList(span diag.Span) bool {
	return strings.Contains(span.In(r.text), emptyList)
}
