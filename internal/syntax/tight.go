package syntax

import "strings"

// A key or a dash is tight if it has lost the space after it, as in days:3 and -item.

// scanTightKey finds a key whose colon has lost its space, as in days:3.
func scanTightKey(text string) key {
	n := NameLength(text)
	if n == 0 || n+1 >= len(text) || text[n] != ':' || strings.ContainsAny(text[n+1:n+2], ": \t\\") ||
		strings.HasPrefix(text[n+1:], "//") {
		return key{}
	}
	return key{end: n, value: n + 1, name: true}
}

// TightKey returns the key of a line such as days:3, or "".
func TightKey(text string) string { return text[:scanTightKey(text).end] }

// tighten reads the current line as having a tight key, if it has one and no
// other key that is a single word.
func (r *Reader) tighten(l *line) bool {
	k := scanTightKey(r.content(l))
	if !k.found() || l.hasName() {
		return false
	}
	l.kind, l.key = keyLine, k
	return true
}

// supplyFirstSpace reads -item and key:value as such on the first line of a block.
// Alone they are ordinary text, so the line below has to bear the reading out.
func (r *Reader) supplyFirstSpace(l *line) {
	text := r.content(l)
	switch {
	case l.kind == dashLine:
	case text[0] == '-':
		if r.startsTightList(l, false) {
			l.kind = dashLine
		}
	case (l.kind == textLine || !l.key.name) && scanTightKey(text).found():
		below := r.lineBelow(l)
		sibling := below.col == l.col && (below.hasName() || below.kind == textLine && r.tighten(&below))
		if sibling || r.dialect == tight {
			r.tighten(l)
		}
	}
}

// supplySpace reads -item and key:value as such where they line up with a
// list or mapping.
func (r *Reader) supplySpace(l *line) {
	text := r.content(l)
	switch {
	case l.kind == dashLine, l.hasName() && text[0] != '-':
	case text[0] == '-':
		if KindOf(trimBlanks(text)) != Number && r.linesUp(l, List) && (text[1] != '-' || l.kind == textLine && !r.linesUp(l, Map)) {
			l.kind = dashLine
		}
	case r.linesUp(l, Map):
		r.tighten(l)
	}
}

// startsTightList reports whether l starts a list whose dashes have lost their
// space, and not text or keys such as -v and --force. Level with its key, it cannot be text.
func (r *Reader) startsTightList(l *line, level bool) bool {
	text := r.content(l)
	if len(text) < 2 || text[0] != '-' || text[1] == '-' || KindOf(trimBlanks(text)) == Number {
		return false
	}
	below := r.lineBelow(l)
	switch {
	case r.dialect == tight, level && l.kind == textLine, below.kind == dashLine && below.col == l.col:
		return true
	case below.kind == keyLine && below.col > l.col && below.col <= l.col+len("- "):
		return l.kind == keyLine && !endsLine(text[l.key.value:])
	}
	return below.kind != endLine && below.col == l.col && startsTightWord(text) && startsTightWord(r.content(&below))
}

func startsTightWord(text string) bool {
	const flag = len("-xyz") // no longer than this, it may be an option of a command
	word, ok := strings.CutPrefix(text, "-")
	n := NameLength(word)
	return ok && (n >= flag && !strings.HasPrefix(word[n:], "=") && !strings.ContainsAny(word[:flag], "0123456789") ||
		strings.HasPrefix(word, "./") || strings.HasPrefix(word, `"`))
}
