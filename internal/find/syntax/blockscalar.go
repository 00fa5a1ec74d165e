package syntax

import (
	"strings"

	"github.com/agentdecode/agentdecode/internal/diag"
	"github.com/agentdecode/agentdecode/internal/find/marker"
	"github.com/agentdecode/agentdecode/internal/find/prose"
	"github.com/agentdecode/agentdecode/internal/lex"
	"github.com/agentdecode/agentdecode/internal/tree"
)

// A header is the | or > that opens a block scalar, with its indicators.
type header struct {
	folded bool
	chomp  byte // '-', '+' or 0
	indent int  // 0 if the first line shows it
	length int  // in bytes
}

// scanHeader reads the header that text starts with, and reports whether there is one that ends the line.
func scanHeader(text string) (header, bool) {
	h := header{folded: text[0] == '>', length: 1}
	for ; h.length < len(text); h.length++ {
		if c := text[h.length]; (c == '-' || c == '+') && h.chomp == 0 {
			h.chomp = c
		} else if '1' <= c && c <= '9' && h.indent == 0 {
			h.indent = int(c - '0')
		} else {
			break
		}
	}
	return h, lex.IsOneOf(text[0], "|>") && endsLine(text[h.length:])
}

// blockScalar reads the block scalar whose header is at start, on the current line.
func (r *Reader) blockScalar(start, parent int, h header) *tree.Node {
	l := &r.line
	first := r.firstBodyLine(l.next, parent)
	end, margin := first.from, "\n" // of a body with no text: no line has that margin, so each counts as empty
	switch {
	case first.col > parent:
		end, margin = r.indentedBody(l.next, parent, r.margin(&first, parent, h))
	case r.startsUnindentedBody(&first):
		end, margin = r.unindentedBody(first), r.src[first.from:first.start]
	}
	n := r.scalar(tree.String, tree.Exact, start, start+h.length, joinBody(r.src[l.next:end], margin, h))
	if h.indent > 0 && n.Text == "" && h.folded {
		r.fail(diag.AmbiguousText, start, n.Span.End, "%s may be text or open an empty block", n.Span.In(r.src))
	}
	n.Span.End = len(strings.TrimRight(r.src[:end], "\r\n"))
	_, next := r.lineEnd(len(strings.TrimRight(r.src[:n.Span.End], lex.Spaces)))
	r.advance(next) // over the body's last empty lines again, to count them
	if n.Text != "" && l.kind == keyLine {
		r.weighKeyAfterBody(l, first.col)
	}
	return n
}

// weighKeyAfterBody marks or refuses a key that may be one more line of the body in that column:
// else: or Subject: level with it, or a sentence at the margin with no blank line above it.
func (r *Reader) weighKeyAfterBody(l *line, bodyCol int) {
	if l.col == bodyCol && (l.isKeyAlone() || prose.StartsUpper(l.text)) {
		l.marks = tree.MayBeText
	}
	if l.blanks == 0 && l.col <= r.rootCol() && r.standsOut(l) && prose.IsSentence(l.key.text) {
		r.failLine(diag.AmbiguousText, l, "this line may be more of the block above it, or prose")
	}
}

// firstBodyLine finds the first line from pos on that is not empty. A tab past the parent's column is text.
func (r *Reader) firstBodyLine(pos, parent int) (l line) {
	for ; pos < len(r.src); pos = l.next {
		r.measure(&l, pos)
		if l.text != "" || l.wide || strings.IndexByte(r.src[pos:l.start], '\t') > parent {
			return l
		}
		l.blanks++
	}
	return line{from: pos}
}

// margin returns the indentation that the first line of a body sets.
func (r *Reader) margin(first *line, parent int, h header) string {
	indentation := r.src[first.from:first.start]
	spaces := strings.TrimSuffix(indentation, strings.TrimLeft(indentation, " "))
	switch {
	case len(spaces) <= parent:
		r.repair(diag.TabIndent, first.from, first.start)
		return indentation
	case h.indent > 0:
		return strings.Repeat(" ", parent+h.indent)
	}
	return spaces
}

