// Package locate finds the data in a reply, among fences, tags, prose and
// reasoning. It asks the reader where each value ends, so a marker inside a value
// stays data, and it never rewrites the text.
package locate

import (
	"strings"

	"github.com/agentdecode/agentdecode/internal/diag"
	"github.com/agentdecode/agentdecode/internal/shape"
	"github.com/agentdecode/agentdecode/internal/syntax"
)

// maxCandidates bounds the separate pieces of data in one reply.
const maxCandidates = 10000

// A Spot is a place where a value may start.
type Spot struct {
	syntax.Region
	Leads   bool   // it starts its line, or follows a colon, a full stop, a marker or other data
	Opener  string // the opening tag's name or the token that stands just before it
	Chained bool   // only spaces, ; or , stand between it and the candidate before
	Code    bool   // it is within a program, in a fence for some other language
}

// A Native reads a syntax that the reader does not know, if one starts at the spot.
type Native func(Spot) (syntax.Result, bool)

// A Candidate is a piece of a reply that reads as data, or starts to.
type Candidate struct {
	syntax.Result
	Spot
	Span   diag.Span
	Native bool
	Talk   bool // it is lines of prose with colons; later candidates may lie within it

	startsLine bool
	endsLine   bool
	enclosed   bool // a fence or an envelope is around it
	opens      bool // it is the first thing within that
	fence      int  // counts the fence lines before it
}

// A Survey is what one pass over a reply finds.
type Survey struct {
	Candidates []Candidate
	Opener     string // as in Spot, at the end of the text

	reader  *syntax.Reader
	want    *shape.Shape
	markers []diag.Repair // in order; those with no code are layout
	problem *diag.Problem // with the reply as a whole
	dots    diag.Span     // a ... right after data, which may end a YAML document
	open    diag.Span     // the fence or envelope that the text ends in, if any
}

// A scanner walks through the text outside values.
type scanner struct {
	Survey
	native Native
	text   string
	pos    int

	lineEnd    int
	startsLine bool // only markers stand between the start of the line and pos
	previous   int  // the end of the latest marker or candidate
	fence      fence
	fences     int
	envelope   envelope
	room       [1]Candidate // where Candidates starts: most replies have one
	noBlocks   int          // up to here the lines are prose, though they look like keys
}

// Scan surveys the reader's text for data of the wanted shape. native may be nil.
func Scan(reader *syntax.Reader, want *shape.Shape, native Native) *Survey {
	s := &scanner{Survey: Survey{reader: reader, want: want}, native: native, text: reader.Text, startsLine: true, lineEnd: -1}
	if s.Candidates = s.room[:0]; strings.HasPrefix(s.text, diag.BOM) {
		s.mark("", len(diag.BOM))
	}
	s.skipBareReasoning()
	for s.skipSpace(); s.pos < len(s.text) && s.problem == nil; s.skipSpace() {
		if !s.readNative() && !s.skipMarker() && !s.readBlock() && !s.readFlow() {
			s.skipWord()
		}
	}
	if s.open = s.fence.span; s.envelope.closer != "" {
		s.open = s.envelope.span
	}
	if s.envelope.closer == "}" && s.problem == nil && !reader.Finished {
		s.refuse(diag.Problemf(diag.Unfinished, s.open, "the data ends before this { is closed"))
	}
	return &s.Survey
}

func (s *scanner) refuse(problem diag.Problem) { s.problem = &problem }

func (s *scanner) skipSpace() {
	for ; s.pos < len(s.text) && strings.IndexByte(" \t\r\n", s.text[s.pos]) >= 0; s.pos++ {
		s.startsLine = s.startsLine || s.text[s.pos] == '\n'
	}
	if s.pos > s.lineEnd {
		s.lineEnd = endOfLine(s.text, s.pos)
	}
}

// line returns what is left of the current line.
func (s *scanner) line() string { return strings.TrimSuffix(s.text[s.pos:s.lineEnd], "\r") }

func endOfLine(text string, pos int) int {
	if i := strings.IndexByte(text[pos:], '\n'); i >= 0 {
		return pos + i
	}
	return len(text)
}

