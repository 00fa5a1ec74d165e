package native

import (
	"cmp"
	"strings"

	"github.com/agentdecode/agentdecode/internal/diag"
	"github.com/agentdecode/agentdecode/internal/find/marker"
	"github.com/agentdecode/agentdecode/internal/find/syntax"
	"github.com/agentdecode/agentdecode/internal/lex"
)

// wrappers are what models put around calls. Only a list must be closed: prose has
// other uses for the rest.
var wrappers = []marker.Pair{
	{Open: "[", Close: "]"}, {Open: "print(", Close: ")"}, {Open: "(", Close: ")"}, {Open: "{", Close: "}"},
	{Open: `\[`, Close: `\]`}, {Open: "<", Close: ">"},
	{Open: "**", Close: "**"}, {Open: "*", Close: "*"}, {Open: "`", Close: "`"}, {Open: `"`, Close: `"`}, {Open: "'", Close: "'"},
}

// wrapperAt returns the wrapper that text starts with.
func wrapperAt(text string) (marker.Pair, bool) {
	for _, w := range wrappers {
		if text != "" && text[0] == w.Open[0] && strings.HasPrefix(text, w.Open) { // every word of prose comes here
			return w, !strings.HasPrefix(text, "``")
		}
	}
	return marker.Pair{}, false
}

// unwrap returns what follows the wrappers that text starts with, and the innermost of them.
func unwrap(text string) (rest, innermost string) {
	const deepest = 4
	for range deepest {
		w, ok := wrapperAt(text)
		if !ok {
			break
		}
		text, innermost = text[len(w.Open):], w.Open
		if lex.EndsWithAny(w.Open, "[({") {
			text = lex.TrimLeadingSpaces(text)
		}
	}
	return text, innermost
}

// OnlyWraps reports whether lead, which stands before the name of a tool, is nothing but
// brackets, quotes, emphasis or print, and so no sign that a call is meant.
func OnlyWraps(lead string) bool {
	lead = strings.Trim(lead, "[('\"*`"+lex.Spaces)
	return lead == "" || lead == "print"
}

// pythonItem reads a call, or a wrapper and all that it holds.
func (c *cursor) pythonItem(inner bool) {
	w, wrapped := wrapperAt(c.rest())
	call, _ := unwrap(c.rest())
	switch {
	case c.at("..."):
		c.refuse(diag.Problemf(diag.Ellipsis, diag.SpanAt(c.pos, len("...")), "... stands for calls that were left out"))
	case c.at("{") && !startsCall(call):
		c.calls = append(c.calls, c.read(c.reader.Literal))
	case !wrapped || !startsCall(call):
		c.pythonCall()
	case lex.StartsWithAny(w.Open, `"'`) && !c.quoted && c.escapedCalls():
	default:
		c.pos += len(w.Open)
		c.pythonItems(w, inner)
	}
}

// pythonItems reads what a wrapper holds, and its closer. Where a sentence goes on
// after any wrapper but a list, it ends at the last call.
func (c *cursor) pythonItems(w marker.Pair, inner bool) {
	c.descend(diag.SpanAt(c.pos, 1))
	defer func() { c.depth-- }()
	list, opener := w.Open == "[", diag.SpanAt(c.pos-1, 1)
	for c.skipSpace(); !c.failed(); {
		c.pythonItem(true)
		end := c.pos
		c.skipComments(list)
		if list && c.at(")]") {
			c.repair(diag.ExtraBracket, diag.SpanAt(c.pos, 1))
			c.pos++
		}
		comma := c.take(",", ";", "，")
		c.skipComments(list)
		switch {
		case c.failed():
			c.pos = end
		case c.atCloser(w, c.pos == end, list || inner):
			c.pos += len(w.Close)
			return
		case list && !comma && c.atEndOfCalls():
			c.pos = end
			c.repair(diag.MissingCloser, opener)
			return
		case !list && !c.mayStartCall():
			c.pos = end
			return
		}
	}
}

// atCloser reports whether w closes at the cursor. A quote or emphasis must touch the call,
// and a closer that is not due must end the statement.
func (c *cursor) atCloser(w marker.Pair, touchesCall, due bool) bool {
	return c.at(w.Close) && (touchesCall || w.Open != w.Close) && (due || EndsStatement(c.rest()[len(w.Close):]))
}

// mayStartCall reports whether a call stands at the cursor, or the text may have been cut in its name.
func (c *cursor) mayStartCall() bool {
	next, _ := unwrap(c.rest())
	return startsCall(next) || c.mayBeCutName(next)
}

// skipComments moves past white space, and within a list past comments as well.
func (c *cursor) skipComments(list bool) {
	for c.skipSpace(); list && c.at("#") && !c.failed(); c.skipSpace() {
		comment := lex.FirstLine(c.rest())
		c.repair(diag.Comment, diag.SpanAt(c.pos, len(comment)))
		c.pos += len(comment)
	}
}

// escapedCalls reads the calls in a sound string that has escapes, and reports whether
// there is such a string at the cursor. Any other is read where it stands.
func (c *cursor) escapedCalls() bool {
	written := c.rest()[:lex.StringLength(c.rest())]
	scanned := cmp.Or(len(written), len(c.rest()))
	if !c.reader.Spend(scanned) || !strings.Contains(written, `\`) || written[len(written)-2] != ')' {
		return false
	}
	quoted := c.readTo(c.pos+len(written), c.reader.Literal)
	calls := c.reader.Reread(quoted, quoted.Text, func(inner *syntax.Reader) syntax.Result {
		within := cursor{reader: inner, listed: c.listed, quoted: true, spot: Spot{Region: syntax.Region{End: len(inner.Text)}}}
		for ; within.rest() != "" && !within.failed(); within.skip(lex.Spaces + ",;") {
			within.pythonItem(true)
		}
		return within.result()
	})
	c.calls = append(c.calls, c.adopt(calls).Kids...)
	return true
}
