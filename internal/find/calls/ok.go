package calls

import (
	"strings"

	"github.com/agentdecode/agentdecode/internal/diag"
	"github.com/agentdecode/agentdecode/internal/find/locate"
	"github.com/agentdecode/agentdecode/internal/find/prose"
	"github.com/agentdecode/agentdecode/internal/find/syntax"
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

// findOK takes OK for the answer, if the reply has no call and says that: on a line of its own,
// with nothing after it but an explanation under a heading. Any words may follow an empty list
// that starts the reply, since it is not the start of a sentence.
func (r *reading) findOK() {
	if len(r.answers)+len(r.mentions) > 0 {
		return
	}
	stretches := r.survey.Prose(nil)
	for i, stretch := range stretches {
		span := r.okLine(stretch)
		if span.End == 0 {
			continue
		}
		rest := strings.TrimSpace(r.text[span.End:stretch.End])
		if rest == "" && i+1 < len(stretches) {
			rest = stretches[i+1].In(r.text)
		}
		isList := strings.Contains(span.In(r.text), emptyList)
		standsAlone := rest == "" || prose.StartsExplanation(rest) || isList && span.Start == stretches[0].Start
		if standsAlone && (isList || !r.isTurn) {
			r.answers = []locate.Candidate{{Result: syntax.Result{Root: newReply(span, nil)}, Span: span}}
			if span.In(r.text) != "OK" {
				r.answers[0].Repairs = []diag.Repair{{Code: diag.OKSpelling, Span: span}}
			}
		}
		return
	}
}

// okLine returns the place of the first OK that is a line of the stretch and is not indented, or the zero span.
func (r *reading) okLine(stretch diag.Span) diag.Span {
	for l := range r.lines(stretch) {
		if isOK(l.text) && l.first == l.Start {
			return diag.SpanAt(l.Start, len(l.text))
		}
	}
	return diag.Span{}
}
