package diag

import (
	"strings"
	"testing"
)

func TestPositionInAnyOrder(t *testing.T) {
	source := Source{Text: BOM + "aé b\r\n\nc"}
	for _, c := range []struct{ offset, line, column int }{
		{0, 1, 1}, {3, 1, 1}, {7, 1, 4}, {10, 2, 1}, {12, 3, 2}, {4, 1, 2}, {11, 3, 1},
	} {
		if line, column := source.Position(c.offset); line != c.line || column != c.column {
			t.Errorf("offset %d is at %d:%d, want %d:%d", c.offset, line, column, c.line, c.column)
		}
	}
}

func TestPositionInALongSource(t *testing.T) {
	text := strings.Repeat(strings.Repeat("東é", 300)+"\nx\n", 4)
	whole := &Source{Text: text}
	part := whole.Copy(Span{1005, len(text)})
	for offset := range text {
		lines := strings.Split(text[:offset], "\n")
		for _, source := range []*Source{whole, part} {
			if offset < source.Start {
				continue
			}
			if line, column := source.Position(offset); line != len(lines) || column != len([]rune(lines[len(lines)-1]))+1 {
				t.Fatalf("offset %d is at %d:%d in the source from %d", offset, line, column, source.Start)
			}
		}
	}
}

func TestExcerpt(t *testing.T) {
	long := strings.Repeat("x", 100)
	for name, c := range map[string]struct{ before, marked, after, line, underline string }{
		"one line of many": {"a: 1\r\nb: ", "two", " #\r\nc: 3", "b: two #", "   ^^^"},
		"across lines":     {"a: ", "[1,\n2]", "", "a: [1,", "   ^^^"},
		"empty at the end": {"a:", "", "", "a:", "  ^"},
		"BOM":              {BOM, "a", ": 1", "a: 1", "^"},
		"tab":              {"\t", "a", "", "    a", "    ^"},
		"wide characters":  {"東: ", "京都", "", "東: 京都", "    ^^^^"},
		"terminal escape":  {"\x1b[1m", "a", "", `\x1b[1ma`, "       ^"},
		"long line":        {long, "!", long, "…" + long[:72] + "!" + long[:71] + "…", strings.Repeat(" ", 73) + "^"},
	} {
		got := Excerpt(c.before+c.marked+c.after, Span{len(c.before), len(c.before + c.marked)}, 7)
		if want := "   7 | " + c.line + "\n     | " + c.underline; got != want {
			t.Errorf("%s:\n%s\nwant\n%s", name, got, want)
		}
	}
}

func TestExcerptOutsideTheText(t *testing.T) {
	for _, span := range []Span{Nowhere, {2, 1}, {0, 4}} {
		if got := Excerpt("abc", span, 1); got != "" {
			t.Errorf("the excerpt of %v is %q", span, got)
		}
	}
}
