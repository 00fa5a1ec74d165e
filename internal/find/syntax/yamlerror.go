package syntax

import (
	"regexp"
	"strconv"
	"strings"

	"github.com/agentdecode/agentdecode/internal/diag"
	"github.com/agentdecode/agentdecode/internal/lex"
)

// yamlError matches the start of an error of yaml.v3, and its line number.
var yamlError = regexp.MustCompile(`^yaml: (?:line (\d+): )?`)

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
	case strings.Contains(message, "unexpected end of stream") && c.notation != strict:
		code = diag.Unfinished
	default:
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
	{
		regexp.MustCompile("\\A[ -]*\u00a0|:\u00a0"),
		"this line has a no-break space where a space is needed", "type an ordinary space",
	},
	{regexp.MustCompile(`\A\s*(//|/\*)`), "neither YAML nor JSON has this kind of comment", "remove it, or start it with #"},
}

// failSlip names the cause of an error, if one of the slips is on the first line or
// near the line at pos.
func (c *converter) failSlip(pos int) {
	const near = 4 // lines, from the one above: yaml.v3 may name one too late or too early
	c.checkSlips(c.span.Start)
	above := strings.TrimSuffix(lex.TrimBlanks(c.src[:pos]), "\n")
	pos = max(c.span.Start, strings.LastIndexByte(above, '\n')+1)
	for range near {
		pos = c.checkSlips(pos)
	}
}

// checkSlips refuses the line at pos if it has a slip, and returns where the next starts.
func (c *converter) checkSlips(pos int) int {
	end, next := c.lineEnd(pos)
	for _, slip := range slips {
		if slip.pattern.MatchString(c.src[pos:end]) {
			c.failHint(diag.BadYAML, diag.Span{Start: pos, End: end}, slip.hint, "%s", slip.message)
		}
	}
	return next
}
