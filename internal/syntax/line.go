package syntax

import "strings"

// tabWidth is how many columns a tab counts as. Lines indented alike compare the
// same under any width; see level.tabs for those that are not.
const tabWidth = 8

// A lineKind is what a line of block YAML starts with.
type lineKind uint8

const (
	endLine  lineKind = iota // the end of the region, or a marker that ends the data
	textLine                 // neither a key nor a dash
	keyLine
	dashLine
)

// A line is a line with content, or what is left of it after a dash.
type line struct {
	start, end int // of the content
	next       int // the start of the line below
	col        int
	blanks     int // the blank lines above it
	kind       lineKind
	tabs       bool // its indentation has a tab
	commented  bool // there is a comment line above it
	key        key
	placed     bool // owner and marks are set
	owner      int  // the index of the level that it continues, or -1
	marks      Marks
}

func (r *Reader) content(l *line) string { return r.src[l.start:l.end] }

// advance makes the first line with content from pos on the current one.
func (r *Reader) advance(pos int) {
	r.scanLine(&r.line, pos)
	r.pos = r.line.start
}

// scanLine finds the first line with content from pos on, a start of a line.
func (r *Reader) scanLine(l *line, pos int) {
	*l = line{}
	for pos < len(r.src) {
		l.start, l.col, l.tabs = r.indentation(pos)
		l.end, l.next = r.lineEnd(l.start)
		switch {
		case l.start == l.end:
			l.blanks++
		case r.src[l.start] == '#':
			l.commented = true
		default:
			if l.col > r.rootCol()+1 || !r.endsData(r.content(l)) {
				r.classify(l)
			}
			return
		}
		pos = l.next
	}
	l.start, l.end, l.next, l.col = pos, pos, pos, 0
}

func (r *Reader) indentation(pos int) (start, col int, tabs bool) {
	for ; pos < len(r.src) && isBlank(r.src[pos]); pos++ {
		if r.src[pos] == '\t' {
			col, tabs = col+tabWidth-1, true
		}
		col++
	}
	return pos, col, tabs
}

func (r *Reader) rootCol() int {
	if len(r.levels) == 0 {
		return 0
	}
	return r.levels[0].col
}

// endsData reports whether a line starts with a marker that is no part of any value.
func (r *Reader) endsData(text string) bool {
	if isWordByte(text[0]) {
		return false
	}
	_, fenced := ScanFence(text)
	return fenced || IsDocumentMarker(text) || r.startsMarker(text)
}

func (r *Reader) classify(l *line) {
	text := r.content(l)
	l.kind = textLine
	if startsDash(text) {
		l.kind = dashLine
	} else if l.key = scanKey(text); l.key.found() {
		l.kind = keyLine
	}
}

func startsDash(text string) bool { return text[0] == '-' && (len(text) == 1 || isBlank(text[1])) }

// startsListMarker reports whether text starts as an item of a Markdown list does.
func startsListMarker(text string) bool {
	marker, _, spaced := strings.Cut(text[:min(len(text), len("100. "))], " ")
	return spaced && (marker == "-" || marker == "*" || marker == "•") || startsNumbered(text)
}

func startsNumbered(text string) bool {
	n := countDigits(text)
	return n > 0 && n < 3 && (strings.HasPrefix(text[n:], ". ") || strings.HasPrefix(text[n:], ") "))
}

// endsLine reports whether rest, which follows a value, is blank or a comment.
func endsLine(rest string) bool {
	trimmed := strings.TrimLeft(rest, " \t")
	return trimmed == "" || trimmed[0] == '#' && len(trimmed) < len(rest)
}

// StartsBlock reports whether a line, without its indentation, starts a block
// mapping or list. For a mapping it also returns the key as written.
func StartsBlock(text string) (key string, ok bool) {
	if text == "" {
		return "", false
	}
	if startsDash(text) {
		return "", true
	}
	k := scanKey(text)
	return strings.Trim(text[:k.end], `"'`), k.found()
}
