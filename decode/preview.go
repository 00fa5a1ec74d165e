package decode

import (
	"reflect"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/agentdecode/agentdecode/internal/diag"
	"github.com/agentdecode/agentdecode/internal/find/locate"
	"github.com/agentdecode/agentdecode/internal/find/native"
	"github.com/agentdecode/agentdecode/internal/find/prose"
	"github.com/agentdecode/agentdecode/internal/find/syntax"
	"github.com/agentdecode/agentdecode/internal/fit/gotype"
	"github.com/agentdecode/agentdecode/internal/shape"
	"github.com/agentdecode/agentdecode/internal/tree"
)

// A Preview is the data of an unfinished reply, for display only. It has the keys that
// the model wrote, nothing in it is checked, its last value may be cut short, and later
// text can change any of it. So, unlike a [Value], it cannot be decoded or run.
//
// The zero Preview has no data. A Preview never changes, and is safe for concurrent use.
type Preview struct{ node *tree.Node }

// Get returns what a mapping has under the key, or else the zero Preview.
func (p Preview) Get(key string) Preview { return Preview{p.node.Get(key)} }

// Items returns the items of a list, or else nil.
func (p Preview) Items() []Preview {
	if p.node == nil || p.node.Kind != tree.List {
		return nil
	}
	items := make([]Preview, len(p.node.Kids))
	for i, kid := range p.node.Kids {
		items[i] = Preview{kid}
	}
	return items
}

// String returns the text of a scalar, or a list or mapping as compact JSON. It is
// empty for null and for the zero Preview.
func (p Preview) String() string {
	switch {
	case p.node == nil || p.node.Kind == tree.Null:
		return ""
	case p.node.IsScalar():
		return p.node.Text
	}
	return string(p.node.AppendJSON(nil))
}

// readPreview reads as much data as there is in the start of a reply for the type t.
func readPreview(text string, limits syntax.Limits, t reflect.Type) Preview {
	text = dropPartialCharacter(text)
	if syntax.CheckText(text, limits) != nil {
		return Preview{}
	}
	text, _ = syntax.StripEscapes(syntax.Unix(text))
	root := locate.Find(&syntax.Reader{Text: text, Limits: limits, Markers: native.Markers}, shape.Untyped, nil, new(diag.Log))
	if root == nil || inUnmarkedReasoning(text, root.Span.Start) {
		return Preview{}
	}
	want, err := gotype.Of(t)
	root.Kids = slices.DeleteFunc(root.Kids, func(entry *tree.Node) bool {
		return prose.IsCommentary(entry.Key) && (err != nil || !want.Knows(entry.Key))
	})
	if len(root.Kids) == 0 {
		return Preview{}
	}
	return Preview{root}
}

// inUnmarkedReasoning reports whether the data that starts at pos is a draft on a
// line such as "Thought: …". In a whole reply, what follows gives it away.
func inUnmarkedReasoning(text string, pos int) bool {
	before := text[:pos]
	heading, _, found := strings.Cut(before[strings.LastIndexByte(before, '\n')+1:], ":")
	return found && prose.IsCommentary(heading)
}

// dropPartialCharacter cuts off a last character of which only a part has arrived,
// whether in UTF-8 or as a \u escape.
func dropPartialCharacter(text string) string {
	for i := max(0, len(text)-len(`\u000`)); i < len(text); i++ {
		if !utf8.FullRuneInString(text[i:]) || strings.HasPrefix(text[i:], `\u`) {
			return text[:i]
		}
	}
	return text
}
