package main

import (
	"cmp"
	"slices"

	"github.com/agentdecode/agentdecode/decode"
)

// With the closed lists of codes, these bound the memory of a summary.
const (
	maxGroups      = 100
	maxBadExamples = 5
	maxKeptRunes   = 200 // of a group's name or an example
)

// otherGroups takes the replies of every group after the first maxGroups.
const otherGroups = "(other)"

// A summary is what a replay found, in the form that --json prints.
type summary struct {
	*tally
	BadLines badLines `json:"bad_lines"`
	By       string   `json:"by,omitempty"`
	Groups   []group  `json:"groups,omitempty"`

	groups map[string]*tally
	unit   unit // of every Line
}

type group struct {
	Name string `json:"name"`
	*tally
}

func newSummary(by string, u unit) *summary {
	return &summary{tally: newTally(), BadLines: badLines{Examples: []badLine{}}, By: by, groups: map[string]*tally{}, unit: u}
}

// records returns how many lines or items the log has.
func (s *summary) records() int { return s.Replies + s.BadLines.Count }

// add counts a reply.
func (s *summary) add(line int, group string, o outcome) {
	s.count(line, o)
	if s.By != "" {
		s.group(clip(group, maxKeptRunes)).count(line, o)
	}
}

func (s *summary) group(name string) *tally {
	if s.groups[name] == nil && len(s.groups) >= maxGroups {
		name = otherGroups
	}
	if s.groups[name] == nil {
		s.groups[name] = newTally()
		s.Groups = append(s.Groups, group{name, s.groups[name]})
	}
	return s.groups[name]
}

// finish works out the shares, and puts the largest first in every list.
func (s *summary) finish() {
	s.rank(s.records())
	s.BadLines.of(s.records())
	for _, g := range s.Groups {
		g.rank(g.Replies)
	}
	slices.SortFunc(s.Groups, func(a, b group) int { return cmp.Or(b.Replies-a.Replies, cmp.Compare(a.Name, b.Name)) })
}

// A tally counts the outcomes of some replies.
type tally struct {
	Replies  int      `json:"replies"`
	Clean    share    `json:"clean"`
	Repaired share    `json:"repaired"`
	Refused  share    `json:"refused"`
	Repairs  findings `json:"repairs"` // of the repaired replies
	Problems findings `json:"problems"`
}

// A share is a part of a whole log, or of a group's replies.
type share struct {
	Count   int     `json:"count"`
	Percent float64 `json:"percent"`
}

func (s *share) of(total int) { s.Percent = 100 * float64(s.Count) / float64(total) }

func newTally() *tally { return &tally{Repairs: findings{}, Problems: findings{}} }

func (t *tally) count(line int, o outcome) {
	t.Replies++
	switch {
	case o.refusal != nil:
		t.Refused.Count++
		for _, p := range o.refusal.Problems {
			t.Problems.count(p.Code, line, messageFirst(p))
		}
	case len(o.report.Repairs) > 0:
		t.Repaired.Count++
		for _, r := range o.report.Repairs {
			t.Repairs.count(r.Code, line, cmp.Or(r.Text, r.Message))
		}
	default:
		t.Clean.Count++
	}
}

// messageFirst describes a problem so that clipping costs its path before its message.
func messageFirst(p decode.Problem) string {
	if p.Path == "" {
		return p.Message
	}
	return p.Message + " (at " + p.Path + ")"
}

func (t *tally) rank(total int) {
	shares := []*share{&t.Clean, &t.Repaired, &t.Refused}
	for _, list := range []findings{t.Repairs, t.Problems} {
		slices.SortFunc(list, func(a, b *finding) int { return cmp.Or(b.Count-a.Count, cmp.Compare(a.Code, b.Code)) })
		for _, f := range list {
			shares = append(shares, &f.share)
		}
	}
	for _, s := range shares {
		s.of(total)
	}
}

// A finding is the replies that have a repair or a problem with one code.
type finding struct {
	Code string `json:"code"`
	share
	Line    int    `json:"line"` // of the log, for the example
	Example string `json:"example"`

	lastLine int
}

type findings []*finding

// count notes that the reply on a line has a code. Each reply counts once for each code.
func (list *findings) count(code string, line int, example string) {
	i := slices.IndexFunc(*list, func(f *finding) bool { return f.Code == code })
	if i < 0 {
		i = len(*list)
		*list = append(*list, &finding{Code: code, Line: line, Example: clip(example, maxKeptRunes)})
	}
	if f := (*list)[i]; f.lastLine != line {
		f.Count++
		f.lastLine = line
	}
}

// badLines counts the lines that hold no reply, and keeps the first few.
type badLines struct {
	share
	Examples []badLine `json:"examples"`
}

type badLine struct {
	Line   int    `json:"line"`
	Reason string `json:"reason"`
}

func (b *badLines) add(line int, fault error) {
	if b.Count++; len(b.Examples) < maxBadExamples {
		b.Examples = append(b.Examples, badLine{line, fault.Error()})
	}
}
