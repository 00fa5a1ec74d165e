package calls

import (
	"slices"
	"strings"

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
	if announcesCall(r.survey.Opener) || rest == "," || rest == ";" || native.EndsInMarker(rest) {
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
