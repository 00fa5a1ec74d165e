package syntax

import (
	"strings"
	"unicode/utf8"

	"github.com/agentdecode/agentdecode/internal/diag"
	"github.com/agentdecode/agentdecode/internal/find/marker"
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
	first := len(r.pending)
	r.open = append(r.open, bracket{at: opener, closer: closer, kind: kind, first: first, wide: r.pos > opener+1})
	for r.nextEntry() {
		if r.innerBracket().kind == tree.Map {
			r.flowEntry()
		} else {
			r.flowItem()
		}
	}
	b := *r.innerBracket()
	r.open = r.open[:len(r.open)-1]
	r.adopt(n, first)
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
	if next != ',' && next != rune(b.closer) && r.atSpareCloser(b, after) {
		r.skipRepaired(diag.ExtraBracket, 1)
		next = r.skipFlowSpace()
	}
	b.comma = started && next == ','
	if b.comma {
		r.skipMark()
		next = r.skipFlowSpace()
	}
	switch {
	case b.comma == started && startsJSON(next) && r.problem == nil: // as in most JSON
		return true
	case next == rune(b.closer):
		if !started {
			r.checkPlaceholder(after)
		}
		r.skipMark()
	case next == ',':
		return r.skipSpareComma(b, started)
	case r.atFlowEnd(), r.atCloser():
		r.supplyCloser(b, after)
	case b.kind == tree.Map && b.comma && r.atOuterItem():
		r.closeEarly(b, after)
	case started && !b.comma:
		r.supplyComma(b.kind, after)
		return r.problem == nil
	default:
		return r.problem == nil
	}
	return false
}

// startsJSON reports whether c starts a string or a number, as JSON writes them.
func startsJSON(c rune) bool { return c == '"' || c == '-' || '0' <= c && c <= '9' }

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

// atFlowEnd reports whether the text that brackets can hold ends at pos.
func (r *Reader) atFlowEnd() bool {
	if r.pos == len(r.src) || r.problem != nil {
		return true
	}
	switch rest := r.src[r.pos:]; rest[0] {
	case '`', '~':
		_, fenced := marker.ScanFence(rest)
		return fenced && !r.mayBeValue()
	case '<':
		return r.startsMarker(rest) && r.Markers.QuoteAt(rest) == "" && !r.mayBeValue()
	}
	return false
}

// mayBeValue reports whether the marker at pos stands where a value is due, and is one.
func (r *Reader) mayBeValue() bool {
	return lex.EndsWithAny(lex.TrimBlanks(r.src[:r.pos]), ":,[") && r.goesOnInBrackets(r.pos)
}

// failAtToken refuses what stands at pos, which format takes as its one argument.
func (r *Reader) failAtToken(code diag.ProblemCode, format string) {
	const shown = 24
	rest := r.src[r.pos:min(len(r.src), r.pos+shown)]
	if i := strings.IndexAny(rest[1:], " \r\n"); i >= 0 {
		rest = rest[:i+1]
	}
	rest = strings.ToValidUTF8(rest, "")
	r.fail(code, r.pos, r.pos+len(rest), format, diag.Quote(rest))
}
