package syntax

// Plain text has no closing quote, so a marker within its line may end the answer or be more text.

import (
	"strings"

	"github.com/agentdecode/agentdecode/internal/diag"
	"github.com/agentdecode/agentdecode/internal/lex"
)

// checkMarkers refuses a line of plain text, from start, in which the answer may have ended.
func (r *Reader) checkMarkers(start int, text string) {
	r.checkTokens(start, text)
	if r.Fenced {
		r.checkCloser(start, text, "```")
	}
	if strings.HasPrefix(r.Closer, "<") {
		r.checkCloser(start, text, r.Closer)
	}
}

// checkTokens refuses a token that sticks to a word, if another token or a turn follows it.
func (r *Reader) checkTokens(start int, text string) {
	for i := 1; i < len(text); i++ {
		next := strings.IndexByte(text[i:], '<')
		if next < 0 {
			return
		}
		i += next
		length := r.Markers.TokenLength(text[i:])
		if length == 0 || lex.IsBlank(text[i-1]) {
			continue
		}
		if r.Markers.EndsData(lex.TrimLeadingBlanks(strings.TrimPrefix(text[i+length:], "<s>"))) {
			r.failMarker(start+i, length)
		}
	}
}

// checkCloser refuses the closer of the fence or envelope around the data, unless another follows.
func (r *Reader) checkCloser(start int, text, closer string) {
	if i := strings.Index(text, closer); i > 0 && r.Index(r.Text[start+i+len(closer):], closer) < 0 {
		r.failMarker(start+i, len(closer))
	}
}

func (r *Reader) failMarker(start, length int) {
	r.fail(diag.AmbiguousText, start, start+length, "this may end the answer, or be text within it")
}
