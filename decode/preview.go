package decode

import (
	"github.com/agentdecode/agentdecode/internal/stream"
	"github.com/agentdecode/agentdecode/internal/tree"
)

// A Preview is the data of an unfinished reply, for display only. It has the keys and
// the layout of the decoder's format, however the model wrote them. No rule is checked,
// its last value may be cut short, and later text can change any of it. So, unlike a
// [Value], it cannot be decoded or run.
//
// The zero Preview has no data. A Preview never changes, and is safe for concurrent use.
type Preview struct{ node *tree.Node }

// Get returns what a mapping has under the key, or else the zero Preview.
func (p Preview) Get(key string) Preview { return Preview{stream.Get(p.node, key)} }

// Len returns how many items a list has, or else 0.
func (p Preview) Len() int {
	if p.node == nil || p.node.Kind != tree.List {
		return 0
	}
	return stream.Len(p.node)
}

// Index returns item i of a list, or else the zero Preview.
func (p Preview) Index(i int) Preview {
	if i < 0 || i >= p.Len() {
		return Preview{}
	}
	return Preview{stream.Kid(p.node, i)}
}

// Items returns the items of a list in a new slice, or else nil.
func (p Preview) Items() []Preview {
	if p.node == nil || p.node.Kind != tree.List {
		return nil
	}
	items := make([]Preview, p.Len())
	for i := range items {
		items[i] = p.Index(i)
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
	return p.value().String()
}

// MarshalJSON returns the data as JSON. That of the zero Preview is null.
func (p Preview) MarshalJSON() ([]byte, error) { return p.value().MarshalJSON() }

// MarshalYAML is [Preview.MarshalJSON] for gopkg.in/yaml.v3. It fails for other libraries.
func (p Preview) MarshalYAML() (any, error) { return p.value(), nil }

func (p Preview) value() Value {
	if p.node == nil {
		return Value{}
	}
	return valueOf(tree.NewTree(stream.Expand(p.node, tree.Partial), nil))
}
