// Package tree is the data of a reply: values with their places, their written
// style and the doubts that a later stage settles. It knows no syntax and no Go type.
package tree

import (
	"slices"
	"strings"

	"github.com/agentdecode/agentdecode/internal/diag"
)

// A Kind is the type of a node.
type Kind uint8

// The kinds of node, which are those of JSON.
const (
	Null Kind = iota
	Bool
	Number
	String
	List
	Map
)

// String names the kind as a message does.
func (k Kind) String() string {
	return [...]string{"null", "a boolean", "a number", "text", "a list", "a mapping"}[k]
}

// A Style is the way a node was written.
type Style uint8

// The styles of node.
const (
	Exact   Style = iota // a scalar in quotes or a | block, or a node made by a program
	Plain                // a scalar without quotes, typed by its look
	Raw                  // text between tags, which only a schema can type
	Block                // a collection laid out by indentation
	Compact              // a block collection that starts on the line of its dash or key
	Flow                 // a collection in brackets
)

// Marks are facts about a node that only a later stage can weigh.
type Marks uint16

// The marks of a node.
const (
	InFlow       Marks = 1 << iota // it stands inside brackets
	InJSON                         // those brackets are the whole document
	HasColon                       // it is plain text that holds a colon and a space
	Commented                      // a comment follows after a single space
	AfterComment                   // a comment stands where it would start, and may be a part of it
	OddEscape                      // it has an escape such as \b, likelier meant as two characters
	MayBeOuter                     // it may belong to the collection around its parent
	MayBeText                      // it is an entry that may be the rest of the text before it
	Resumed                        // it is more items for an earlier list under its key
	NeedsType                      // it is text, or a list, only if that is what is wanted
	HidesKey                       // it is a mapping that refused text which may hold one of its keys
	Supplied                       // it is a mapping that the aligner made for stray keys
	Absent                         // it is an empty entry that counts as left out
	Faulty                         // it or a part of it was refused
	Partial                        // it is from a reply that is still being written
	Settled                        // it is an entry that a format has made sure of, and that no shape needs a field for
)

// A Node is a value and, in a mapping, the key that it stands under.
type Node struct {
	Kind    Kind
	Style   Style
	Marks   Marks
	Span    diag.Span
	KeySpan diag.Span
	Key     string
	Text    string  // of a scalar; a number, boolean or null as written
	Kids    []*Node // the items of a list or the entries of a mapping, in order
}

// Is reports whether n has any of the marks.
func (n *Node) Is(marks Marks) bool { return n.Marks&marks != 0 }

// IsScalar reports whether n is neither a list nor a mapping.
func (n *Node) IsScalar() bool { return n.Kind < List }

// IsPlainText reports whether n is a string without quotes.
func (n *Node) IsPlainText() bool { return n.Kind == String && n.Style == Plain }

// True reports whether a boolean node is true.
func (n *Node) True() bool { return n.Text[0] == 't' || n.Text[0] == 'T' }

// EntrySpan covers the node and its key.
func (n *Node) EntrySpan() diag.Span {
	if n.KeySpan == (diag.Span{}) {
		return n.Span
	}
	return diag.Span{Start: n.KeySpan.Start, End: max(n.Span.End, n.KeySpan.End)}
}

// Head returns the place at which to point for a fault of n as a whole: its key,
// or else its first key.
func (n *Node) Head() diag.Span {
	switch {
	case n.KeySpan != diag.Span{}:
		return n.KeySpan
	case len(n.Kids) > 0 && n.Kids[0].KeySpan != diag.Span{}:
		return n.Kids[0].KeySpan
	}
	return n.Span
}

// Describe names the value for a message.
func (n *Node) Describe() string {
	switch n.Kind {
	case String:
		return diag.Quote(n.Text)
	case Bool, Number:
		return diag.Clip(n.Text)
	default:
		return n.Kind.String()
	}
}

// Get returns the first entry under key, or nil. n may be nil or of any kind.
func (n *Node) Get(key string) *Node {
	if n == nil || n.Kind != Map {
		return nil
	}
	for _, kid := range n.Kids {
		if kid.Key == key {
			return kid
		}
	}
	return nil
}

