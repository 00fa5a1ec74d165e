package syntax

import (
	"cmp"
	"strings"

	"github.com/agentdecode/agentdecode/internal/diag"
	"github.com/agentdecode/agentdecode/internal/lex"
	"github.com/agentdecode/agentdecode/internal/tree"
)

// checkThousands refuses a list in which a comma between digits may separate thousands or
// items. [1,250] is two numbers, as JSON says. But no number is written as in [1,000], and
// in [1,250, 3,400] the writer sets items apart with a space.
func (r *Reader) checkThousands(items []*tree.Node) {
	var doubtful *tree.Node
	spaced, mayGroup := false, true
	for i := 1; i < len(items); i++ {
		before, item := items[i-1], items[i]
		switch tight := item.Span.Start == before.Span.End+len(","); {
		case !tight:
			spaced = true
		case !mayGroup && !strings.HasPrefix(item.Text, "0"): // nothing more can be learnt from it
		case !continuesDigits(before, item):
			mayGroup = false
		case item.Text[0] == '0':
			r.failThousands(item)
		default:
			doubtful = cmp.Or(doubtful, item)
		}
	}
	if doubtful != nil && spaced && mayGroup {
		r.failThousands(doubtful)
	}
}

// continuesDigits reports whether item starts with three digits, and the one before ends in at most three.
func continuesDigits(before, item *tree.Node) bool {
	const group = len("000")
	if before.Style != tree.Plain || item.Style != tree.Plain || lex.CountDigits(item.Text) != group {
		return false
	}
	lead := before.Text
	for lead != "" && lex.IsDigit(lead[len(lead)-1]) {
		lead = lead[:len(lead)-1]
	}
	length := len(before.Text) - len(lead)
	return 0 < length && length <= group && !strings.HasSuffix(lead, ".")
}

func (r *Reader) failThousands(item *tree.Node) {
	r.fail(diag.AmbiguousText, item.Span.Start-len(","), item.Span.End, "the comma before %s may separate thousands or items", item.Text)
}
