package stream

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/agentdecode/agentdecode/internal/diag"
	"github.com/agentdecode/agentdecode/internal/find/native"
	"github.com/agentdecode/agentdecode/internal/find/prose"
	"github.com/agentdecode/agentdecode/internal/find/syntax"
	"github.com/agentdecode/agentdecode/internal/pipeline"
)

// Prose gathers the words of a reply that are for a person.
type Prose struct {
	text  strings.Builder
	end   int // in the reply, of the latest that was added
	taken int
}

// Take returns the prose that it has not yet returned.
func (p *Prose) Take() string {
	text := p.text.String()[p.taken:]
	p.taken = p.text.Len()
	return text
}

// release adds what is new in these spans of the reply. hold says how much may be shown
// of the text from the last span on.
func (p *Prose) release(reply string, spans []diag.Span, hold func(text string) int) {
	if len(spans) == 0 {
		return
	}
	last := spans[len(spans)-1].Start
	held := last + hold(reply[last:])
	for _, span := range spans {
		start := max(span.Start, p.end)
		words := strings.TrimRight(reply[start:max(start, min(span.End, held))], " \t\r\n")
		if words == "" {
			continue
		}
		if start > p.end && p.end > 0 {
			p.text.WriteString("\n\n")
		}
		plain, _ := pipeline.StripEscapes(syntax.Unix(words))
		p.text.WriteString(plain)
		p.end = start + len(words)
	}
}

// longestOpener is the most that a call or a marker may need before the reader can tell
// it from prose, apart from one long name.
const longestOpener = 32

// heldFrom returns where the end of the text starts to be such that more text could make
// it a part of a call or a marker: at markup, at a last word that may be a name, or at short
// last lines, as in "Action: ping" above "Action Input:".
func heldFrom(text string) int {
	const longestName = 128
	held := markupFrom(text)
	for limit := max(0, held-longestName); held > limit && text[held-1] > ' ' && text[held-1] < utf8.RuneSelf; {
		held--
	}
	start, ok := lineStart(text, held, longestOpener)
	if !ok || prose.EndsSentence(text[start:held]) {
		return held
	}
	above, ok := lineStart(text, max(0, start-len("\n")), longestName)
	if line := text[above:start]; ok && strings.Count(line, " ") <= 1 && !prose.EndsSentence(line) {
		return above
	}
	return start
}

// lineStart returns where the line that pos is in starts, if that is within reach.
func lineStart(text string, pos, reach int) (start int, ok bool) {
	from := max(0, pos-reach)
	i := strings.LastIndexByte(text[from:pos], '\n')
	return from + i + 1, i >= 0 || from == 0
}

func nothingHeld(text string) int { return len(text) }

// markup has the characters that may start a call, a tag or a terminal escape, and the symbols that start a family's markers.
var markup = func() string {
	chars := "<[]{(`=\x1b"
	for _, marker := range native.Markers.All() {
		if first, _ := utf8.DecodeRuneInString(marker); first >= utf8.RuneSelf && unicode.IsGraphic(first) {
			chars += string(first)
		}
	}
	return chars
}()

// markupFrom returns where the first markup near the end of the text is, or else the end.
func markupFrom(text string) int {
	from := max(0, len(text)-longestOpener)
	if i := strings.IndexAny(text[from:], markup); i >= 0 {
		return from + i
	}
	return len(text)
}
