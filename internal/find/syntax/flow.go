package syntax

import (
	"strings"
	"unicode/utf8"

	"github.com/agentdecode/agentdecode/internal/diag"
	"github.com/agentdecode/agentdecode/internal/lex"
	"github.com/agentdecode/agentdecode/internal/tree"
)

// A bracket is an open flow collection.
type bracket struct {
	at     int // the offset of its opener
	closer byte
	kind   tree.Kind
	wide   bool // it has full-width punctuation, which so ends plain text in it too
	first  int  // the index of its first kid among the pending nodes
	comma  bool // a comma follows its latest entry
	pairs  bool // it is a list with a key: value item
}

// innerBracket returns the innermost open flow collection.
func (r *Reader) innerBracket() *bracket { return &r.open[len(r.open)-1] }

// entries returns those that have been read of the innermost open flow collection.
func (r *Reader) entries() []*tree.Node { return r.pending[r.innerBracket().first:] }

// latest returns the last of the entries, or nil.
func (r *Reader) latest() *tree.Node {
	if len(r.entries()) == 0 {
		return nil
	}
	return r.pending[len(r.pending)-1]
}

// inParentheses reports whether a ) would close one of the open collections.
func (r *Reader) inParentheses() bool { return r.notation == python || r.innerBracket().closer == ')' }

// inJSON reports whether the open brackets are the whole document, with no block YAML around them.
func (r *Reader) inJSON() bool { return r.floor == noFloor }

// A slot is the place of a scalar in its collection.
type slot uint8

const (
	valueSlot slot = iota // a list item, or the value of an entry
	keySlot
)

// flowValue reads the value at pos, which is not white space.
func (r *Reader) flowValue() (n *tree.Node) {
	switch first := r.peek(); {
	case first == '{':
		n = r.flowCollection(tree.Map, '}')
	case first == '[':
		n = r.flowCollection(tree.List, ']')
	case first == '(' && (r.notation == python || startsTuple(r.src[r.pos+r.markSize():])):
		n = r.tuple()
	case r.notation == python && strings.HasPrefix(r.src[r.pos:], "dict("):
		r.pos += len("dict")
		n = r.flowCollection(tree.Map, ')')
	default:
		n = r.flowScalar(valueSlot)
	}
	if len(r.open) > 0 {
		n.Marks |= tree.InFlow
		if r.inJSON() {
			n.Marks |= tree.InJSON
		}
	}
	return n
}

// flowCollection reads the list or mapping whose opener is at pos.
func (r *Reader) flowCollection(kind tree.Kind, closer byte) *tree.Node {
	opener := r.pos
	r.skipMark()
	return r.flowEntries(kind, opener, closer)
}

// flowEntries reads a list or mapping from just after its opener.
func (r *Reader) flowEntries(kind tree.Kind, opener int, closer byte) *tree.Node {
	n := r.node(kind, tree.Flow, opener, r.pos)
	if !r.checkDepth(opener, len(r.levels)+len(r.open)) {
		return n
	}
	r.open = append(r.open, bracket{at: opener, closer: closer, kind: kind, first: len(r.pending), wide: r.pos > opener+1})
	for r.nextEntry() {
		if r.innerBracket().kind == tree.Map {
			r.flowEntry()
		} else {
			r.flowItem()
		}
	}
	b := *r.innerBracket()
	r.open = r.open[:len(r.open)-1]
	r.adopt(n, b.first)
	n.Span.End = r.pos
	switch {
	case b.kind != kind:
		r.settleKeyless(n, &b)
	case kind == tree.List && r.notation != strict:
		r.checkThousands(n.Kids)
	}
	return n
}

