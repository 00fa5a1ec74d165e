// Package locate finds the data in a reply, among fences, tags, prose and
// reasoning. It asks the reader where each value ends, so a marker inside a value
// stays data, and it never rewrites the text.
//
// Scan makes one pass, which gives a Survey of candidates and markers. The answers among them
// are told by their kind, keys and look, never by whether they are valid. Choose then either
// reports all that stands around the one answer, or refuses the reply.
package locate

import (
	"cmp"
	"strings"

	"github.com/agentdecode/agentdecode/internal/diag"
	"github.com/agentdecode/agentdecode/internal/find/native"
	"github.com/agentdecode/agentdecode/internal/find/prose"
	"github.com/agentdecode/agentdecode/internal/find/syntax"
	"github.com/agentdecode/agentdecode/internal/lex"
	"github.com/agentdecode/agentdecode/internal/shape"
)

// maxCandidates bounds the separate pieces of data in one reply.
const maxCandidates = 10000

// Characters that the scanner looks for.
const (
	separators = lex.Spaces + ";," // what may stand between the calls of a batch
	backticks  = "```"
)

// A scanner walks through the text outside values.
type scanner struct {
	Survey
	text string
	pos  int

	lineEnd    int
	ahead      lookahead
	startsLine bool // only markers stand between the start of the line and pos
	previous   int  // the end of the latest marker or candidate

	fence    fence
	envelope envelope
	section  int  // how many fences and headers of turns stand before pos
	reasoned bool // a block of reasoning has been closed

	fenceTalkEnd int         // of the latest line that talks about a fence
	proseEnd     int         // up to here the lines are prose, though they look like keys
	quoted       []diag.Span // the values in quotes or | blocks among those lines, as far as they are ahead
}

// Scan surveys the reader's text for data of the wanted shape. calls is nil unless
// they are what is wanted.
func Scan(reader *syntax.Reader, want *shape.Shape, calls *native.Reader) Survey {
	s := &scanner{Survey: Survey{reader: reader, want: want, calls: calls}, text: reader.Text, startsLine: true, lineEnd: -1}
	if strings.HasPrefix(s.text, diag.BOM) {
		s.mark(layout, len(diag.BOM))
	}
	s.skipFirstReasoning()
	for s.skipSpace(); s.pos < len(s.text) && s.problem == nil && reader.Spend(1); s.skipSpace() {
		if !s.skipQuoted() && !s.readNative() && !s.skipMarker() && !s.readBlock() && !s.readFlow() {
			s.skipWord()
		}
	}
	s.open = cmp.Or(s.envelope.span, s.fence.span)
	s.problem = cmp.Or(reader.OverBudget(), s.problem)
	return s.Survey
}

func (s *scanner) skipSpace() {
	for ; s.pos < len(s.text) && lex.IsOneOf(s.text[s.pos], lex.Spaces); s.pos++ {
		s.startsLine = s.startsLine || s.text[s.pos] == '\n'
	}
	if s.pos > s.lineEnd {
		s.lineEnd = s.pos + len(lex.FirstLine(s.text[s.pos:]))
	}
}

// line returns what is left of the current line.
func (s *scanner) line() string { return strings.TrimSuffix(s.text[s.pos:s.lineEnd], "\r") }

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
		for s.pos < len(s.text) && !s.endsWord() {
			s.pos++
		}
		s.pos += s.plainWords()
	}
	s.startsLine, s.opener = false, ""
}

// punctuation marks the bytes that a call, some data or an unlisted marker has within its
// first word. The last starts the full-width forms.
var punctuation = func() (table [256]bool) {
	for _, c := range []byte("<>{[(`=:~" + "｛"[:1]) {
		table[c] = true
	}
	return table
}()

