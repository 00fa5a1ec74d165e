package syntax

import (
	"strings"

	"github.com/agentdecode/agentdecode/internal/find/prose"
	"github.com/agentdecode/agentdecode/internal/lex"
	"github.com/agentdecode/agentdecode/internal/tree"
)

// A key or a dash is tight if it has lost the space after it, as in days:3 and -item.
// So is a key with a full-width colon, which has the space built in.

const wideColon = "："

// scanTightKey finds a key whose colon has lost its space, as in days:3.
func scanTightKey(text string) key {
	if k := scanWideKey(text); k.found() {
		return k
	}
	n := lex.NameLength(text)
	rest, colon := strings.CutPrefix(text[n:], ":")
	if n == 0 || !colon || rest == "" || lex.HasAnyPrefix(rest, " ", "\t", ":", `\`, "//") { // std::map, C:\temp, https://
		return key{}
	}
	return key{text: text[:n], value: n + 1, name: true}
}

// scanWideKey finds a key of one word before a full-width colon.
func scanWideKey(text string) key {
	const longest = 40 // bytes: without spaces, only length tells a key from a clause
	name, _, wide := strings.Cut(text[:min(len(text), longest)], wideColon)
	if !wide || !startsWord(name) || lex.IsDigit(name[0]) || strings.TrimFunc(name, isNameRune) != "" || prose.IsSentence(name) {
		return key{}
	}
	return key{text: name, value: len(name) + len(wideColon), name: true}
}

// TightKey returns the key of a line such as days:3, or "".
func TightKey(text string) string { return scanTightKey(text).text }

// hasTightKey reports whether l has a tight key, and no other key that is a name.
func (l *line) hasTightKey() bool { return !l.isStructure() && scanTightKey(l.text).found() }

// tighten makes l a key line if it has a tight key.
func (l *line) tighten() {
	if l.hasTightKey() {
		l.kind, l.key = keyLine, scanTightKey(l.text)
	}
}

// supplyFirstSpace reads -item and key:value as such on the first line of a block.
// Alone they are ordinary text, so their value or the line below has to bear the reading out.
func (r *Reader) supplyFirstSpace(l *line) {
	switch {
	case l.kind != dashLine && r.startsTightList(l):
		l.kind = dashLine
	case !l.isStructure() && r.startsTightMap(l):
		l.tighten()
	}
}

// startsTightMap reports whether l starts a mapping whose first key is tight.
func (r *Reader) startsTightMap(l *line) bool {
	k := scanTightKey(l.text)
	if !k.found() {
		return false
	}
	below, value := r.lineBelow(l), l.text[k.value:]
	keyBelow := below.col >= l.col && (below.key.name || below.hasTightKey())
	telling := startsDotPath(value) || lex.StartsWithAny(value, `"'[{`)
	if r.skipBlanks(l.from) < l.start { // an item, which may be text such as data:./data or label:"bug"
		telling = startsDotPath(value) && strings.Contains(value, " ")
	}
	return r.wantsBlock || telling || keyBelow
}

// startsDotPath reports whether text starts as ./run and .ci/run do. Some servers tidy away the
// space before every full stop, and with it the one after a colon or a dash.
func startsDotPath(text string) bool {
	rest := strings.TrimLeft(text, ".")
	return len(rest) < len(text) && lex.StartsWithAny(rest[lex.NameLength(rest):], `/\`)
}

// supplySpace reads -item and key:value as such where they line up with a list or mapping.
func (r *Reader) supplySpace(l *line) {
	switch {
	case l.kind != dashLine && l.text[0] == '-' && r.continuesTightList(l):
		l.kind = dashLine
	case !l.isStructure() && (r.linesUp(l, tree.Map) || r.isTabbedInItem(l, len(r.levels)-1)):
		l.tighten()
	}
}

// continuesTightList reports whether l, which starts with a hyphen, is an item of an open list.
func (r *Reader) continuesTightList(l *line) bool {
	if strings.HasPrefix(l.text, "--") && (l.kind == keyLine || r.linesUp(l, tree.Map)) { // an option may be a key
		return false
	}
	return r.linesUp(l, tree.List) && isText(lex.TrimBlanks(l.text))
}

// startsLevelList reports whether l, which is level with the empty key above it, starts that key's list.
func (r *Reader) startsLevelList(l *line) bool {
	switch {
	case l.kind == dashLine:
		return true
	case r.linesUp(l, tree.List):
		return false
	case l.kind == textLine: // text cannot stand level with its key
		return mayBeTightItem(l.text)
	}
	return r.startsTightList(l)
}

// mayBeTightItem reports whether text starts with one hyphen that is not a minus sign.
func mayBeTightItem(text string) bool {
	return len(text) > 1 && text[0] == '-' && text[1] != '-' && isText(lex.TrimBlanks(text))
}

// startsTightList reports whether l starts a list whose dashes are tight, and not
// text or keys such as -v and --force.
func (r *Reader) startsTightList(l *line) bool {
	if !mayBeTightItem(l.text) {
		return false
	}
	below := r.lineBelow(l)
	switch indent := below.col - l.col; {
	case r.wantsBlock, below.kind == dashLine && indent == 0, l.kind == textLine && startsLoneItem(l.text[1:]):
		return true
	case below.kind == keyLine && 0 < indent && indent <= len("- "): // the item's second key
		return l.kind == keyLine && !l.isKeyAlone()
	}
	return below.col == l.col && startsTightWord(l.text) && startsTightWord(below.text)
}

// startsLoneItem reports whether text, which follows a hyphen, starts as no option does.
func startsLoneItem(text string) bool { return strings.HasPrefix(text, `"`) || startsDotPath(text) }

// startsTightWord reports whether text is a hyphen before a word, a path or a
// quotation, rather than an option such as -xvf, -O2 or -name=value.
func startsTightWord(text string) bool {
	const shortestWord = 4
	word, ok := strings.CutPrefix(text, "-")
	if !ok {
		return false
	}
	n := lex.NameLength(word)
	if n < shortestWord {
		return startsLoneItem(word)
	}
	return !strings.HasPrefix(word[n:], "=") && !strings.ContainsAny(word[:shortestWord], "0123456789")
}
