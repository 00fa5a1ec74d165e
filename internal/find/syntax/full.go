package syntax

import (
	"slices"
	"strings"

	"github.com/agentdecode/agentdecode/internal/diag"
	"github.com/agentdecode/agentdecode/internal/find/marker"
	"github.com/agentdecode/agentdecode/internal/find/prose"
	"github.com/agentdecode/agentdecode/internal/lex"
	"github.com/agentdecode/agentdecode/internal/tree"
)

// standardTags are the tags that YAML defines.
var standardTags = strings.Fields(`!!str !!int !!float !!bool !!null !!map !!seq
	!!set !!omap !!pairs !!binary !!timestamp !!merge`)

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
	if text[0] != '?' && text[0] != '!' && text[0] != '&' {
		return false
	}
	switch property := propertyOf(text); text[0] {
	case '?':
		return property == "?"
	case '!':
		if anchor, ok := strings.CutPrefix(text[len(property):], " &"); ok && r.isAlias(propertyOf(anchor)) {
			return true
		}
		return slices.Contains(standardTags, property) || lex.HasAnyPrefix(property, "!<tag:", "!!python/")
	case '&':
		name, rest := property[1:], text[len(property):]
		if name == "" {
			return false
		}
		return r.isAlias(name) || endsLine(rest) && r.hasBlockBelow()
	}
	return false
}

// hasBlockBelow reports whether the value of the current line's key or dash stands on the lines below.
func (r *Reader) hasBlockBelow() bool {
	if len(r.open) > 0 || len(r.levels) == 0 {
		return false
	}
	below, parent := r.lineBelow(&r.line), r.innerLevel()
	if below.col == parent.col {
		return below.kind == dashLine && parent.kind == tree.Map
	}
	return below.kind != endLine && below.col > parent.col
}

// isAlias reports whether *name stands anywhere in the text as a whole value or key.
func (r *Reader) isAlias(name string) bool {
	if r.aliases == nil {
		r.aliases = findAliases(r.Text)
	}
	return r.aliases[name]
}

func findAliases(text string) map[string]bool {
	aliases := map[string]bool{}
	for i := 1; i < len(text); i++ {
		if text[i] != '*' || !lex.IsOneOf(text[i-1], " \t\n[{,") {
			continue
		}
		alias := propertyOf(text[i:])
		i += len(alias)
		if rest := lex.TrimLeadingBlanks(text[i:]); rest == "" || lex.IsOneOf(rest[0], "\r\n,]}:#") {
			aliases[alias[1:]] = true
		}
	}
	return aliases
}

// StartsFull reports whether a line opens a document that only yaml.v3 can read.
func (r *Reader) StartsFull(text string) bool {
	if marker.IsDocumentMarker(text) {
		text = lex.TrimLeadingBlanks(text[len("---"):])
	}
	if text == "" {
		return false
	}
	r.levels = r.levels[:0] // no collection is open around the start of a document
	loneAnchor := text[0] == '&' && lex.IsName(lex.TrimBlanks(text[1:]))
	return loneAnchor || lex.HasAnyPrefix(text, "%YAML ", "%TAG ") || r.startsFullYAML(text)
}

// Full has yaml.v3 read the document that starts the region. Where yaml.v3 would
// lose text without a word, it is a problem.
func (r *Reader) Full(region Region) Result {
	return r.read(region, lenient, func() *tree.Node {
		r.pos = r.documentEnd()
		root := r.convert(diag.Span{Start: r.regionLine(), End: r.pos})
		root.Span = diag.Span{Start: r.Start, End: max(r.Start+1, len(strings.TrimRight(r.src[:r.pos], " \t\r\n")))}
		if root.IsScalar() {
			r.fail(diag.NoData, root.Span.Start, root.Span.End, "this is a single value, not a mapping or a list")
		}
		if p := r.problem; p != nil { // yaml.v3 also sees the indentation before the region
			p.Span = diag.Span{Start: max(p.Span.Start, r.Start), End: max(p.Span.End, r.Start)}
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
		switch {
		case directive:
			directive = r.src[l.start] == '%'
		case l.col <= col && (l.kind == endLine || r.startsParagraph(&l)):
			return l.from
		}
	}
	return len(r.src)
}

// startsParagraph reports whether l is a sentence after a blank line.
func (r *Reader) startsParagraph(l *line) bool {
	switch {
	case l.blanks == 0:
		return false
	case l.kind == keyLine:
		return prose.IsSentence(r.keyOf(l))
	}
	return l.kind == textLine && prose.StartsSentence(r.content(l))
}
