package tree

import (
	"strconv"
	"strings"

	"github.com/agentdecode/agentdecode/internal/lex"
)

const (
	phoneDigits    = 7 // after a plus sign, so many digits are a telephone number
	exponentDigits = 9 // a longer exponent is part of an id
)

// KindOf types a plain scalar by the YAML 1.2 core schema. Unlike that schema it
// leaves as text what a number would damage or JSON cannot hold: leading zeros,
// telephone numbers, hexadecimal past 64 bits, .inf and .nan.
func KindOf(text string) Kind {
	switch text {
	case "", "~", "null", "Null", "NULL":
		return Null
	case "true", "True", "TRUE", "false", "False", "FALSE":
		return Bool
	}
	if c := text[0]; !lex.IsDigit(c) && c != '-' && c != '+' && c != '.' {
		return String
	}
	if isDecimal(text) {
		return Number
	}
	if _, ok := radixNumber(text); ok {
		return Number
	}
	return String
}

func isDecimal(text string) bool {
	rest := trimSign(text)
	whole := lex.CountDigits(rest)
	padded := whole > 1 && rest[0] == '0'
	phone := text[0] == '+' && whole >= phoneDigits
	if padded || phone {
		return false
	}
	rest = rest[whole:]
	fraction := 0
	if after, ok := strings.CutPrefix(rest, "."); ok {
		fraction = lex.CountDigits(after)
		rest = after[fraction:]
	}
	if whole+fraction == 0 || rest == "" {
		return whole+fraction > 0
	}
	exponent := trimSign(rest[1:])
	return (rest[0] == 'e' || rest[0] == 'E') && exponent != "" &&
		len(exponent) <= exponentDigits && lex.CountDigits(exponent) == len(exponent)
}

// radixNumber reads 0x1F and 0o17.
func radixNumber(text string) (uint64, bool) {
	prefixed := strings.HasPrefix(text, "0x") || strings.HasPrefix(text, "0o")
	if !prefixed || strings.Contains(text, "_") {
		return 0, false
	}
	n, err := strconv.ParseUint(text, 0, 64)
	return n, err == nil
}

func trimSign(text string) string {
	if text != "" && (text[0] == '-' || text[0] == '+') {
		return text[1:]
	}
	return text
}

// JSONNumber spells the text of a number node as JSON does, with the same digits.
func JSONNumber(text string) string {
	if n, ok := radixNumber(text); ok {
		return strconv.FormatUint(n, 10)
	}
	text = strings.TrimPrefix(text, "+")
	before, after, pointed := strings.Cut(text, ".")
	switch {
	case !pointed:
		return text
	case before == "" || before == "-":
		return before + "0." + after
	case lex.CountDigits(after) == 0:
		return before + ".0" + after
	}
	return text
}

// A Decimal is an exact number, Digits × 10^Exponent, in its one shortest form.
type Decimal struct {
	Negative bool
	Digits   string // without zeros at either end, so empty for zero
	Exponent int
}

// ParseDecimal reads the text of a number node.
func ParseDecimal(text string) Decimal {
	text, negative := strings.CutPrefix(JSONNumber(text), "-")
	exponent := 0
	if i := strings.IndexAny(text, "eE"); i >= 0 {
		exponent, _ = strconv.Atoi(text[i+1:]) // KindOf bounds its length
		text = text[:i]
	}
	whole, fraction, _ := strings.Cut(text, ".")
	all := strings.TrimLeft(whole+fraction, "0")
	digits := strings.TrimRight(all, "0")
	if digits == "" {
		return Decimal{}
	}
	return Decimal{Negative: negative, Digits: digits, Exponent: exponent - len(fraction) + len(all) - len(digits)}
}

// Integer spells a whole number without point or exponent. It fails for a
// fraction, and for an exponent that would make the text much longer.
func (d Decimal) Integer() (text string, ok bool) {
	const maxZeros = 64
	switch {
	case d.Digits == "":
		return "0", true
	case d.Exponent < 0 || d.Exponent > maxZeros:
		return "", false
	case d.Negative:
		text = "-"
	}
	return text + d.Digits + strings.Repeat("0", d.Exponent), true
}
