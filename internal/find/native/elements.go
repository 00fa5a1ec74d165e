package native

import (
	"github.com/agentdecode/agentdecode/internal/diag"
	"github.com/agentdecode/agentdecode/internal/tree"
)

// elements is the body of calls that are made of tags, with values of raw text.
type elements struct {
	call     []string // the names of a call's tag
	argument []string // the names of an argument's tag; a tag of another name is its own key

	scan  func(text string) tag // finds a tag, if that is not written as in XML
	first byte                  // with which it starts, if not <

	padded  bool // one line break at each end of a value is layout
	spread  bool // likewise, but only for a value that starts on a line of its own
	escaped bool // values have the entities of XML
	literal bool // a value of no declared type is text, whatever the schema wants
	nested  bool // a tag within a value starts an item or an entry, and is never text
}

func (e *elements) tagAt(text string) tag {
	if e.scan != nil {
		return e.scan(text)
	}
	return scanTag(text)
}

// read reads a call whose opening tag gives the name of the tool.
func (e *elements) read(c *cursor) bool {
	opener := e.tagAt(c.rest())
	if !opener.opens(e.call...) {
		return false
	}
	attributes := c.attributes(opener)
	name := nameIn(attributes)
	if name == nil || e.scan == nil && wrapsArguments(c.rest()[opener.Length:]) {
		return false
	}
	c.checkAttributes(attributes, name)
	c.pos += opener.Length
	call := e.open(c, opener, name)
	call.finish(call.arguments(opener))
	c.identify(attributes.Get("id"))
	return true
}

// An element is a call that is being read.
type element struct {
	*cursor
	*elements
	opener tag
	tool   *tree.Node
	last   tag // the opener that a value would have to close, if it went on past the call
}

func (e *elements) open(c *cursor, opener tag, tool *tree.Node) *element {
	return &element{cursor: c, elements: e, opener: opener, tool: tool}
}

// next moves past white space and comments, and returns the tag that stands there.
func (e *element) next() tag {
	for e.skipSpace(); e.at("<!--"); e.skipSpace() {
		end := e.reader.Index(e.rest(), "-->")
		if end < 0 {
			break
		}
		e.repair(diag.Comment, diag.SpanAt(e.pos, end+len("-->")))
		e.pos += end + len("-->")
	}
	return e.tagAt(e.rest())
}

// finish reads the closing tag of the call, and records the call.
func (e *element) finish(arguments *tree.Node) {
	if !e.opener.isEmpty() {
		e.close(e.opener, arguments != nil && arguments.Style == tree.Flow)
	}
	e.record(arguments)
}

// record adds the call. The values of a broken one may reach to the end of the text.
func (e *element) record(arguments *tree.Node) {
	if e.checkRest(); e.failed() {
		e.pos = len(e.reader.Text)
	}
	e.add(e.tool, arguments)
}

// close reads the closing tag for opener. It may be missing before that of an
// envelope, or where the text ends after content that is known to be whole.
func (e *element) close(opener tag, whole bool) {
	switch t := e.next(); {
	case t.Closing && t.Name == opener.Name:
		e.pos += t.Length
	case t.closesEnvelope(), e.rest() == "" && (whole || e.reader.Finished()):
		e.repair(diag.MissingCloser, e.tool.Span)
	default:
		e.expected("an argument or " + opener.closer())
	}
}

// arguments reads what stands within parent: JSON, or a tag for each argument.
func (e *element) arguments(parent tag) *tree.Node {
	if parent.isEmpty() {
		return nil
	}
	e.next()
	if arguments := e.json(); arguments != nil {
		return arguments
	}
	return e.entries()
}

// entries reads tags into a mapping. All give their keys in the way of the first.
func (e *element) entries() *tree.Node {
	t := e.next()
	entries := &tree.Node{Kind: tree.Map, Span: diag.SpanAt(e.pos, 0)}
	for ownKeys := t.isBare(); !e.failed(); t = e.next() {
		entry := e.entry(t, ownKeys)
		if entry == nil {
			break
		}
		entries.Kids, entries.Span.End = append(entries.Kids, entry), e.pos
	}
	return entries
}

// entry reads the argument that t opens. It is nil if t opens none.
func (e *element) entry(t tag, ownKeys bool) *tree.Node {
	f := field{opener: t, key: t.written, keySpan: diag.SpanAt(e.pos, t.Length)}
	switch {
	case ownKeys && t.isBare():
		e.last = e.opener
	case !ownKeys && t.opens(e.argument...):
		attributes := e.attributes(t)
		key := nameIn(attributes)
		if key == nil {
			return nil
		}
		if t.isEmpty() {
			f.attribute = attributes.Get("value")
		}
		e.checkAttributes(attributes, key, f.attribute)
		f.key, f.keySpan, f.declared, f.next, e.last = key.Text, key.Span, declaredIn(attributes), e.argument, t
	default:
		return nil
	}
	e.pos += t.Length
	return e.value(f)
}
