package stream

import (
	"cmp"
	"strings"
	"unicode"
)

// A loop is text that repeats but for its spacing, this often, and for so many bytes or more.
const (
	leastRepeats = 8

	wordyLoop = 8 << 10  // if what repeats is a phrase or longer
	anyLoop   = 64 << 10 // else, since rows of zeros and runs of padding are honest data

	phraseLetters = 12
)

// blank stands for text that is all white space.
var blank = strings.Repeat(" ", leastRepeats)

// A Loops watches a reply for text that repeats.
type Loops struct {
	checked int // the offset of the latest check
	found   bool
}

// Found reports whether the reply, which only ever gets longer, has been in a loop.
// It checks at fixed offsets, so the answer does not depend on when it is asked.
func (l *Loops) Found(reply string) bool {
	const every = wordyLoop / 4
	for ; !l.found && l.checked+every <= len(reply); l.checked += every {
		end := l.checked + every
		for size := wordyLoop; size <= min(end, anyLoop) && end%(size/4) == 0; size *= 2 {
			unit := repeated(cmp.Or(strings.Join(strings.Fields(reply[end-size:end]), " "), blank))
			l.found = l.found || unit != "" && (size == anyLoop || letters(unit) >= phraseLetters)
		}
	}
	return l.found
}

// repeated returns the shortest unit that text repeats throughout, leastRepeats times or
// more, or else nothing.
func repeated(text string) string {
	period := 1 + strings.Index(text[1:], text[:len(text)-len(text)/leastRepeats])
	if period == 0 || text[period:] != text[:len(text)-period] {
		return ""
	}
	return text[:period]
}

func letters(text string) (n int) {
	for _, r := range text {
		if unicode.IsLetter(r) {
			n++
		}
	}
	return n
}
