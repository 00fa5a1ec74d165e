package syntax

import (
	"strings"
	"unicode/utf8"

	"github.com/agentdecode/agentdecode/internal/diag"
	"github.com/agentdecode/agentdecode/internal/lex"
)

// A stringScan looks for the end of a string inside brackets that is not quoted as
// YAML and JSON say. Quotes within it are text as long as they pair up as phrases do.
// Where the string could as well be two values, or hold the next key, it is refused.
type stringScan struct {
	*Reader
	*quoting
	in          slot
	start, from int // of the string, and of its text

	inner    bool // a quote has been read as text
	quoted   bool // and it was no apostrophe
	inPhrase bool // one has opened a phrase, which the next closes
	inCurly  bool // „ or “ has, in a string with other quotes
	stray    bool // one has neither opened nor closed a phrase, as in 5" nails
	depth    int  // of the brackets that the text has opened
	inCode   bool // a quote stood within those, so the string cannot end before they close
	left     bool // the text has closed the collection around the string
}

// findCloser returns the closing quote of the string at pos. The span is empty if the
// quote was lost, or the string refused. It is not closed if the text ends in it.
func (r *Reader) findCloser(q *quoting, in slot) (closer diag.Span, closed bool) {
	s := stringScan{Reader: r, quoting: q, in: in, start: r.pos, from: r.pos + utf8.RuneLen(q.opener)}
	for i := s.from; i < len(r.src); i = closer.End {
		c, size := utf8.DecodeRuneInString(r.src[i:])
		closer = diag.Span{Start: i, End: i + size}
		switch {
		case c == '\\', q.opener == '\'' && !s.inPhrase && strings.HasPrefix(r.src[i:], "''"):
			closer.End++
		case !strings.ContainsRune(q.closers, c):
			s.passText(c, i)
		case s.endsAt(closer):
			if s.inner {
				r.repair(diag.InnerQuote, s.start, closer.End)
			}
			return closer, true
		case isApostrophe(r.src, i):
			s.inner = s.inner || c == q.opener
		default:
			if lost, ok := s.lostCloser(i); ok {
				return lost, true
			}
			s.passQuote(closer)
		}
		if r.problem != nil {
			return diag.Span{Start: i, End: i}, true
		}
	}
	return s.lostCloser(len(r.src))
}

// endsAt reports whether the quote ends the string.
func (s *stringScan) endsAt(quote diag.Span) bool {
	if s.inPhrase || s.inCode || s.quoted && s.left || !s.endsString(quote, s.in) {
		return false
	}
	inches := lex.IsDigit(s.src[quote.Start-1]) && (s.depth > 0 || strings.Contains(s.src[max(s.from, quote.Start-len("'11")):quote.Start], "'"))
	return !inches && !s.inCurly || !runsIntoQuote(s.src[quote.End:])
}

// runsIntoQuote reports whether rest, which follows a quote, goes on as text up to another
// closing quote, and so not as entries. It never does in JSON.
func runsIntoQuote(rest string) bool {
	if rest == "" || rest[0] != ',' && rest[0] != ')' {
		return false
	}
	for i := 1; i < min(len(rest), maxKeyBytes); i++ {
		switch rest[i] {
		case ',', ':', '=', '[', ']', '{', '}', '\n', '#', '/':
			return false
		case '"':
			return !lex.IsOneOf(rest[i-1], " \t,(")
		}
	}
	return false
}

// passText takes note of the character at i, which is not one of the string's quotes.
func (s *stringScan) passText(c rune, i int) {
	switch c {
	case '(', '[', '{':
		s.depth++
	case ')', ']', '}':
		s.left = s.left || s.depth == 0 && c == rune(s.innerBracket().closer)
		s.depth = max(0, s.depth-1)
		s.inCode = s.inCode && s.depth > 0
	case '„', '“', '”':
		s.inCurly = c == '„' || c == '“' && !s.inCurly
	case '\n':
		endsItem := s.depth == 0 && strings.HasSuffix(strings.TrimRight(s.src[s.from:i], " \t\r"), string(s.opener)+",")
		if isCurly(s.opener) {
			s.fail(diag.Unclosed, s.start, s.from, "this quote is not closed on its line")
		} else if s.quoted && (s.inPhrase || s.stray || s.left || endsItem) {
			s.failEndless(s.start, i)
		}
	}
}

// passQuote reads a quote as text, or refuses the string.
func (s *stringScan) passQuote(quote diag.Span) {
	before, after := s.src[s.from:quote.Start], s.src[quote.End:]
	afterOpener := before == "" || lex.EndsWithAny(before, "([{=,") || opensPhrase(s.src, quote.Start) && !lex.EndsWithAny(before, ":>/")
	switch opens := afterOpener || startsWord(after) || opensPhrase(s.src, quote.Start); {
	case s.in == keySlot, s.depth == 0 && s.touchesKey(before, after):
		s.fail(diag.AmbiguousText, s.start, quote.End, "this quoted text seems to run on into the next key")
	case !s.quoted && joinsAlternatives(after, s.src[quote.Start]):
		s.failAlternatives(s.start, quote.End)
	case s.left, s.inPhrase && afterOpener && startsWord(after):
		s.failEndless(s.start, quote.End)
	case s.inPhrase:
		s.inPhrase = false
	case s.inCurly:
		s.inCurly = false
	case opens && !s.stray:
		s.inPhrase = true
	case !opens && (endsInWord(before) || !s.stray && !lex.EndsWithAny(before, " \t\n")):
		s.stray = true
	default: // "low"|"high", or "a " + b + " c"
		s.failEndless(s.start, quote.End)
	}
	s.inner, s.quoted, s.inCode = true, true, s.depth > 0
}

// touchesKey reports whether the quote between before and after may close a key, or open the value of one.
func (s *stringScan) touchesKey(before, after string) bool {
	after = lex.TrimLeadingBlanks(after)
	if c, size := lex.FirstNarrow(after); c == ':' {
		value := lex.TrimLeadingBlanks(after[size:])
		word := value[:len(value)-len(strings.TrimLeftFunc(value, isWordRune))]
		return !s.inPhrase || isConstant(word) || lex.IsDigit(word[0]) // unlike in: Title "X": a story
	}
	name, assigned := strings.CutSuffix(lex.TrimBlanks(before), "=")
	name = strings.TrimRightFunc(lex.TrimBlanks(name), isWordRune)
	return assigned && s.notation == python && strings.HasSuffix(strings.TrimSpace(name), ",")
}
