package native

import (
	"cmp"
	"strings"

	"github.com/agentdecode/agentdecode/internal/diag"
	"github.com/agentdecode/agentdecode/internal/lex"
	"github.com/agentdecode/agentdecode/internal/tree"
)

// The marks around text that XML takes as it is.
const (
	cdataOpener = "<![CDATA["
	cdataCloser = "]]>"
)

// tags yields each tag from the cursor on, with its offset. It does not move the cursor.
func (e *element) tags(yield func(int, tag) bool) {
	text, first := e.reader.Text, string(cmp.Or(e.first, '<'))
	for pos := e.pos; ; pos++ {
		i := e.reader.Index(text[pos:], first)
		if i < 0 {
			return
		}
		pos += i
		if t := e.tagAt(text[pos:]); t.Length > 0 && !yield(pos, t) {
			return
		}
	}
}

// raw reads text up to the closing tag of its field. Nothing in it is escaped, so the
// text keeps each pair of tags like the field's own, and a closer within a sentence.
// Any other closer that could end an argument leaves two readings.
func (e *element) raw(f field) *tree.Node {
	if end, found := e.endWithoutCloser(f); found {
		e.repair(diag.MissingCloser, diag.SpanAt(end, 1))
		return e.text(end, end)
	}
	own, others := 0, 0 // the open tags within the text: like the field's, and like any argument's
	for pos, t := range e.tags {
		span := diag.SpanAt(pos, t.Length)
		open := &others
		switch {
		case t.closes(f.opener) && own == 0 && e.continuesCall(span.End, f):
			return e.text(pos, span.End)
		case t.isLike(f.opener):
			open = &own
		case e.argument == nil && t.opens(f.next...):
			return e.refuseCloser(f, span)
		case !mayEndArgument(t, f):
			continue
		}
		if *open += nesting(t); *open < 0 && !e.isInSentence(span) {
			return e.refuseCloser(f, span)
		}
		*open = max(0, *open)
	}
	return e.unclosed(f)
}

// mayEndArgument reports whether t has a name with which a model may close f by mistake.
func mayEndArgument(t tag, f field) bool {
	return strings.EqualFold(t.written, f.key) || t.Name == "value" || lex.HasAnyPrefix(t.Name, "param", "arg")
}

// isInSentence reports whether a tag stands in quotes, or has a word after it on its line.
func (e *element) isInSentence(t diag.Span) bool {
	after := e.reader.Text[t.End:]
	return lex.StartsWithAny(after, "`\"'") || strings.HasPrefix(after, " ") && lex.NameLength(after[1:]) > 0
}

// refuseCloser refuses a tag that may end the value of f, and returns the text before it.
func (e *element) refuseCloser(f field, t diag.Span) *tree.Node {
	e.refuse(diag.Problemf(diag.AmbiguousText, t, "this tag may be text, or the end of the value").
		WithHint("end each value with one " + f.opener.closer()))
	return e.text(t.Start, t.End)
}

// nesting returns by how much a tag changes the number of open elements.
func nesting(t tag) int {
	switch {
	case t.Closing:
		return -1
	case t.isEmpty():
		return 0
	}
	return 1
}

// text returns the value from the cursor to end, and moves on to after.
func (e *element) text(end, after int) *tree.Node {
	n := e.textNode(e.pos, end, tree.Raw)
	if e.padded || e.spread && strings.HasPrefix(n.Text, "\n") {
		n.Text = unpad(n.Text)
	}
	if e.escaped {
		n.Text = unescapeXML(n.Text)
	}
	e.pos = after
	return n
}

// unpad removes one line break from each end of text. Where the closing tag is indented,
// that is layout as well, and so is the indentation of a single line.
func unpad(text string) string {
	text, opened := strings.CutPrefix(text, "\n")
	lines, indented := strings.CutSuffix(lex.TrimBlanks(text), "\n")
	switch {
	case !opened || !indented || strings.HasSuffix(text, "\n"):
		return strings.TrimSuffix(text, "\n")
	case strings.Contains(lines, "\n"):
		return lines
	}
	return lex.TrimLeadingBlanks(lines)
}

