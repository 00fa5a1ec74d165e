package syntax

import (
	"encoding/json"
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
	r.fail(diag.BadYAML, r.pos, r.pos+1, "anchors, tags and explicit keys cannot be read here")
}

// needsFull reports whether the read was stopped by leaveToYAML.
func (r *Reader) needsFull() bool { return r.problem != nil && r.problem.Code == diag.BadYAML }

// propertyOf returns the anchor, alias or tag that text starts with.
func propertyOf(text string) string {
	return text[:lex.LengthBefore(lex.Near(text), lex.Spaces+",]}")]
}

// startsFullYAML reports whether text starts with a standard tag, an explicit key,
// or an anchor that is surely one: an alias uses it, or no text follows it.
func (r *Reader) startsFullYAML(text string) bool {
	if !lex.StartsWithAny(text, "?!&") {
		return false
	}
	property := propertyOf(text)
	rest := text[len(property):]
	switch text[0] {
	case '!':
		isTag := slices.Contains(standardTags, property) || lex.HasAnyPrefix(property, "!<tag:", "!!python/")
		return isTag || strings.HasPrefix(rest, " &") && r.isAlias(propertyOf(rest[len(" &"):]))
	case '&':
		return property != "&" && (r.isAlias(property[1:]) || endsLine(rest) && r.hasBlockBelow())
	}
	return property == "?"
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
	r.levels = r.levels[:0] // no collection is open around the start of a document
	loneAnchor := strings.HasPrefix(text, "&") && lex.IsName(lex.TrimBlanks(text[1:]))
	return loneAnchor || lex.HasAnyPrefix(text, "%YAML ", "%TAG ") || r.startsFullYAML(text)
}

// Full has yaml.v3 read the document that starts the region. Where yaml.v3 would
// lose text without a word, it is a problem.
func (r *Reader) Full(region Region) Result {
	return r.read(region, lenient, func() *tree.Node {
		r.pos = r.documentEnd()
		root := r.convert(diag.Span{Start: r.regionLine(), End: r.pos})
		root.Span = diag.Span{Start: r.Start, End: max(r.Start+1, len(strings.TrimRight(r.src[:r.pos], lex.Spaces)))}
		if root.IsScalar() {
			r.fail(diag.NoData, root.Span.Start, root.Span.End, "this is a single value, not a mapping or a list")
		}
		if p := r.problem; p != nil { // yaml.v3 also sees the indentation before the region
			p.Span = diag.Span{Start: max(p.Span.Start, r.Start), End: max(p.Span.End, r.Start)}
		}
		return root
	})
}

// documentEnd finds the marker, or the sentence after a blank line, that ends the document.
func (r *Reader) documentEnd() int {
	var l line
	r.measure(&l, r.regionLine())
	r.levels = append(r.levels, level{col: l.col})
	directive := r.src[r.Start] == '%'
	for r.scanLine(&l, l.next); l.text != ""; r.scanLine(&l, l.next) {
		sentence := l.blanks > 0 && (prose.IsSentence(l.key.text) || l.kind == textLine && prose.StartsSentence(l.text))
		if directive {
			directive = l.text[0] == '%'
		} else if l.col <= r.rootCol() && (l.kind == endLine || sentence) {
			return l.from
		}
	}
	return len(r.src)
}

// ReadStrict reads a file that a person or a program wrote: one document of JSON,
// or else of YAML, with no repair and no doubt about what was meant.
func ReadStrict(text string, limits Limits) (*tree.Node, *diag.Problem) {
	if problem := CheckText(text, limits); problem != nil {
		return nil, problem
	}
	r := Reader{Text: Unix(text), Limits: limits, Markers: marker.None}
	content := lex.TrimLeadingSpaces(strings.TrimPrefix(text, diag.BOM))
	parse := func() *tree.Node { return r.convert(diag.Span{End: len(text)}) }
	if lex.StartsWithAny(content, "{[") && json.Valid([]byte(content)) {
		parse = r.flowValue
	}
	result := r.read(Region{Start: len(text) - len(content), End: len(text)}, strict, parse)
	if result.Problem != nil {
		return nil, result.Problem
	}
	return result.Root, nil
}
