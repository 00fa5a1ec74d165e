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
	from       int // the start of its indentation
	start, end int // of the content
	next       int // the start of the line below
	col        int
	blanks     int // the blank lines above it
	kind       lineKind
	tabs       bool      // its indentation has a tab or a wide space
	wide       bool      // it or a line passed over is indented with a wide space
	commented  bool      // there is a comment line above it
	commentCol int       // the column of the deepest such line
	hash       diag.Span // a comment such as #42, if it is the very first line passed over
	hashCol    int       // the column of that comment
	key        key
	placed     bool // owner and marks are set
	owner      int  // the index of the level that it continues, or -1
	marks      tree.Marks
}

// hasName reports whether l starts with a key that is one word, or quoted.
func (l *line) hasName() bool { return l.kind == keyLine && l.key.name }

// isStructure reports whether l surely looks like an entry or an item, and not like text.
func (l *line) isStructure() bool { return l.kind == dashLine || l.hasName() }

// restartAt makes l what is left of it from start on, which counts as column col.
func (l *line) restartAt(start, col int) {
	*l = line{from: l.from, start: start, end: l.end, next: l.next, col: col, tabs: l.tabs}
}

func (r *Reader) content(l *line) string { return r.src[l.start:l.end] }

// keyOf returns the key of l as written.
func (r *Reader) keyOf(l *line) string { return r.src[l.start : l.start+l.key.end] }

// afterKey returns what follows the colon of l's key.
func (r *Reader) afterKey(l *line) string { return r.src[l.start+l.key.value : l.end] }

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
	*l = line{}
	for pos < len(r.src) {
		r.measure(l, pos)
		switch {
		case l.start == l.end:
			l.blanks++
		case r.src[l.start] == '#' && (r.Fenced || l.col > 0 || !r.Markers.EndsData(r.content(l))):
			if !l.commented && l.blanks == 0 && isHashWord(r.content(l)) {
				l.hash, l.hashCol = diag.Span{Start: l.start, End: l.end}, l.col
			}
			l.commented, l.commentCol = true, max(l.commentCol, l.col)
		default:
			if !r.isEndMarker(l) {
				r.classify(l)
			}
			return
		}
		pos = l.next
	}
	l.from, l.start, l.end, l.next, l.col = pos, pos, pos, pos, 0
}

// isHashWord reports whether a comment line may be text such as #42, and is not a
// key that was commented out.
func isHashWord(text string) bool {
	return len(text) > 1 && lex.IsWordByte(text[1]) && !scanKey(text[1:]).name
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
	r.scanned(start - pos)
	l.from, l.start, l.col, l.tabs = pos, start, col, tabs
	l.end, l.next = r.lineEnd(start)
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
	return indent <= 1 && r.endsData(r.content(l)) && (indent <= 0 || !marker.IsDocumentMarker(r.content(l)))
}

// endsData reports whether a line starts with a marker that is no part of any value.
func (r *Reader) endsData(text string) bool {
	if lex.IsWordByte(text[0]) {
		return false
	}
	_, fenced := marker.ScanFence(text)
	return fenced || marker.IsDocumentMarker(text) || r.startsMarker(text)
}

// classify sets the kind and the key of l, which has content.
func (r *Reader) classify(l *line) {
	text := r.content(l)
	if startsDash(text) {
		l.kind = dashLine
		return
	}
	l.kind, l.key = textLine, scanKey(text)
	if l.key.found() {
		l.kind = keyLine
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
	return strings.Trim(text[:k.end], `"'`), k.found() && !prose.StartsNumbered(text)
}

// lineEnd returns where the line that holds pos ends, and where the next starts.
func (r *Reader) lineEnd(pos int) (end, next int) {
	i := strings.IndexByte(r.src[pos:], '\n')
	if i < 0 {
		end, next = len(r.src), len(r.src)
	} else {
		end, next = pos+i, pos+i+1
	}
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

// startsMarker reports whether text starts with a token or tag that is no part
// of any data. Other tags may be HTML within a value.
func (r *Reader) startsMarker(text string) bool {
	closesEnvelope := r.Closer != "" && strings.HasPrefix(text, r.Closer)
	if closesEnvelope || r.Markers.EndsData(text) {
		return true
	}
	tag, ok := marker.ScanTag(text)
	return ok && (tag.IsEnvelope() || tag.IsReasoning())
}
