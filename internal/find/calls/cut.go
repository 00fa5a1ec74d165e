package calls

import (
	"slices"
	"strings"

	"github.com/agentdecode/agentdecode/internal/diag"
	"github.com/agentdecode/agentdecode/internal/find/locate"
	"github.com/agentdecode/agentdecode/internal/find/native"
	"github.com/agentdecode/agentdecode/internal/tree"
)

// isCutOff reports whether the text ends where a value or another call was due.
// Other data may end in these ways, so package locate lets them pass.
func (r *reading) isCutOff(answer *locate.Candidate) bool {
	if r.Reader.Finished() {
		return false
	}
	rest := strings.TrimSpace(r.text[answer.Span.End:])
	joins := rest == "," || rest == ";" && r.text[answer.Span.End-1] != ')' // a Python statement may end so
	if announcesCall(r.survey.Opener) || joins || native.EndsEarly(rest) || r.leavesBatchOpen(answer) {
		return true
	}
	last := answer.Root.Last()
	if list := listOf(answer.Root); list != nil && last.Style == tree.Plain && slices.Contains(list.Kids, last) {
		return last.Span.End == len(r.text) // a dash, and perhaps half of a key
	}
	return !answer.Native && r.endsInEmpty(last)
}

// endsInEmpty reports whether the text ends with n, a value that was not written.
func (r *reading) endsInEmpty(n *tree.Node) bool {
	if !n.IsScalar() || n.Text != "" || n.Span.End < len(strings.TrimRight(r.text, " \t")) {
		return false
	}
	written := r.text[:n.Span.End]
	return !strings.HasSuffix(written, `"`) && !strings.HasSuffix(written, "'")
}

// leavesBatchOpen reports whether a marker opens a batch and none closes it. A list
// within it shows its own end.
func (r *reading) leavesBatchOpen(answer *locate.Candidate) bool {
	return r.text[answer.Span.End-1] != ']' && native.LeavesBatchOpen(r.markup())
}

// markers yields the places of the tags and tokens that stand outside the data.
func (r *reading) markers(yield func(diag.Span) bool) {
	for _, m := range r.survey.Between(&locate.Candidate{}, &locate.Candidate{Span: byteAt(len(r.text))}) {
		if (m.Code == diag.Token || m.Code == diag.Envelope) && !yield(m.Span) {
			return
		}
	}
}

// markup returns those tags and tokens, one after another.
func (r *reading) markup() string {
	var markup strings.Builder
	for span := range r.markers {
		markup.WriteString(r.text[span.Start:span.End])
	}
	return markup.String()
}