// Item returns the item at index i, or nil. n may be nil or of any kind.
func (n *Node) Item(i int) *Node {
	if n == nil || n.Kind != List || i >= len(n.Kids) {
		return nil
	}
	return n.Kids[i]
}

// TextOf returns the text of n, or "" if n is nil or no string.
func TextOf(n *Node) string {
	if n == nil || n.Kind != String {
		return ""
	}
	return n.Text
}

// OneOrMore returns the items of a list. Anything else is one item.
func OneOrMore(n *Node) []*Node {
	if n.Kind == List {
		return n.Kids
	}
	return []*Node{n}
}

// Find follows path as far as it exists, and reports whether that is its end.
func (n *Node) Find(path diag.Path) (nearest *Node, found bool) {
	for _, step := range path {
		next := n.Get(step.Key)
		if step.Index >= 0 {
			next = n.Item(step.Index)
		}
		if next == nil {
			return n, false
		}
		n = next
	}
	return n, true
}

// Become gives n the value of other. It keeps its key and the marks of its place.
func (n *Node) Become(other *Node) {
	const place = MayBeOuter | MayBeText
	n.Kind, n.Style, n.Span, n.Text, n.Kids = other.Kind, other.Style, other.Span, other.Text, other.Kids
	n.Marks = n.Marks&place | other.Marks&^place
}

// Equal reports whether two nodes hold the same data, whatever their style and
// the order of their keys.
func Equal(a, b *Node) bool {
	if a.Kind != b.Kind || len(a.Kids) != len(b.Kids) {
		return false
	}
	switch a.Kind {
	case Bool:
		return a.True() == b.True()
	case Number:
		return ParseDecimal(a.Text) == ParseDecimal(b.Text)
	case String:
		return a.Text == b.Text
	case List:
		return slices.EqualFunc(a.Kids, b.Kids, Equal)
	case Map:
		return slices.EqualFunc(byKey(a.Kids), byKey(b.Kids), func(x, y *Node) bool { return x.Key == y.Key && Equal(x, y) })
	default:
		return true
	}
}

func byKey(entries []*Node) []*Node {
	return slices.SortedStableFunc(slices.Values(entries), func(a, b *Node) int { return strings.Compare(a.Key, b.Key) })
}

// Last returns the value that was written last in n.
func (n *Node) Last() *Node {
	for len(n.Kids) > 0 && n.Style != Flow {
		n = n.Kids[len(n.Kids)-1]
	}
	return n
}

// Walk calls visit for n and for every node under it.
func (n *Node) Walk(visit func(*Node)) {
	visit(n)
	for _, kid := range n.Kids {
		kid.Walk(visit)
	}
}

// Shift moves the places of n and its parts by so many bytes.
func (n *Node) Shift(by int) {
	if by != 0 {
		n.Walk(func(n *Node) { n.Span, n.KeySpan = n.Span.Shift(by), n.KeySpan.Shift(by) })
	}
}

// IsUnwritten reports whether n is a key or a dash with nothing after it.
func (n *Node) IsUnwritten() bool { return n.Kind == Null && n.Text == "" }

// SetAside logs that the entry n is left out of the value, and withdraws the repairs within it.
func (n *Node) SetAside(code diag.RepairCode, log *diag.Log) {
	if n.KeySpan != (diag.Span{}) {
		log.Retract(n.EntrySpan())
	}
	log.Repair(code, n.EntrySpan())
}

// Discard empties a node that was refused, so that later stages pass it by.
func (n *Node) Discard() { n.Kind, n.Kids, n.Marks = Null, nil, n.Marks|Faulty }

// Under returns the value of n as a new entry with the key.
func (n *Node) Under(key string) *Node {
	entry := &Node{Key: key}
	entry.Become(n)
	return entry
}

// Wrap puts the value of n, under key if there is one, into a new collection that
// takes its place.
func (n *Node) Wrap(kind Kind, key string) {
	n.Become(&Node{Kind: kind, Span: n.Span, Kids: []*Node{n.Under(key)}})
}

// Relocate gives n and its parts one place. What they were written like no longer
// shows there, so collections cannot be read again as text.
func (n *Node) Relocate(span diag.Span) {
	n.Span, n.KeySpan = span, diag.Span{}
	if !n.IsScalar() {
		n.Style = Exact
	}
	for _, kid := range n.Kids {
		kid.Relocate(span)
	}
}
