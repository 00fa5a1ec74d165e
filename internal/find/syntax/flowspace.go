package syntax

import (
	"strings"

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
		case c == '\\' && r.startsEscapedBreak(r.src[r.pos:]):
			r.skipRepaired(diag.Backslash, len(`\n`))
		case c == '#' && r.src[r.pos-1] <= ' ' && !r.startsHashValue():
			start := r.pos
			r.pos, _ = r.lineEnd(start)
			if r.notation == python {
				r.comment(start)
			}
		case c == '/':
			if !r.skipSlashComment() {
				return '/'
			}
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

// startsHashValue reports whether the # at pos starts a value, as in [#fff, #000].
func (r *Reader) startsHashValue() bool {
	rest := r.src[r.pos+1:]
	n := 0
	for n < len(rest) && lex.IsNameByte(rest[n]) {
		n++
	}
	rest = strings.TrimLeft(rest[n:], " ")
	return n > 0 && rest != "" && lex.IsOneOf(rest[0], ",]}")
}

// skipSlashComment moves over a comment as in JavaScript, and reports whether one is at pos.
func (r *Reader) skipSlashComment() bool {
	start := r.pos
	switch rest := r.src[start:]; {
	case strings.HasPrefix(rest, "//"):
		r.pos, _ = r.lineEnd(start)
	case strings.HasPrefix(rest, "/*") && !startsGlob(rest):
		_, after, _ := strings.Cut(rest[len("/*"):], "*/")
		r.pos = len(r.src) - len(after)
	default:
		return false
	}
	r.comment(start)
	return true
}

// comment sets aside a comment that YAML does not know, from start to pos.
func (r *Reader) comment(start int) {
	r.repair(diag.Comment, start, r.pos)
	if startsEllipsis(strings.TrimLeft(r.src[start:r.pos], "#/* ")) {
		r.fail(diag.Ellipsis, start, r.pos, "this comment stands for data that was left out")
	}
}

// checkPlaceholder refuses a comment that is all there is from start to pos, where data should be.
func (r *Reader) checkPlaceholder(start int) {
	const message = "this comment stands in the place of the data"
	if n := len(r.repairs); n > 0 {
		if last := r.repairs[n-1]; last.Code == diag.Comment && (diag.Span{Start: start, End: r.pos}).Contains(last.Span) {
			r.fail(diag.Ellipsis, last.Span.Start, last.Span.End, message)
		}
	}
	if hash := strings.IndexByte(r.src[start:r.pos], '#'); hash >= 0 && r.followsQuotedKey(start) { // in JSON, # is no layout
		r.fail(diag.Ellipsis, start+hash, start+hash+1, message)
	}
}

// startsGlob reports whether text starts with a /* that is a pattern for paths.
func startsGlob(text string) bool { return lex.HasAnyPrefix(text, "/*.", "/*/", "/*,", "/*]", "/*}") }

func startsSlashComment(text string) bool { return lex.HasAnyPrefix(text, "//", "/*") }

// checkFloor refuses brackets that are still open where the block YAML around them resumes.
func (r *Reader) checkFloor() {
	if r.inJSON() {
		return
	}
	var l line
	r.measure(&l, r.pos)
	if l.col > r.floor || l.start == l.end || lex.IsQuote(r.src[l.start]) {
		return
	}
	l.classify()
	if r.resumesData(&l) {
		at := r.innerBracket().at
		r.fail(diag.Unclosed, at, at+1, "this %c is not closed before the next key or item", r.src[at])
	}
}
