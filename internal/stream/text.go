package stream

import (
	"strings"
	"unicode/utf8"
)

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
