package native

import (
	"slices"
	"strings"

	"github.com/agentdecode/agentdecode/internal/find/marker"
	"github.com/agentdecode/agentdecode/internal/lex"
)

// EndsEarly reports whether rest, which follows the last call and runs to the end of the
// text, shows that more was due: it ends within a tag or a marker, or after the head of
// a message.
func EndsEarly(rest string) bool {
	if rest == "" {
		return false
	}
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
		return i >= 0 && !strings.ContainsAny(rest[i+len(head):], ">\n") || endsWithin(head)
	}
	return slices.ContainsFunc(families, func(f *family) bool {
		return slices.ContainsFunc(f.Opens, endsWithin) || slices.ContainsFunc(f.heads, endsAfter)
	})
}

// LeavesBatchOpen reports whether markers, which are all the tags and tokens around the
// calls of a reply, open a batch and do not close it.
func LeavesBatchOpen(markers string) bool {
	isOpen := func(batch marker.Pair) bool {
		if batch.Close == "" {
			return leavesTagOpen(markers, batch.Open)
		}
		return strings.LastIndex(markers, batch.Open) > strings.LastIndex(markers, batch.Close)
	}
	return markers != "" && slices.ContainsFunc(families, func(f *family) bool { return slices.ContainsFunc(f.batches, isOpen) })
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
// in backticks. Markup that is a word must start the text.
func HasMarkup(text string) bool {
	for i := range len(text) {
		if (i == 0 || (text[i] == '<' || text[i] == '[') && text[i-1] != '`') && startsMarkup(text[i:]) {
			return true
		}
	}
	return false
}

// HasCallMarker reports whether text has a tag or token that stands around a call or within one.
func HasCallMarker(text string) bool {
	for i := range len(text) {
		if rest := text[i:]; Markers.OpensCall(scanTag(rest).Name) || Markers.OpensCall(rest[:Markers.TokenLength(rest)]) {
			return true
		}
	}
	return HasMarkup(text)
}

// startsMarkup reports whether text starts with inner markup, or with a tag of such a
// name, which may have lost its end.
func startsMarkup(text string) bool {
	tag, whole := marker.ScanTag(text)
	if !whole && text[0] == '<' {
		tag, _ = marker.ScanTag(lex.FirstWord(text[:min(len(text), nearBytes)]) + ">")
	}
	return slices.ContainsFunc(Markers.Inner(), func(inner string) bool {
		return inner == tag.Name || inner[0] == text[0] && strings.HasPrefix(text, inner) && !lex.IsName(inner)
	})
}
