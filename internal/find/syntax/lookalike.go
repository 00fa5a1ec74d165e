package syntax

import (
	"cmp"
	"regexp"
	"strings"

	"github.com/agentdecode/agentdecode/internal/diag"
	"github.com/agentdecode/agentdecode/internal/find/prose"
	"github.com/agentdecode/agentdecode/internal/lex"
	"github.com/agentdecode/agentdecode/internal/tree"
)

// Some unquoted text looks like data that is not written properly. It is refused, or marked
// tree.NeedsType so that it stands only where text is wanted.

// holdsEntries reports whether text may be a value with more keys after it, as in "oak, height: 10",
// "20 cm height: 10" and "oak\nheight: 10", or a key before more keys or brackets.
func holdsEntries(text string) bool {
	colon := findColon(text)
	if colon < 0 {
		return false
	}
	before, after := strings.TrimPrefix(text[:colon], "("), lex.TrimLeadingBlanks(text[colon+1:])
	next := after // the value of the key at the colon
	if third := findColon(after); third >= 0 {
		next = strings.TrimRight(strings.TrimRightFunc(after[:third], isNameRune), " ,;|")
	}
	lead := strings.TrimRightFunc(before, isNameRune)
	switch value := lex.TrimBlanks(lead); {
	case value == "":
		return !prose.StartsUpper(before) && (next != after && next != "" || endsInBrackets(after))
	case strings.TrimRight(value, `,;，；\`) != value, strings.HasSuffix(lead, "  ") && startsWord(lead):
		return true
	case !isText(lex.FirstWord(value)) && !isText(lex.FirstWord(after)): // unlike "3 reasons: cost and time"
		return true
	case !isText(value) && tree.KindOf(value) != tree.Number:
		return true
	}
	endsInKey := lead != before || strings.HasSuffix(before, "'")
	return endsInKey && prose.IsTerse(before, next)
}

// endsInBrackets reports whether text, past any key that it starts with, is in brackets.
func endsInBrackets(text string) bool {
	value := lex.TrimLeadingBlanks(text[findColon(text)+1:])
	return lex.StartsWithAny(value, "[{") && lex.EndsWithAny(value, "]}")
}

// After a number and a separator, a key shows even without a space after its colon.
var numberThenKey = regexp.MustCompile(`^[\d.]+ *[\pL%]{0,2}[,;|，；] *"?\pL[\pL_ -]*"?[:：]([^/]|$)`)

// startsNumberThenKey reports whether text starts as "20,height:10" and "20, full height: 10" do.
func startsNumberThenKey(text string) bool {
	return text != "" && lex.IsDigit(text[0]) && strings.ContainsAny(text, ":：") && numberThenKey.MatchString(text)
}

// weighFlowText refuses or marks unquoted text in brackets that may be something else, and unescapes the rest.
func (r *Reader) weighFlowText(n *tree.Node, in slot) {
	text, afterQuotedKey := n.Text, in == valueSlot && r.followsQuotedKey(n.Span.Start)
	switch {
	case r.notation == python && in == valueSlot:
		r.weighExpression(n)
	case hasStrayQuote(text, '"'), r.singleQuotes && endsInStrayQuote(text), strings.HasPrefix(text, escapedQuote):
		r.failNode(diag.AmbiguousText, n, "%s has a quote that nothing opens or closes")
	case lex.HasAnyPrefix(text, otherQuotes...) && (afterQuotedKey || strings.Contains(text, `"`) && r.inJSON()):
		r.failNode(diag.AmbiguousText, n, "the marks in %s may be its quotes, or a part of the text")
	case in == keySlot:
		n.Text = r.unescapeMarkdown(text, n.Span, in)
	case r.mayBeItems(n):
		r.failNode(diag.AmbiguousText, n, "%s may be one item, or several")
	case r.inJSON() && isComputed(text), afterQuotedKey && prose.IsStandIn(text), n.Is(tree.HasColon) && holdsEntries(text):
		n.Marks |= tree.NeedsType
	default:
		n.Text = r.unescapeMarkdown(text, n.Span, in)
	}
}

// otherQuotes quote in some language, and open no string.
var otherQuotes = []string{"`", "«", "»", "「", "『", "＂"}

// followsQuotedKey reports whether pos is at the value of a key in double quotes, or at the first item of that.
// Its writer then writes JSON, and would put text in quotes too.
func (r *Reader) followsQuotedKey(pos int) bool {
	before := strings.TrimRight(r.Text[:pos], " [")
	return strings.HasSuffix(before, `":`) || strings.HasSuffix(before, `"`+wideColon)
}

// MayBeVariable reports whether n is a name such as user_input, left unquoted by a writer of JSON.
func (r *Reader) MayBeVariable(n *tree.Node) bool {
	return n.IsPlainText() && n.Is(tree.InJSON) && prose.IsVariable(n.Text) && r.followsQuotedKey(n.Span.Start)
}

// mayBeItems reports whether n, which ends at pos, is all of a list and has a full-width comma.
func (r *Reader) mayBeItems(n *tree.Node) bool {
	alone := r.latest() == nil && r.src[r.pos] == ']'
	return alone && strings.ContainsAny(n.Text, "，、") && !startsWord(lex.TrimLeadingBlanks(r.src[r.pos+1:])) // unlike a tag before text
}

// isComputed reports whether text is a program's constant, a string with a prefix, or a value
// that goes on with an operator, a word such as "or", or another value.
func isComputed(text string) bool {
	end := lex.LengthBefore(text, " *;|")
	rest := strings.TrimLeft(text[end:], " ")
	if end == 0 || rest == "" || !isConstant(text[:end]) {
		return prose.IsProgramConstant(text) || strings.HasPrefix(text[1:], `"`)
	}
	return lex.IsOneOf(rest[0], "0123456789*+-/;|") || isConstant(rest) || prose.IsChoice(lex.FirstWord(rest))
}

// checkThousands refuses a list in which a comma between digits may separate thousands or
// items. [1,250] is two numbers, as JSON says. But no number is written as in [1,000], and
// in [1,250, 3,400] the writer sets items apart with a space.
func (r *Reader) checkThousands(items []*tree.Node) {
	var doubtful *tree.Node
	spaced, mayGroup := false, true
	for i := 1; i < len(items); i++ {
		before, item := items[i-1], items[i]
		switch tight := item.Span.Start == before.Span.End+len(","); {
		case !tight:
			spaced = true
		case !mayGroup && !strings.HasPrefix(item.Text, "0"): // nothing more can be learnt from it
		case !continuesDigits(before, item):
			mayGroup = false
		case item.Text[0] == '0':
			r.failThousands(item)
		default:
			doubtful = cmp.Or(doubtful, item)
		}
	}
	if doubtful != nil && spaced && mayGroup {
		r.failThousands(doubtful)
	}
}

// continuesDigits reports whether item starts with three digits, and the one before ends in at most three.
func continuesDigits(before, item *tree.Node) bool {
	const group = len("000")
	if before.Style != tree.Plain || item.Style != tree.Plain || lex.CountDigits(item.Text) != group {
		return false
	}
	lead := before.Text
	for lead != "" && lex.IsDigit(lead[len(lead)-1]) {
		lead = lead[:len(lead)-1]
	}
	length := len(before.Text) - len(lead)
	return 0 < length && length <= group && !strings.HasSuffix(lead, ".")
}

func (r *Reader) failThousands(item *tree.Node) {
	r.fail(diag.AmbiguousText, item.Span.Start-len(","), item.Span.End, "the comma before %s may separate thousands or items", item.Text)
}
