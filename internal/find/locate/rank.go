package locate

import (
	"slices"
	"strings"

	"github.com/agentdecode/agentdecode/internal/find/prose"
	"github.com/agentdecode/agentdecode/internal/shape"
	"github.com/agentdecode/agentdecode/internal/tree"
)

// A rank is how surely a candidate is meant as data, judged by its look alone.
type rank uint8

const (
	none     rank = iota // code, a citation, a placeholder
	aside                // prose that happens to be YAML: Note: …, or bullets
	inline               // brackets within a sentence
	titled               // several keys that start with capitals
	ownLines             // data on lines of its own
	fenced               // data in a fence or an envelope
)

// rank is rankOf, unless only a list is wanted: then a list counts for more
// than its look suggests, and a mapping outside a fence for less.
func (s *Survey) rank(c *Candidate) rank {
	look := rankOf(c)
	switch {
	case s.want.Kind != shape.List || s.want.HasKeys() || c.Code:
		return look
	case c.Root.Kind == tree.List && c.Root.Style != tree.Flow:
		return max(look, titled)
	case c.Root.Kind == tree.List:
		return max(look, inline)
	case look < ownLines:
		return none
	}
	return look
}

// rankOf judges a candidate by its look and its place, whatever is wanted.
func rankOf(c *Candidate) rank {
	switch {
	case c.Code, c.IsProse && !startsAsProse(c.Root):
		return none
	case c.IsProse:
		return min(aside, blockRank(c))
	case c.inCodeFence && c.Root.Style != tree.Flow: // such as a diff, which looks like a list
		return min(titled, blockRank(c))
	case c.first && c.startsLine && !isTagline(c), c.enclosed && isSubstantial(c.Root):
		return fenced
	case c.Root.Style == tree.Flow:
		return flowRank(c)
	}
	return blockRank(c)
}

// blockRank judges lines, which prose also starts with dashes and headings.
func blockRank(c *Candidate) rank {
	switch {
	case !startsAsProse(c.Root), c.Root.Kind == tree.Map && nests(c.Root) && !startsWithCommentary(c.Root):
		return ownLines
	case isSubstantial(c.Root):
		return titled
	}
	return aside
}

// flowRank judges brackets, which prose also uses for citations and remarks.
func flowRank(c *Candidate) rank {
	substantial := isSubstantial(c.Root)
	endsAsData := c.endsLine && !isBracketedWords(c.Root)
	switch {
	case c.startsLine && (c.Root.Kind == tree.Map || substantial || endsAsData):
		return ownLines
	case substantial, c.Leads && (c.Problem != nil || endsAsData):
		return inline
	case c.startsLine && c.endsLine:
		return aside
	}
	return none
}

// isTagline reports whether c is words in brackets that start a line of other text, as [INFO] does.
func isTagline(c *Candidate) bool {
	return c.Root.Style == tree.Flow && !c.endsLine && isBracketedWords(c.Root)
}

// isBracketedWords reports whether n may be words in brackets, such as [Answer withheld] or [Note: none].
func isBracketedWords(n *tree.Node) bool {
	if n.Kind != tree.List || len(n.Kids) == 0 {
		return false
	}
	first := n.Kids[0]
	if first.Style == tree.Compact {
		return startsWithCommentary(first)
	}
	return first.IsPlainText() && (len(n.Kids) == 1 || strings.Contains(first.Text, " "))
}

// startsAsProse reports whether a block starts as prose may: with a capital, a
// heading such as note, or a bullet that holds no data.
func startsAsProse(root *tree.Node) bool {
	n := root
	for n.Kind == tree.List && len(n.Kids) > 0 && n.Style != tree.Flow {
		n = n.Kids[0]
	}
	if len(n.Kids) == 0 || n.Kind == tree.List {
		return (n.Style != tree.Flow || len(n.Kids) == 1) && root.Style != tree.Exact
	}
	key := n.Kids[0].Key
	return prose.IsTitle(key) || len(n.Kids) == 1 && prose.IsCommentary(key)
}

// isSubstantial reports whether n has more structure than prose comes by.
func isSubstantial(n *tree.Node) bool {
	if len(n.Kids) == 0 {
		return false
	}
	first := n.Kids[0]
	switch {
	case n.Style == tree.Flow:
		return n.Kind == tree.Map || first.Style != tree.Plain && !isBracketedWords(n)
	case !startsAsProse(n):
		return true
	case n.Kind == tree.List:
		return first.Kind == tree.Map && len(first.Kids) > 1
	case startsWithCommentary(n), len(n.Kids) == 1 && first.Kind != tree.Map:
		return false
	}
	return slices.ContainsFunc(n.Kids, func(entry *tree.Node) bool {
		return entry.Style != tree.Plain || !prose.EndsInStop(entry.Text) // it is no sentence
	})
}

// isSetApart reports whether brackets or a fence show c to be data, whatever stands before it.
func isSetApart(c Candidate) bool {
	return rankOf(&c) >= ownLines && (c.enclosed || c.Root.Style == tree.Flow)
}

// startsWithCommentary reports whether n starts with a heading such as Notes.
func startsWithCommentary(n *tree.Node) bool {
	return n.Kind == tree.Map && len(n.Kids) > 0 && prose.IsCommentary(n.Kids[0].Key)
}
