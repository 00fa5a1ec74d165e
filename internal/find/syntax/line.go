package syntax

import (
	"strings"
	"unicode/utf8"

	"github.com/agentdecode/agentdecode/internal/diag"
	"github.com/agentdecode/agentdecode/internal/find/marker"
	"github.com/agentdecode/agentdecode/internal/find/prose"
	"github.com/agentdecode/agentdecode/internal/lex"
	"github.com/agentdecode/agentdecode/internal/tree"
)

// tabWidth is how many columns a tab counts as. Lines indented alike compare the
// same under any width; see level.tabs for those that are not.
const tabWidth = 8

// wideSpace returns the size of the space beyond ASCII that text starts with, or 0: a no-break, ideographic,
// typographic or invisible one. Web pages and input methods put them where a space is meant.
func wideSpace(text string) int {
	if text == "" || text[0] < utf8.RuneSelf {
		return 0
	}
	switch c, size := utf8.DecodeRuneInString(text); {
	case c == '\u00a0', c == '\u3000', '\u2000' <= c && c <= '\u200b', c == '\u202f', c == '\ufeff':
		return size
	}
	return 0
}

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
	text       string // its content
	start, end int    // of the content
	from       int    // the start of its indentation
	next       int    // the start of the line below
	col        int
	tabs       bool // its indentation has a tab or a wide space
	kind       lineKind
	key        key

	// What was passed over on the way to it.
	blanks     int  // how many blank lines
	commented  bool // a comment line
	commentCol int  // the column of the deepest such line
	wide       bool // a wide space in any indentation, its own included

	// Where it belongs, once it is placed.
	placed bool
	owner  int // the index of the level that it continues, or -1
	marks  tree.Marks
}

// isStructure reports whether l surely looks like an entry or an item, and not like text.
func (l *line) isStructure() bool { return l.kind == dashLine || l.key.name }

// restartAt makes l what is left of it from start on, which counts as column col.
func (l *line) restartAt(start, col int) {
	*l = line{text: l.text[start-l.start:], from: l.from, start: start, end: l.end, next: l.next, col: col, tabs: l.tabs}
}

// lineBelow looks ahead to the first line with content after l.
func (r *Reader) lineBelow(l *line) (below line) {
	r.scanLine(&below, l.next)
	return below
}

// advance makes the first line with content from pos on the current one.
func (r *Reader) advance(pos int) {
	r.scanLine(&r.line, pos)
	r.pos = r.line.start
	if r.line.wide {
		r.repair(diag.TabIndent, pos, r.pos)
	}
}

// scanLine finds the first line with content from pos on, a start of a line.
func (r *Reader) scanLine(l *line, pos int) {
	for *l = (line{}); pos < len(r.src); pos = l.next {
		switch r.measure(l, pos); {
		case l.text == "":
			l.blanks++
		case l.text[0] == '#' && (r.Fenced || l.col > 0 || !r.Markers.EndsData(l.text)):
			l.commented, l.commentCol = true, max(l.commentCol, l.col)
		case r.isEndMarker(l):
			return
		default:
			l.classify()
			return
		}
	}
	r.measure(l, pos)
}

// measure sets the extent and the indentation of the line that starts at pos.
func (r *Reader) measure(l *line, pos int) {
	src, start, col, tabs := r.src, pos, 0, false
indentation:
	for start < len(src) {
		switch c := src[start]; {
		case c == ' ':
			start, col = start+1, col+1
		case c == '\t':
			start, col, tabs = start+1, col+tabWidth, true
		case c >= utf8.RuneSelf && wideSpace(src[start:]) > 0:
			size := wideSpace(src[start:])
			start, col, tabs, l.wide = start+size, col+size-1, true, true // the ideographic space is two columns wide
		default:
			break indentation
		}
	}
	l.end, l.next = r.lineEnd(pos)
	l.text, l.from, l.start, l.col, l.tabs = src[start:l.end], pos, start, col, tabs
}

// spaceAt reports whether text ends at i or has there what separates a colon or a
// dash from its value.
func spaceAt(text string, i int) bool {
	return i == len(text) || lex.IsBlank(text[i]) || wideSpace(text[i:]) > 0
}

// valueStart returns where the value after a colon or a dash starts.
func (r *Reader) valueStart(after int) int { return r.skipBlanks(after + wideSpace(r.src[after:])) }

// rootCol returns the column of the outermost block collection.
func (r *Reader) rootCol() int {
	if len(r.levels) == 0 {
		return 0
	}
	return r.levels[0].col
}

// isEndMarker reports whether l ends the data. A fence or a tag may be one column
// off. Indented further, or --- indented at all, a marker may be part of a value.
func (r *Reader) isEndMarker(l *line) bool {
	indent := l.col - r.rootCol()
	return indent <= 1 && r.endsData(l.text) && (indent <= 0 || !marker.IsDocumentMarker(l.text))
}

// endsData reports whether text starts with a fence, a token or a tag that is no part of any value.
// Other tags may be HTML within one.
func (r *Reader) endsData(text string) bool {
	if lex.IsWordByte(text[0]) {
		return false
	}
	_, fenced := marker.ScanFence(text)
	tag, tagged := marker.ScanTag(text)
	closesEnvelope := r.Closer != "" && strings.HasPrefix(text, r.Closer)
	return fenced || closesEnvelope || marker.IsDocumentMarker(text) || r.Markers.EndsData(text) ||
		tagged && (tag.IsEnvelope() || tag.IsReasoning())
}

// classify sets the kind and the key of l, which has content.
func (l *line) classify() {
	if startsDash(l.text) {
		l.kind = dashLine
	} else if l.key = scanKey(l.text); l.key.found() {
		l.kind = keyLine
	} else {
		l.kind = textLine
	}
}

func startsDash(text string) bool { return text[0] == '-' && spaceAt(text, 1) }

// endsLine reports whether rest, which follows a value, is blank or a comment.
func endsLine(rest string) bool {
	trimmed := lex.TrimLeadingBlanks(rest)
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
	return strings.Trim(k.text, `"'`), k.found() && !prose.StartsNumbered(text)
}

// lineEnd returns where the line that holds pos ends, and where the next starts.
func (r *Reader) lineEnd(pos int) (end, next int) {
	end = pos + searched(r.src[pos:], strings.IndexByte(r.src[pos:], '\n'))
	next = min(end+1, len(r.src))
	r.scanned(next - pos)
	if end > pos && r.src[end-1] == '\r' {
		end--
	}
	return end, next
}

// skipBlanks returns the first offset from pos that holds no space or tab.
func (r *Reader) skipBlanks(pos int) int {
	for pos < len(r.src) && lex.IsBlank(r.src[pos]) {
		pos++
	}
	return pos
}

// regionLine returns where the first line of the region starts. What stands before
// the region on that line, such as a tag, does not count as indentation.
func (r *Reader) regionLine() int {
	if before := lex.TrimBlanks(r.src[:r.Start]); before == "" || before == diag.BOM || strings.HasSuffix(before, "\n") {
		return len(before)
	}
	return r.Start
}
