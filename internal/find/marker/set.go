// Package marker recognises what models write around their data: fences, tags and tokens.
// It knows those that any model may write by their form, and a family's own only through
// the Vocabulary that it is given. Every function looks at the start of a text or at a
// text that it is handed whole, and keeps no state.
package marker

import (
	"slices"
	"strings"

	"github.com/agentdecode/agentdecode/internal/diag"
	"github.com/agentdecode/agentdecode/internal/lex"
)

// A Pair is the two markers around a block. Open is empty where only the prompt writes
// it. Where pairs share an opener, the earliest closer ends the block.
type Pair struct{ Open, Close string }

// A Vocabulary is the markers that one family of models writes.
type Vocabulary struct {
	// Opens are the tokens, or the names of tags, after which only a call can stand.
	Opens []string
	// Batches are the markers around all the calls of a reply. An Open with no Close is the name of a tag.
	Batches []Pair
	// Heads are the markers after which more of the reply is due.
	Heads []string
	// Inner is the markup within a call. Outside one it is what is left of a broken call.
	Inner []string
	// Tokens are the chat tokens besides those in Opens and Bounds. Those of the form <|word|> need no listing.
	Tokens []string
	// Quotes stand on both sides of a string that has no escapes.
	Quotes []string
	// Roles are the words that belong to the token before them.
	Roles []string
	// Turns start another speaker's turn, which the model has made up after its answer.
	Turns []string
	// Replies start a further turn of the model, whose calls are not of the same batch.
	Replies []string
	// Bounds stand at the start or the end of a whole turn, and never just between two calls.
	Bounds []string
	// Reasoning is the blocks whose closer ends nothing else, and so counts with no opener.
	Reasoning []Pair
	// Asides are the blocks that are not the answer either, but whose closer has other uses.
	Asides []Pair
	// Spelled is the reasoning whose markers are plain words. It must start the reply.
	Spelled []Pair
}

// A role is what a listed marker does.
type role uint8

const (
	token role = 1 << iota
	quote
	turn
	reply
	opensBlock
	opensSpelled
	closesReasoning
)

// A listed marker is one that a vocabulary names.
type listed struct {
	text    string
	role    role
	closers []string // of the block that it opens
}

// A Set is the markers that a reply may hold. It never changes.
type Set struct {
	vocabularies               []Vocabulary
	opens, heads, inner, roles []string
	bounds                     []string
	batches                    []Pair
	byFirstByte                [256][]listed // the longest first
	interrupts                 [256]bool     // the first bytes of those that may stand amid prose
}

// None has only the markers that are known by their form.
var None = new(Set)

// NewSet joins the vocabularies of several families.
func NewSet(vocabularies ...Vocabulary) *Set {
	s := &Set{vocabularies: vocabularies}
	s.list(token, diag.BOM, "\u200b")
	for _, v := range vocabularies {
		s.opens, s.inner, s.roles = append(s.opens, v.Opens...), append(s.inner, v.Inner...), append(s.roles, v.Roles...)
		s.heads, s.batches, s.bounds = append(s.heads, v.Heads...), append(s.batches, v.Batches...), append(s.bounds, v.Bounds...)
		s.list(token, slices.DeleteFunc(slices.Concat(v.Tokens, v.Opens, v.Bounds), lex.IsName)...)
		s.list(quote, v.Quotes...)
		s.list(turn, v.Turns...)
		s.list(reply, v.Replies...)
		for _, pair := range slices.Concat(v.Reasoning, v.Asides) {
			s.listBlock(opensBlock, pair)
		}
		for _, pair := range v.Reasoning {
			s.list(closesReasoning, pair.Close)
		}
		for _, pair := range v.Spelled {
			s.listBlock(opensSpelled, pair)
		}
	}
	for _, inner := range s.inner {
		s.interrupts[inner[0]] = s.interrupts[inner[0]] || !lex.IsLetter(inner[0])
	}
	for _, markers := range s.byFirstByte {
		slices.SortStableFunc(markers, func(a, b listed) int { return len(b.text) - len(a.text) })
	}
	return s
}

