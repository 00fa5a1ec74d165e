package calls

import (
	"slices"
	"strings"

	"github.com/agentdecode/agentdecode/internal/diag"
	"github.com/agentdecode/agentdecode/internal/syntax"
)

// xml reads calls made of tags, whose values are raw text:
//
//	<function=ping><parameter=n>2</parameter></function>            Qwen3-Coder
//	<function=ping>{"n":2}</function>                               Llama
//	<invoke name="ping"><parameter name="n">2</parameter></invoke>  Anthropic, MiniMax
func (c *cursor) xml() bool {
	if !strings.HasPrefix(c.rest(), "<") {
		return false
	}
	opener, _ := syntax.ScanTag(c.rest())
	name := c.namedTag("function", "invoke")
	if name == nil {
		return false
	}
	if strings.HasSuffix(opener.Rest, "/") {
		c.add(name, nil)
		return true
	}
	c.skipSpace()
	arguments := c.json()
	if arguments == nil {
		arguments = c.parameters(opener.Name == "function")
	}
	c.skipSpace()
	switch tag, _ := syntax.ScanTag(c.rest()); {
	case tag.Closing && tag.Name == opener.Name:
		c.pos += tag.Length
	case tag.Closing && tag.IsEnvelope(), c.rest() == "" && (c.reader.Finished || arguments.Style == syntax.Flow):
		c.result.Repairs = append(c.result.Repairs, diag.Repair{Code: diag.MissingCloser, Span: name.Span})
	default:
		c.expected("a parameter or </" + opener.Name + ">")
	}
	c.add(name, arguments)
	return true
}

// namedTag reads a tag of one of these kinds that gives a name, as <kind=name> or
// <kind name="name">, and returns that name. It is nil for anything else.
func (c *cursor) namedTag(kinds ...string) *syntax.Node {
	tag, ok := syntax.ScanTag(c.rest())
	if !ok || tag.Closing || !slices.Contains(kinds, tag.Name) {
		return nil
	}
	value, ok := strings.CutPrefix(strings.TrimPrefix(strings.TrimLeft(tag.Rest, " "), "name"), "=")
	name, attributes := strings.TrimSpace(value), ""
	if strings.IndexAny(name, `"'`) == 0 {
		name, attributes, _ = strings.Cut(name[1:], name[:1])
	}
	attribute, _, _ := strings.Cut(strings.Trim(attributes, " /"), "=")
	if !ok || name == "" || !slices.Contains([]string{"", "id", "type", "string"}, attribute) {
		return nil
	}
	start := c.pos + tag.Length - len(">") - len(value) + strings.Index(value, name)
	c.pos += tag.Length
	return c.textNode(start, start+len(name), syntax.Exact)
}

// parameters reads the parameter tags of one call. In Qwen's syntax, one line break
// at each end of a value is layout.
func (c *cursor) parameters(qwen bool) *syntax.Node {
	arguments := &syntax.Node{Kind: syntax.Map, Span: diag.Span{Start: c.pos, End: c.pos}}
	for key := c.namedTag("parameter"); key != nil && !c.failed(); key = c.namedTag("parameter") {
		value := c.rawValue("parameter", qwen)
		value.Key, value.KeySpan = key.Text, key.Span
		arguments.Kids, arguments.Span.End = append(arguments.Kids, value), c.pos
		c.skipSpace()
	}
	return arguments
}

// rawValue reads up to the closing tag of that name. A closer is part of the text
// unless another tag follows it; where it is missing, a line that starts the next
// parameter or ends the call stands in for it.
func (c *cursor) rawValue(closer string, trim bool) *syntax.Node {
	text, start := c.reader.Text, c.pos
	passed := false // a closer has been taken for text, so none can be missing
	for {
		i := strings.IndexByte(c.rest(), '<')
		if i < 0 {
			c.pos = len(text)
			c.expected("</" + closer + ">")
			return c.textNode(start, c.pos, syntax.Raw)
		}
		end := c.pos + i
		tag, _ := syntax.ScanTag(text[end:])
		c.pos = end + max(1, tag.Length)
		switch {
		case tag.Closing && tag.Name == closer && endsValue(strings.TrimLeft(c.rest(), " \t\r\n")):
		case tag.Closing && tag.Name == closer:
			passed = true
			continue
		case trim && !passed && text[end-1] == '\n' && (tag.Closing && tag.Name == "function" || tag.Name == closer && strings.HasPrefix(tag.Rest, "=")):
			c.pos = end
			c.result.Repairs = append(c.result.Repairs, diag.Repair{Code: diag.MissingCloser, Span: diag.Span{Start: end, End: end + 1}})
		case tag.Name == closer && !tag.Closing && tag.Rest != "", tag.Name == "arg_key" && !tag.Closing:
			c.pos = end
			c.expected("</" + closer + ">")
		default:
			continue
		}
		value := c.textNode(start, end, syntax.Raw)
		if trim {
			value.Text = strings.TrimSuffix(strings.TrimPrefix(value.Text, "\n"), "\n")
		}
		return value
	}
}

// endsValue reports whether rest can follow the closing tag of a value.
func endsValue(rest string) bool {
	tag, whole := syntax.ScanTag(rest)
	return rest == "" || !whole && rest[0] == '<' ||
		tag.IsEnvelope() || slices.Contains([]string{"parameter", "invoke", "arg_key"}, tag.Name)
}

// keyValueTags reads the arguments of GLM: <arg_key>n</arg_key><arg_value>2</arg_value>.
func (c *cursor) keyValueTags() *syntax.Node {
	arguments := &syntax.Node{Kind: syntax.Map, Span: diag.Span{Start: c.pos, End: c.pos}}
	for !c.failed() && c.take("<arg_key>") {
		start := c.pos
		name, _, _ := strings.Cut(c.rest(), "<")
		c.pos += len(name)
		key := c.textNode(start, c.pos, syntax.Exact)
		closed := c.take("</arg_key>")
		if c.skipSpace(); !closed || !c.take("<arg_value>") {
			c.expected("</arg_key> and <arg_value>")
			break
		}
		value := c.rawValue("arg_value", false)
		value.Key, value.KeySpan = strings.TrimSpace(key.Text), key.Span
		arguments.Kids, arguments.Span.End = append(arguments.Kids, value), c.pos
		c.skipSpace()
	}
	if !strings.HasPrefix(c.rest(), "</tool_call>") && (c.rest() != "" || !c.reader.Finished) {
		c.expected("<arg_key> or </tool_call>")
	}
	return arguments
}
