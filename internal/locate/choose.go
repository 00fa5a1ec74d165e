package locate

import (
	"slices"
	"strings"

	"github.com/agentdecode/agentdecode/internal/diag"
	"github.com/agentdecode/agentdecode/internal/shape"
	"github.com/agentdecode/agentdecode/internal/syntax"
)

// A standing is how surely a candidate is meant as data, judged by its look alone.
type standing uint8

const (
	none     standing = iota // code, a citation, a placeholder
	aside                    // prose that happens to be YAML: Note: …, or bullets
	inline                   // brackets within a sentence
	titled                   // several keys that start with capitals
	bare                     // data on lines of its own
	enclosed                 // data in a fence or an envelope
)

// Find returns the one answer in the reader's text, and logs all that stands
// around it. If there is none it logs why, and returns what it could read, or nil.
func Find(reader *syntax.Reader, want *shape.Shape, log *diag.Log) *syntax.Node {
	s := Scan(reader, want, nil)
	if span, ok := s.soleScalar(); ok {
		s.Candidates = []Candidate{{Result: reader.Scalar(syntax.Region{Start: span.Start, End: span.End}), Span: span, enclosed: true, opens: true, startsLine: true}}
	}
	return s.Choose(s.answers(), log)
}

// soleScalar returns the text of a reply that is to be read as one scalar: that is
// what is wanted, or it is the wanted JSON within quotes.
func (s *Survey) soleScalar() (diag.Span, bool) {
	scalar := takesScalar(s.want) && (len(s.Candidates) == 0 || !takesCollection(s.want))
	if !scalar && (s.want.Kind == shape.Any || len(s.Candidates) > 0 && s.Candidates[0].startsLine) {
		return diag.Span{}, false
	}
	prose := s.Prose(nil)
	if len(prose) != 1 {
		return diag.Span{}, false
	}
	text := s.reader.Text[prose[0].Start:prose[0].End]
	return prose[0], scalar || strings.IndexAny(text, "{[") == 1 && text[0] == '"' && strings.HasSuffix(text, `"`) && strings.Contains(text, `\"`)
}

func takesScalar(s *shape.Shape) bool {
	return s.Kind != shape.Any && s.Kind < shape.List || slices.ContainsFunc(s.Options, takesScalar)
}

func takesCollection(s *shape.Shape) bool {
	return s.Kind == shape.List || s.Kind == shape.Object || slices.ContainsFunc(s.Options, takesCollection)
}

// answers returns the candidates that are meant as the answer. They are told from
// the rest by kind, keys and look, never by whether they are valid.
func (s *Survey) answers() []Candidate {
	if len(s.Candidates) == 1 && standingOf(&s.Candidates[0]) >= bare {
		return s.Candidates
	}
	if keyed := s.filter(func(c *Candidate) bool { return !c.Talk && HasKey(c.Root, s.want.Knows) }); len(keyed) > 0 {
		return keyed
	}
	best := none
	for i := range s.Candidates {
		best = max(best, s.standing(&s.Candidates[i]))
	}
	// Each standing competes with the one below it, which may be another answer.
	lowest := max(best-1, inline)
	if best == aside && s.mayBeAside() {
		lowest = aside
	}
	answers := s.filter(func(c *Candidate) bool { return best > none && s.standing(c) >= lowest })
	if len(answers) == 0 {
		return nil
	}
	keys := map[string]bool{}
	for _, entry := range answers[0].Root.Kids {
		keys[entry.Key] = entry.Key != ""
	}
	return s.filter(func(c *Candidate) bool {
		return s.standing(c) >= lowest || s.standing(c) >= inline && slices.ContainsFunc(c.Root.Kids, func(n *syntax.Node) bool { return keys[n.Key] })
	})
}

func (s *Survey) filter(keep func(*Candidate) bool) []Candidate {
	var kept []Candidate
	for i := range s.Candidates {
		if keep(&s.Candidates[i]) {
			kept = append(kept, s.Candidates[i])
		}
	}
	return kept
}

