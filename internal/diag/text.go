package diag

import (
	"strconv"
	"strings"
	"unicode/utf8"
)

const (
	clipBytes   = 80 // of a value shown in a message
	listedNames = 30 // shown in a hint
)

// Clip shortens text to a length that suits a message.
func Clip(text string) string {
	if len(text) <= clipBytes {
		return text
	}
	return text[:runeStart(text, clipBytes)] + "…"
}

// Quote returns text clipped, escaped and in double quotes.
func Quote(text string) string { return strconv.Quote(Clip(text)) }

// Printable escapes whatever a terminal would act on rather than show.
func Printable(text string) string {
	var b strings.Builder
	for text != "" {
		r, size := utf8.DecodeRuneInString(text)
		if char := text[:size]; strconv.IsGraphic(r) && utf8.ValidString(char) {
			b.WriteString(char)
		} else {
			b.WriteString(strings.Trim(strconv.Quote(char), `"`))
		}
		text = text[size:]
	}
	return b.String()
}

// Join lists names for a message, up to a bound.
func Join(names []string) string {
	shown := make([]string, min(len(names), listedNames))
	for i := range shown {
		shown[i] = Printable(Clip(names[i]))
	}
	list := strings.Join(shown, ", ")
	if more := len(names) - len(shown); more > 0 {
		list += " and " + strconv.Itoa(more) + " more"
	}
	return list
}

// Suggest returns a hint for a name that is not among the allowed ones: the
// nearest of them, if one is near, and the list. It is empty if none is allowed.
func Suggest(name string, allowed []string) string {
	if len(allowed) == 0 {
		return ""
	}
	hint := "allowed: " + Join(allowed)
	if nearest, ok := Nearest(name, allowed); ok {
		return "did you mean " + Quote(nearest) + "? " + hint
	}
	return hint
}

// Nearest returns the candidate that name may be a slip for. It serves hints,
// never repairs.
func Nearest(name string, candidates []string) (nearest string, ok bool) {
	if len(name) > clipBytes {
		return "", false
	}
	name = strings.ToLower(name)
	best := clipBytes
	for _, candidate := range candidates {
		lower := strings.ToLower(Clip(candidate))
		d := distance(name, lower)
		near := d <= max(1, len(lower)/3) ||
			min(len(name), len(lower)) > 3 && (strings.Contains(lower, name) || strings.Contains(name, lower))
		if near && d < best {
			nearest, best, ok = candidate, d, true
		}
	}
	return nearest, ok
}

// distance counts the insertions, deletions, changes and swaps from a to b.
func distance(a, b string) int {
	var room [3][2 * clipBytes]int // b is clipped, though lower case may be longer
	b = b[:min(len(b), len(room[0])-1)]
	before, previous, row := room[0][:len(b)+1], room[1][:len(b)+1], room[2][:len(b)+1]
	for j := range row {
		row[j] = j
	}
	for i := range len(a) {
		before, previous, row = previous, row, before
		row[0] = i + 1
		for j := range len(b) {
			change := previous[j]
			if a[i] != b[j] {
				change++
			}
			row[j+1] = min(change, previous[j+1]+1, row[j]+1)
			if i > 0 && j > 0 && a[i] == b[j-1] && a[i-1] == b[j] {
				row[j+1] = min(row[j+1], before[j-1]+1)
			}
		}
	}
	return row[len(b)]
}

// runeStart moves i back to the start of the character that it falls in.
func runeStart(text string, i int) int {
	for start := i; start >= 0 && start < len(text) && i-start < utf8.UTFMax; start-- {
		if utf8.RuneStart(text[start]) {
			return start
		}
	}
	return i
}
