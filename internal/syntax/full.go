package syntax

import (
	"encoding/json"
	"errors"
	"io"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"gopkg.in/yaml.v3"

	"github.com/agentdecode/agentdecode/internal/diag"
)

var (
	standardTags = strings.Fields("!!str !!int !!float !!bool !!null !!map !!seq !!set !!omap !!pairs !!binary !!timestamp !!merge")
	yamlError    = regexp.MustCompile(`^yaml: (?:line (\d+): )?`)
)

// leaveToYAML stops reading if the value needs yaml.v3.
func (r *Reader) leaveToYAML(needed bool) {
	if needed && r.problem == nil {
		r.needAll = true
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
	top := r.levels[len(r.levels)-1]
	return below.kind != endLine && below.col > top.col || below.kind == dashLine && below.col == top.col && top.kind == Map
}

// isAlias reports whether *name stands anywhere in the text as a whole value or key.
func (r *Reader) isAlias(name string) bool {
	if r.aliases == nil {
		r.aliases = map[string]bool{}
		for i := 1; i < len(r.Text); i++ {
			if r.Text[i] != '*' || strings.IndexByte(" \t\n[{,", r.Text[i-1]) < 0 {
				continue
			}
			alias := propertyOf(r.Text[i:])
			i += len(alias)
			if rest := strings.TrimLeft(r.Text[i:], " \t"); rest == "" || strings.IndexByte("\r\n,]}:#", rest[0]) >= 0 {
				r.aliases[alias[1:]] = true
			}
		}
	}
	return r.aliases[name]
}

// StartsFull reports whether a line opens a document that only yaml.v3 can read.
func (r *Reader) StartsFull(text string) bool {
	if IsDocumentMarker(text) {
		text = strings.TrimLeft(text[len("---"):], " \t")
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
		prose := l.blanks > 0 && (l.kind == textLine && startsSentence(r.content(&l)) || l.kind == keyLine && IsSentence(r.content(&l)[:l.key.end]))
		switch {
		case directive:
			directive = r.src[l.start] == '%'
		case l.col <= col && (l.kind == endLine || prose):
			return l.from
		}
	}
	return len(r.src)
}

// ReadStrict reads a file that a person or a program wrote: one document of JSON,
// or else of YAML, with no repair and no doubt about what was meant.
func ReadStrict(text string, limits Limits) (*Node, *diag.Problem) {
	if problem := CheckText(text, limits); problem != nil {
		return nil, problem
	}
	r := Reader{Text: Unix(text), Limits: limits}
	content := strings.TrimLeft(strings.TrimPrefix(text, diag.BOM), " \t\r\n")
	parse := func() *Node { return r.convert(diag.Span{End: len(text)}) }
	if strings.IndexAny(content, "{[") == 0 && json.Valid([]byte(content)) {
		parse = r.flowValue
	}
	result := r.read(Region{Start: len(text) - len(content), End: len(text)}, verbatim, parse)
	if result.Problem != nil {
		return nil, result.Problem
	}
	return result.Root, nil
}

// convert has yaml.v3 read a span, and returns its tree.
func (r *Reader) convert(span diag.Span) *Node {
	c := converter{Reader: r, span: span, offset: span.Start, line: 1, column: 1, budget: r.Limits.Bytes, anchored: map[*yaml.Node]expansion{}}
	text := r.src[span.Start:span.End]
	if strings.HasPrefix(text, diag.BOM) {
		c.offset += len(diag.BOM)
	}
	if i := strings.IndexAny(text, "\u0085\u2028\u2029"); i >= 0 {
		r.fail(diag.BadYAML, span.Start+i, span.Start+i+2, "YAML parsers disagree on whether this character breaks the line")
		return &Node{}
	}
	decoder := yaml.NewDecoder(strings.NewReader(text))
	var document, second yaml.Node
	switch err := decoder.Decode(&document); {
	case errors.Is(err, io.EOF):
		r.fail(diag.NoData, span.Start, span.Start, "there is no data")
		return &Node{}
	case err != nil:
		c.failYAML(err)
		return &Node{}
	}
	root, _ := c.node(document.Content[0], 0, false)
	if err := decoder.Decode(&second); err == nil && second.Content[0].Value+second.Content[0].ShortTag() != "!!null" {
		at := c.seek(second.Line, second.Column)
		r.fail(diag.TwoAnswers, at, at+1, "a second document starts here")
	} else if err != nil && !errors.Is(err, io.EOF) {
		c.failYAML(err)
	}
	return root
}

// failYAML turns an error of yaml.v3, which names at best a line, into a problem.
func (c *converter) failYAML(err error) {
	message, lineNumber := err.Error(), 1
	if match := yamlError.FindStringSubmatch(message); match != nil {
		message = message[len(match[0]):]
		lineNumber, _ = strconv.Atoi(match[1])
	}
	start := c.skipBlanks(c.seek(max(1, lineNumber), 1))
	end, _ := c.lineEnd(start)
	code := diag.BadYAML
	switch {
	case strings.Contains(message, "exceeded max depth"):
		code = diag.TooDeep
	case strings.Contains(message, "unexpected end of stream") && c.dialect != verbatim:
		code = diag.Unfinished
	}
	if code == diag.BadYAML {
		c.failSlip(start)
	}
	c.fail(code, start, end, "this is not YAML, here or just below: %s", diag.Printable(diag.Clip(message)))
}

// slips are the usual causes of an error that yaml.v3 describes obscurely.
var slips = []struct {
	pattern       *regexp.Regexp
	message, hint string
}{
	{regexp.MustCompile("\\A *(```|~~~)"), "a code fence is not YAML", "remove the fence lines"},
	{regexp.MustCompile(`\A *\t`), "this line is indented with a tab", "indent with spaces"},
	{regexp.MustCompile("\\A[ -]*\u00a0|:\u00a0"), "this line has a no-break space where a space is needed", "type an ordinary space"},
	{regexp.MustCompile(`\A\s*(//|/\*)`), "neither YAML nor JSON has this kind of comment", "remove it, or start it with #"},
}

// failSlip names the cause of an error, if one of the slips is near the line at pos.
func (c *converter) failSlip(pos int) {
	const near = 3 // yaml.v3 may name a line too early
	pos = len(trimBlanks(c.src[:pos]))
	for range near {
		end, next := c.lineEnd(pos)
		for _, slip := range slips {
			if c.problem == nil && slip.pattern.MatchString(c.src[pos:end]) {
				c.fail(diag.BadYAML, pos, end, "%s", slip.message)
				c.problem.Hint = slip.hint
			}
		}
		pos = next
	}
}
