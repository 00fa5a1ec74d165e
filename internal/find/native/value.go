package native

import (
	"cmp"
	"slices"
	"strings"

	"github.com/agentdecode/agentdecode/internal/diag"
	"github.com/agentdecode/agentdecode/internal/find/syntax"
	"github.com/agentdecode/agentdecode/internal/lex"
	"github.com/agentdecode/agentdecode/internal/tree"
)

// A field is an argument whose opening tag has been read.
type field struct {
	opener    tag
	key       string
	keySpan   diag.Span
	declared  declaration
	next      []string   // the names of the next argument's tag; nil for any name
	attribute *tree.Node // that gives the value of an empty tag, if any
}

// A declaration is what a tag says about the type of its value.
type declaration uint8

const (
	undeclared declaration = iota
	asText
	asData // a number or a boolean; with no type named, any JSON
	asMapping
	asList
)

// declarations has the names that models give to types.
var declarations = map[string]declaration{
	"string": asText, "str": asText,
	"number": asData, "integer": asData, "int": asData, "float": asData, "double": asData,
	"boolean": asData, "bool": asData, "null": asData,
	"object": asMapping, "dict": asMapping, "array": asList, "list": asList, "tuple": asList,
}

func declaredIn(attributes *tree.Node) declaration {
	switch flag, kind := attributes.Get("string"), attributes.Get("type"); {
	case flag != nil && strings.EqualFold(flag.Text, "true"):
		return asText
	case flag != nil:
		return asData
	case kind != nil:
		return declarations[strings.ToLower(kind.Text)]
	}
	return undeclared
}

// value reads the value of a field, and its closing tag.
func (e *element) value(f field) (n *tree.Node) {
	start := lex.TrimLeadingSpaces(e.rest())
	switch mayNest := e.nested || f.declared >= asData; {
	case f.opener.isEmpty():
		n = e.typed(cmp.Or(f.attribute, e.textNode(e.pos, e.pos, tree.Raw)), f)
	case mayNest && e.tagAt(start).isOpener():
		n = e.collection(f)
	case strings.HasPrefix(start, cdataOpener):
		n = e.typed(e.cdata(f), f)
	default:
		n = e.typed(e.raw(f), f)
	}
	n.Key, n.KeySpan = f.key, f.keySpan
	return n
}

// collection reads a value that is made of tags: a list of items, or a mapping.
func (e *element) collection(f field) *tree.Node {
	e.descend(f.keySpan)
	n := e.entries()
	e.depth--
	e.takeCloser(f.opener)
	isOther := func(kid *tree.Node) bool {
		return kid.Key != "item" && (f.declared != asList || kid.Key != n.Kids[0].Key)
	}
	if f.declared != asMapping && !slices.ContainsFunc(n.Kids, isOther) {
		n.Kind = tree.List
		for _, item := range n.Kids {
			item.Key, item.KeySpan = "", diag.Span{}
		}
	}
	return n
}

// typed gives raw text the type that its tag declares. Otherwise only a schema can.
func (e *element) typed(n *tree.Node, f field) *tree.Node {
	text, unknown := strings.TrimSpace(n.Text), !e.listed(e.tool.Text)
	switch {
	case e.failed():
	case e.escaped && f.declared == asText && isQuoted(text):
		e.refuse(diag.Problemf(diag.AmbiguousText, n.Span, "these quotes may be a part of the text, or only stand around it").
			WithHint("write the call as JSON"))
	case f.declared == asText, f.declared == undeclared && e.literal:
		n.Style = tree.Exact
	case f.declared >= asData:
		if data := e.data(n, text, f.declared); data != nil {
			return data
		}
		if unknown {
			e.refuse(diag.Problemf(diag.UnexpectedText, n.Span, "%s is not of the type that its tag gives", n.Describe()).
				WithHint("write the value as JSON"))
		}
	case unknown && f.next == nil && !e.nested && strings.HasPrefix(text, "<"):
		e.refuse(diag.Problemf(diag.AmbiguousText, n.Span, "these tags may be text, or a list or mapping").
			WithHint("write the call as JSON"))
	}
	return n
}

// isQuoted reports whether text is one phrase in double quotes.
func isQuoted(text string) bool {
	return strings.Count(text, `"`) == 2 && text[0] == '"' && text[len(text)-1] == '"'
}

// data reads the text of n as JSON, or as a tuple. It returns nil if that is anything else.
func (e *element) data(n *tree.Node, text string, declared declaration) *tree.Node {
	isTuple := declared == asList || text == "()" || strings.Contains(text, ",") // (1) is otherwise a number
	switch {
	case text == "":
		return nil
	case isTuple && text[0] == '(' && strings.HasSuffix(text, ")"):
		return e.reread(n, "["+text[1:len(text)-1]+"]", (*syntax.Reader).Flow)
	case lex.IsOpener(text[0]):
		return e.reread(n, text, (*syntax.Reader).Flow)
	}
	return e.reread(n, text, (*syntax.Reader).Scalar)
}