// continuesCall reports whether what stands at pos can follow the value of f.
func (e *element) continuesCall(pos int, f field) bool {
	rest := lex.TrimLeadingSpaces(e.reader.Text[pos:])
	t := e.tagAt(rest)
	if t.Length == 0 {
		return rest == "" || rest[0] == '<' || rest[0] == e.first // a token, a comment, or a tag that was cut off
	}
	closesOuter := t.Closing && !t.isLike(f.opener)
	return f.next == nil || closesOuter || t.IsEnvelope() || t.opens(f.next...) || t.opens(e.call...)
}

// endWithoutCloser returns where a padded value ends if its closing tag is missing: at
// the line that starts the next argument or ends the call. That is known only if no
// argument from here on has a closer, and the call is seen to end.
func (e *element) endWithoutCloser(f field) (end int, found bool) {
	if !e.padded {
		return 0, false
	}
	text := e.reader.Text
	for pos, t := range e.tags {
		ends := t.closes(e.opener)
		switch {
		case t.closes(f.opener):
			return 0, false
		case text[pos-1] != '\n', !ends && !t.isLike(f.opener):
			continue
		}
		end = cmp.Or(end, pos)
		rest := lex.TrimLeadingSpaces(text[pos+t.Length:])
		if ends && (scanTag(rest).closesEnvelope() || e.isEnd(rest)) {
			value := strings.TrimRight(text[e.pos:end], lex.Spaces)
			return end, !strings.ContainsAny(lex.LastLine(value), "<>") // which may be a misspelt closer
		}
	}
	return 0, false
}

// unclosed refuses a value that does not end, and returns as much as there is of it.
func (e *element) unclosed(f field) *tree.Node {
	n := e.text(len(e.reader.Text), len(e.reader.Text))
	if e.endsInCloser(strings.TrimRight(n.Text, lex.Spaces)) {
		e.refuse(diag.Problemf(diag.Unclosed, f.keySpan, "the value of %s has no closing tag of its own", diag.Quote(f.key)).
			WithHint("end each value with " + f.opener.closer()))
	}
	e.expected(f.opener.closer())
	return n
}

// endsInCloser reports whether text ends in the closing tag of the call, or of an envelope.
func (e *element) endsInCloser(text string) bool {
	last := scanTag(text[max(0, strings.LastIndexByte(text, '<')):])
	return last.Closing && strings.HasSuffix(text, ">") && (last.Name == e.opener.Name || last.IsEnvelope())
}

// cdata reads a value that is one CDATA section, and its closing tag.
func (e *element) cdata(f field) *tree.Node {
	e.skipSpace()
	e.repair(diag.Envelope, diag.SpanAt(e.pos, len(cdataOpener)))
	e.pos += len(cdataOpener)
	length := e.reader.Index(e.rest(), cdataCloser)
	if length < 0 {
		return e.unclosed(f)
	}
	n := e.textNode(e.pos, e.pos+length, tree.Raw)
	e.pos += length + len(cdataCloser)
	e.takeCloser(f.opener)
	return n
}

// checkRest refuses a call after which a value's closing tag stands with no opener.
// The value may reach to there, and hold what was read as the end of the call.
func (e *element) checkRest() {
	if e.last.Length == 0 || e.failed() {
		return
	}
	for pos, t := range e.tags {
		if t.closes(e.last) {
			e.refuse(diag.Problemf(diag.AmbiguousText, diag.SpanAt(pos, t.Length),
				"a value may reach to this tag, or end within the call").Beside(e.tool.Span).WithHint("write the call as JSON"))
		}
		if t.isLike(e.last) {
			return
		}
	}
}