// HasKey reports whether any mapping in n has a key that passes the test.
func HasKey(n *syntax.Node, test func(key string) bool) bool {
	return slices.ContainsFunc(n.Kids, func(kid *syntax.Node) bool {
		return n.Kind == syntax.Map && test(kid.Key) || HasKey(kid, test)
	})
}

// standing is standingOf, unless only a list is wanted: then a list counts for more
// than its look suggests, and a mapping outside a fence for less.
func (s *Survey) standing(c *Candidate) standing {
	look := standingOf(c)
	switch {
	case s.want.Kind != shape.List || s.want.HasKeys() || c.Code:
		return look
	case c.Root.Kind == syntax.List && c.Root.Style != syntax.Flow:
		return max(look, titled)
	case c.Root.Kind == syntax.List:
		return max(look, inline)
	case look < bare:
		return none
	}
	return look
}

func standingOf(c *Candidate) standing {
	flow := c.Root.Style == syntax.Flow
	switch {
	case c.Code:
		return none
	case c.enclosed && (c.opens && c.startsLine || isSubstantial(c)):
		return enclosed
	case flow && c.startsLine && (c.Root.Kind == syntax.Map || isSubstantial(c) || c.endsLine && !isRemark(c.Root)):
		return bare
	case flow && (isSubstantial(c) || c.Leads && (c.Problem != nil || c.endsLine && !isRemark(c.Root))):
		return inline
	case flow && !(c.startsLine && c.endsLine):
		return none
	case !flow && !isTalk(c):
		return bare
	case isSubstantial(c):
		return titled
	}
	return aside
}

// isRemark reports whether n may be words in brackets, such as [Answer withheld].
func isRemark(n *syntax.Node) bool {
	if n.Kind != syntax.List || len(n.Kids) == 0 {
		return false
	}
	first := n.Kids[0]
	return first.Kind == syntax.String && first.Style == syntax.Plain && (len(n.Kids) == 1 || strings.Contains(first.Text, " "))
}

// isTalk reports whether a block starts as prose may: with a capital, a heading
// such as note, or a bullet that holds no data.
func isTalk(c *Candidate) bool {
	n := c.Root
	for n.Kind == syntax.List && len(n.Kids) > 0 {
		n = n.Kids[0]
	}
	if len(n.Kids) == 0 {
		return n.Style != syntax.Flow && c.Root.Style != syntax.Exact
	}
	key := n.Kids[0].Key
	marked := key != "" && strings.IndexByte("(*>", key[0]) >= 0
	return marked || syntax.StartsUpper(key) || strings.Contains(key, " ") || len(n.Kids) == 1 && syntax.IsCommentary(key)
}

// isSubstantial reports whether a candidate has more structure than prose comes by.
func isSubstantial(c *Candidate) bool {
	n := c.Root
	switch {
	case len(n.Kids) == 0:
		return false
	case n.Style == syntax.Flow:
		return n.Kind == syntax.Map || n.Kids[0].Style != syntax.Plain
	case !isTalk(c):
		return true
	case n.Kind == syntax.List:
		return n.Kids[0].Kind == syntax.Map && len(n.Kids[0].Kids) > 1
	}
	isData := func(entry *syntax.Node) bool {
		return entry.Style != syntax.Plain || !strings.HasSuffix(entry.Text, ".")
	}
	return !syntax.IsCommentary(n.Kids[0].Key) && slices.ContainsFunc(n.Kids, isData) && (len(n.Kids) > 1 || n.Kids[0].Kind == syntax.Map)
}

// mayBeAside reports whether a candidate that looks like prose is the answer all
// the same: it is all there is, but for a line that introduces it.
func (s *Survey) mayBeAside() bool {
	c := s.Candidates[0]
	prose := s.Prose([]diag.Span{c.Span})
	if len(s.Candidates) > 1 || c.Problem != nil || len(prose) == 0 {
		return len(prose) == 0 || c.Problem != nil && prose[0].Start > c.Span.Start
	}
	lead := s.reader.Text[prose[0].Start:prose[0].End]
	return prose[0].End <= c.Span.Start && strings.HasSuffix(lead, ":") && !strings.Contains(lead, "\n") &&
		(strings.Contains(lead, "Here") || len(prose) == 1 && !strings.ContainsAny(lead, ".,"))
}
