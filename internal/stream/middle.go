package stream

import (
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/agentdecode/agentdecode/internal/diag"
	"github.com/agentdecode/agentdecode/internal/tree"
)

// What a cut leaves of a string, in bytes, since the reader judges it by its two ends.
const keptHead, keptTail = 24, 48

// A middle is the content of a cut within a string.
type middle struct {
	path   diag.Path
	text   longText
	ended  bool
	before string // what the window showed of the string before the cut, until text is shortened to it
}

// middleOf proposes to cut out all of the string n but its two ends.
func (r *reading) middleOf(n *tree.Node, path diag.Path) []cut {
	text := longText{buffer: new(buffer)}
	if n == r.open {
		text = *r.openText
	} else if len(r.window.within(n.Span)) > 0 {
		return nil
	}
	return []cut{{r.inner(n.Span, keptHead, keptTail), &middle{path: slices.Clone(path), text: text, ended: r.hasEnded(n), before: n.Text}}}
}

func (c *middle) restore(r *reading, at diag.Span) bool {
	n := r.find(c.path)
	if n == nil || n.Kind != tree.String || !n.Span.Contains(at) {
		return false
	}
	if c.before != "" && !c.text.shorten(c.before, n.Text) { // the cut is being tried
		return false
	}
	c.before = ""
	switch {
	case !strings.HasPrefix(n.Text, c.text.head):
		return false
	case c.ended:
		n.Text = c.text.join(n.Text, false)
	default:
		r.open, r.openText = n, &c.text
		if r.hasEnded(n) {
			r.ended = append(r.ended, cut{at, c})
		}
	}
	return true
}

// A longText is a string of which the window shows only the two ends.
type longText struct {
	*buffer
	head    string // what the window shows of its start
	settled int    // where in the string the rest of what the window shows starts
}

// A buffer holds a string that grows, so that each longer form shares the bytes of the last.
type buffer struct {
	strings.Builder
	changes int // how often its end has changed, each time at the cost of a copy
}

// unsteadyBytes is how far back from its end more text can change a string, as by
// completing an escape.
const unsteadyBytes = 12

// join returns the string, given what the window shows of it. If more of it may come,
// that is without an end that is likely to change.
func (t *longText) join(shown string, growing bool) string {
	tail, known := shown[len(t.head):], t.String()[t.settled:]
	if strings.HasPrefix(known, tail) {
		return t.String()[:t.settled+len(tail)]
	}
	if !strings.HasPrefix(tail, known) {
		settled := t.String()[:t.settled]
		*t.buffer, known = buffer{changes: t.changes + 1}, ""
		t.WriteString(settled)
	}
	if growing {
		tail = t.steady(tail)
	}
	t.WriteString(tail[min(len(known), len(tail)):])
	return t.String()
}

// steady returns tail without the end that has proved to change: first a line break that
// may yet be folded, and then anything.
func (b *buffer) steady(tail string) string {
	switch b.changes {
	case 0:
		return tail
	case 1:
		return strings.TrimRight(tail, " \t\n")
	}
	end := max(0, len(tail)-unsteadyBytes)
	for end > 0 && !utf8.RuneStart(tail[end]) {
		end--
	}
	return tail[:end]
}

// shorten adjusts t to a cut after which the window shows less of the string. It
// reports whether the end of the string is still read as it was.
func (t *longText) shorten(before, after string) bool {
	tail, common := before[len(t.head):], 0
	for common < min(len(tail), len(after)) && tail[len(tail)-1-common] == after[len(after)-1-common] {
		common++
	}
	if common < min(len(tail), unsteadyBytes) {
		return false
	}
	settled := t.settled + len(tail) - common
	t.join(before[:len(before)-common], false)
	t.head, t.settled = after[:len(after)-common], settled
	return true
}
