package syntax

import (
	"strconv"
	"strings"
	"unicode/utf16"
	"unicode/utf8"

	"github.com/agentdecode/agentdecode/internal/diag"
	"github.com/agentdecode/agentdecode/internal/lex"
	"github.com/agentdecode/agentdecode/internal/tree"
)

// The escapes of one character, by how far they can be trusted.
var (
	usualEscapes = map[byte]string{
		'n': "\n", 't': "\t", 'r': "\r", '"': `"`, '\\': `\`, '/': "/", ' ': " ", '\t': "\t", '\n': "",
	}
	oddEscapes = map[byte]string{
		'a': "\a", 'b': "\b", 'e': "\x1b", 'f': "\f", 'v': "\v", '0': "\x00", 'N': "\u0085", 'L': "\u2028", 'P': "\u2029",
	}
)

// escapes says which kinds of escape a string has.
type escapes struct {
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
	text, has := unescape(body)
	whole, within := findDrivePath(body)
	pattern := has.invalid && !has.newline
	switch {
	case has.broken:
		r.fail(diag.AmbiguousEscape, start, end, "this string escapes half of a character")
	case r.dialect == verbatim:
		n.Text = text
	case !has.careful && (whole || pattern):
		r.repair(diag.Backslash, start, end)
		if !whole && r.src[start] == '\'' {
			n.Text = strings.ReplaceAll(body, `\'`, "'")
		}
	case has.invalid || within && !has.careful:
		r.fail(diag.AmbiguousEscape, start, end, "some backslashes in this string look like escapes, and some like text")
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

// findDrivePath reports whether body is a Windows path such as C:\temp\new, or has
// one within it. "Q:\nWhy?" has a line break, and C:\\temp is escaped.
func findDrivePath(body string) (whole, within bool) {
	for from := 0; ; {
		i := strings.Index(body[from:], `:\`)
		if i < 0 {
			return false, false
		}
		from += i + len(`:\`)
		if !mayBeDrive(body, from) {
			continue
		}
		drive, path := from-len(`C:\`), body[from:]
		lowerWord := lex.IsLower(path[1]) // \temp, unlike \nWhy
		mayBeEscape := !lowerWord && lex.IsOneOf(path[0], "ntr")
		if drive == 0 && !mayBeEscape && !strings.Contains(path, `:\n`) {
			return true, true
		}
		mayBeBreak := path[0] == 'n' && !strings.HasPrefix(path[lex.NameLength(path):], `\t`) // A:\nnext, unlike C:\new\table
		if lex.IsUpper(body[drive]) && lowerWord && !mayBeBreak {
			return false, true
		}
	}
}

// mayBeDrive reports whether the :\ that ends at offset end has a lone letter
// before it, and after it a name that is no escape in hexadecimal.
func mayBeDrive(body string, end int) bool {
	_, hexSize := hexEscape(body[end-1:])
	return lex.EndsInDrive(body[:end-1]) && end+1 < len(body) && lex.IsWordByte(body[end]) && hexSize == 0
}

// unescape reads the escapes of body. The text is of no use if one of them is invalid.
func unescape(body string) (string, escapes) {
	var b strings.Builder
	var has escapes
	b.Grow(len(body))
	for {
		i := strings.IndexByte(body, '\\')
		if i < 0 || i == len(body)-1 {
			b.WriteString(body)
			has.invalid = has.invalid || i >= 0
			return b.String(), has
		}
		b.WriteString(body[:i])
		body = body[i+has.read(&b, body[i:]):]
	}
}

// read writes what the escape at the start of text stands for, and returns its length.
func (has *escapes) read(b *strings.Builder, text string) int {
	c := text[1]
	if char, ok := usualEscapes[c]; ok {
		has.careful = has.careful || c == '\\' || c == '"'
		has.newline = has.newline || c == 'n'
		b.WriteString(char)
	} else if char, ok := oddEscapes[c]; ok {
		has.odd = true
		b.WriteString(char)
	} else if char, size := hexEscape(text); size > 0 {
		has.broken = has.broken || !utf8.ValidRune(char)
		b.WriteRune(char)
		return size
	} else if c == '\'' || c == '_' {
		has.needless = true
		b.WriteByte(c)
	} else {
		has.invalid = true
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
	switch {
	case strings.HasPrefix(text, `\x`):
		size = len(`\x41`)
	case strings.HasPrefix(text, `\u`):
		size = len(`\u0041`)
	case strings.HasPrefix(text, `\U`):
		size = len(`\U00000041`)
	}
	if size == 0 || size > len(text) {
		return 0, 0
	}
	const runeBits = 31 // without the sign
	code, err := strconv.ParseUint(text[len(`\u`):size], 16, runeBits)
	if err != nil {
		return 0, 0
	}
	return rune(code), size
}
