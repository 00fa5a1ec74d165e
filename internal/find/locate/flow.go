package locate

import (
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/agentdecode/agentdecode/internal/diag"
	"github.com/agentdecode/agentdecode/internal/find/syntax"
	"github.com/agentdecode/agentdecode/internal/lex"
	"github.com/agentdecode/agentdecode/internal/tree"
)

// readFlow reads the brackets that open at pos, if they look like data.
func (s *scanner) readFlow() bool {
	rest := s.text[s.pos:]
	if opener, _ := lex.FirstNarrow(rest); opener != '{' && opener != '[' || s.isQuotedBracket() {
		return false
	}
	likely := startsData(rest)
	if !likely && !s.startsLine {
		return false
	}
	spot := s.spot()
	c := s.candidate(spot, s.reader.Flow(spot.Region))
	if c.Problem != nil && !likely && s.restartWithin(&c) {
		return true
	}
	c.endsLine, c.Code = s.endsLine(c.Span.End), c.Code || s.touchesWord(&c) || s.isAmidCode(&c)
	withinLine := !c.endsLine || c.Problem != nil && c.Span.End < s.lineEnd
	if !likely && !c.first && withinLine { // [Note] or {name} in prose
		_, size := lex.FirstNarrow(rest)
		s.pos, s.startsLine = max(s.pos+size, min(c.Span.End, s.lineEnd)), false
		return true
	}
	s.accept(c)
	if c.Problem == nil {
		s.checkAfterCloser(s.last())
	}
	return true
}

// isQuotedBracket reports whether the bracket at pos ends a quotation in prose, as in "[".
func (s *scanner) isQuotedBracket() bool {
	after := s.text[s.pos+1:]
	if s.startsLine || !lex.StartsWithAny(after, "\"'`") || !lex.StartsWithAny(after[1:], " .,") {
		return false
	}
	return strings.Count(lex.LastLine(s.since(s.previous)), after[:1])%2 == 1
}

// touchesWord reports whether c is a part of an expression or a link, as in x['age'],
// f({"a": 1}) and [text](url). The name of a format is no such word.
func (s *scanner) touchesWord(c *Candidate) bool {
	if c.Problem == nil && c.Root.Kind == tree.List && strings.HasPrefix(s.text[c.Span.End:], "(") {
		return true
	}
	before := strings.TrimSuffix(s.since(s.previous), "(")
	if before == "" {
		return c.Chained && s.last().Code
	}
	last, word := before[len(before)-1], before[strings.LastIndexAny(before, lex.Spaces)+1:]
	endsOperand := last < utf8.RuneSelf && lex.IsWordByte(last) || last == ')' || last == '$'
	return endsOperand && !slices.Contains(dataLabels, strings.ToLower(word))
}

// isAmidCode reports whether c stands within a line, or is a heading such as [section], in a
// fence that has other lines too.
func (s *scanner) isAmidCode(c *Candidate) bool {
	if !s.fence.isOpen() || c.Leads && !isBracketedWords(c.Root) {
		return false
	}
	before := s.since(s.fence.span.End)
	after := strings.TrimLeft(s.text[c.Span.End:], lex.Spaces+";")
	return strings.Contains(lex.TrimLeadingSpaces(before), "\n") || after != "" && !lex.StartsWithAny(after, "`~")
}

// startsData reports whether an opening bracket is followed by what data starts with.
func startsData(text string) bool {
	opener, size := lex.FirstNarrow(text)
	rest := lex.TrimLeadingSpaces(text[size:])
	switch {
	case rest == "", strings.HasPrefix(text, "{}"), strings.HasPrefix(text, "[]"):
		return true
	case lex.StartsWithAny(rest, `"'{[/\`), strings.HasPrefix(rest, "“"): // a string, a collection or a comment
		return true
	case opener == '[':
		return lex.StartsWithAny(rest, "-0123456789")
	}
	return lex.StartsKey(rest)
}

// endsLine reports whether at most a comment or a marker follows pos on its line.
func (s *scanner) endsLine(pos int) bool {
	rest := lex.TrimLeadingBlanks(s.text[pos:])
	return rest == "" || lex.StartsWithAny(rest, "\r\n#`<") && !strings.HasPrefix(rest, "<<")
}

// checkAfterCloser looks at what follows the closer of c. A spare closer alone is
// harmless. With more data around it, c was closed too early.
func (s *scanner) checkAfterCloser(c *Candidate) {
	after := s.text[s.pos:]
	rest := strings.TrimLeft(after, lex.Spaces+"}]")
	spare := strings.TrimSpace(after[:len(after)-len(rest)])
	rest, comma := strings.CutPrefix(rest, ",")
	rest = lex.TrimLeadingSpaces(rest)
	sameLine := !strings.Contains(after[:len(after)-len(rest)], "\n")
	supplied := slices.ContainsFunc(c.Repairs, func(r diag.Repair) bool { return r.Code == diag.MissingCloser })
	closer := diag.SpanAt(s.pos-1, 1)
	switch c.Problem = s.checkComma(closer); {
	case c.Problem != nil:
	case spare != "" && supplied, s.continuesData(rest, comma, sameLine):
		c.Problem = diag.Problemf(diag.AmbiguousPlace, closer, "the data is closed here, yet more of it follows").
			WithHint("balance the brackets and quotes")
	case spare != "" && (spare[0] == '}') == (c.Root.Kind == tree.Map) && s.envelope.closer != "}" && s.mayCloseEarly(c.Root):
		c.Problem = diag.Problemf(diag.AmbiguousPlace, closer, "there is one %c too many, which could be any of several", spare[0]).
			WithHint("balance the brackets and quotes")
	case spare != "" && s.envelope.closer != "}":
		s.skipSpace()
		s.mark(diag.ExtraBracket, len(spare))
	}
}

// mayCloseEarly reports whether a spare closer after root may be one within it instead. A wanted key
// has its place, and the keys of a call itself are judged with the call.
func (s *scanner) mayCloseEarly(root *tree.Node) bool {
	return s.reader.MayCloseEarly(root, func(parent *tree.Node, key string) bool {
		return s.want.Knows(key) || s.calls != nil && parent == root
	})
}

// continuesData reports whether the text after a closer reads as more entries or
// items, or as the rest of a string and its brackets.
func (s *scanner) continuesData(text string, afterComma, sameLine bool) bool {
	if end := strings.IndexAny(text, "{[｛［<\n"); end >= 0 {
		text = text[:end]
	}
	s.reader.Spend(len(text))
	_, keyed := syntax.StartsBlock(text)
	quoted := strings.HasPrefix(text, `"`)
	if keyed && quoted || afterComma && (keyed || quoted) {
		return true
	}
	return sameLine && strings.ContainsAny(text, "}]") && strings.Contains(text, `"`)
}
