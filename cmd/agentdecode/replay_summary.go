package main

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"math"
	"slices"
	"strconv"
	"strings"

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
	tally
	BadLines badLines `json:"bad_lines"`
	By       string   `json:"by,omitempty"`
	Groups   []*group `json:"groups,omitempty"`

	groups map[string]*group
	unit   string // what the log's records are called: line or item
}

type group struct {
	Name string `json:"name"`
	tally
}

func newSummary(by, unit string) *summary {
	return &summary{tally: newTally(), BadLines: badLines{Examples: []badLine{}}, By: by, groups: map[string]*group{}, unit: unit}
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

func (s *summary) group(name string) *group {
	if s.groups[name] == nil && len(s.groups) >= maxGroups {
		name = otherGroups
	}
	if s.groups[name] == nil {
		s.groups[name] = &group{name, newTally()}
	}
	return s.groups[name]
}

// finish works out the shares, and puts the largest first in every list. It fails if there was no reply.
func (s *summary) finish() error {
	if s.records() == 0 {
		return errors.New("the log is empty")
	}
	if s.Replies == 0 {
		first := s.BadLines.Examples[0]
		return fmt.Errorf("no %s holds a reply (%[1]s %d: %s); %s", s.unit, first.Line, first.Reason,
			"the log must be JSON Lines or one JSON array, and --field names the reply")
	}
	s.rank(s.records())
	s.BadLines.of(s.records())
	for _, g := range s.groups {
		g.rank(g.Replies)
		s.Groups = append(s.Groups, g)
	}
	slices.SortFunc(s.Groups, func(a, b *group) int { return cmp.Or(b.Replies-a.Replies, cmp.Compare(a.Name, b.Name)) })
	return nil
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

func newTally() tally { return tally{Repairs: findings{}, Problems: findings{}} }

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
	t.Clean.of(total)
	t.Repaired.of(total)
	t.Refused.of(total)
	for _, list := range []findings{t.Repairs, t.Problems} {
		slices.SortFunc(list, func(a, b *finding) int { return cmp.Or(b.Count-a.Count, cmp.Compare(a.Code, b.Code)) })
		for _, f := range list {
			f.of(total)
		}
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

const (
	barCells      = 20
	labelCells    = 18
	exampleRunes  = 50
	findingsInAll = 10 // repairs, and problems, shown for the whole log
	findingsEach  = 3  // and for each group
)

// A table lays out a summary for a person.
type table struct {
	strings.Builder
	palette
	unit   string
	digits int // of the largest count
}

func writeTable(w io.Writer, sum *summary) error {
	t := &table{palette: paletteFor(w), unit: sum.unit, digits: len(strconv.Itoa(sum.records()))}
	t.title("All replies", sum.records())
	t.tally(sum.tally, findingsInAll)
	if bad := sum.BadLines; bad.Count > 0 {
		t.row("bad", bad.share, t.bar(bad.share, yellow))
		for _, example := range bad.Examples {
			fmt.Fprintf(t, "    %s %d: %s\n", t.unit, example.Line, printable(example.Reason))
		}
	}
	for _, g := range sum.Groups {
		t.WriteString("\n")
		t.title(sum.By+" = "+g.Name, g.Replies)
		t.tally(g.tally, findingsEach)
	}
	_, err := io.WriteString(w, t.String())
	return err
}

func (t *table) title(name string, count int) {
	fmt.Fprintf(t, "%s: %d\n", t.paint(bold, printable(name)), count)
}

// tally prints the three outcomes, each with the commonest of its causes below it.
func (t *table) tally(counts tally, most int) {
	t.row("clean", counts.Clean, t.bar(counts.Clean, green))
	t.row("repaired", counts.Repaired, t.bar(counts.Repaired, cyan))
	t.findings(counts.Repairs, most)
	t.row("refused", counts.Refused, t.bar(counts.Refused, red))
	t.findings(counts.Problems, most)
}

func (t *table) findings(list findings, most int) {
	shown := list[:min(len(list), most)]
	for _, f := range shown {
		t.row("  "+f.Code, f.share, fmt.Sprintf("%s %d: %s", t.unit, f.Line, printable(clip(f.Example, exampleRunes))))
	}
	if more := len(list) - len(shown); more > 0 {
		fmt.Fprintf(t, "    and %d more\n", more)
	}
}

func (t *table) row(label string, s share, rest string) {
	fmt.Fprintf(t, "  %-*s %*d %5.1f%%  %s\n", labelCells, label, t.digits, s.Count, s.Percent, rest)
}

// bar draws a share. One that is not zero fills at least a cell.
func (t *table) bar(s share, colour style) string {
	filled := max(int(math.Round(s.Percent*barCells/100)), min(s.Count, 1))
	return t.paint(colour, strings.Repeat("█", filled)) + strings.Repeat("░", barCells-filled)
}
