package stream

import (
	"cmp"
	"slices"
	"strings"

	"github.com/agentdecode/agentdecode/internal/lex"
	"github.com/agentdecode/agentdecode/internal/tree"
)

// View returns the data of the reply so far, or nil. The tree may have gaps, and never changes.
func (f *Follower) View(reply string) *tree.Node {
	f.Advance(reply)
	r := f.last
	if text := readable(reply); f.isWorthReading(text) {
		r = r.window.read(text, f.draft)
	}
	// Half of a keyword can leave the reader with no data, until the rest of it comes.
	flickers := r.Root == nil && r.Broken && f.view != nil && r.ProseKey == "" && len(r.reply) < f.viewEnd+longestOpener
	if len(r.reply) > f.viewEnd && !flickers {
		f.show(r)
	}
	return f.view
}

// isWorthReading reports whether the view should be made from this text, which ends between
// two steps. So the last view is whole, but the middle of a long string waits for the next step.
func (f *Follower) isWorthReading(text string) bool {
	read, open := len(f.last.reply), f.last.open
	if len(text) <= max(read, f.viewEnd) || f.last.size > smallWindow {
		return false
	}
	if open == nil || open.Span.End != read || !f.last.Broken {
		return true
	}
	enclosed := open.Is(tree.InFlow) || open.Style == tree.Raw
	return !enclosed || strings.ContainsAny(text[read:], ">}])")
}

// show makes the view of a reading.
func (f *Follower) show(r *reading) {
	f.view, f.viewEnd = nil, len(r.reply)
	if r.Root != nil && !r.isStub(r.Root) {
		f.view = r.display(r.Root)
	}
	f.view = withProse(f.view, r.ProseKey, &f.Prose)
}

// withProse adds the prose to root, which may be nil, if the format has a key for it.
func withProse(root *tree.Node, key string, prose *Prose) *tree.Node {
	if key == "" || prose.text.Len() == 0 {
		return root
	}
	root = cmp.Or(root, &tree.Node{Kind: tree.Map})
	root.Kids = append(root.Kids, &tree.Node{Kind: tree.String, Key: key, Text: prose.text.String()})
	return root
}

// display returns a copy of n as a person should see it: with the whole of the string that
// is being written, and without what was refused or a last item that has only begun.
func (r *reading) display(n *tree.Node) *tree.Node {
	if n.Kind == gapKind {
		return n
	}
	shown := *n
	if n == r.open {
		shown.Text = r.openText.join(n.Text, r.mayGrow(n))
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

// mayGrow reports whether more of the string n may come: it ends the text, and no quote has closed it.
func (r *reading) mayGrow(n *tree.Node) bool {
	closed := !r.Broken && lex.StartsWithAny(r.reply[n.Span.Start:], `"'`) && n.Style == tree.Exact
	return n.Span.End+len("\r\n") >= len(r.reply) && !closed
}

// isStub reports whether n is unfinished and holds no value yet, as after half of a key.
func (r *reading) isStub(n *tree.Node) bool {
	return isBlank(n) && (n.Is(tree.Faulty) || r.Broken && n.Span.End+longestOpener >= len(r.reply))
}

func isBlank(n *tree.Node) bool {
	if n.IsScalar() {
		return n.Text == "" || isRefused(n)
	}
	return n.Kind != gapKind && !slices.ContainsFunc(n.Kids, func(kid *tree.Node) bool { return !isBlank(kid) })
}

func isRefused(n *tree.Node) bool { return n.Kind == tree.Null && n.Is(tree.Faulty) }
