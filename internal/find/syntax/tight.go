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
	value, colon := strings.CutPrefix(text[n:], ":")
	switch {
	case n == 0, !colon, value == "", lex.IsBlank(value[0]):
		return key{}
	case value[0] == ':', value[0] == '\\', strings.HasPrefix(value, "//"): // std::map, C:\temp, https://
		return key{}
	}
	return key{end: n, value: n + 1, name: true}
}

// scanWideKey finds a key of one word before a full-width colon.
func scanWideKey(text string) key {
	const longest = 40 // bytes: without spaces, only length tells a key from a clause
	name, _, wide := strings.Cut(text[:min(len(text), longest)], wideColon)
	if !wide || !startsWord(name) || lex.IsDigit(name[0]) || strings.TrimFunc(name, isNameRune) != "" || prose.IsSentence(name) {
		return key{}
	}
	return key{end: len(name), value: len(name) + len(wideColon), name: true}
}

// TightKey returns the key of a line such as days:3, or "".
func TightKey(text string) string { return text[:scanTightKey(text).end] }

// hasTightKey reports whether l has a tight key, and no other key that is a name.
func (r *Reader) hasTightKey(l *line) bool { return !l.hasName() && scanTightKey(r.content(l)).found() }

// tighten makes l a key line if it has a tight key.
func (r *Reader) tighten(l *line) {
	if r.hasTightKey(l) {
		l.kind, l.key = keyLine, scanTightKey(r.content(l))
	}
}

// supplyFirstSpace reads -item and key:value as such on the first line of a block.
// Alone they are ordinary text, so their value or the line below has to bear the reading out.
func (r *Reader) supplyFirstSpace(l *line) {
	switch {
	case l.kind == dashLine:
	case r.src[l.start] == '-':
		if r.startsTightList(l) {
			l.kind = dashLine
		}
	case !l.hasName() && r.startsTightMap(l):
		r.tighten(l)
	}
}

// startsTightMap reports whether l starts a mapping whose first key is tight.
func (r *Reader) startsTightMap(l *line) bool {
	if !r.hasTightKey(l) {
		return false
	}
	below := r.lineBelow(l)
	keyBelow := below.hasName() || below.kind == textLine && r.hasTightKey(&below)
	text := r.content(l)
	value := text[scanTightKey(text).value:]
	alone := startsDotPath(value) || lex.StartsWithAny(value, `"'[{`)
	if r.skipBlanks(l.from) < l.start { // an item, which may be text such as data:./data or label:"bug"
		alone = startsDotPath(value) && strings.Contains(value, " ")
	}
	return r.wantsBlock || alone || keyBelow && below.col >= l.col
}

// startsDotPath reports whether text starts as ./run and .ci/run do. Some servers tidy away the
// space before every full stop, and with it the one after a colon or a dash.
func startsDotPath(text string) bool {
	rest := strings.TrimLeft(text, ".")
	return len(rest) < len(text) && lex.StartsWithAny(rest[lex.NameLength(rest):], `/\`)
}

// supplySpace reads -item and key:value as such where they line up with a
// list or mapping.
func (r *Reader) supplySpace(l *line) {
	switch {
	case l.kind == dashLine:
	case r.src[l.start] == '-':
		if r.continuesTightList(l) {
			l.kind = dashLine
		}
	case !l.hasName() && (r.linesUp(l, tree.Map) || r.isTabbedInItem(l, len(r.levels)-1)):
		r.tighten(l)
	}
}

// continuesTightList reports whether l, which starts with a hyphen, is an item of an open list.
func (r *Reader) continuesTightList(l *line) bool {
	text := r.content(l)
	if tree.KindOf(lex.TrimBlanks(text)) == tree.Number || !r.linesUp(l, tree.List) {
		return false
	}
	if strings.HasPrefix(text, "--") { // an item only if it cannot be a key
		return l.kind == textLine && !r.linesUp(l, tree.Map)
	}
	return true
}

// startsLevelList reports whether l, which is level with the empty key above it, starts that key's list.
func (r *Reader) startsLevelList(l *line) bool {
	switch {
	case l.kind == dashLine:
		return true
	case r.linesUp(l, tree.List):
		return false
	case l.kind == textLine: // text cannot stand level with its key
		return mayBeTightItem(r.content(l))
	}
	return r.startsTightList(l)
}

// mayBeTightItem reports whether text starts with one hyphen that is not a minus sign.
func mayBeTightItem(text string) bool {
	return len(text) > 1 && text[0] == '-' && text[1] != '-' && tree.KindOf(lex.TrimBlanks(text)) != tree.Number
}

// startsTightList reports whether l starts a list whose dashes are tight, and not
// text or keys such as -v and --force.
func (r *Reader) startsTightList(l *line) bool {
	if !mayBeTightItem(r.content(l)) {
		return false
	}
	below := r.lineBelow(l)
	switch indent := below.col - l.col; {
	case r.wantsBlock, below.kind == dashLine && indent == 0, l.kind == textLine && startsLoneItem(r.content(l)[1:]):
		return true
	case below.kind == keyLine && 0 < indent && indent <= len("- "): // the item's second key
		return l.kind == keyLine && !endsLine(r.afterKey(l))
	case below.kind == endLine, indent != 0:
		return false
	}
	return startsTightWord(r.content(l)) && startsTightWord(r.content(&below))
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
