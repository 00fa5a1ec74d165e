package native

import (
	"slices"
	"strings"

	"github.com/agentdecode/agentdecode/internal/diag"
	"github.com/agentdecode/agentdecode/internal/find/marker"
	"github.com/agentdecode/agentdecode/internal/tree"
)

// elements is the body of calls that are made of tags, with values of raw text.
type elements struct {
	call   string // the name of a call's tag
	padded bool   // one line break at each end of a value is layout
}

func (e elements) read(c *cursor) bool {
	opener, _ := marker.ScanTag(c.rest())
	name := c.namedTag(e.call)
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
		arguments = c.parameters(e.padded)
	}
	c.skipSpace()
	switch tag, _ := marker.ScanTag(c.rest()); {
	case tag.Closing && tag.Name == opener.Name:
		c.pos += tag.Length
	case tag.Closing && tag.IsEnvelope(), c.rest() == "" && (c.reader.Finished() || arguments.Style == tree.Flow):
		c.repair(diag.MissingCloser, name.Span)
	default:
		c.expected("a parameter or </" + opener.Name + ">")
	}
	c.add(name, arguments)
	return true
}

// namedTag reads a tag of this kind that gives a name, as <kind=name> or
// <kind name="name">, and returns that name. It is nil for anything else.
func (c *cursor) namedTag(kind string) *tree.Node {
	tag, ok := marker.ScanTag(c.rest())
	if !ok || tag.Closing || tag.Name != kind {
		return nil
	}
	value, ok := strings.CutPrefix(strings.TrimPrefix(strings.TrimLeft(tag.Rest, " "), "name"), "=")
	name, attributes := strings.TrimSpace(strings.TrimSuffix(value, "/")), ""
	if strings.IndexAny(name, `"'`) == 0 {
		name, attributes, _ = strings.Cut(name[1:], name[:1])
	}
	attribute, _, _ := strings.Cut(strings.Trim(attributes, " /"), "=")
	if !ok || name == "" || !slices.Contains([]string{"", "id", "type", "string"}, attribute) {
		return nil
	}
	start := c.pos + tag.Length - len(">") - len(value) + strings.Index(value, name)
	c.pos += tag.Length
	return c.textNode(start, start+len(name), tree.Exact)
}

// parameters reads the parameter tags of one call. In Qwen's syntax, one line break
// at each end of a value is layout.
func (c *cursor) parameters(qwen bool) *tree.Node {
	arguments := &tree.Node{Kind: tree.Map, Span: diag.Span{Start: c.pos, End: c.pos}}
	for key := c.namedTag("parameter"); key != nil && !c.failed(); key = c.namedTag("parameter") {
		value := c.rawValue("parameter", qwen)
		value.Key, value.KeySpan = key.Text, key.Span
		arguments.Kids, arguments.Span.End = append(arguments.Kids, value), c.pos
		c.skipSpace()
	}
	return arguments
}

// rawValue reads up to the closing tag of that name. A closer is part of the text
// unless another tag follows it. In Qwen's syntax it may be missing.
func (c *cursor) rawValue(name string, qwen bool) *tree.Node {
	text, start := c.reader.Text, c.pos
	mayLackCloser := qwen
	for {
		i := strings.IndexByte(c.rest(), '<')
		if i < 0 {
			c.pos = len(text)
			c.expected("</" + name + ">")
			return c.textNode(start, c.pos, tree.Raw)
		}
		end := c.pos + i
		tag, _ := marker.ScanTag(text[end:])
		c.pos = end + max(len("<"), tag.Length)
		closes := tag.Closing && tag.Name == name
		switch {
		case closes && endsValue(strings.TrimLeft(c.rest(), " \t\r\n")):
		case closes:
			mayLackCloser = false // this one is taken for text, so a later one must end the value
			continue
		case mayLackCloser && text[end-1] == '\n' && followsParameter(tag):
			c.pos = end
			c.repair(diag.MissingCloser, byteAt(end))
		case !tag.Closing && (tag.Name == name && tag.Rest != "" || tag.Name == "arg_key"): // the next argument
			c.pos = end
			c.expected("</" + name + ">")
		default:
			continue
		}
		value := c.textNode(start, end, tree.Raw)
		if qwen {
			value.Text = strings.TrimSuffix(strings.TrimPrefix(value.Text, "\n"), "\n")
		}
		return value
	}
}

// followsParameter reports whether tag starts Qwen's next parameter or ends the call.
func followsParameter(tag marker.Tag) bool {
	if tag.Closing {
		return tag.Name == "function"
	}
	return tag.Name == "parameter" && strings.HasPrefix(tag.Rest, "=")
}

// endsValue reports whether rest can follow the closing tag of a value.
func endsValue(rest string) bool {
	tag, whole := marker.ScanTag(rest)
	if !whole {
		return rest == "" || rest[0] == '<' // a token, or a tag that was cut off
	}
	return tag.IsEnvelope() || slices.Contains([]string{"parameter", "invoke", "arg_key"}, tag.Name)
}

// keyValueTags reads the arguments of GLM: <arg_key>n</arg_key><arg_value>2</arg_value>.
func (c *cursor) keyValueTags() *tree.Node {
	arguments := &tree.Node{Kind: tree.Map, Span: diag.Span{Start: c.pos, End: c.pos}}
	for !c.failed() && c.take("<arg_key>") {
		start := c.pos
		name, _, _ := strings.Cut(c.rest(), "<")
		c.pos += len(name)
		key := c.textNode(start, c.pos, tree.Exact)
		closed := c.take("</arg_key>")
		c.skipSpace()
		if !closed || !c.take("<arg_value>") {
			c.expected("</arg_key> and <arg_value>")
			break
		}
		value := c.rawValue("arg_value", false)
		value.Key, value.KeySpan = strings.TrimSpace(key.Text), key.Span
		arguments.Kids, arguments.Span.End = append(arguments.Kids, value), c.pos
		c.skipSpace()
	}
	if !c.at("</tool_call>") && (c.rest() != "" || !c.reader.Finished()) {
		c.expected("<arg_key> or </tool_call>")
	}
	return arguments
}
