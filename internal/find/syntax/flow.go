package syntax

import (
	"strings"

	"github.com/agentdecode/agentdecode/internal/diag"
	"github.com/agentdecode/agentdecode/internal/find/marker"
	"github.com/agentdecode/agentdecode/internal/lex"
	"github.com/agentdecode/agentdecode/internal/tree"
)

// A bracket is an open flow collection.
type bracket struct {
	at     int // the offset of its opener
	closer byte
	first  int  // the index of its first kid among the pending nodes
	comma  bool // a comma follows its latest entry
	pairs  bool // it is a list with a key: value item
}

// innerBracket returns the innermost open flow collection.
func (r *Reader) innerBracket() *bracket { return &r.open[len(r.open)-1] }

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
	switch rest := r.src[r.pos:]; {
	case rest[0] == '{':
		n = r.flowCollection(tree.Map, '}')
	case rest[0] == '[':
		n = r.flowCollection(tree.List, ']')
	case rest[0] == '(' && (r.dialect == python || startsTuple(rest)):
		n = r.tuple()
	case r.dialect == python && strings.HasPrefix(rest, "dict("):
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

// startsTuple reports whether text starts like (1, 2) or ('a', 'b').
func startsTuple(text string) bool {
	const lookAhead = 32
	first, _, listed := strings.Cut(text[1:min(len(text), lookAhead)], ",")
	return lex.HasAnyPrefix(first, `"`, "'") || listed && tree.KindOf(first) == tree.Number
}

// tuple reads a list in parentheses. As in Python, (x) with no comma is x itself.
func (r *Reader) tuple() *tree.Node {
	n := r.flowCollection(tree.List, ')')
	r.repair(diag.PythonLiteral, n.Span.Start, n.Span.End)
	if r.problem == nil && len(n.Kids) == 1 && !strings.Contains(r.src[n.Kids[0].Span.End:n.Span.End], ",") {
		return n.Kids[0]
	}
	return n
}

// flowCollection reads the list or mapping whose opener is at pos.
func (r *Reader) flowCollection(kind tree.Kind, closer byte) *tree.Node {
	n := r.node(kind, tree.Flow, r.pos, r.pos+1)
	if !r.checkDepth(r.pos) {
		return n
	}
	first := len(r.pending)
	r.open = append(r.open, bracket{at: r.pos, closer: closer, first: first})
	r.pos++
	for r.nextEntry(kind) {
		if kind == tree.Map {
			r.flowEntry()
		} else {
			r.flowItem()
		}
	}
	r.open = r.open[:len(r.open)-1]
	r.adopt(n, first)
	n.Span.End = r.pos
	return n
}

// nextEntry reads up to the next entry of the innermost collection, and reports
// whether there is one. If not, it has read or supplied the closer, or failed.
func (r *Reader) nextEntry(kind tree.Kind) bool {
	if r.problem != nil {
		return false
	}
	b := r.innerBracket()
	after, started := r.pos, len(r.pending) > b.first
	r.skipFlowSpace()
	b.comma = started && r.at(',')
	if b.comma {
		r.pos++
		r.skipFlowSpace()
	}
	switch {
	case r.at(b.closer):
		r.pos++
	case r.atFlowEnd(), r.atCloser():
		r.supplyCloser(b, after)
	case kind == tree.Map && b.comma && r.atOuterItem():
		r.closeEarly(b, after)
	case started && !b.comma:
		r.supplyComma(kind, after)
		return r.problem == nil
	default:
		return true
	}
	return false
}

func (r *Reader) at(c byte) bool { return r.pos < len(r.src) && r.src[r.pos] == c }

// atCloser reports whether a closing bracket of any kind stands at pos.
func (r *Reader) atCloser() bool { return r.at('}') || r.at(']') || r.at(')') && r.dialect == python }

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
		return fenced
	case '<':
		return r.startsMarker(rest) && r.Markers.QuoteAt(rest) == ""
	}
	return false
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

// flowItem reads an item of a list.
func (r *Reader) flowItem() {
	n := r.flowValue()
	if n.IsScalar() && r.problem == nil {
		after := r.pos
		r.pos = r.skipBlanks(after)
		if r.at(':') && r.dialect != python {
			n = r.flowPair(n)
		} else {
			r.pos = after
			r.checkThousands(n)
		}
	}
	r.pending = append(r.pending, n)
}

