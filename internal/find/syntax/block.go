package syntax

import (
	"strings"
	"unicode/utf8"

	"github.com/agentdecode/agentdecode/internal/diag"
	"github.com/agentdecode/agentdecode/internal/find/prose"
	"github.com/agentdecode/agentdecode/internal/lex"
	"github.com/agentdecode/agentdecode/internal/tree"
)

// root reads the block collection at the start of the region.
func (r *Reader) root() *tree.Node {
	l := &r.line
	r.measure(l, r.regionLine())
	l.classify()
	r.supplyFirstSpace(l)
	if l.kind == textLine {
		if !l.hasTightKey() {
			r.failStray(l)
			return r.node(tree.Null, tree.Plain, l.start, l.start)
		}
		l.tighten()
	}
	return r.collection(tree.Block)
}

// collection reads the block list or mapping that starts on the current line.
func (r *Reader) collection(style tree.Style) *tree.Node {
	l, kind := &r.line, tree.Map
	if l.kind == dashLine {
		kind = tree.List
	}
	n := r.node(kind, style, l.start, l.start)
	if !r.checkDepth(l.start, len(r.levels)) {
		return n
	}
	first := len(r.pending)
	r.levels = append(r.levels, level{kind: kind, col: l.col, tabs: l.tabs, lowerCase: !prose.StartsUpper(l.text)})
	for more := true; more; {
		repairs, marks := len(r.repairs), l.marks
		sharesLine := style == tree.Compact && len(r.pending) == first // with a dash or key, which answers for the indentation
		if l.tabs && !sharesLine {
			r.repair(diag.TabIndent, l.from, l.start)
		}
		r.innerLevel().count++
		kid := r.entry(kind)
		kid.Marks |= marks
		more = r.continues()
		if r.problem != nil && r.abandonCommentary(kid, repairs) {
			break
		}
		r.hold(kid)
		n.Span.End = max(kid.Span.End, kid.KeySpan.End)
	}
	r.levels = r.levels[:len(r.levels)-1]
	r.adopt(n, first)
	return n
}

// entry reads the entry of a mapping, or the item of a list, on the current line.
func (r *Reader) entry(kind tree.Kind) (n *tree.Node) {
	l, parent := &r.line, r.innerLevel().col
	if l.marks&tree.MayBeText == 0 || l.isKeyAlone() { // or else more wrapped text may line up with l
		parent = max(parent, l.col)
	}
	if kind == tree.List {
		return r.item(parent)
	}
	if l.kind == dashLine { // see placeDash
		l.marks = 0
		n = r.collection(tree.Block)
		n.Key, n.KeySpan = r.innerLevel().list.Key, diag.SpanAt(n.Span.Start, len("-"))
		return n
	}
	key, span := r.keyText(l)
	n = r.keyValue(l.start+l.key.value, parent)
	n.Key, n.KeySpan = key, span
	if n.IsUnwritten() {
		r.innerLevel().hasEmpty = true
	} else if n.Kind == tree.List && n.Style == tree.Block {
		r.innerLevel().list = n
	}
	return n
}

// keyValue reads what follows the colon of a key in column parent.
func (r *Reader) keyValue(colonEnd, parent int) *tree.Node {
	start := r.valueStart(colonEnd)
	switch rest := r.src[start:r.line.end]; {
	case rest == "" || rest[0] == '#':
		return r.valueBelow(colonEnd, parent)
	case startsDash(rest) && len(lex.TrimBlanks(rest)) > 1:
		return r.inlineList(start, parent)
	}
	return r.value(start, parent)
}

// item reads what follows the dash on the current line.
func (r *Reader) item(parent int) *tree.Node {
	l := &r.line
	dash := l.start
	start := r.valueStart(dash + 1)
	if dash+1 < l.end && !lex.IsBlank(r.src[dash+1]) {
		r.repair(diag.MissingSpace, dash, start)
	}
	if start == l.end || r.src[start] == '#' {
		return r.valueBelow(dash+1, parent)
	}
	l.restartAt(start, l.col+utf8.RuneCountInString(r.src[dash:start]))
	l.classify()
	n := r.nested(parent, tree.Compact)
	r.checkItem(n)
	return n
}

