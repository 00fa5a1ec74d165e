package calls

import (
	"iter"
	"slices"
	"strings"
	"unicode"

	"github.com/agentdecode/agentdecode/internal/diag"
	"github.com/agentdecode/agentdecode/internal/find/locate"
	"github.com/agentdecode/agentdecode/internal/find/prose"
	"github.com/agentdecode/agentdecode/internal/lex"
)

// lines yields the place of each line of a stretch that is not blank, and its start
// without the space around that.
func (r *reading) lines(stretch diag.Span) iter.Seq2[diag.Span, string] {
	return func(yield func(diag.Span, string) bool) {
		next := stretch.Start
		for line := range strings.Lines(stretch.In(r.text)) {
			span := diag.Span{Start: next, End: next + len(strings.TrimRight(line, "\r\n"))}
			next += len(line)
			if line = strings.TrimSpace(line); line != "" && !yield(span, lex.Near(line)) {
				return
			}
		}
	}
}

// startOf returns where a line starts, after its indentation.
func (r *reading) startOf(line diag.Span) int {
	return line.End - len(strings.TrimLeftFunc(line.In(r.text), unicode.IsSpace))
}

// readAt returns the data or the call that pos is within, which was then judged as a
// mention. It is nil in prose.
func (r *reading) readAt(pos int) *locate.Candidate {
	candidates := r.survey.Candidates
	i, _ := slices.BinarySearchFunc(candidates, pos+1, func(c locate.Candidate, start int) int { return c.Span.Start - start })
	if i == 0 || pos >= candidates[i-1].Span.End || candidates[i-1].IsProse {
		return nil
	}
	return &candidates[i-1]
}

// blockQuotes tells which lines of a text are quoted as in Markdown. It goes on from the
// place that it was last asked about, so that many places on one line cost no more than one.
type blockQuotes struct {
	text      string
	lineStart int // of the line that has pos
	pos       int
}

// hold reports whether pos is on a quoted line.
func (q *blockQuotes) hold(pos int) bool {
	if pos < q.pos {
		q.lineStart, q.pos = 0, 0
	}
	if i := strings.LastIndexByte(q.text[q.pos:pos], '\n'); i >= 0 {
		q.lineStart = q.pos + i + 1
	}
	q.pos = pos
	return prose.StartsBlockQuote(strings.TrimPrefix(lex.Near(q.text[q.lineStart:pos]), diag.BOM))
}