// indentedBody returns the end of the body that starts at pos, and its margin. That
// shrinks if the first line was indented further than a later one.
func (r *Reader) indentedBody(pos, parent int, margin string) (int, string) {
	for l := (line{}); pos < len(r.src); pos = l.next {
		if strings.HasPrefix(r.src[pos:], margin) {
			_, l.next = r.lineEnd(pos)
			continue
		}
		if r.measure(&l, pos); l.text == "" {
			continue
		}
		if !r.staysInBody(&l, parent, margin) {
			break
		}
		r.repair(diag.Indentation, l.start, l.end)
		margin = r.src[pos:l.start]
	}
	return pos, margin
}

// staysInBody reports whether l, which lacks the margin, is part of the body all the same.
func (r *Reader) staysInBody(l *line, parent int, margin string) bool {
	if l.col <= parent || l.text[0] == '#' || r.isEndMarker(l) {
		return false
	}
	l.classify()
	indentation := r.src[l.from:l.start]
	switch short := len(margin) - len(indentation); {
	case l.isStructure() && l.col == parent+1 && short > 1: // data that is one column off
	case l.isStructure(), short == 1, !strings.HasPrefix(margin, indentation):
		r.failLine(diag.AmbiguousPlace, l, "this line is indented less than the block above it, but more than its key")
	default:
		return true
	}
	return false
}

// startsUnindentedBody reports whether the line after a header, though not
// indented, is the body: it is not data, and nobody opens a block to leave it empty.
func (r *Reader) startsUnindentedBody(l *line) bool {
	if l.text == "" || r.endsData(l.text) {
		return false
	}
	l.classify()
	if !r.resumesData(l) {
		return true
	}
	if l.blanks == 0 && r.innerLevel().lowerCase && prose.StartsUpper(l.text) {
		r.failLine(diag.AmbiguousPlace, l, "this line may be a key, or the body of the empty block above it")
	}
	return false
}

// unindentedBody returns the end of a body that only the next key or item ends.
func (r *Reader) unindentedBody(first line) int {
	r.repair(diag.Indentation, first.start, first.end)
	l := first
	for ; l.kind != endLine && l.col >= first.col && !r.resumesData(&l); r.scanLine(&l, l.next) {
		if l.blanks > 0 && l.col <= r.rootCol() && prose.StartsSentence(l.text) {
			r.failLine(diag.AmbiguousText, &l, "this line may be more of the unindented block above it, or prose")
		}
	}
	if l.kind == endLine && !r.endsReply(&l) {
		r.failLine(diag.AmbiguousText, &l, "this line may be more of the unindented block above it, or end the data")
		return len(r.src)
	}
	return l.from
}

// endsReply reports whether no data can follow the marker on l: there is nothing
// more, or it closes the fence and nothing after it is marked up.
func (r *Reader) endsReply(l *line) bool {
	rest := r.src[l.next:]
	r.scanned(len(rest))
	_, fenced := marker.ScanFence(l.text)
	if fenced && r.Fenced {
		return !strings.ContainsAny(rest, "<{") && !strings.Contains(rest, "```")
	}
	return strings.TrimSpace(rest) == "" && !strings.ContainsAny(l.text, "{(")
}

// joinBody returns the text of a block scalar with these lines.
func joinBody(lines, margin string, h header) string {
	var b strings.Builder
	b.Grow(len(lines))
	breaks, foldable := 0, false // breaks are held back until more text comes
	for line := range strings.Lines(lines) {
		line, broken := strings.CutSuffix(line, "\n")
		text, ok := strings.CutPrefix(strings.TrimSuffix(line, "\r"), margin)
		if !ok {
			text = lex.TrimLeadingBlanks(text)
		}
		if text != "" {
			joins := h.folded && !lex.IsBlank(text[0])
			if joins && foldable {
				breaks-- // the first break folds away
				if breaks == 0 {
					b.WriteByte(' ')
				}
			}
			for ; breaks > 0; breaks-- {
				b.WriteByte('\n')
			}
			b.WriteString(text)
			foldable = joins
		}
		if broken {
			breaks++
		}
	}
	if h.chomp == '+' {
		b.WriteString(strings.Repeat("\n", breaks))
	} else if h.chomp == 0 && b.Len() > 0 && breaks > 0 {
		b.WriteByte('\n')
	}
	return b.String()
}
