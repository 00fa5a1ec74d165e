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
	r.classify(l)
	r.supplyFirstSpace(l)
	if l.kind == textLine {
		r.tighten(l)
	}
	if l.kind == dashLine {
		return r.collection(tree.List, tree.Block)
	}
	if l.kind != keyLine {
		r.failStray(l)
		return r.node(tree.Null, tree.Plain, l.start, l.start)
	}
	return r.collection(tree.Map, tree.Block)
}

// collection reads the block list or mapping that starts on the current line.
func (r *Reader) collection(kind tree.Kind, style tree.Style) *tree.Node {
	l := &r.line
	n := r.node(kind, style, l.start, l.start)
	if !r.checkDepth(l.start) {
		return n
	}
	first := len(r.pending)
	r.levels = append(r.levels, level{kind: kind, col: l.col, tabs: l.tabs, lowerCase: !prose.StartsUpper(r.content(l))})
	for more := true; more; {
		repairs, marks := len(r.repairs), l.marks
		sharesLine := style == tree.Compact && len(r.pending) == first // with a dash or key, which answers for the indentation
		if l.tabs && l.col > 0 && !sharesLine {
			r.repair(diag.TabIndent, l.from, l.start)
		}
		r.innerLevel().count++
		kid := r.entry(kind)
		kid.Marks |= marks
		more = r.continues()
		if r.problem != nil && kind == tree.Map && r.abandonCommentary(kid, repairs) {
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
func (r *Reader) entry(kind tree.Kind) *tree.Node {
	l := &r.line
	parent := max(l.col, r.innerLevel().col)
	if l.marks&tree.MayBeText != 0 && !endsLine(r.afterKey(l)) {
		parent = r.innerLevel().col // if the line is wrapped text, more of that may line up with it
	}
	if kind == tree.List {
		return r.item(parent)
	}
	at := len(r.levels) - 1
	if l.kind == dashLine { // see placeDash
		list := r.levels[at].list
		l.marks = 0
		value := r.collection(tree.List, tree.Block)
		value.Key, value.KeySpan = list.Key, diag.Span{Start: value.Span.Start, End: value.Span.Start + 1}
		return value
	}
	key, span := r.keyText()
	value := r.keyValue(l.start+l.key.value, parent)
	value.Key, value.KeySpan = key, span
	r.levels[at].hasEmpty = r.levels[at].hasEmpty || value.IsUnwritten()
	if value.Kind == tree.List && value.Style == tree.Block {
		r.levels[at].list = value
	}
	return value
}

// keyValue reads what follows the colon of a key in column parent.
func (r *Reader) keyValue(colonEnd, parent int) *tree.Node {
	l := &r.line
	start := r.valueStart(colonEnd)
	rest := r.src[start:l.end]
	switch {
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
	r.classify(l)
	n := r.nested(parent, tree.Compact)
	if n.Style == tree.Plain && (n.Text == "..." || n.Text == "…") {
		r.fail(diag.Ellipsis, n.Span.Start, n.Span.End, "... stands for items that were left out")
	}
	return n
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
	return r.collection(tree.List, tree.Compact)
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
		return r.collection(tree.List, tree.Block)
	case underKey && r.strayedFromKey(l, parent):
		r.repair(diag.Indentation, l.start, l.start+1)
		return r.nested(parent, tree.Block)
	}
	if hash+1 < end && !lex.IsOneOf(r.src[hash+1], " \t#") {
		return r.hashValue(hash, end)
	}
	r.checkHashLine(l, parent)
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
	return l.col == parent && l.blanks == 0 && lex.IsOpener(r.src[l.start]) && !r.endsData(r.content(l))
}

// nested reads the value that starts the current line.
func (r *Reader) nested(parent int, style tree.Style) *tree.Node {
	l := &r.line
	r.supplyFirstSpace(l)
	switch {
	case l.kind == dashLine:
		return r.collection(tree.List, style)
	case l.kind == keyLine && r.wrapsAsText(l, parent):
		n := r.plain(l.start, parent)
		n.Marks |= tree.NeedsType
		return n
	case l.kind == keyLine:
		return r.collection(tree.Map, style)
	}
	return r.value(l.start, parent)
}

// wrapsAsText reports whether a first line with a colon goes on below as text
// does, and as the value of a key cannot.
func (r *Reader) wrapsAsText(l *line, parent int) bool {
	deeperBelow := !l.tabs && r.skipBlanks(l.next)-l.next > l.col // known without scanning that line
	if deeperBelow || lex.IsQuote(r.src[l.start]) {
		return false
	}
	below := r.lineBelow(l)
	switch {
	case below.kind != textLine, below.col <= parent, below.col > l.col, r.hasTightKey(&below):
		return false
	case !lex.IsWordByte(r.src[below.start]), r.mayBeCutKey(&below):
		return false
	}
	value := lex.TrimLeadingBlanks(r.afterKey(l))
	return value == "" || !lex.IsOneOf(value[0], `|>"'[{`)
}