// nextEntry reads up to the next entry of the innermost collection, and reports
// whether there is one. If not, it has read or supplied the closer, or failed.
func (r *Reader) nextEntry() bool {
	if r.problem != nil {
		return false
	}
	b := r.innerBracket()
	after, started := r.pos, len(r.pending) > b.first
	next := r.skipFlowSpace()
	b.comma = false
	if started && next != ',' && next != rune(b.closer) && r.atSpareCloser(b, after) {
		r.skipRepaired(diag.ExtraBracket, 1)
		next = r.skipFlowSpace()
	}
	if b.comma = started && next == ','; b.comma {
		r.skipMark()
		next = r.skipFlowSpace()
	}
	switch {
	case b.comma == started && (next == '"' || next == '-' || '0' <= next && next <= '9'): // as in most JSON
	case next == rune(b.closer):
		if !started {
			r.checkPlaceholder(after)
		}
		r.skipMark()
		return false
	case next == ',':
		return r.skipSpareComma(b, started)
	case r.atFlowEnd(), r.atCloser():
		r.supplyCloser(b, after)
		return false
	case b.kind == tree.Map && b.comma && r.atOuterItem():
		r.closeEarly(b, after)
		return false
	case started && !b.comma:
		r.supplyComma(b, after)
	}
	return r.problem == nil
}

// peek returns the character at pos, with full-width punctuation as ASCII.
func (r *Reader) peek() rune {
	if r.pos < len(r.src) && r.src[r.pos] < utf8.RuneSelf {
		return rune(r.src[r.pos])
	}
	c, _ := lex.FirstNarrow(r.src[r.pos:])
	return c
}

func (r *Reader) at(c byte) bool { return r.peek() == rune(c) }

// skipMark moves over the punctuation at pos.
func (r *Reader) skipMark() {
	if r.src[r.pos] < utf8.RuneSelf {
		r.pos++
		return
	}
	r.skipRepaired(diag.Punctuation, r.markSize())
}

// markSize returns the size of the punctuation at pos.
func (r *Reader) markSize() int {
	_, size := utf8.DecodeRuneInString(r.src[r.pos:])
	return size
}

// atCloser reports whether a closing bracket of any kind stands at pos.
func (r *Reader) atCloser() bool {
	c := r.peek()
	return c == '}' || c == ']' || c == ')' && r.notation == python
}

// atOuterItem reports whether a brace at pos, where a key should be, may start the
// next item of a list around the innermost collection.
func (r *Reader) atOuterItem() bool {
	return r.at('{') && len(r.open) > 1 && r.open[len(r.open)-2].closer == ']'
}

// atFlowEnd reports whether the text that brackets can hold ends at pos. A marker where a value is due may be one.
func (r *Reader) atFlowEnd() bool {
	rest := r.src[r.pos:]
	switch {
	case rest == "", r.problem != nil:
		return true
	case rest[0] != '<' && rest[0] != '`' && rest[0] != '~', !r.endsData(rest), r.Markers.QuoteAt(rest) != "":
		return false
	}
	return !lex.EndsWithAny(lex.TrimBlanks(r.src[:r.pos]), ":,[") || !r.goesOnInBrackets(r.pos)
}

// failAtToken refuses what stands at pos, which format takes as its one argument.
func (r *Reader) failAtToken(code diag.ProblemCode, format string) {
	const shown = 24
	rest := r.src[r.pos:min(len(r.src), r.pos+shown)]
	rest = strings.ToValidUTF8(rest[:1+lex.LengthBefore(rest[1:], " \r\n")], "")
	r.fail(code, r.pos, r.pos+len(rest), format, diag.Quote(rest))
}

// flowItem reads an item of a list.
func (r *Reader) flowItem() {
	n := r.flowValue()
	if n.IsScalar() && r.problem == nil && !strings.HasPrefix(r.src[r.pos:], ",") {
		if next, _ := lex.FirstNarrow(r.src[r.skipBlanks(r.pos):]); next == ':' && r.notation != python {
			n = r.flowPair(n)
		}
	}
	r.hold(n)
}

