package align

import (
	"slices"
	"strings"

	"github.com/agentdecode/agentdecode/internal/diag"
	"github.com/agentdecode/agentdecode/internal/shape"
	"github.com/agentdecode/agentdecode/internal/syntax"
)

func (a *Aligner) fitList(n *syntax.Node, s *shape.Shape) {
	if n.Kind == syntax.String && a.reread(n, syntax.List) && n.Is(syntax.Faulty) {
		return
	}
	if s.Commas != shape.NoCommas {
		a.splitCommas(n, s)
	}
	if n.Kind != syntax.List && !a.wrapItem(n, s) {
		return
	}
	a.frames = append(a.frames, frame{node: n, shape: s})
	for i, item := range n.Kids {
		a.frames[len(a.frames)-1].last = i == len(n.Kids)-1
		a.Path.PushIndex(i)
		if item.Is(syntax.Adrift) && s.Item(i).Kind == shape.Any {
			a.reject(item, diag.Problemf(diag.AmbiguousPlace, item.Span, "this item lines up with no list"))
		} else {
			a.Fit(item, s.Item(i))
		}
		a.Path.Pop()
		n.Marks |= item.Marks & syntax.Faulty
	}
	a.frames = a.frames[:len(a.frames)-1]
}

// wrapItem makes n a list of one item, unless it may be several items or none.
func (a *Aligner) wrapItem(n *syntax.Node, s *shape.Shape) bool {
	unquoted := n.Style == syntax.Plain || n.Style == syntax.Raw
	written := n.Text
	if n.Style == syntax.Plain {
		written = a.Reader.Text[n.Span.Start:n.Span.End] // with the line breaks that were folded
	}
	several := n.Kind == syntax.String && (strings.Contains(strings.TrimSpace(written), "\n") ||
		(unquoted || strings.HasPrefix(n.Text, "(")) && strings.Contains(n.Text, ",") || n.Style == syntax.Raw && strings.HasPrefix(n.Text, "<"))
	switch item := s.Item(0); {
	case several:
		a.reject(n, diag.Problemf(diag.WrongType, n.Span, "expected a list, found %s, which may be one item or several", n.Describe()).
			WithHint("write each item on its own line after a dash"))
	case isNone(n), n.Kind == syntax.Map && (len(n.Kids) == 0 || item.Kind != shape.Object && item.Kind != shape.Union),
		n.IsScalar() && item.Kind == shape.Object, item.Kind == shape.List, strings.HasPrefix(n.Text, "["):
		a.mismatch(n, s)
	default:
		a.Log.Repair(diag.SingleItem, n.Span)
		only := &syntax.Node{}
		only.Become(n)
		n.Become(&syntax.Node{Kind: syntax.List, Span: n.Span, Kids: []*syntax.Node{only}})
		return true
	}
	return false
}

// isNone reports whether n is a way of saying that there is nothing.
func isNone(n *syntax.Node) bool {
	text := strings.TrimSpace(n.Text)
	return n.IsScalar() && (text == "" || strings.EqualFold(text, "none") || strings.EqualFold(text, "n/a") || text == "null")
}

// splitCommas makes a list of n, which is wanted as a list of names and may be
// written as comma-separated text.
func (a *Aligner) splitCommas(n *syntax.Node, s *shape.Shape) {
	if n.IsScalar() {
		if s.Commas == shape.Split && !isNone(n) && !strings.Contains(n.Text, ",") {
			a.Log.Repair(diag.SingleItem, n.Span)
		} else if s.Commas == shape.Split || isNone(n) && n.Text != "" {
			a.Log.Repair(diag.CommaList, n.Span)
		}
		a.checkText(n)
		n.Kind, n.Kids = syntax.List, splitText(n)
		return
	}
	packed := func(item *syntax.Node) bool {
		return item.IsScalar() && (item.Style == syntax.Plain || s.Commas == shape.Joined) &&
			(strings.Contains(item.Text, ",") || len(n.Kids) == 1 && isNone(item))
	}
	if n.Kind != syntax.List || s.Commas == shape.Split && !slices.ContainsFunc(n.Kids, packed) {
		return
	}
	a.Log.Repair(diag.CommaList, n.Span)
	var items []*syntax.Node
	for _, item := range n.Kids {
		if packed(item) {
			items = append(items, splitText(item)...)
		} else {
			items = append(items, item)
		}
	}
	n.Kids = items
}

func splitText(n *syntax.Node) []*syntax.Node {
	if isNone(n) {
		return nil
	}
	parts := strings.Split(n.Text, ",")
	nodes, items := make([]syntax.Node, len(parts)), make([]*syntax.Node, 0, len(parts))
	for i, part := range parts {
		if nodes[i] = (syntax.Node{Kind: syntax.String, Span: n.Span, Text: strings.TrimSpace(part)}); nodes[i].Text != "" {
			items = append(items, &nodes[i])
		}
	}
	return items
}
