package stream

import (
	"cmp"
	"slices"

	"github.com/agentdecode/agentdecode/internal/tree"
)

// show makes the view of a reading.
func (f *Follower) show(r *reading) {
	f.view, f.viewEnd = nil, r.end
	if r.Root != nil && !r.isStub(r.Root) {
		f.view = r.display(r.Root)
	}
	if said := f.Prose.text.String(); r.ProseKey != "" && said != "" && f.view.Get(r.ProseKey) == nil {
		f.view = cmp.Or(f.view, &tree.Node{Kind: tree.Map})
		f.view.Kids = append(f.view.Kids, &tree.Node{Kind: tree.String, Key: r.ProseKey, Text: said})
	}
}

// display returns a copy of n as a person should see it: with the whole of the string that
// is being written, and without what was refused or a last item that has only begun.
func (r *reading) display(n *tree.Node) *tree.Node {
	if n.Kind == gapKind {
		return n
	}
	shown := *n
	if n == r.open {
		shown.Text = r.long.join(n.Text, n.Span.End+len("\r\n") >= r.end)
	}
	shown.Kids = slices.Grow([]*tree.Node(nil), len(n.Kids))
	for i, kid := range n.Kids {
		begun := n.Kind == tree.List && i == len(n.Kids)-1 && (kid.IsUnwritten() || r.isStub(kid))
		if !begun && !isRefused(kid) {
			shown.Kids = append(shown.Kids, r.display(kid))
		}
	}
	return &shown
}

// isStub reports whether n is unfinished and holds no value yet, as after half of a key.
func (r *reading) isStub(n *tree.Node) bool {
	return isBlank(n) && (n.Is(tree.Faulty) || r.Broken && n.Span.End+longestOpener >= r.end)
}

func isBlank(n *tree.Node) bool {
	hasValue := func(kid *tree.Node) bool { return !isBlank(kid) }
	return isRefused(n) || n.Kind != gapKind && (n.Text == "" || !n.IsScalar()) && !slices.ContainsFunc(n.Kids, hasValue)
}

func isRefused(n *tree.Node) bool { return n.Kind == tree.Null && n.Is(tree.Faulty) }