func (s *Set) list(r role, texts ...string) {
	for _, text := range texts {
		s.byFirstByte[text[0]] = append(s.byFirstByte[text[0]], listed{text: text, role: r})
		s.interrupts[text[0]] = s.interrupts[text[0]] || r == closesReasoning || !lex.IsLetter(text[0])
	}
}

func (s *Set) listBlock(r role, pair Pair) {
	if pair.Open == "" {
		return
	}
	markers := &s.byFirstByte[pair.Open[0]]
	i := slices.IndexFunc(*markers, func(m listed) bool { return m.text == pair.Open && m.role == r })
	if i < 0 {
		i, *markers = len(*markers), append(*markers, listed{text: pair.Open, role: r})
	}
	(*markers)[i].closers = append((*markers)[i].closers, pair.Close)
}

// With returns a set that also has the vocabulary.
func (s *Set) With(v Vocabulary) *Set { return NewSet(append(slices.Clip(s.vocabularies), v)...) }

// find returns the longest marker with one of the roles that text starts with.
func (s *Set) find(text string, roles role) listed {
	if text == "" {
		return listed{}
	}
	for _, m := range s.byFirstByte[text[0]] {
		if m.role&roles != 0 && strings.HasPrefix(text, m.text) {
			return m
		}
	}
	return listed{}
}

// Starts reports whether text starts with a listed marker of any kind.
func (s *Set) Starts(text string) bool { return s.find(text, ^opensSpelled).text != "" }

// MayInterrupt reports whether c starts a listed marker that counts amid a line of prose.
func (s *Set) MayInterrupt(c byte) bool { return s.interrupts[c] }

// QuoteAt returns the quote of a family that text starts with, or "".
func (s *Set) QuoteAt(text string) string { return s.find(text, quote).text }

// TurnLength returns the length of the header with which text starts another speaker's turn, or 0.
func (s *Set) TurnLength(text string) int { return len(s.find(text, turn).text) }

// ReplyLength returns the length of the header with which text starts a turn of the model, or 0.
func (s *Set) ReplyLength(text string) int { return len(s.find(text, reply).text) }

// EndsData reports whether text starts with a token, a turn's header or the closer of
// reasoning, none of which is a part of any data.
func (s *Set) EndsData(text string) bool {
	return s.find(text, turn|reply|closesReasoning).text != "" || s.TokenLength(text) > 0
}

// BlockOpener returns the length of the marker with which text opens reasoning or an
// aside, or 0, and the closers of that block.
func (s *Set) BlockOpener(text string) (length int, closers []string) {
	if m := s.find(text, opensBlock); m.text != "" {
		return len(m.text), m.closers
	}
	if tag, ok := ScanTag(text); ok && tag.IsReasoning() && !tag.Closing {
		return tag.Length, []string{"</" + text[1:tag.Length-len(tag.Rest)-len(">")] + ">"}
	}
	return 0, nil
}

// OpensReasoning reports whether text starts with the opener of reasoning, and not of an aside.
func (s *Set) OpensReasoning(text string) bool {
	_, closers := s.BlockOpener(text)
	return closers != nil && s.ReasoningCloser(closers[0]) > 0
}

// SpelledOpener is BlockOpener for the words with which a reply may start its reasoning.
func (s *Set) SpelledOpener(text string) (length int, closers []string) {
	m := s.find(text, opensSpelled)
	return len(m.text), m.closers
}

// ReasoningCloser returns the length of the marker with which text closes reasoning, or 0.
func (s *Set) ReasoningCloser(text string) int {
	if m := s.find(text, closesReasoning); m.text != "" {
		return len(m.text)
	}
	if tag, ok := ScanTag(text); ok && tag.IsReasoning() && tag.Closing {
		return tag.Length
	}
	return 0
}

// All returns every marker that a vocabulary names.
func (s *Set) All() []string {
	all := slices.Concat(s.opens, s.inner)
	for _, m := range slices.Concat(s.byFirstByte[:]...) {
		all = append(append(all, m.text), m.closers...)
	}
	return all
}
