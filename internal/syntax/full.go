package syntax

import (
	"slices"
	"strings"

	"github.com/agentdecode/agentdecode/internal/diag"
)

// standardTags are the tags that YAML defines.
var standardTags = strings.Fields("!!str !!int !!float !!bool !!null !!map !!seq !!set !!omap !!pairs !!binary !!timestamp !!merge")

// leaveToYAML stops reading, because the value needs yaml.v3.
func (r *Reader) leaveToYAML() {
	if r.problem == nil {
		r.needsFull = true
		r.fail(diag.BadYAML, r.pos, r.pos+1, "anchors, tags and explicit keys cannot be read here")
	}
}

// propertyOf returns the anchor, alias or tag that text starts with.
func propertyOf(text string) string {
	const longest = 256
	text = text[:min(len(text), longest)]
	if end := strings.IndexAny(text, " \t\r\n,]}"); end >= 0 {
		return text[:end]
	}
	return text
}

// startsFullYAML reports whether text starts with a standard tag, an explicit key,
// or an anchor that is surely one: an alias uses it, or no text follows it.
func (r *Reader) startsFullYAML(text string) bool {
	switch property := propertyOf(text); text[0] {
	case '?':
		return property == "?"
	case '!':
		return slices.Contains(standardTags, property) || strings.HasPrefix(property, "!<tag:") || strings.HasPrefix(property, "!!python/")
	case '&':
		return len(property) > 1 && (r.isAlias(property[1:]) || endsLine(text[len(property):]) && r.hasBlockBelow())
	}
	return false
}

func (r *Reader) hasBlockBelow() bool {
	if len(r.open) > 0 || len(r.levels) == 0 {
		return false
	}
	var below line
	r.scanLine(&below, r.line.next)
	top := r.innerLevel()
	return below.kind != endLine && below.col > top.col || below.kind == dashLine && below.col == top.col && top.kind == Map
}

// isAlias reports whether *name stands anywhere in the text as a whole value or key.
func (r *Reader) isAlias(name string) bool {
	if r.aliases == nil {
		r.aliases = map[string]bool{}
		for i := 1; i < len(r.Text); i++ {
			if r.Text[i] != '*' || !isOneOf(r.Text[i-1], " \t\n[{,") {
				continue
			}
			alias := propertyOf(r.Text[i:])
			i += len(alias)
			if rest := trimLeadingBlanks(r.Text[i:]); rest == "" || isOneOf(rest[0], "\r\n,]}:#") {
				r.aliases[alias[1:]] = true
			}
		}
	}
	return r.aliases[name]
}

// StartsFull reports whether a line opens a document that only yaml.v3 can read.
func (r *Reader) StartsFull(text string) bool {
	if IsDocumentMarker(text) {
		text = trimLeadingBlanks(text[len("---"):])
	}
	r.levels = r.levels[:0]
	return text != "" && (strings.HasPrefix(text, "%YAML ") || strings.HasPrefix(text, "%TAG ") || r.startsFullYAML(text) ||
		text[0] == '&' && IsName(trimBlanks(text[1:])))
}

// Full has yaml.v3 read the document that starts the region. Where yaml.v3 would
// lose text without a word, it is a problem.
func (r *Reader) Full(region Region) Result {
	return r.read(region, lenient, func() *Node {
		r.pos = r.documentEnd()
		root := r.convert(diag.Span{Start: r.regionLine(), End: r.pos})
		root.Span = diag.Span{Start: r.Start, End: max(r.Start+1, len(strings.TrimRight(r.src[:r.pos], " \t\r\n")))}
		if root.IsScalar() {
			r.fail(diag.NoData, root.Span.Start, root.Span.End, "this is a single value, not a mapping or a list")
		}
		return root
	})
}

// documentEnd finds the marker or the prose that ends the document.
func (r *Reader) documentEnd() int {
	var l line
	r.measure(&l, r.regionLine())
	col := l.col
	r.levels = append(r.levels, level{col: col})
	directive := r.src[r.Start] == '%'
	for r.scanLine(&l, l.next); l.start < len(r.src); r.scanLine(&l, l.next) {
		prose := l.blanks > 0 && (l.kind == textLine && startsSentence(r.content(&l)) || l.kind == keyLine && IsSentence(r.keyOf(&l)))
		switch {
		case directive:
			directive = r.src[l.start] == '%'
		case l.col <= col && (l.kind == endLine || prose):
			return l.from
		}
	}
	return len(r.src)
}