// checkThousands refuses [1,000], which is one number or two.
func (r *Reader) checkThousands(n *tree.Node) {
	const group = len("000")
	if n.Style != tree.Plain || len(n.Text) != group || n.Text[0] != '0' || lex.CountDigits(n.Text) != group {
		return
	}
	if comma := n.Span.Start - 1; r.src[comma] == ',' && lex.IsDigit(r.src[comma-1]) {
		r.fail(diag.AmbiguousText, comma, n.Span.End, "the comma before %s may separate thousands or items", n.Text)
	}
}

// flowPair reads the rest of a list item such as key: value, a mapping of one entry.
func (r *Reader) flowPair(key *tree.Node) *tree.Node {
	r.innerBracket().pairs = true
	pair := r.node(tree.Map, tree.Compact, key.Span.Start, key.Span.End)
	pair.Kids = []*tree.Node{r.flowKeyValue(key)}
	pair.Span.End, pair.Marks = max(pair.Span.End, pair.Kids[0].Span.End), key.Marks&(tree.InFlow|tree.InJSON)
	return pair
}

// flowEntry reads a key and its value, or a keyword argument.
func (r *Reader) flowEntry() {
	separator := byte(':')
	if r.innerBracket().closer == ')' {
		separator = '='
	}
	if r.at('{') || r.at('[') {
		r.failAtToken(diag.MissingColon, "expected a key before %s")
		return
	}
	key := r.flowScalar(keySlot)
	if r.problem != nil {
		return
	}
	after := r.pos
	r.skipFlowSpace()
	switch {
	case r.at(separator):
		value := r.flowKeyValue(key)
		r.pending = append(r.pending, value)
	case r.atFlowEnd():
		r.fail(diag.Unfinished, key.Span.Start, key.Span.End, "the data ends at the key %s", diag.Quote(key.Text))
	case separator == '=':
		r.failHint(diag.MissingColon, key.Span, "write name=value for each argument",
			"the argument %s has no name", diag.Quote(key.Text))
	default:
		r.fail(diag.MissingColon, key.Span.Start, key.Span.End,
			"%s stands where a key should, and has no colon", diag.Quote(key.Text))
		r.pos = after
	}
}

// flowKeyValue reads the value after the separator at pos.
func (r *Reader) flowKeyValue(key *tree.Node) (n *tree.Node) {
	if key.Style == tree.Plain && r.at(':') && !r.endsFlowKey(r.pos, valueSlot) {
		r.repair(diag.MissingSpace, r.pos, r.pos+1)
	}
	r.pos++
	after := r.pos
	r.skipFlowSpace()
	empty := r.at(',') || r.at('}') || r.at(']') || r.at(')')
	switch {
	case r.atFlowEnd():
		r.fail(diag.Unfinished, key.Span.Start, key.Span.End, "the data ends before the value of %s", diag.Quote(key.Text))
	case empty && (key.Style != tree.Plain || r.dialect == python):
		r.fail(diag.UnexpectedText, key.Span.Start, key.Span.End, "the key %s has no value", diag.Quote(key.Text))
	case !empty:
		n = r.flowValue()
	}
	if n == nil {
		n = r.scalar(tree.Null, tree.Plain, after, after, "")
	}
	n.Key, n.KeySpan = key.Text, key.Span
	return n
}

// flowScalar reads the key or scalar value at pos, inside brackets.
func (r *Reader) flowScalar(in slot) *tree.Node {
	switch rest := r.src[r.pos:]; {
	case strings.HasPrefix(rest, tripleQuote), strings.HasPrefix(rest, "'''") && r.dialect == python:
		return r.delimited(rest[:len(tripleQuote)])
	case lex.IsQuote(rest[0]):
		return r.flowQuoted(in)
	case r.dialect == python && lex.HasAnyPrefix(rest, `r"`, "r'"):
		return r.rawString()
	case r.Markers.QuoteAt(rest) != "":
		return r.delimited(r.Markers.QuoteAt(rest))
	case strings.HasPrefix(rest, "“"), strings.HasPrefix(rest, "”"), strings.HasPrefix(rest, "‘"):
		return r.curlyQuoted(in)
	}
	return r.flowPlain(in)
}
