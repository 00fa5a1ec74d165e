package syntax

import (
	"strings"

	"github.com/agentdecode/agentdecode/internal/diag"
	"github.com/agentdecode/agentdecode/internal/lex"
	"github.com/agentdecode/agentdecode/internal/tree"
)

// skipSpareComma moves over a comma where an entry should be, and reports whether one
// follows. Between two items on a line, as in [1,,3], it may stand for an empty one.
func (r *Reader) skipSpareComma(b *bracket, started bool) bool {
	spare := r.pos
	r.skipMark()
	r.repair(diag.ExtraComma, spare, r.pos)
	r.skipFlowSpace()
	endsLine := strings.Contains(r.src[spare:r.pos], "\n") && r.src[spare-1] == ','
	switch {
	case r.atFlowEnd():
		b.comma = true
		r.supplyCloser(b, spare)
	case r.at(',') || b.kind == tree.List && started && !endsLine || r.atCloser() && (!started || !r.at(b.closer)):
		r.pos = spare
		r.failAtToken(diag.UnexpectedText, "expected a value before %s")
	case r.at(b.closer):
		r.skipMark()
	default:
		return true
	}
	return false
}

// settleKeyless finishes n, whose braces turned out to hold items. Around one mapping they
// are doubled, as in a template. Around several values they are a list, if one is wanted.
func (r *Reader) settleKeyless(n *tree.Node, b *bracket) {
	switch first := n.Kids[0]; {
	case len(n.Kids) == 1 && first.Kind == tree.Map:
		r.repair(diag.ExtraBracket, b.at, first.Span.Start)
		n.Kids = first.Kids
	case b.pairs, len(n.Kids) == 1:
		r.failNoColon(first)
	default:
		r.repair(diag.Punctuation, b.at, b.at+1)
		n.Kind, n.Marks = tree.List, tree.NeedsType
	}
}

// supplyComma accepts an entry that follows the one before, which ends at after,
// with no comma.
func (r *Reader) supplyComma(kind tree.Kind, after int) {
	if r.startsSeparateEntry(kind, after) {
		r.repair(diag.MissingComma, r.pos, r.pos+1)
		return
	}
	r.failAtToken(diag.UnexpectedText, "expected a comma or a closing bracket before %s")
}

// startsSeparateEntry reports whether what stands at pos cannot be more of the entry that ends at after.
func (r *Reader) startsSeparateEntry(kind tree.Kind, after int) bool {
	first := r.src[r.pos]
	newLine := strings.Contains(r.src[after:r.pos], "\n")
	switch {
	case first == ':', first == ',':
		return false
	case r.notation == python && !newLine: // Python joins "a" "b"
		return false
	case kind == tree.Map:
		return newLine || lex.IsQuote(first)
	case r.pending[len(r.pending)-1].Last().IsPlainText(): // it may wrap
		return false
	}
	return newLine || lex.IsQuote(first) || lex.IsOpener(first)
}