// flowPair reads the rest of a list item such as key: value, a mapping of one entry.
func (r *Reader) flowPair(key *tree.Node) *tree.Node {
	r.pos, r.innerBracket().pairs = r.skipBlanks(r.pos), true
	pair := r.node(tree.Map, tree.Compact, key.Span.Start, key.Span.End)
	pair.Kids = []*tree.Node{r.flowKeyValue(key)}
	pair.Span.End, pair.Marks = max(pair.Span.End, pair.Kids[0].Span.End), key.Marks&(tree.InFlow|tree.InJSON)
	return pair
}

// flowEntry reads a key and its value, or a keyword argument. Braces whose first entry has no key are read on as a list.
func (r *Reader) flowEntry() {
	b := r.innerBracket()
	if text, ok := loneString(r.src[r.pos:]); ok && b.closer == '}' {
		if end := r.pos + len(text) + len(`""`); r.src[end] == ':' { // as in most JSON
			key := tree.Node{Kind: tree.String, Span: diag.Span{Start: r.pos, End: end}, Text: text}
			r.pos = end
			r.hold(r.flowKeyValue(&key))
			return
		}
	}
	arguments, first := b.closer == ')', len(r.pending) == b.first
	switch c := r.peek(); {
	case c != '{' && c != '[':
		r.flowAfterKey(r.flowScalar(keySlot), arguments, first)
	case c == '{' && first && !arguments && (r.inJSON() || startsQuote(lex.TrimLeadingBlanks(r.src[r.pos+1:]))):
		b.kind = tree.List
		r.flowItem()
	default:
		r.failAtToken(diag.MissingColon, "expected a key before %s")
	}
}

// flowAfterKey reads the rest of an entry, from the end of what stands in the place of its key.
func (r *Reader) flowAfterKey(key *tree.Node, arguments, first bool) {
	after := r.pos
	switch c := r.skipFlowSpace(); {
	case r.problem != nil:
	case c == ':', c == '=':
		if arguments != (c == '=') {
			r.repair(diag.Punctuation, r.pos, r.pos+1)
		}
		r.hold(r.flowKeyValue(key))
	case r.atFlowEnd():
		r.failUnfinished(key.Span, "at the key %s", diag.Quote(key.Text))
	case arguments:
		r.failHint(diag.MissingColon, key.Span, "write name=value for each argument",
			"the argument %s has no name", diag.Quote(key.Text))
	case c == ',' && first && !key.IsPlainText():
		r.innerBracket().kind, key.Marks = tree.List, key.Marks|tree.InFlow
		r.hold(key)
	default:
		r.failNoColon(key)
		r.pos = after
	}
}

func (r *Reader) failNoColon(key *tree.Node) {
	r.failNode(diag.MissingColon, key, "%s stands where a key should, and has no colon")
}

// flowKeyValue reads the value after the separator at pos.
func (r *Reader) flowKeyValue(key *tree.Node) (n *tree.Node) {
	switch separator := r.src[r.pos]; {
	case separator >= utf8.RuneSelf:
		r.innerBracket().wide = true
	case separator == ':' && key.Style == tree.Plain && !r.endsFlowKey(r.pos, valueSlot):
		r.repair(diag.MissingSpace, r.pos, r.pos+1)
	}
	r.skipMark()
	after := r.pos
	switch c := r.skipFlowSpace(); {
	case r.atFlowEnd():
		r.failUnfinished(key.Span, "before the value of %s", diag.Quote(key.Text))
	case c != ',' && c != '}' && c != ']' && c != ')':
		n = r.flowValue()
		if n.Is(tree.HasColon) && strings.Contains(r.src[after:n.Span.Start], "\n") {
			r.fail(diag.AmbiguousPlace, n.Span.Start, n.Span.End, "this may be the value of %s, or a key of its own", diag.Quote(key.Text))
		}
	case key.Style != tree.Plain || r.notation == python:
		r.failNode(diag.UnexpectedText, key, "the key %s has no value")
	default:
		r.checkPlaceholder(after)
	}
	if n == nil {
		n = r.scalar(tree.Null, tree.Plain, after, after, "")
	}
	n.Key, n.KeySpan = key.Text, key.Span
	return n
}
