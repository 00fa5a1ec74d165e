package syntax

import (
	"math"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf16"
	"unicode/utf8"

	"github.com/agentdecode/agentdecode/internal/diag"
	"github.com/agentdecode/agentdecode/internal/lex"
	"github.com/agentdecode/agentdecode/internal/tree"
)

// The escapes of one character, by how far they can be trusted.
var (
	usualEscapes = [256]string{
		'n': "\n", 't': "\t", 'r': "\r", '"': `"`, '\\': `\`, '/': "/", ' ': " ", '\t': "\t",
	}
	oddEscapes = [256]string{
		'a': "\a", 'b': "\b", 'e': "\x1b", 'f': "\f", 'v': "\v", '0': "\x00", 'N': "\u0085", 'L': "\u2028", 'P': "\u2029",
	}
)

// escapes says which kinds of escape a string has.
type escapes struct {
	octal    bool // \101 is one, as in Python
	careful  bool // \\ or \": the writer knows that backslashes escape
	newline  bool // \n
	odd      bool // one of oddEscapes
	needless bool // \' or \_
	invalid  bool // one that YAML does not know
	broken   bool // half of a surrogate pair
}

// escapedText returns the string with the given body, in which backslashes escape.
// Models also write paths and patterns in quotes with no thought of that.
func (r *Reader) escapedText(start, end int, body string) *tree.Node {
	n := r.scalar(tree.String, tree.Exact, start, end, body)
	if strings.IndexByte(body, '\\') < 0 {
		return n
	}
	text, has := unescape(body, r.notation == python)
	path, mixed := false, false
	if !has.careful {
		path, mixed = findDrivePath(body)
	}
	pattern := has.invalid && !has.newline
	switch {
	case has.broken:
		r.fail(diag.AmbiguousEscape, start, end, "this string escapes half of a character")
	case r.notation == strict:
		n.Text = text
	case !has.careful && (path && !mixed || pattern):
		r.repair(diag.Backslash, start, end)
		if !path && r.src[start] == '\'' {
			n.Text = strings.ReplaceAll(body, `\'`, "'")
		}
	case has.invalid || path:
		r.failMixedEscapes(start, end)
	default:
		n.Text = text
		if has.needless {
			r.repair(diag.Backslash, start, end)
		}
		if has.odd {
			n.Marks |= tree.OddEscape
		}
	}
	return n
}

func (r *Reader) failMixedEscapes(start, end int) {
	r.fail(diag.AmbiguousEscape, start, end, "some backslashes in this string look like escapes, and some like text")
}

// findDrivePath reports whether body holds a Windows path such as C:\temp\new, and
// whether a \n that is no part of the path comes before it.
func findDrivePath(body string) (found, mixed bool) {
	for from := 0; ; {
		i := strings.Index(body[from:], `:\`)
		if i < 0 {
			return false, false
		}
		colon := from + i
		from = colon + len(`:\`)
		if lex.EndsInDrive(body[:colon+1]) && isPath(body[colon-1], body[colon+1:], colon == len("C")) {
			return true, strings.Contains(body[:colon], `\n`)
		}
	}
}

// isPath reports whether text, which starts with a backslash after a drive's letter and
// colon, is a path. "Plan B:\ttake the bus", "Q:\nWhy?" and "x:\nfoo" have escapes.
func isPath(drive byte, text string, startsString bool) bool {
	name, rest, _ := strings.Cut(text[1:], `\`)
	if _, hexSize := hexEscape(text); len(name) < len("ab") || !lex.IsWordByte(name[0]) || hexSize > 0 {
		return false
	}
	switch {
	case !lex.IsOneOf(name[0], "ntr"):
		return true
	case !lex.IsUpper(drive), !lex.IsLower(name[1]), strings.ContainsAny(name, " :"):
		return false
	case name[0] == 'n' && rest != "": // C:\new\table, unlike A:\nyes\nB:\nno
		return rest[0] != 'n'
	}
	return name[0] != 'n' || startsString
}

// unescape reads the escapes of body. The text is of no use if one of them is invalid.
func unescape(body string, octal bool) (string, escapes) {
	var b strings.Builder
	has := escapes{octal: octal}
	b.Grow(len(body))
	for {
		i := 0
		if !strings.HasPrefix(body, `\`) { // escapes often come in runs
			i = strings.IndexByte(body, '\\')
		}
		if i < 0 || i == len(body)-1 {
			b.WriteString(body)
			has.invalid = has.invalid || i >= 0
			return b.String(), has
		}
		b.WriteString(body[:i])
		body = body[i+has.read(&b, body[i:]):]
	}
}

// unescapeSoFar reads the escapes of a string that was cut, perhaps within one.
func unescapeSoFar(body string) string {
	if endsInEscape(body) {
		body = body[:len(body)-1]
	}
	text, _ := unescape(body, false)
	return text
}

// read writes what the escape at the start of text stands for, and returns its length.
func (has *escapes) read(b *strings.Builder, text string) int {
	switch c := text[1]; {
	case usualEscapes[c] != "", c == '\n': // a backslash joins two lines
		has.careful = has.careful || c == '\\' || c == '"'
		has.newline = has.newline || c == 'n'
		b.WriteString(usualEscapes[c])
	case has.octal && lex.CountDigits(text[1:]) >= len("12"): // one digit is likelier a pattern's group
		size := min(len(`\101`), 1+lex.CountDigits(text[1:]))
		code, err := strconv.ParseUint(text[1:size], 8, 8)
		has.odd, has.invalid = true, has.invalid || err != nil
		b.WriteRune(rune(code))
		return size
	case oddEscapes[c] != "":
		has.odd = true
		b.WriteString(oddEscapes[c])
	case c == '\'' || c == '_':
		has.needless = true
		b.WriteByte(c)
	default:
		char, size := hexEscape(text)
		has.invalid = has.invalid || size == 0
		has.broken = has.broken || !utf8.ValidRune(char)
		b.WriteRune(char)
		return max(size, len(`\n`))
	}
	return len(`\n`)
}

// hexEscape reads \x41, \u0041, \U00000041 or a surrogate pair. The size is 0 for none.
func hexEscape(text string) (char rune, size int) {
	char, size = hexUnit(text)
	if utf16.IsSurrogate(char) {
		low, more := hexUnit(text[size:])
		if pair := utf16.DecodeRune(char, low); pair != utf8.RuneError {
			return pair, size + more
		}
	}
	return char, size
}

// hexUnit reads one escape in hexadecimal.
func hexUnit(text string) (char rune, size int) {
	if len(text) < len(`\x41`) || text[0] != '\\' {
		return 0, 0
	}
	switch text[1] {
	case 'x':
		size = len(`\x41`)
	case 'u':
		size = len(`\u0041`)
	case 'U':
		size = len(`\U00000041`)
	}
	if size == 0 || size > len(text) {
		return 0, 0
	}
	var code, digits uint32 // digits has the bits of them all
	for _, c := range []byte(text[len(`\u`):size]) {
		code, digits = code<<4|uint32(hexValues[c]), digits|uint32(hexValues[c])
	}
	if digits > 0xf || code > math.MaxInt32 {
		return 0, 0
	}
	return rune(code), size
}

// hexValues has the value of each hexadecimal digit, and 0xff for other bytes. It spares strconv's
// checks, which took a fifth of the time on text that is all escapes, as Python writes Chinese.
var hexValues = func() (table [256]byte) {
	for c := range table {
		table[c] = byte(strings.IndexRune("0123456789abcdef", unicode.ToLower(rune(c))))
	}
	return table
}()