// skipWord moves over prose, to the next place where something else may start.
func (s *scanner) skipWord() {
	switch rest := s.text[s.pos:]; rest[0] {
	case '`':
		if quoted, _, ok := strings.Cut(s.line()[1:], "`"); ok && !s.startsLine && strings.HasPrefix(quoted, "<") {
			s.pos += len(quoted) + len("``") // a tag that is talked about
		} else {
			s.pos += len(rest) - len(strings.TrimLeft(rest, "`"))
		}
	case ';', ',':
		s.pos++
	default:
		s.pos++
		for s.pos < len(s.text) && strings.IndexByte(" \t\r\n<{[`", s.text[s.pos]) < 0 && !strings.HasPrefix(s.text[s.pos:], "◁") {
			s.pos++
		}
	}
	s.startsLine, s.Opener = false, ""
}

func (s *scanner) spot() Spot {
	spot := Spot{
		Region: syntax.Region{Start: s.pos, End: len(s.text), Fenced: s.fence.isOpen(), Closer: s.envelope.closer},
		Opener: s.Opener,
		Code:   s.fence.foreign && !s.follows(s.previous, " \t\r\n;,"),
	}
	spot.Chained = len(s.Candidates) > 0 && !s.last().Talk && s.follows(s.last().Span.End, " \t\r\n;,")
	spot.Leads = s.startsLine || s.follows(s.previous, " \t;,`*") || s.followsStop()
	return spot
}

// followsStop reports whether a colon or the end of a sentence or line stands before
// pos, apart from spaces and markup.
func (s *scanner) followsStop() bool {
	before := strings.TrimRight(s.text[max(0, s.pos-lookBehind):s.pos], " \t`*")
	return before == "" || strings.IndexByte(":.!\n", before[len(before)-1]) >= 0
}

// lookBehind bounds how far back from a spot its lead-in is looked for.
const lookBehind = 256

// follows reports whether only the given characters stand between end and pos.
func (s *scanner) follows(end int, between string) bool {
	return s.pos-end <= lookBehind && strings.Trim(s.text[end:s.pos], between) == ""
}

func (s *scanner) candidate(spot Spot, result syntax.Result) Candidate {
	c := Candidate{Result: result, Spot: spot, Span: diag.Span{Start: s.pos, End: max(result.End, s.pos+1)}}
	c.startsLine, c.fence = s.startsLine, s.fences
	c.enclosed = s.fence.isOpen() || s.envelope.sure
	c.opens = c.enclosed && (len(s.Candidates) == 0 || s.last().Span.End <= max(s.fence.span.Start, s.envelope.span.Start))
	return c
}

func (s *scanner) last() *Candidate { return &s.Candidates[len(s.Candidates)-1] }

func (s *scanner) record(c Candidate) {
	switch s.Candidates = append(s.Candidates, c); {
	case len(s.Candidates) > maxCandidates:
		s.refuse(diag.Problemf(diag.TooLong, c.Span, "the reply has more than %d separate pieces of data", maxCandidates).WithHint("give one answer"))
	case c.Problem != nil && c.Problem.Code.Kind() == diag.KindTooLarge:
		s.problem = c.Problem
	}
}

// accept records c and moves past it.
func (s *scanner) accept(c Candidate) {
	s.record(c)
	s.pos, s.previous, s.Opener = c.Span.End, c.Span.End, ""
	before := strings.TrimRight(s.text[c.Span.Start:s.pos], " \t")
	s.startsLine = c.Problem != nil && strings.HasSuffix(before, "\n")
}

func (s *scanner) readNative() bool {
	if s.native == nil {
		return false
	}
	spot := s.spot()
	result, ok := s.native(spot)
	if ok {
		c := s.candidate(spot, result)
		if c.Problem != nil && s.restartWithin(&c) {
			return true
		}
		c.Native = true
		c.Leads = c.Leads || s.text[s.pos] == '<' // a tag is its own envelope
		s.accept(c)
	}
	return ok
}
