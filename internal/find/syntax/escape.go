package syntax

import (
	"encoding/binary"
	"encoding/hex"
	"strconv"
	"strings"
	"unicode/utf16"
	"unicode/utf8"

	"github.com/agentdecode/agentdecode/internal/diag"
	"github.com/agentdecode/agentdecode/internal/lex"
	"github.com/agentdecode/agentdecode/internal/tree"
)

// escapes is a set of the kinds of escape that a string has.
type escapes uint8

const (
	usual    escapes = 1 << iota
	careful          // \\ or \": the writer knows that backslashes escape
	newline          // \n
	odd              // such as \b, likelier meant as two characters
	needless         // \' or \_
	invalid          // one that YAML does not know
	broken           // half of a surrogate pair
)

// shortEscapes says what a backslash and one character stand for. Before a line break it joins two lines.
var shortEscapes = [256]struct {
	text string
	kind escapes
}{
	'n': {"\n", newline}, '"': {`"`, careful}, '\\': {`\`, careful}, '\'': {"'", needless}, '_': {"_", needless},
	't': {"\t", usual}, 'r': {"\r", usual}, '/': {"/", usual}, ' ': {" ", usual}, '\t': {"\t", usual}, '\n': {"", usual},
	'a': {"\a", odd}, 'b': {"\b", odd}, 'e': {"\x1b", odd}, 'f': {"\f", odd}, 'v': {"\v", odd}, '0': {"\x00", odd},
	'N': {"\u0085", odd}, 'L': {"\u2028", odd}, 'P': {"\u2029", odd},
}

// hexBytes says how many bytes \x, \u and \U spell in hexadecimal.
var hexBytes = [256]int{'x': 1, 'u': 2, 'U': 4}

// escapedText returns the string with the given body, in which backslashes escape.
// Models also write paths and patterns in quotes with no thought of that.
func (r *Reader) escapedText(start, end int, body string) *tree.Node {
	n := r.scalar(tree.String, tree.Exact, start, end, body)
	if strings.IndexByte(body, '\\') < 0 {
		return n
	}
	text, has := unescape(body, r.notation == python)
	path := -1
	if has&careful == 0 {
		path = findDrivePath(body)
	}
	switch {
	case has&broken != 0:
		r.fail(diag.AmbiguousEscape, start, end, "this string escapes half of a character")
	case r.notation == strict:
		n.Text = text
	case path >= 0 && !strings.Contains(body[:path], `\n`):
		r.repair(diag.Backslash, start, end)
	case has&(invalid|careful|newline) == invalid: // a pattern
		r.repair(diag.Backslash, start, end)
		if r.src[start] == '\'' {
			n.Text = strings.ReplaceAll(body, `\'`, "'")
		}
	case has&invalid != 0, path >= 0:
		r.failMixedEscapes(start, end)
	default:
		n.Text = text
		if has&needless != 0 {
			r.repair(diag.Backslash, start, end)
		}
		if has&odd != 0 {
			n.Marks |= tree.OddEscape
		}
	}
	return n
}

func (r *Reader) failMixedEscapes(start, end int) {
	r.fail(diag.AmbiguousEscape, start, end, "some backslashes in this string look like escapes, and some like text")
}

// findDrivePath returns the offset of a Windows path such as C:\temp\new in body, or -1.
func findDrivePath(body string) int {
	for colon := lex.NextByte(body, 1, ':'); colon < len(body); colon = lex.NextByte(body, colon+1, ':') {
		if rest := body[colon+1:]; strings.HasPrefix(rest, `\`) && lex.EndsInDrive(body[:colon+1]) && isPath(body[colon-1], rest, colon == 1) {
			return colon - 1
		}
	}
	return -1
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

// unescape reads the escapes of body, with Python's \101 if octal is set. The text is of no use if one of them is invalid.
func unescape(body string, octal bool) (text string, has escapes) {
	var b strings.Builder
	b.Grow(len(body))
	for body != "" {
		size := 0
		if body[0] == '\\' {
			var kind escapes
			size, kind = readEscape(&b, body, octal)
			has |= kind
		} else {
			size = lex.NextByte(body, 0, '\\')
			b.WriteString(body[:size])
		}
		body = body[size:]
	}
	return b.String(), has
}

// unescapeSoFar reads the escapes of a string that was cut, perhaps within one.
func unescapeSoFar(body string) string {
	text, _ := unescape(body, false)
	return text
}

// readEscape writes what the escape at the start of text stands for, and returns its size and kind.
func readEscape(b *strings.Builder, text string, octal bool) (size int, kind escapes) {
	if len(text) < len(`\n`) {
		return len(text), invalid
	}
	if octal && lex.CountDigits(text[1:]) >= len("12") { // one digit is likelier a pattern's group
		size = min(len(`\101`), 1+lex.CountDigits(text[1:]))
		code, err := strconv.ParseUint(text[1:size], 8, 8)
		if err != nil {
			return size, invalid
		}
		b.WriteRune(rune(code))
		return size, odd
	}
	if short := &shortEscapes[text[1]]; short.kind != 0 {
		b.WriteString(short.text)
		return len(`\n`), short.kind
	}
	char, size := hexEscape(text)
	b.WriteRune(char)
	switch {
	case size == 0:
		return len(`\n`), invalid
	case !utf8.ValidRune(char):
		return size, broken
	}
	return size, usual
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

// hexUnit reads one escape in hexadecimal. It avoids strconv, which is slow on text that is all escapes, as Python writes Chinese.
func hexUnit(text string) (char rune, size int) {
	if len(text) < len(`\x41`) || text[0] != '\\' {
		return 0, 0
	}
	var code [utf8.UTFMax]byte
	bytes := hexBytes[text[1]]
	size = len(`\u`) + hex.EncodedLen(bytes)
	if bytes == 0 || size > len(text) {
		return 0, 0
	}
	if _, err := hex.Decode(code[len(code)-bytes:], []byte(text[len(`\u`):size])); err != nil {
		return 0, 0
	}
	return rune(binary.BigEndian.Uint32(code[:])), size
}
