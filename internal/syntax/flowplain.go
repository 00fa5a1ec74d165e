package syntax

import (
	"strings"

	"github.com/agentdecode/agentdecode/internal/diag"
)

// flowPlain reads a key or value that has no quotes.
func (r *Reader) flowPlain(in slot) *Node {
	start := r.pos
	n := r.scalar(String, Plain, start, start, "")
	if !isWordByte(r.src[start]) && (r.startsFullYAML(r.src[start:]) || in == keySlot && strings.HasPrefix(r.src[start:], "<<:")) {
		r.leaveToYAML()
	}
	n.Text = trimBlanks(r.src[start:r.flowPlainEnd(n, in)])
	n.Span.End = start + len(n.Text)
	n.Kind, r.pos = KindOf(n.Text), n.Span.End
	switch {
	case n.Text == "":
		r.failAtToken(diag.UnexpectedText, "expected a value before %s")
	case strings.HasPrefix(n.Text, "...") && !strings.HasPrefix(n.Text, ".../"), strings.HasPrefix(n.Text, "…"):
		r.fail(diag.Ellipsis, start, r.pos, "... stands for data that was left out")
	case n.Text == "None" && in == valueSlot:
		n.Kind = Null
		r.repair(diag.PythonLiteral, start, r.pos)
	case n.Kind != String:
	case r.pos == len(r.src):
		// The text ends here, and the collection reports that.
	case r.dialect == python && in == valueSlot:
		r.fail(diag.UnexpectedText, start, r.pos, "%s is an expression, not a value", diag.Quote(n.Text))
		r.problem.Hint = "give the value itself, with text in quotes"
	case strings.Count(n.Text, `"`)%2 == 1 || strings.HasPrefix(n.Text, `\"`):
		r.fail(diag.AmbiguousText, start, r.pos, "%s has a quote that nothing opens or closes", diag.Quote(n.Text))
	case in == keySlot:
		r.markdown = r.markdown || strings.Contains(n.Text, `\_`)
		n.Text = r.unescapeMarkdown(n.Text, n.Span)
	case r.inJSON() && isComputed(n.Text):
		n.Marks |= Unsure
	}
	if n.Text != "" && isOneOf(n.Text[0], "*&!@%`#|>") {
		r.repair(diag.SymbolInText, start, r.pos)
	}
	return n
}

// isComputed reports whether unquoted text in JSON is likelier a program's
// expression or constant, or numbers without commas, than text.
func isComputed(text string) bool {
	end := strings.IndexAny(text, " *;")
	if end <= 0 {
		return text == "NaN" || text == "Infinity" || text == "-Infinity" || text == "undefined"
	}
	rest := strings.TrimLeft(text[end:], " ")
	return KindOf(text[:end]) == Number && (isDigit(rest[0]) || isOneOf(rest[0], "*+-/;"))
}

// flowPlainEnd finds the end of the plain scalar n, which starts at pos.
func (r *Reader) flowPlainEnd(n *Node, in slot) int {
	start, b := r.pos, r.innerBracket()
	inValue := in == valueSlot && b.closer == '}'
	for i := start; i < len(r.src); i++ {
		switch c := r.src[i]; {
		case isWordByte(c):
		case c == ',' || c == ']' || c == '}' || c == '\n' || c == '\r' || c == b.closer || c == '=' && in == keySlot && b.closer == ')':
			return i
		case c == ':' && i > start && r.endsFlowKey(i, in):
			if !inValue || !isText(firstWord(r.src[start:i])) || r.src[i-1] == '"' {
				return i
			}
			n.Marks |= HasColon
			r.repair(diag.ColonInText, i, i+1)
		case c == '(' || c == '{' && r.src[i-1] == '$':
			i = r.skipPair(i)
		case c == '{' || c == '[':
			return i
		case c == '"' && !isText(trimBlanks(r.src[start:i])) && isBlank(r.src[i-1]):
			return i // a missing comma
		case i > start && r.endsFlowPlain(start, i):
			return i
		}
	}
	return len(r.src)
}

// endsFlowKey reports whether the colon at i ends a key. After a name in a key's
// place it needs no space.
func (r *Reader) endsFlowKey(i int, in slot) bool {
	if i+1 == len(r.src) || isOneOf(r.src[i+1], " \t\r\n,]}") {
		return true
	}
	if in == valueSlot || NameLength(r.src[r.pos:]) != i-r.pos || strings.HasPrefix(r.src[i:], "://") {
		return false
	}
	r.repair(diag.MissingSpace, i, i+1)
	return true
}

// skipPair returns the offset of the closer of ${…} or (…) that opens at i, if
// that is near and on the same line, and otherwise i. Commas within do not split.
func (r *Reader) skipPair(i int) int {
	const near = 256
	opener, closer, depth := r.src[i], byte(')'), 0
	if opener == '{' {
		closer = '}'
	}
	for j := i; j < min(len(r.src), i+near) && r.src[j] != '\n'; j++ {
		if r.src[j] == opener {
			depth++
		} else if r.src[j] == closer {
			depth--
		}
		if depth == 0 {
			if strings.ContainsAny(r.src[i:j], ",:{[") {
				r.repair(diag.SymbolInText, i, j+1)
			}
			return j
		}
	}
	return i
}

// endsFlowPlain reports whether a comment or a marker starts at i, within the
// plain scalar that began at start.
func (r *Reader) endsFlowPlain(start, i int) bool {
	switch rest := r.src[i:]; rest[0] {
	case '#':
		if r.src[i-1] == ' ' && !isBlank(r.src[i-2]) && isHashText(rest) && isText(r.src[start:i-1]) {
			r.repair(diag.HashInText, i, i+1)
			return false
		}
		return isBlank(r.src[i-1])
	case '/':
		comment := strings.HasPrefix(rest, "//") || strings.HasPrefix(rest, "/*")
		return comment && (!isText(trimBlanks(r.src[start:i])) || isBlank(r.src[i-1]) && strings.HasPrefix(rest[2:], " "))
	case '<':
		return r.startsMarker(rest)
	case '`':
		return strings.HasPrefix(rest, "```")
	}
	return false
}
