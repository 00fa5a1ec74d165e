package native

import (
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/agentdecode/agentdecode/internal/diag"
	"github.com/agentdecode/agentdecode/internal/find/marker"
	"github.com/agentdecode/agentdecode/internal/find/prose"
	"github.com/agentdecode/agentdecode/internal/find/syntax"
	"github.com/agentdecode/agentdecode/internal/lex"
	"github.com/agentdecode/agentdecode/internal/tree"
)

// python is calls written as Python, as by Llama, LFM and Olmo. They stand alone, or
// within brackets, quotes or emphasis.
//
//	[ping(n=2, tag='a, b'), pong()]
//	["ping(n=2)"] + ["pong({'n': 2})"]
//	ping.call(n=2)
//	print(default_api.ping(n=2))
var python = family{
	Vocabulary: marker.Vocabulary{Opens: []string{"<|tool_call_start|>", "tool_code"}},
	starts:     "[({<\\*`\"'-0123456789" + letters,
	body:       pythonCalls,
}

// wrappers are what models put around calls. Only a list must be closed: prose has
// other uses for the rest.
var wrappers = []marker.Pair{
	{Open: "[", Close: "]"}, {Open: "print(", Close: ")"}, {Open: "(", Close: ")"}, {Open: "{", Close: "}"},
	{Open: `\[`, Close: `\]`}, {Open: "<", Close: ">"},
	{Open: "**", Close: "**"}, {Open: "`", Close: "`"}, {Open: `"`, Close: `"`}, {Open: "'", Close: "'"},
}

func pythonCalls(c *cursor) bool {
	bullet := c.spot.Leads && prose.StartsListMarker(c.rest())
	if bullet {
		c.pos += strings.IndexByte(c.rest(), ' ') + 1
	}
	if !c.startsPythonCall() {
		return false
	}
	c.pythonItem(false)
	for !c.failed() && c.reader.Text[c.pos-1] == ']' && c.takeJoin() {
		c.pythonItem(true)
	}
	return !bullet || c.failed() || EndsStatement(c.rest())
}

// takeJoin moves past the + between two lists.
func (c *cursor) takeJoin() bool {
	end := c.pos
	if c.skipSpace(); c.take("+") {
		if c.skipSpace(); c.at("[") || c.rest() == "" {
			return true
		}
	}
	c.pos = end
	return false
}

// wrapperAt returns the wrapper that text starts with.
func wrapperAt(text string) (marker.Pair, bool) {
	i := slices.IndexFunc(wrappers, func(w marker.Pair) bool { return strings.HasPrefix(text, w.Open) })
	if i < 0 || strings.HasPrefix(text, "``") {
		return marker.Pair{}, false
	}
	return wrappers[i], true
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
			text = strings.TrimLeft(text, spaces)
		}
	}
	return text, innermost
}

// startsPythonCall reports whether a call stands at the cursor, and not a word with
// a remark in parentheses. Without named arguments, something else must show that.
func (c *cursor) startsPythonCall() bool {
	rest, wrapper := unwrap(c.rest())
	name := rest[:nameLength(rest)]
	rest = rest[len(name):]
	if name == "" || !startsNarrow(rest, '(') && (!strings.HasPrefix(rest, " (") || !startsArguments(rest[1:]) || !c.listed(name)) {
		return false
	}
	inside := afterParenthesis(strings.TrimPrefix(rest, " "))
	_, afterCall, _ := strings.Cut(inside[:min(len(inside), nearBytes)], ")")
	switch word := lex.NameLength(inside); {
	case startsAssignment(inside):
		return true
	case !c.spot.Leads:
		return false
	case wrapper == "[", c.announced(), c.spot.Chained && EndsStatement(afterCall):
		return true
	case c.at("[") && lex.StartsWithAny(inside, "){"):
		return true
	case word > 0 && lex.StartsWithAny(inside[word:], ",:)"): // as in ping(n), which explains a tool
		return false
	}
	return c.listed(strings.ReplaceAll(name, `\_`, "_"))
}

// afterParenthesis returns what follows the parenthesis that text starts with, and any space.
func afterParenthesis(text string) string {
	_, size := utf8.DecodeRuneInString(text)
	return strings.TrimLeft(text[size:], spaces)
}

// startsArguments reports whether the parenthesis that text starts with holds named arguments.
func startsArguments(text string) bool {
	inside := afterParenthesis(text)
	return startsAssignment(inside) || strings.HasPrefix(inside, "{")
}

// startsAssignment reports whether text starts with a name and one equals sign.
func startsAssignment(text string) bool {
	length := nameLength(text)
	text = strings.TrimLeft(text[length:], " ")
	return length > 0 && strings.HasPrefix(text, "=") && !strings.HasPrefix(text, "==")
}

// pythonItem reads a call, or a wrapper and all that it holds.
func (c *cursor) pythonItem(inner bool) {
	w, wrapped := wrapperAt(c.rest())
	call, _ := unwrap(c.rest())
	switch {
	case c.at("..."):
		c.refuse(diag.Problemf(diag.Ellipsis, diag.Span{Start: c.pos, End: c.pos + len("...")}, "... stands for calls that were left out"))
	case c.at("{") && !startsCall(call):
		c.calls = append(c.calls, c.read(c.reader.Flow))
	case !wrapped || !startsCall(call):
		c.pythonCall()
	case lex.StartsWithAny(w.Open, `"'`) && c.escapedCalls():
	default:
		c.pos += len(w.Open)
		c.pythonItems(w, inner)
	}
}

