package native

import (
	"cmp"
	"encoding/xml"
	"slices"
	"strings"

	"github.com/agentdecode/agentdecode/internal/diag"
	"github.com/agentdecode/agentdecode/internal/find/marker"
	"github.com/agentdecode/agentdecode/internal/lex"
	"github.com/agentdecode/agentdecode/internal/tree"
)

// A tag is a marker.Tag that also keeps its name as it was written. The zero tag is none.
type tag struct {
	marker.Tag
	written string // with its case and its namespace
	restAt  int    // the offset of Rest within the tag
}

// scanTag finds the tag of XML that text starts with.
func scanTag(text string) tag {
	t, ok := marker.ScanTag(text)
	if !ok {
		return tag{}
	}
	end := t.Length - len(">")
	restAt := end - len(t.Rest)
	if lex.StartsWithAny(t.Rest, ".:") { // the name has dots, or a suffix
		restAt += strings.IndexAny(text[restAt:], " />")
		t.Rest = text[restAt:end]
	}
	return tag{Tag: t, written: strings.TrimLeft(text[len("<"):restAt], " /"), restAt: restAt}
}

// opens reports whether t is an opening tag with one of the names.
func (t tag) opens(names ...string) bool { return !t.Closing && slices.Contains(names, t.Name) }

// isOpener reports whether t is an opening tag.
func (t tag) isOpener() bool { return t.Length > 0 && !t.Closing }

// closes reports whether t is the closing tag for opener.
func (t tag) closes(opener tag) bool { return t.Closing && t.isLike(opener) }

// closesEnvelope reports whether t is the closing tag of what models put around an answer.
func (t tag) closesEnvelope() bool { return t.Closing && t.IsEnvelope() }

// closer returns the closing tag for t, as a message shows it.
func (t tag) closer() string { return "</" + t.written + ">" }

// isLike reports whether two tags have one name and one namespace.
func (t tag) isLike(other tag) bool { return strings.EqualFold(t.written, other.written) }

// isEmpty reports whether t closes itself.
func (t tag) isEmpty() bool { return strings.HasSuffix(t.Rest, "/") }

// isBare reports whether t is an opening tag with no attributes.
func (t tag) isBare() bool { return t.isOpener() && strings.Trim(t.Rest, " /") == "" }

// attributes returns those of the tag at the cursor as a mapping, or nil if they
// cannot be read. The value in <kind=value> has the key name.
func (c *cursor) attributes(t tag) *tree.Node {
	rest, end := t.Rest, c.pos+t.restAt+len(t.Rest)
	attributes := &tree.Node{Kind: tree.Map, Span: diag.SpanAt(c.pos, t.Length)}
	for strings.Trim(rest, " /") != "" {
		key, after, found := strings.Cut(rest, "=")
		key, after = strings.TrimSpace(key), lex.TrimLeadingBlanks(after)
		if !found || key != "" && !lex.IsName(key) {
			return nil
		}
		start, text := end-len(after), lex.TrimBlanks(strings.TrimSuffix(lex.TrimBlanks(after), "/"))
		if rest = ""; lex.StartsWithAny(after, `"'`) {
			start++
			text, rest, _ = strings.Cut(after[1:], after[:1])
		} else if strings.Contains(text, "=") {
			text, rest, _ = strings.Cut(after, " ")
		}
		value := c.textNode(start, start+len(text), tree.Raw)
		value.Key, value.Text = cmp.Or(key, "name"), unescapeXML(text)
		attributes.Kids = append(attributes.Kids, value)
	}
	return attributes
}

// The attributes that name a tool or an argument, and the others that are known.
var (
	namingAttributes = []string{"name", "tool", "key"}
	otherAttributes  = []string{"id", "index", "type", "string"}
)

// nameIn returns the name that the attributes give, or nil.
func nameIn(attributes *tree.Node) *tree.Node {
	for _, key := range namingAttributes {
		if name := attributes.Get(key); name != nil && name.Text != "" {
			name.Style = tree.Exact
			return name
		}
	}
	return nil
}

// checkAttributes refuses one that is neither used nor known, since it may be an argument.
func (c *cursor) checkAttributes(attributes *tree.Node, used ...*tree.Node) {
	for _, attribute := range attributes.Kids {
		if !slices.Contains(used, attribute) && !slices.Contains(otherAttributes, attribute.Key) {
			c.refuse(diag.Problemf(diag.UnexpectedText, attribute.Span, "the attribute %s is not known here", diag.Quote(attribute.Key)).
				WithHint("write each argument in a tag of its own"))
		}
	}
}

// unescapeXML reads the entities of text. Text that is not sound XML was not escaped,
// and stays as it is.
func unescapeXML(text string) string {
	var unescaped string
	if !strings.Contains(text, "&") || strings.Contains(text, "<") || xml.Unmarshal([]byte("<v>"+text+"</v>"), &unescaped) != nil {
		return text
	}
	return unescaped
}
