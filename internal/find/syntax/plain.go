package syntax

import (
	"strings"
	"unicode/utf8"

	"github.com/agentdecode/agentdecode/internal/diag"
	"github.com/agentdecode/agentdecode/internal/find/marker"
	"github.com/agentdecode/agentdecode/internal/find/prose"
	"github.com/agentdecode/agentdecode/internal/lex"
	"github.com/agentdecode/agentdecode/internal/tree"
)

// plain reads unquoted text from start, on the current line, with the lines that
// it wraps onto.
func (r *Reader) plain(start, parent int) *tree.Node {
	l := &r.line
	n := r.scalar(tree.String, tree.Plain, start, start, "")
	commented := r.plainLine(n, start, l.end)
	n.Text = r.src[start:n.Span.End]
	r.advance(l.next)
	if l.col > parent && !commented && r.wraps(n, parent) {
		r.foldPlain(n, parent)
	}
	if l.commented && isText(n.Text) {
		r.checkHashBelow(n.Span.End, parent)
	}
	if value, comma := strings.CutSuffix(n.Text, ","); comma && value != "" {
		if _, quoted := curlyBody(value); r.commas || quoted || !isText(value) {
			n.Text, r.commas = value, true
			n.Span.End--
			r.repair(diag.ExtraComma, n.Span.End, n.Span.End+1)
		}
	}
	n.Kind, n.Text = tree.KindOf(n.Text), r.unescapeMarkdown(n.Text, n.Span, valueSlot)
	if n.Text[0] >= utf8.RuneSelf {
		r.unwrapCurly(n)
	}
	return n
}

// unwrapCurly reads the plain text n as a string in curly quotes, if it is one.
func (r *Reader) unwrapCurly(n *tree.Node) {
	if body, ok := curlyBody(n.Text); ok {
		n.Text, n.Style, n.Marks = body, tree.Exact, 0
		r.repair(diag.CurlyQuote, n.Span.Start, n.Span.End)
	} else if _, ok := curlyBody(strings.TrimRight(n.Text, strayPunctuation)); ok {
		r.failStrayPunctuation(n.Span.Start, n.Span.End)
	}
}

// checkHashBelow refuses a line such as #42 just below the value that ends at pos, if it is
// indented as more of that value would be. A key that was commented out is no such line.
func (r *Reader) checkHashBelow(pos, parent int) {
	var l line
	end, next := r.lineEnd(pos)
	r.measure(&l, next)
	isHashWord := len(l.text) > 1 && l.text[0] == '#' && lex.IsWordByte(l.text[1]) && !scanKey(l.text[1:]).name
	if isHashWord && l.col > parent && r.skipBlanks(pos) == end {
		r.failLine(diag.AmbiguousText, &l, "this line may be a comment, or text of the value above it")
	}
}

// symbolText reads text that starts with a character that YAML reserves.
func (r *Reader) symbolText(start, parent int) *tree.Node {
	end := r.line.end
	if text, ok := strings.CutPrefix(r.src[start:end], "| "); ok && !strings.Contains(text, "|") { // unlike a table's row
		r.fail(diag.AmbiguousText, start, end, "| may start text, or open a block that has lost its line break")
	}
	n := r.plain(start, parent)
	r.repair(diag.SymbolInText, start, n.Span.End)
	if first := r.src[start]; n.Span.End > end && lex.IsOneOf(first, "!&|>") {
		r.fail(diag.AmbiguousText, start, end, "%c may start text or be syntax for the lines below", first)
	}
	return n
}

// hashValue reads a value such as #fff, which YAML would take for a comment.
func (r *Reader) hashValue(start, lineEnd int) *tree.Node {
	n := r.scalar(tree.String, tree.Plain, start, start, "")
	r.plainLine(n, start, lineEnd)
	n.Text = r.src[start:n.Span.End]
	r.repair(diag.HashInText, start, n.Span.End)
	return n
}

// plainLine extends n over the text of one line, and reports whether a comment ends it.
func (r *Reader) plainLine(n *tree.Node, start, end int) (commented bool) {
	text := r.beforeComment(n, start, end)
	commented = start+len(text) < end
	if commented && endsInOneSpace(text) {
		n.Marks |= tree.Commented
	}
	text = lex.TrimBlanks(text)
	n.Span.End = start + len(text)
	if hasKeyColon(text) {
		n.Marks |= tree.HasColon
		r.repair(diag.ColonInText, start, n.Span.End)
	}
	if n.Is(tree.HasColon) && holdsEntries(text) || startsNumberThenKey(text) {
		n.Marks |= tree.NeedsType
	}
	r.checkMarkers(start, text)
	return commented
}

