package syntax

import (
	"strings"
	"unicode/utf8"

	"github.com/agentdecode/agentdecode/internal/diag"
	"github.com/agentdecode/agentdecode/internal/lex"
)

// startsToken marks the ASCII characters that are never space, nor the start of a comment.
var startsToken = asciiWhere(func(c byte) bool { return c > ' ' && !lex.IsOneOf(c, `\#/`) })

// skipFlowSpace moves over white space and comments, and returns what peek then gives.
func (r *Reader) skipFlowSpace() rune {
	for r.pos < len(r.src) && r.problem == nil {
		switch c := r.src[r.pos]; {
		case startsToken[c]:
			return rune(c)
		case c == ' ' || c == '\t' || c == '\r':
			r.pos = r.skipBlanks(r.pos + 1)
		case c == '\n':
			r.pos++
			r.checkFloor()
		case wideSpace(r.src[r.pos:]) > 0:
			r.skipRepaired(diag.TabIndent, wideSpace(r.src[r.pos:]))
		case r.startsEscapedBreak(r.src[r.pos:]):
			r.skipRepaired(diag.Backslash, len(`\n`))
		case c == '#' && r.src[r.pos-1] <= ' ' && !startsHashValue(r.src[r.pos:]), startsSlashComment(r.src[r.pos:]):
			r.skipComment()
		default:
			return r.peek()
		}
	}
	return r.peek()
}

// skipRepaired moves over so many bytes, and reports them.
func (r *Reader) skipRepaired(code diag.RepairCode, size int) {
	r.repair(code, r.pos, r.pos+size)
	r.pos += size
}

// startsEscapedBreak reports whether text starts with \n or the like as layout, in JSON that was escaped once too often.
func (r *Reader) startsEscapedBreak(text string) bool {
	return r.inJSON() && lex.HasAnyPrefix(text, `\n`, `\r`, `\t`) && lex.StartsWithAny(strings.TrimLeft(text[len(`\n`):], " "), `\"{}[]`)
}

// startsHashValue reports whether the # that text starts with is a part of a value, as in [#fff, #000].
func startsHashValue(text string) bool {
	rest := strings.TrimLeftFunc(text[1:], isNameRune)
	return len(rest) < len(text[1:]) && lex.StartsWithAny(strings.TrimLeft(rest, " "), ",]}")
}

// startsSlashComment reports whether text starts with a comment as in JavaScript, and not with a pattern for paths.
func startsSlashComment(text string) bool {
	return strings.HasPrefix(text, "//") || strings.HasPrefix(text, "/*") && !lex.StartsWithAny(text[len("/*"):], "./,]}")
}

// skipComment moves over the comment at pos, and sets it aside unless it is one of YAML.
func (r *Reader) skipComment() {
	start := r.pos
	if body, ok := strings.CutPrefix(r.src[start:], "/*"); ok {
		_, after, _ := strings.Cut(body, "*/")
		r.pos = len(r.src) - len(after)
	} else {
		r.pos, _ = r.lineEnd(start)
	}
	if r.src[start] == '#' && r.notation != python {
		return
	}
	r.repair(diag.Comment, start, r.pos)
	if startsEllipsis(strings.TrimLeft(r.src[start:r.pos], "#/* ")) {
		r.fail(diag.Ellipsis, start, r.pos, "this comment stands for data that was left out")
	}
}

// checkPlaceholder refuses a comment that is all there is from start to pos, where data should be.
// In YAML a # comment is layout, so it counts only in Python or after a key of JSON.
func (r *Reader) checkPlaceholder(start int) {
	gap := r.src[start:r.pos]
	comment := strings.TrimSpace(gap[lex.LengthBefore(gap, "#/"):])
	if comment != "" && (comment[0] == '/' || r.notation == python || r.followsQuotedKey(start)) {
		start += strings.IndexByte(gap, comment[0])
		r.fail(diag.Ellipsis, start, start+len(comment), "this comment stands in the place of the data")
	}
}

// checkFloor refuses brackets that are still open where the block YAML around them resumes.
func (r *Reader) checkFloor() {
	if r.inJSON() {
		return
	}
	var l line
	r.measure(&l, r.pos)
	if l.col > r.floor || l.text == "" || lex.IsQuote(l.text[0]) {
		return
	}
	l.classify()
	if r.resumesData(&l) {
		at := r.innerBracket().at
		r.fail(diag.Unclosed, at, at+1, "this %c is not closed before the next key or item", r.src[at])
	}
}

// asciiWhere returns the table of the ASCII characters that pass the test.
func asciiWhere(test func(c byte) bool) (table [256]bool) {
	for c := range byte(utf8.RuneSelf) {
		table[c] = test(c)
	}
	return table
}
