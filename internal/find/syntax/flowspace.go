package syntax

import (
	"strings"

	"github.com/agentdecode/agentdecode/internal/diag"
	"github.com/agentdecode/agentdecode/internal/lex"
)

// skipFlowSpace moves over white space and comments.
func (r *Reader) skipFlowSpace() {
	for r.pos < len(r.src) && r.problem == nil {
		switch c := r.src[r.pos]; {
		case c == ' ' || c == '\t' || c == '\r':
			r.pos++
		case c == '\n':
			r.pos++
			r.checkFloor()
		case c == noBreakSpace[0] && strings.HasPrefix(r.src[r.pos:], noBreakSpace):
			r.pos += len(noBreakSpace)
			r.repair(diag.TabIndent, r.pos-len(noBreakSpace), r.pos)
		case c == '#' && r.src[r.pos-1] <= ' ' && !r.startsHashValue():
			r.pos, _ = r.lineEnd(r.pos)
		case c == '/':
			if !r.skipSlashComment() {
				return
			}
		default:
			return
		}
	}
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
	r.repair(diag.Comment, start, r.pos)
	return true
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
	r.classify(&l)
	if r.resumesData(&l) {
		at := r.innerBracket().at
		r.fail(diag.Unclosed, at, at+1, "this %c is not closed before the next key or item", r.src[at])
	}
}
