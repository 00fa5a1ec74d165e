package syntax

import (
	"strings"

	"github.com/agentdecode/agentdecode/internal/diag"
)

// The work that one text may cause, in bytes looked at. An honest reply is gone
// over a few times. One that sends a scan over the same bytes again and again runs
// out, so the cost is linear whichever scan that is.
const (
	workPerByte = 32
	workAtLeast = 1 << 20
)

// workPerNode is charged for each node of a text that is read again, which bounds their memory too.
const workPerNode = 16

// A budget counts the work done on one text, over all the values read from it.
type budget struct {
	spent    int // bytes looked at
	expanded int // bytes that aliases have added, which Limits.Bytes bounds
	reached  int // the furthest offset that a read has come to
}

// spendOnRead charges the read that has come to end, and reports whether the budget still holds.
func (r *Reader) spendOnRead(end int) bool {
	work := end - r.Start
	if r.Start < r.reached {
		work += workPerNode * r.made
	}
	r.reached = max(r.reached, end)
	return r.Spend(work)
}

// Spend charges a scan of so many bytes to the text's budget, and reports whether
// that still holds. Once it does not, every read fails with OverBudget's problem.
// Every stage charges the scans that may pass over the same bytes more than once.
func (r *Reader) Spend(bytes int) bool {
	r.spent += bytes
	return r.spent <= workAtLeast+workPerByte*(len(r.Text)+r.expanded)
}

// Index is strings.Index, charged to the budget. Once that has run out it finds nothing.
func (r *Reader) Index(text, wanted string) int {
	if !r.Spend(0) {
		return -1
	}
	i := strings.Index(text, wanted)
	r.Spend(searched(text, i))
	return i
}

// searched returns how much of text a search has passed that gave the offset found, or -1.
func searched(text string, found int) int {
	if found < 0 {
		return len(text)
	}
	return found
}

// Spent returns the work charged so far.
func (r *Reader) Spent() int { return r.spent }

// OverBudget returns the problem of a text whose budget has run out, and otherwise nil.
// Nothing that was found in such a text may be used, since some scan was left undone.
func (r *Reader) OverBudget() *diag.Problem {
	if r.Spend(0) {
		return nil
	}
	return diag.Problemf(diag.TooLong, diag.Span{}, "the reply starts over too often to be read").
		WithHint("give one answer, and close every quote, bracket and tag in it")
}

// scanned charges a scan within a read, and ends that read if the budget has run out.
func (r *Reader) scanned(bytes int) {
	if !r.Spend(bytes) && r.problem == nil {
		r.problem = r.OverBudget()
	}
}
