package native

import (
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/agentdecode/agentdecode/internal/find/marker"
	"github.com/agentdecode/agentdecode/internal/lex"
)

// EndsEarly reports whether rest, which follows the last call and runs to the end of the
// text, shows that more was due: it ends within a tag or a marker, or after the head of
// a message.
func EndsEarly(rest string) bool {
	last := rest[strings.LastIndexAny(rest, ">\n")+1:]
	if _, tag, ok := strings.Cut(last, "<"); ok && tag != "" && (tag[0] == '|' || lex.IsWordByte(tag[0])) {
		return true
	}
	endsWithin := func(marker string) bool {
		for n := len("[T"); n < len(marker) && !lex.IsLetter(marker[0]); n++ {
			if strings.HasSuffix(rest, marker[:n]) {
				return true
			}
		}
		return false
	}
	endsAfter := func(head string) bool {
		i := strings.LastIndex(rest, head)
		return i >= 0 && !strings.ContainsAny(rest[i+len(head):], "<\n") || endsWithin(head)
	}
	return slices.ContainsFunc(families, func(f *family) bool {
		return slices.ContainsFunc(f.Opens, endsWithin) || slices.ContainsFunc(f.heads, endsAfter)
	})
}

// LeavesBatchOpen reports whether markers, which are all the tags and tokens around the
// calls of a reply, open a batch and do not close it.
func LeavesBatchOpen(markers string) bool {
	return slices.ContainsFunc(families, func(f *family) bool {
		return slices.ContainsFunc(f.batches, func(batch marker.Pair) bool {
			if batch.Close == "" {
				return leavesTagOpen(markers, batch.Open)
			}
			return strings.LastIndex(markers, batch.Open) > strings.LastIndex(markers, batch.Close)
		})
	})
}

// leavesTagOpen reports whether the last tag of that name in text is an opening one.
func leavesTagOpen(text, name string) bool {
	for i := strings.LastIndexByte(text, '<'); i >= 0; i = strings.LastIndexByte(text[:i], '<') {
		if t := scanTag(text[i:]); t.Name == name {
			return !t.Closing
		}
	}
	return false
}

// HasMarkup reports whether text holds the inner markup of any family's calls, other than
// in backticks.
func HasMarkup(text string) bool {
	for i := range len(text) {
		if (text[i] == '<' || text[i] == '[') && startsMarkup(text[i:]) && !strings.HasSuffix(text[:i], "`") {
			return true
		}
	}
	return false
}

// startsMarkup reports whether text starts with inner markup, or with a tag of such a
// name, which may have lost its end.
func startsMarkup(text string) bool {
	tag, whole := marker.ScanTag(text)
	if !whole {
		tag, _ = marker.ScanTag(lex.FirstWord(text[:min(len(text), nearBytes)]) + ">")
	}
	return slices.ContainsFunc(Markers.Inner(), func(inner string) bool {
		return inner == tag.Name || strings.HasPrefix(text, inner)
	})
}

// ResemblesCall reports whether a line starts with a name and then arguments, or
// as the rest of a list of calls does, in a syntax that cannot be read.
func ResemblesCall(line string) bool {
	if lex.StartsWithAny(line, "[,") && hasKeyword(line) {
		return true
	}
	start := strings.TrimLeft(line, `[('", `)
	rest := strings.TrimLeftFunc(start, func(r rune) bool {
		return r < utf8.RuneSelf && (lex.IsNameByte(byte(r)) || r == '.' || r == ':')
	})
	if rest == start || start[len(start)-len(rest)-1] == ':' {
		return false
	}
	if lex.HasAnyPrefix(rest, `": `, "': ") {
		return strings.HasSuffix(rest, "}")
	}
	rest = strings.TrimPrefix(rest, " ")
	return lex.StartsWithAny(rest, "({") && startsArgument(lex.TrimLeadingBlanks(rest[1:]))
}

// startsArgument reports whether text starts with a string, or a name and its = or colon.
func startsArgument(text string) bool {
	name := lex.NameLength(text)
	return lex.StartsWithAny(text, `"'`) || name > 0 && lex.StartsWithAny(strings.TrimPrefix(text[name:], " "), "=:")
}

// hasKeyword reports whether line holds name=value.
func hasKeyword(line string) bool {
	for i := 1; i+1 < len(line); i++ {
		if line[i] == '=' && lex.IsWordByte(line[i-1]) && (lex.IsWordByte(line[i+1]) || lex.IsOneOf(line[i+1], `"'{[`)) {
			return true
		}
	}
	return false
}
