package main

import (
	"fmt"
	"io"
	"math"
	"strconv"
	"strings"
)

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
	unit   unit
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
func (t *table) tally(counts *tally, most int) {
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