// plainWords returns how much of the line from pos on is words at which nothing can
// start, as most of any prose is.
func (s *scanner) plainWords() int {
	line, markers, end := s.text[s.pos:max(s.pos, s.lineEnd)], s.reader.Markers, 0
	for end < len(line) && !punctuation[line[end]] && !markers.MayInterrupt(line[end]) {
		end++
	}
	s.reader.Spend(end)
	if end == len(line) {
		return end
	}
	return max(0, strings.LastIndexByte(line[:end], ' '))
}

// endsWord reports whether a space stands at pos, or what may open data or a marker.
func (s *scanner) endsWord() bool {
	c := s.text[s.pos]
	if lex.IsLetter(c) {
		return false
	}
	wide, _ := lex.FirstNarrow(s.text[s.pos:])
	return lex.IsOneOf(c, lex.Spaces+"<>{[`") || wide == '{' || wide == '[' || s.reader.Markers.Starts(s.text[s.pos:])
}

func (s *scanner) spot() native.Spot {
	return native.Spot{
		Region:  syntax.Region{Start: s.pos, End: len(s.text), Fenced: s.fence.isOpen(), Closer: s.envelope.closer},
		Opener:  s.opener,
		Leads:   s.follows(s.previous, " \t;,`*") || s.followsStop(),
		Chained: len(s.Candidates) > 0 && !s.last().IsProse && s.follows(s.last().Span.End, separators),
	}
}

// followsStop reports whether a colon or the end of a sentence or line stands before
// pos, apart from spaces and markup.
func (s *scanner) followsStop() bool {
	before := strings.TrimRight(s.since(0), " \t`*")
	return before == "" || strings.HasSuffix(before, "\n") || prose.EndsInStop(before)
}

// since returns the text from start to pos, or as much of its end as is near.
func (s *scanner) since(start int) string { return lex.NearEnd(s.text[start:s.pos]) }

// follows reports whether only the given characters stand between end and pos.
func (s *scanner) follows(end int, between string) bool {
	return s.holdsOnly(diag.Span{Start: end, End: s.pos}, between)
}

func (s *scanner) candidate(spot native.Spot, result syntax.Result) Candidate {
	c := Candidate{Result: result, Spot: spot, Span: diag.Span{Start: s.pos, End: max(result.End, s.pos+1)}}
	c.startsLine, c.section = s.startsLine, s.section
	c.inCodeFence, c.enclosed = s.fence.isCode, s.fence.isOpen() || s.envelope.sure
	c.Code = c.inCodeFence && !s.follows(s.previous, separators)
	c.first = c.enclosed && (len(s.Candidates) == 0 || s.last().Span.End <= max(s.fence.span.Start, s.envelope.span.Start))
	return c
}

func (s *scanner) record(c Candidate) {
	s.Candidates = append(s.Candidates, c)
	switch {
	case len(s.Candidates) > maxCandidates:
		s.problem = diag.Problemf(diag.TooLong, c.Span, "the reply has more than %d separate pieces of data", maxCandidates).
			WithHint("give one answer")
	case c.Problem != nil && c.Problem.Code.Kind() == diag.KindTooLarge:
		s.problem = c.Problem
	}
}

// accept records c and moves past it.
func (s *scanner) accept(c Candidate) {
	s.bound(&c)
	s.record(c)
	s.pos, s.previous, s.opener = c.Span.End, c.Span.End, ""
	before := strings.TrimRight(s.text[c.Span.Start:s.pos], " \t")
	s.startsLine = c.Problem != nil && strings.HasSuffix(before, "\n")
}

// readNative reads the native syntax that starts at pos, and reports whether any does.
func (s *scanner) readNative() bool {
	if s.calls == nil {
		return false
	}
	spot := s.spot()
	result, ok := s.calls.Read(spot)
	if !ok {
		return false
	}
	c := s.candidate(spot, result)
	c.Native = true
	c.Leads = c.Leads || s.text[s.pos] == '<' && !prose.OpensQuotation(s.text[:s.pos]) // a tag is its own envelope
	s.accept(c)
	return true
}
