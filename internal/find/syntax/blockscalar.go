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

// scanHeader reads the header that text starts with, and reports whether it ends the line.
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
	return h, endsLine(text[h.length:])
}

// A body is the lines of a block scalar.
type body struct {
	start, end int
	margin     string // the indentation that is no part of the text
}

// blockScalar reads the block scalar whose header is at start, on the current line.
func (r *Reader) blockScalar(start, parent int, h header) *tree.Node {
	n := r.scalar(tree.String, tree.Exact, start, start+h.length, "")
	b := body{start: r.line.next}
	first := r.firstBodyLine(b.start, parent)
	switch {
	case first.col > parent:
		b.margin = r.margin(first, parent, h)
		r.measureBody(&b, parent)
	case r.startsUnindentedBody(&first):
		b.margin = r.src[first.from:first.start]
		r.measureUnindentedBody(&b, first)
	default:
		b.end = first.from
		b.margin = "\n" // no line has it, so each counts as empty
	}
	n.Text = joinBody(r.src[b.start:b.end], b.margin, h)
	if h.indent > 0 && n.Text == "" && h.folded {
		r.fail(diag.AmbiguousText, start, n.Span.End, "%s may be text or open an empty block", r.src[start:n.Span.End])
	}
	n.Span.End = max(n.Span.End, len(strings.TrimRight(r.src[:b.end], "\r\n")))
	_, next := r.lineEnd(len(strings.TrimRight(r.src[:n.Span.End], " \t\r\n")))
	r.advance(next) // over the body's last empty lines again, to count them
	if first.col <= parent && n.Text != "" && r.line.kind == keyLine && r.line.col == first.col {
		r.doubtKey(&r.line)
	}
	if l := &r.line; n.Text != "" && r.isSentenceAtMargin(l) {
		r.fail(diag.AmbiguousText, l.start, l.end, "this line may be more of the block above it, or prose")
	}
	return n
}

// isSentenceAtMargin reports whether l has a sentence before its colon, among keys in
// lower case and with no blank line above it.
func (r *Reader) isSentenceAtMargin(l *line) bool {
	return l.kind == keyLine && l.blanks == 0 && l.col <= r.rootCol() && r.levels[0].lowerCase &&
		prose.StartsUpper(r.content(l)) && prose.IsSentence(r.keyOf(l))
}

// firstBodyLine finds the first line from pos on that is not empty.
func (r *Reader) firstBodyLine(pos, parent int) (l line) {
	for ; pos < len(r.src); pos = l.next {
		r.measure(&l, pos)
		tabIsText := l.tabs && strings.IndexByte(r.src[pos:l.start], '\t') > parent
		if l.start < l.end || tabIsText || l.wide {
			return l
		}
		l.blanks++
	}
	return line{from: pos, start: pos, end: pos, next: pos}
}

// margin returns the indentation that the first line of a body sets.
func (r *Reader) margin(first line, parent int, h header) string {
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

// measureBody finds the end of an indented body. If its first line was indented
// further than a later one, the margin shrinks.
func (r *Reader) measureBody(b *body, parent int) {
	for b.end = b.start; b.end < len(r.src); {
		end, next := r.lineEnd(b.end)
		if !strings.HasPrefix(r.src[b.end:end], b.margin) {
			var l line
			r.measure(&l, b.end)
			if l.start < l.end && !r.widenBody(b, &l, parent) {
				return
			}
		}
		b.end = next
	}
}

// widenBody reports whether l, which lacks the margin, is part of the body all the same.
func (r *Reader) widenBody(b *body, l *line, parent int) bool {
	if l.col <= parent || r.src[l.start] == '#' || r.isEndMarker(l) {
		return false
	}
	r.classify(l)
	margin := r.src[b.end:l.start]
	short := len(b.margin) - len(margin)
	switch {
	case l.isStructure() && l.col == parent+1 && short > 1: // data that is one column off
		return false
	case l.isStructure(), short == 1, !strings.HasPrefix(b.margin, margin):
		r.fail(diag.AmbiguousPlace, l.start, l.end, "this line is indented less than the block above it, but more than its key")
		return false
	}
	r.repair(diag.Indentation, l.start, l.end)
	b.margin = margin
	return true
}

// startsUnindentedBody reports whether the line after a header, though not
// indented, is the body: it is not data, and nobody opens a block to leave it empty.
func (r *Reader) startsUnindentedBody(l *line) bool {
	if l.start == l.end || r.endsData(r.content(l)) {
		return false
	}
	r.classify(l)
	if !r.resumesData(l) {
		return true
	}
	if l.blanks == 0 && l.kind == keyLine && prose.StartsUpper(r.content(l)) && r.innerLevel().lowerCase {
		r.fail(diag.AmbiguousPlace, l.start, l.end, "this line may be a key, or the body of the empty block above it")
	}
	return false
}

// resumesData reports whether l is a key or item of an open collection.
func (r *Reader) resumesData(l *line) bool {
	if l.kind == dashLine {
		return r.linesUp(l, tree.List)
	}
	return l.hasName() && r.linesUp(l, tree.Map)
}

// measureUnindentedBody finds the end of a body that only the next key or item ends.
func (r *Reader) measureUnindentedBody(b *body, first line) {
	l := first
	for ; l.kind != endLine && l.col >= first.col && !r.resumesData(&l); r.scanLine(&l, l.next) {
		if l.blanks > 0 && l.col <= r.rootCol() && prose.StartsSentence(r.content(&l)) {
			r.fail(diag.AmbiguousText, l.start, l.end, "this line may be more of the unindented block above it, or prose")
		}
	}
	b.end = max(first.next, l.from)
	if l.kind == endLine && !r.endsReply(&l) {
		r.fail(diag.AmbiguousText, l.start, l.end, "this line may be more of the unindented block above it, or end the data")
		b.end = len(r.src)
	}
	r.repair(diag.Indentation, first.start, first.end)
}

// endsReply reports whether no data can follow the marker on l: there is nothing
// more, or it closes the fence and nothing after it is marked up.
func (r *Reader) endsReply(l *line) bool {
	rest := r.src[l.next:]
	r.scanned(len(rest))
	_, fenced := marker.ScanFence(r.content(l))
	if fenced && r.Fenced {
		return !strings.ContainsAny(rest, "<{") && !strings.Contains(rest, "```")
	}
	return strings.TrimSpace(rest) == "" && !strings.ContainsAny(r.content(l), "{(")
}

// doubtKey marks a key after an unindented body that may be a line of that body,
// as else: and Subject: may.
func (r *Reader) doubtKey(l *line) {
	if endsLine(r.afterKey(l)) || prose.StartsUpper(r.content(l)) {
		l.marks = tree.MayBeText
	}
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
	b.WriteString(strings.Repeat("\n", h.finalBreaks(b.String(), breaks)))
	return b.String()
}

// finalBreaks returns how many of the line breaks after text the block keeps.
func (h header) finalBreaks(text string, breaks int) int {
	switch {
	case h.chomp == '+':
		return breaks
	case h.chomp == '-', text == "":
		return 0
	}
	return min(breaks, 1)
}