// beforeComment returns a line of the plain scalar n up to its comment, past each # that is text.
func (r *Reader) beforeComment(n *tree.Node, start, end int) string {
	text := r.src[start:end]
	var pairs pairScan
	for i := lex.NextByte(text, 1, '#'); i < len(text); i = lex.NextByte(text, i+1, '#') {
		switch at := start + i; {
		case !lex.IsBlank(text[i-1]):
		case hashIsText(r.src[n.Span.Start:end], at-n.Span.Start):
			r.repair(diag.HashInText, at, at+len("# ")+len(lex.FirstWord(text[i+len("# "):])))
		case pairs.encloses(text, i):
			r.repair(diag.HashInText, at, at+1)
		default:
			return text[:i]
		}
	}
	return text
}

// isText reports whether the start of a plain scalar is text, not a number or the like.
func isText(start string) bool {
	const longestNumber = 64
	return len(start) > longestNumber || tree.KindOf(start) == tree.String
}

// hashIsText reports whether the # at offset i is more of the plain text before it, and starts no comment.
func hashIsText(text string, i int) bool {
	return endsInOneSpace(text[:i]) && prose.IsHashText(text[i:]) && isText(text[:i-1])
}

func endsInOneSpace(text string) bool {
	rest, ok := strings.CutSuffix(text, " ")
	return ok && !lex.EndsWithAny(rest, " \t")
}

// hasKeyColon reports whether text has a colon that YAML would end a key at.
func hasKeyColon(text string) bool {
	i := lex.NextByte(text, 0, ':')
	for i < len(text) && !spaceAt(text, i+1) {
		i = lex.NextByte(text, i+1, ':')
	}
	return i < len(text)
}

// wraps reports whether the current line is more of the plain text n.
func (r *Reader) wraps(n *tree.Node, parent int) bool {
	l := &r.line
	inList := r.innerLevel().kind == tree.List
	_, fenced := marker.ScanFence(l.text)
	switch {
	case l.kind == endLine, l.col <= parent, l.commented:
	case l.kind == dashLine && inList && l.col == parent+1: // the next item, one column off
	case r.isTabbedInItem(l, len(r.levels)-1) && (l.kind == keyLine || l.hasTightKey()):
	case fenced, l.kind == dashLine && (inList || looksLikeKey(n)):
		r.failLine(diag.AmbiguousText, l, "this line is indented under the text %s", diag.Quote(n.Text))
	case l.kind != keyLine, prose.StartsListMarker(l.text):
		return true
	case !prose.MayBeKey(l.key.text):
		value := strings.TrimSpace(l.afterKey())
		return value == "" || isText(value)
	case r.src[n.Span.End-1] == ':':
		r.failLine(diag.AmbiguousText, l, "this key is indented under the text %s", diag.Quote(n.Text))
	}
	return false
}

// looksLikeKey reports whether plain text is a lone name and has a colon, as the b: of a: b: does.
func looksLikeKey(n *tree.Node) bool {
	return n.Is(tree.HasColon) && len(n.Text) <= maxKeyBytes && lex.IsName(strings.TrimSuffix(n.Text, ":"))
}

// foldPlain joins to n the lines that it wraps onto. Those that start with a list
// marker keep their line break.
func (r *Reader) foldPlain(n *tree.Node, parent int) {
	l := &r.line
	var b strings.Builder
	b.WriteString(n.Text)
	for more := true; more; {
		switch {
		case l.blanks > 0:
			b.WriteString(strings.Repeat("\n", l.blanks))
		case prose.StartsListMarker(l.text):
			b.WriteByte('\n')
			r.repair(diag.LineBreak, l.start, l.start+1)
		default:
			b.WriteByte(' ')
		}
		if n.Text[0] == '-' && l.text[0] == '-' && !strings.HasPrefix(n.Text, "--") {
			n.Marks |= tree.NeedsType // the options of a command, or items with no space
		}
		commented := r.plainLine(n, l.start, l.end)
		b.WriteString(r.src[l.start:n.Span.End])
		r.advance(l.next)
		more = !commented && r.wraps(n, parent)
	}
	n.Text = b.String()
}

// The quotes and brackets that pair up within a line of plain text.
const pairOpeners, pairClosers = "\"'`{([", "\"'`})]"

// A pairScan goes once over a line of plain text, from one pair of quotes or brackets to the next.
type pairScan struct {
	pos      int
	unclosed [len(pairOpeners)]bool // spares a second search for the same closer
}

// step moves past the character at pos, or past the pair that it opens, if that is one of the
// first so many kinds. A quote that follows a word opens none.
func (s *pairScan) step(text string, kinds int) {
	i := s.pos
	s.pos++
	pair := strings.IndexByte(pairOpeners[:kinds], text[i])
	if pair < 0 || s.unclosed[pair] || text[i] == pairClosers[pair] && i > 0 && lex.IsWordByte(text[i-1]) {
		return
	}
	length := strings.IndexByte(text[s.pos:], pairClosers[pair])
	s.unclosed[pair] = length < 0
	s.pos += length + 1
}

// encloses reports whether offset i is within a pair. Later calls must not ask about earlier offsets.
func (s *pairScan) encloses(text string, i int) bool {
	for s.pos < i {
		s.step(text, len(pairOpeners))
	}
	return s.pos > i && !isApostrophe(text, s.pos-1)
}
