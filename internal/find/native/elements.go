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
	call, ok := e.open(c)
	if !ok || call.tool == nil || wrapsArguments(c.rest()) {
		return false
	}
	call.finish(call.arguments(call.opener))
	return true
}

// An element is a call that is being read.
type element struct {
	*cursor
	*elements
	opener   tag
	tool, id *tree.Node
	last     tag // the opener that a value would have to close, if it went on past the call
}

// open reads the opening tag of a call, which may not name its tool. It reports whether there is such a tag.
func (e *elements) open(c *cursor) (call element, ok bool) {
	opener := e.tagAt(c.rest())
	if !opener.opens(e.call...) {
		return call, false
	}
	call = element{cursor: c, elements: e, opener: opener}
	if attributes := c.attributes(opener); attributes != nil {
		call.tool, call.id = nameIn(attributes), attributes.Get("id")
		c.checkAttributes(attributes, call.tool)
	}
	c.pos += opener.Length
	return call, true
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

// takeOpener moves past the next tag, if that opens an element with one of the names.
func (e *element) takeOpener(names ...string) bool {
	t := e.next()
	if t.opens(names...) {
		e.pos += t.Length
	}
	return t.opens(names...)
}

// takeCloser reads the closing tag for opener, which must be the next thing.
func (e *element) takeCloser(opener tag) {
	if t := e.next(); t.closes(opener) {
		e.pos += t.Length
	} else {
		e.expected(opener.closer())
	}
}

// finish reads the closing tag of the call, and records the call.
func (e *element) finish(arguments *tree.Node) {
	e.close(e.opener, arguments != nil && arguments.Style == tree.Flow)
	e.record(arguments)
}

// record adds the call. The values of a broken one may reach to the end of the text.
func (e *element) record(arguments *tree.Node) {
	if e.checkRest(); e.failed() {
		e.pos = len(e.reader.Text)
	}
	e.add(e.tool, arguments)
	e.identify(e.id)
}

// close reads the closing tag for opener. It may be missing before that of an
// envelope, or where the text ends after content that is known to be whole.
func (e *element) close(opener tag, whole bool) {
	if opener.isEmpty() {
		return
	}
	switch t := e.next(); {
	case t.Closing && t.Name == opener.Name:
		e.pos += t.Length
	case t.closesEnvelope(), e.isEnd(e.rest()), whole && e.rest() == "":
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
	if e.next().isBare() {
		return e.mapping(e.keyAsTag)
	}
	return e.mapping(e.keyAsAttribute)
}

// mapping collects entries until there is no more, or one fails.
func (e *element) mapping(read func() *tree.Node) *tree.Node {
	e.next()
	n := &tree.Node{Kind: tree.Map, Span: diag.SpanAt(e.pos, 0)}
	for !e.failed() {
		entry := read()
		if entry == nil {
			break
		}
		n.Kids, n.Span.End = append(n.Kids, entry), e.pos
	}
	return n
}

// keyAsTag reads an argument such as <n>2</n>. It is nil if none follows.
func (e *element) keyAsTag() *tree.Node {
	t := e.next()
	if !t.isBare() {
		return nil
	}
	f := field{opener: t, key: t.written, keySpan: diag.SpanAt(e.pos, t.Length)}
	e.pos, e.last = f.keySpan.End, e.opener
	return e.value(f)
}

// keyAsAttribute reads an argument such as <arg name="n">2</arg>. It is nil if none follows.
func (e *element) keyAsAttribute() *tree.Node {
	t := e.next()
	if !t.opens(e.argument...) {
		return nil
	}
	attributes := e.attributes(t)
	key := nameIn(attributes)
	if key == nil {
		return nil
	}
	f := field{opener: t, key: key.Text, keySpan: key.Span, declared: declaredIn(attributes), next: e.argument}
	if t.isEmpty() {
		f.attribute = attributes.Get("value")
	}
	e.checkAttributes(attributes, key, f.attribute)
	e.pos, e.last = e.pos+t.Length, t
	return e.value(f)
}