// checkItem refuses dots in the place of an item.
func (r *Reader) checkItem(n *tree.Node) {
	if n.Style == tree.Plain && prose.IsEllipsis(n.Text) {
		r.fail(diag.Ellipsis, n.Span.Start, n.Span.End, "... stands for items that were left out")
	}
}

// inlineList reads a list whose first dash stands on its key's line.
func (r *Reader) inlineList(dash, parent int) *tree.Node {
	l := &r.line
	r.repair(diag.InlineDash, dash, dash+1)
	if strings.Contains(r.src[dash:l.end], " - ") {
		r.fail(diag.AmbiguousText, dash, l.end, "this may be text, one list item or several")
	}
	col := l.col + dash - l.start
	switch below := r.lineBelow(l); {
	case below.kind == dashLine && below.col >= parent: // the second item
		col = below.col
	case below.kind == keyLine && below.col > parent+1: // the second key of the first item
		col = below.col - len("- ")
	}
	l.restartAt(dash, col)
	l.kind = dashLine
	return r.collection(tree.Compact)
}

// valueBelow reads the value of a key or dash that has only a comment, or
// nothing, after it on its line.
func (r *Reader) valueBelow(after, parent int) *tree.Node {
	l := &r.line
	hash, end := r.valueStart(after), l.end
	underKey := r.innerLevel().kind == tree.Map
	r.advance(l.next)
	var marks tree.Marks
	if hash < end || l.commented && l.commentCol > parent {
		marks = tree.AfterComment
	}
	switch {
	case l.kind == endLine:
	case l.col > parent:
		tabbed := l.kind == keyLine && r.isTabbedInItem(l, len(r.levels)-1)
		n := r.nested(parent, tree.Block)
		n.Marks |= marks
		for i := 0; tabbed && i < len(n.Kids); i++ { // the item's own keys would stand there too
			n.Kids[i].Marks |= tree.MayBeOuter
		}
		return n
	case underKey && l.col == parent && r.startsLevelList(l):
		l.kind = dashLine
		return r.collection(tree.Block)
	case underKey && r.strayedFromKey(l, parent):
		r.repair(diag.Indentation, l.start, l.start+1)
		return r.nested(parent, tree.Block)
	}
	if hash+1 < end && !lex.IsOneOf(r.src[hash+1], " \t#") {
		return r.hashValue(hash, end)
	}
	if l.commented {
		r.checkHashBelow(end, parent)
	}
	n := r.scalar(tree.Null, tree.Plain, after, after, "")
	n.Marks = marks
	return n
}

// strayedFromKey reports whether a line that is not indented under an empty key
// can only be that key's value.
func (r *Reader) strayedFromKey(l *line, parent int) bool {
	if l.kind == dashLine {
		outer, inner := r.around(tree.List, l.col)
		nearOuter := outer >= 0 && l.col-r.levels[outer].col <= 1
		return inner < 0 && !nearOuter // no open list could take the item
	}
	return l.col == parent && l.blanks == 0 && lex.IsOpener(l.text[0])
}

// nested reads the value that starts the current line.
func (r *Reader) nested(parent int, style tree.Style) *tree.Node {
	l := &r.line
	switch r.supplyFirstSpace(l); {
	case l.kind == textLine:
		return r.value(l.start, parent)
	case l.kind == keyLine && r.wrapsAsText(l, parent):
		n := r.plain(l.start, parent)
		n.Marks |= tree.NeedsType
		return n
	}
	return r.collection(style)
}

// wrapsAsText reports whether a first line with a colon goes on below as text
// does, and as the value of a key cannot.
func (r *Reader) wrapsAsText(l *line, parent int) bool {
	next := r.src[r.skipBlanks(l.next):]
	dataBelow := colonAt(next, lex.NameLength(next)) || strings.HasPrefix(next, "- ") // as is usual, and known without a scan
	if dataBelow || lex.IsQuote(l.text[0]) || lex.StartsWithAny(lex.TrimLeadingBlanks(l.afterKey()), `|>"'[{`) {
		return false
	}
	below := r.lineBelow(l)
	linesUp := below.kind == textLine && parent < below.col && below.col <= l.col
	return linesUp && lex.IsWordByte(below.text[0]) && !below.hasTightKey() && !r.mayBeCutKey(&below)
}
