package syntax

import (
	"strings"
	"unicode/utf8"

	"github.com/agentdecode/agentdecode/internal/diag"
	"github.com/agentdecode/agentdecode/internal/lex"
	"github.com/agentdecode/agentdecode/internal/tree"
)

// flowItem reads an item of a list.
func (r *Reader) flowItem() {
	n := r.flowValue()
	if n.IsScalar() && r.problem == nil && !strings.HasPrefix(r.src[r.pos:], ",") {
		after := r.pos
		r.pos = r.skipBlanks(after)
		if r.at(':') && r.notation != python {
			n = r.flowPair(n)
		} else {
			r.pos = after
		}
	}
	r.hold(n)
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
	if text, ok := loneString(r.src[r.pos:]); ok && r.innerBracket().closer == '}' {
		if end := r.pos + len(text) + len(`""`); r.src[end] == ':' { // as in most JSON
			key := tree.Node{Kind: tree.String, Span: diag.Span{Start: r.pos, End: end}, Text: text}
			r.pos = end
			r.hold(r.flowKeyValue(&key))
			return
		}
	}
	b := r.innerBracket()
	arguments, first := b.closer == ')', len(r.pending) == b.first
	if c := r.peek(); c == '{' || c == '[' {
		if c == '{' && first && !arguments && (r.inJSON() || startsQuote(lex.TrimLeadingBlanks(r.src[r.pos+1:]))) {
			b.kind = tree.List
			r.flowItem()
			return
		}
		r.failAtToken(diag.MissingColon, "expected a key before %s")
		return
	}
	key := r.flowScalar(keySlot)
	if r.problem != nil {
		return
	}
	after := r.pos
	switch c := r.skipFlowSpace(); {
	case c == ':' || c == '=' && (arguments || key.Style == tree.Exact):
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
		b.kind, key.Marks = tree.List, key.Marks|tree.InFlow
		r.hold(key)
	default:
		r.failNoColon(key)
		r.pos = after
	}
}

func (r *Reader) failNoColon(key *tree.Node) {
	r.fail(diag.MissingColon, key.Span.Start, key.Span.End, "%s stands where a key should, and has no colon", key.Describe())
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
		r.fail(diag.UnexpectedText, key.Span.Start, key.Span.End, "the key %s has no value", diag.Quote(key.Text))
	default:
		r.checkPlaceholder(after)
	}
	if n == nil {
		n = r.scalar(tree.Null, tree.Plain, after, after, "")
	}
	n.Key, n.KeySpan = key.Text, key.Span
	return n
}
