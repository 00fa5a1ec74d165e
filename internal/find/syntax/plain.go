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
	if !commented && l.commented && isText(n.Text) {
		r.checkHashLine(l, parent)
	}
	if value, ok := strings.CutSuffix(n.Text, ","); ok && value != "" && (r.commas || tree.KindOf(value) != tree.String || isCurlyQuoted(value)) {
		n.Text, r.commas = value, true
		n.Span.End--
		r.repair(diag.ExtraComma, n.Span.End, n.Span.End+1)
	}
	n.Kind, n.Text = tree.KindOf(n.Text), r.unescapeMarkdown(n.Text, n.Span)
	if isCurlyQuoted(n.Text) {
		n.Text, n.Style, n.Marks = r.unwrapCurly(n.Text, n.Span), tree.Exact, 0
	} else if startsOutsideASCII(n.Text) && isCurlyQuoted(strings.TrimRight(n.Text, strayPunctuation)) {
		r.failStrayPunctuation(start, n.Span.End)
	}
	return n
}

// checkHashLine refuses a line such as #42 just above l, which is indented as
// the value before it would be.
func (r *Reader) checkHashLine(l *line, parent int) {
	if l.hash.End > 0 && l.hashCol > parent {
		r.fail(diag.AmbiguousText, l.hash.Start, l.hash.End, "this line may be a comment, or text of the value above it")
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
	text := r.src[start:end]
	var pairs pairScan
	for from := 1; from < len(text) && !commented; {
		i := strings.IndexByte(text[from:], '#')
		if i < 0 {
			break
		}
		i += from
		from = i + 1
		wrapped := start > n.Span.Start // so n is text, however this line starts
		switch single := afterOneSpace(text, i); {
		case !lex.IsBlank(text[i-1]):
		case single && isHashText(text[i:]) && (wrapped || isText(text[:i-1])):
			r.repair(diag.HashInText, start+i, start+i+hashLength(text[i:]))
		case pairs.encloses(text, i):
			r.repair(diag.HashInText, start+i, start+i+1)
		default:
			text, commented = text[:i], true
			if single {
				n.Marks |= tree.Commented
			}
		}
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

// isText reports whether the start of a plain scalar is text, not a number or the like.
func isText(start string) bool {
	const longestNumber = 64
	return len(start) > longestNumber || tree.KindOf(start) == tree.String
}

// isHashText reports whether a # after text and one space is more text, as in
// #42, #general, # 42 and # of.
func isHashText(text string) bool {
	rest := strings.TrimPrefix(text, "#")
	if after, spaced := strings.CutPrefix(rest, " "); spaced {
		return lex.CountDigits(after) > 0 || strings.HasPrefix(after, "of ")
	}
	return rest != "" && rest[0] != '#' && rest[0] != '\t'
}

// hashLength returns the length of the #42 or # of that text starts with.
func hashLength(text string) int { return len("# ") + len(lex.FirstWord(text[len("# "):])) }

// afterOneSpace reports whether exactly one space, and no other blank, stands before offset i.
func afterOneSpace(text string, i int) bool {
	return i > 1 && text[i-1] == ' ' && !lex.IsBlank(text[i-2])
}

// hasKeyColon reports whether text has a colon that YAML would end a key at.
func hasKeyColon(text string) bool {
	for {
		i := strings.IndexByte(text, ':')
		if i < 0 || spaceAt(text, i+1) {
			return i >= 0
		}
		text = text[i+1:]
	}
}

// wraps reports whether the current line is more of the plain text n.
func (r *Reader) wraps(n *tree.Node, parent int) bool {
	l := &r.line
	if l.kind == endLine || l.col <= parent || l.commented {
		return false
	}
	text := r.content(l)
	inList := r.innerLevel().kind == tree.List
	_, fenced := marker.ScanFence(text)
	switch {
	case l.kind == dashLine && inList && l.col == parent+1: // the next item, one column off
		return false
	case r.isTabbedInItem(l, len(r.levels)-1) && (l.kind == keyLine || r.hasTightKey(l)):
		return false
	case fenced, l.kind == dashLine && (inList || looksLikeKey(n)):
		r.fail(diag.AmbiguousText, l.start, l.end, "this line is indented under the text %s", diag.Quote(n.Text))
		return false
	case l.kind != keyLine || prose.StartsListMarker(text):
		return true
	case mayBeKey(r.keyOf(l)) && r.src[n.Span.End-1] == ':':
		r.fail(diag.AmbiguousText, l.start, l.end, "this key is indented under the text %s", diag.Quote(n.Text))
	}
	value := strings.TrimSpace(r.afterKey(l))
	return !mayBeKey(r.keyOf(l)) && (value == "" || isText(value))
}

// looksLikeKey reports whether plain text is a lone name and has a colon, as the b: of a: b: does.
func looksLikeKey(n *tree.Node) bool {
	return n.Is(tree.HasColon) && len(n.Text) <= maxKeyBytes && lex.IsName(strings.TrimSuffix(n.Text, ":"))
}

// mayBeKey reports whether the start of a wrapped line is short enough for a key.
func mayBeKey(text string) bool {
	const mostWords = 3
	return lex.IsQuote(text[0]) || strings.Count(text, " ") < mostWords && !strings.ContainsAny(text, ",;\"'")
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
		case prose.StartsListMarker(r.content(l)):
			b.WriteByte('\n')
			r.repair(diag.LineBreak, l.start, l.start+1)
		default:
			b.WriteByte(' ')
		}
		if n.Text[0] == '-' && r.src[l.start] == '-' && !strings.HasPrefix(n.Text, "--") {
			n.Marks |= tree.NeedsType // the options of a command, or items with no space
		}
		commented := r.plainLine(n, l.start, l.end)
		b.WriteString(r.src[l.start:n.Span.End])
		r.advance(l.next)
		more = !commented && r.wraps(n, parent)
	}
	n.Text = b.String()
}

// isCurlyQuoted reports whether plain text is a string in curly quotes. Low quotes do not
// count: German sets titles in them, and no model delimits a YAML value so.
func isCurlyQuoted(text string) bool {
	if !startsOutsideASCII(text) || strings.HasPrefix(text, "„") {
		return false
	}
	_, _, ok := quotedBody(text)
	return ok
}

func startsOutsideASCII(text string) bool { return text != "" && text[0] >= utf8.RuneSelf }

// unwrapCurly returns the text within the curly quotes around a plain key or value.
func (r *Reader) unwrapCurly(text string, span diag.Span) string {
	body, code, _ := quotedBody(text)
	r.repair(code, span.Start, span.End)
	return body
}