// startsCall reports whether text starts with a name and a parenthesis.
func startsCall(text string) bool {
	length := nameLength(text)
	return length > 0 && startsNarrow(strings.TrimPrefix(text[length:], " "), '(')
}

// pythonItems reads what a wrapper holds, and its closer. Where a sentence goes on
// after any wrapper but a list, it ends at the last call.
func (c *cursor) pythonItems(w marker.Pair, inner bool) {
	if c.depth++; c.depth > c.reader.Limits.Depth {
		c.refuseTooDeep(byteAt(c.pos))
	}
	defer func() { c.depth-- }()
	list, opener := w.Open == "[", byteAt(c.pos-1)
	for c.skipSpace(); !c.failed(); {
		c.pythonItem(true)
		end := c.pos
		c.skipComments(list)
		if list && c.at(")]") {
			c.repair(diag.ExtraBracket, byteAt(c.pos))
			c.pos++
		}
		comma := c.takeAny(",", ";", "，")
		c.skipComments(list)
		next, _ := unwrap(c.rest())
		switch {
		case c.failed():
			c.pos = end
		case c.at(w.Close) && (list || inner || EndsStatement(c.rest()[len(w.Close):])) && (w.Open != w.Close || c.pos == end):
			c.pos += len(w.Close)
			return
		case list && !comma && c.atEndOfCalls():
			c.pos = end
			c.repair(diag.MissingCloser, opener)
			return
		case !list && !startsCall(next) && (c.reader.Finished() || next != "" && !lex.IsName(next)):
			c.pos = end
			return
		}
	}
}

// skipComments moves past white space, and within a list past comments as well.
func (c *cursor) skipComments(list bool) {
	for c.skipSpace(); list && c.at("#") && !c.failed(); c.skipSpace() {
		comment, _, _ := strings.Cut(c.rest(), "\n")
		c.repair(diag.Comment, diag.Span{Start: c.pos, End: c.pos + len(comment)})
		c.pos += len(comment)
	}
}

// stringLength returns the length of the closed string that text starts with, or 0.
func stringLength(text string) int {
	for i := 1; i < len(text) && lex.IsQuote(text[0]); i++ {
		switch text[i] {
		case '\\':
			i++
		case text[0]:
			return i + 1
		}
	}
	return 0
}

// escapedCalls reads the calls in a sound string that has escapes, and reports whether
// there is such a string at the cursor. Any other is read where it stands.
func (c *cursor) escapedCalls() bool {
	written := c.rest()[:stringLength(c.rest())]
	if !c.reader.Spend(len(written)) || !strings.Contains(written, `\`) || written[len(written)-2] != ')' {
		return false
	}
	quoted := c.readTo(c.pos+len(written), c.reader.Scalar)
	calls := c.read(func(syntax.Region) syntax.Result {
		result := c.reader.Reread(quoted, quoted.Text, func(inner *syntax.Reader) syntax.Result {
			within := cursor{reader: inner, listed: c.listed, depth: c.depth, spot: Spot{Region: syntax.Region{End: len(inner.Text)}}}
			for ; within.rest() != "" && !within.failed(); within.skip(spaces + ",;") {
				within.pythonItem(true)
			}
			return within.finished()
		})
		result.End = c.pos
		return result
	})
	c.calls = append(c.calls, calls.Kids...)
	return true
}

func (c *cursor) pythonCall() {
	name := c.name()
	if c.take(" "); name == nil || !c.atNarrow('(') {
		c.expected("a call")
		return
	}
	if !c.listed(name.Text) {
		name.Text = strings.TrimPrefix(name.Text, "default_api.")
		if c.spot.Opener == pythonTag {
			name.Text = strings.TrimSuffix(name.Text, ".call")
		}
	}
	c.add(name, c.parenthesized(name))
}

// parenthesized reads the arguments of a tool: keywords, or one mapping that holds them all.
// One string with no keyword may be the one argument that a listed tool takes.
func (c *cursor) parenthesized(tool *tree.Node) *tree.Node {
	inside := strings.TrimPrefix(afterParenthesis(c.rest()), "**")
	switch length := stringLength(inside); {
	case length > 0 && strings.HasPrefix(inside[length:], ")") && c.listed(tool.Text):
		c.pos = len(c.reader.Text) - len(inside)
		value := c.readTo(c.pos+length, c.reader.Scalar)
		c.take(")")
		return value
	case !c.reader.Spend(length), !strings.HasPrefix(inside, "{"):
		return c.read(c.reader.Keywords)
	}
	c.pos = len(c.reader.Text) - len(inside)
	arguments := c.read(c.reader.Flow)
	if c.skipSpace(); !c.takeAny(")", "）") {
		c.expected(")")
	}
	return arguments
}

// atEndOfCalls reports whether the model has ended its calls: by finishing the
// reply, or with a closing tag, a token or a fence.
func (c *cursor) atEndOfCalls() bool {
	rest := c.rest()
	return rest == "" && c.reader.Ending == syntax.Normal || scanTag(rest).Closing || c.reader.Markers.TokenLength(rest) > 0 || c.at("```")
}

// EndsStatement reports whether only the end of the line, or another call, follows a Python call.
func EndsStatement(after string) bool {
	rest := strings.TrimLeft(after, "`*.;,] \t")
	if next := nameLength(rest); next > 0 {
		return after[0] != '.' && strings.HasPrefix(rest[next:], "(")
	}
	return rest == "" || strings.IndexByte("\r\n<#", rest[0]) >= 0
}
