package align

import (
	"slices"
	"strings"

	"github.com/agentdecode/agentdecode/internal/diag"
	"github.com/agentdecode/agentdecode/internal/find/prose"
	"github.com/agentdecode/agentdecode/internal/shape"
	"github.com/agentdecode/agentdecode/internal/tree"
)

func (a *Aligner) fitList(n *tree.Node, s *shape.Shape) {
	if !a.reread(n, tree.List) {
		return
	}
	if s.Commas != shape.NoCommas {
		a.splitCommas(n, s.Commas)
	}
	if n.Kind != tree.List && !a.wrapItem(n, s) {
		return
	}
	a.enter(n, s)
	for i, item := range n.Kids {
		if a.fitsAlready(item, s.Item(i)) {
			continue
		}
		a.turnTo(i)
		if item.Is(tree.MayBeOuter) && s.Item(i).Kind == shape.Any {
			a.reject(item, strayItem(item.Span))
		} else {
			a.fit(item, s.Item(i))
		}
		n.Marks |= item.Marks & tree.Faulty
	}
	a.leave()
}

// wrapItem makes n a list of one item, unless it may be several items or none.
func (a *Aligner) wrapItem(n *tree.Node, s *shape.Shape) bool {
	switch {
	case a.mayBeSeveral(n):
		a.reject(n, diag.Problemf(diag.WrongType, n.Span,
			"expected a list, found %s, which may be one item or several", n.Describe()).
			WithHint("write each item on its own line after a dash"))
		return false
	case !mayBeItem(n, s.Item(0)), a.isAmongItems():
		a.mismatch(n, s)
		return false
	}
	a.Log.Repair(diag.SingleItem, n.Span)
	n.Wrap(tree.List, "")
	return true
}

// isAmongItems reports whether the node being fitted is one of several items of a list.
// If lists are wanted there, those may be one row or a row each.
func (a *Aligner) isAmongItems() bool {
	if len(a.frames) == 0 {
		return false
	}
	around := a.frames[len(a.frames)-1]
	return around.node.Kind == tree.List && len(around.node.Kids) > 1 && around.shape.Prefix == nil
}

// mayBeSeveral reports whether n is text that lines, commas or tags may divide into items.
func (a *Aligner) mayBeSeveral(n *tree.Node) bool {
	if n.Kind != tree.String {
		return false
	}
	written := n.Text
	if n.Style == tree.Plain {
		written = a.Reader.Text[n.Span.Start:n.Span.End] // with the line breaks that were folded
	}
	unquoted, tuple := n.Style == tree.Plain || n.Style == tree.Raw, strings.HasPrefix(n.Text, "(")
	switch {
	case strings.Contains(strings.TrimSpace(written), "\n"):
		return true
	case n.Style == tree.Raw && strings.HasPrefix(n.Text, "<"):
		return true
	}
	return (unquoted || tuple) && strings.ContainsAny(n.Text, ",，、")
}

// mayBeItem reports whether n, which is no list, can stand for one item of that shape.
func mayBeItem(n *tree.Node, item *shape.Shape) bool {
	switch {
	case item.Kind == shape.List: // there is no telling which level is missing
		return false
	case n.Kind == tree.Map:
		return len(n.Kids) > 0 && (item.Kind == shape.Object || item.Kind == shape.Union)
	}
	brokenList := strings.HasPrefix(n.Text, "[")
	return !item.IsMapping() && !isNone(n) && !brokenList
}

// isNone reports whether n is a way of saying that there is nothing.
func isNone(n *tree.Node) bool {
	text := strings.TrimSpace(n.Text)
	return n.IsScalar() && (text == "" || text == "null" || prose.IsNothing(text))
}

// splitCommas makes a list of n, which is wanted as a list of names and may be
// written as comma-separated text.
func (a *Aligner) splitCommas(n *tree.Node, commas shape.Commas) {
	switch {
	case n.Kind == tree.List:
		a.splitItems(n, commas)
		return
	case n.Kind == tree.Map:
		return
	case commas == shape.Split && !isNone(n) && !strings.Contains(n.Text, ","):
		a.Log.Repair(diag.SingleItem, n.Span)
	case commas == shape.Split, isNone(n) && n.Text != "":
		a.Log.Repair(diag.CommaList, n.Span)
	}
	a.checkText(n, false)
	n.Kind, n.Kids = tree.List, splitText(n)
}

// splitItems divides the items of a list that hold several names, and empties [None].
func (a *Aligner) splitItems(n *tree.Node, commas shape.Commas) {
	packed := func(item *tree.Node) bool {
		if !item.IsScalar() || commas == shape.Split && item.Style != tree.Plain {
			return false // where a list is right, quotes make one name
		}
		return strings.Contains(item.Text, ",") || len(n.Kids) == 1 && isNone(item)
	}
	if commas == shape.Split && !slices.ContainsFunc(n.Kids, packed) {
		return
	}
	a.Log.Repair(diag.CommaList, n.Span)
	var items []*tree.Node
	for _, item := range n.Kids {
		if packed(item) {
			items = append(items, splitText(item)...)
		} else {
			items = append(items, item)
		}
	}
	n.Kids = items
}

func splitText(n *tree.Node) []*tree.Node {
	if isNone(n) {
		return nil
	}
	parts := strings.Split(n.Text, ",")
	nodes, items := make([]tree.Node, len(parts)), make([]*tree.Node, 0, len(parts))
	for i, part := range parts {
		nodes[i] = tree.Node{Kind: tree.String, Span: n.Span, Text: strings.TrimSpace(part)}
		if nodes[i].Text != "" {
			items = append(items, &nodes[i])
		}
	}
	return items
}
