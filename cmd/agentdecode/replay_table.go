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
	digits int // of the largest count
}

func writeTable(w io.Writer, sum *summary) error {
	t := &table{palette: paletteFor(w), digits: len(strconv.Itoa(sum.Replies))}
	t.tally("All replies", sum.tally, findingsInAll)
	for _, g := range sum.Groups {
		t.WriteString("\n")
		t.tally(sum.By+" = "+g.Name, g.tally, findingsEach)
	}
	if bad := sum.BadLines; bad.Count > 0 {
		t.WriteString("\n")
		t.title("Bad lines", bad.Count)
		for _, example := range bad.Examples {
			fmt.Fprintf(t, "  line %d: %s\n", example.Line, printable(example.Reason))
		}
	}
	_, err := io.WriteString(w, t.String())
	return err
}

func (t *table) title(name string, count int) {
	fmt.Fprintf(t, "%s: %d\n", t.paint(bold, printable(name)), count)
}

// tally prints the three outcomes, each with the commonest of its causes below it.
func (t *table) tally(name string, counts *tally, most int) {
	t.title(name, counts.Replies)
	t.row("clean", counts.Clean, t.bar(counts.Clean, green))
	t.row("repaired", counts.Repaired, t.bar(counts.Repaired, cyan))
	t.findings(counts.Repairs, most)
	t.row("refused", counts.Refused, t.bar(counts.Refused, red))
	t.findings(counts.Problems, most)
}

func (t *table) findings(list findings, most int) {
	shown := list[:min(len(list), most)]
	for _, f := range shown {
		t.row("  "+f.Code, f.share, fmt.Sprintf("line %d: %s", f.Line, printable(clip(f.Example, exampleRunes))))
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
