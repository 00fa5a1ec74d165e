package schemadoc

import (
	"math/big"
	"regexp"
	"regexp/syntax"
	"slices"
	"strconv"
	"strings"

	"github.com/agentdecode/agentdecode/internal/tree"
)

var unicodeEscape = regexp.MustCompile(`\\(?:u[0-9a-fA-F]{4}|u\{[0-9a-fA-F]+\}|.)`)

// CompilePattern compiles a pattern for Go's engine, which needs linear time
// and so has no look-around and no back-references.
func CompilePattern(pattern string) (*regexp.Regexp, error) {
	return regexp.Compile(inGoSyntax(pattern))
}

// ParsePattern parses a pattern as CompilePattern does.
func ParsePattern(pattern string) (*syntax.Regexp, error) {
	return syntax.Parse(inGoSyntax(pattern), syntax.Perl)
}

func inGoSyntax(pattern string) string {
	return unicodeEscape.ReplaceAllStringFunc(pattern, func(escape string) string {
		if digits, ok := strings.CutPrefix(escape, `\u`); ok && digits != "" {
			return `\x{` + strings.Trim(digits, "{}") + "}"
		}
		return escape
	})
}

// Unwieldy reports whether n is a number too long for exact arithmetic to be
// quick. Every float64 lies well within the limit.
func Unwieldy(n *tree.Node) bool {
	const maxDigits = 1000
	if n.Kind != tree.Number {
		return false
	}
	if len(n.Text) > maxDigits {
		return true
	}
	i := strings.IndexAny(n.Text, "eE")
	if i < 0 || strings.HasPrefix(n.Text, "0x") {
		return false
	}
	exponent, err := strconv.Atoi(n.Text[i+1:])
	return err != nil || exponent < -maxDigits || exponent > maxDigits
}

// Decimal writes a number that came from a document, where it had finitely many digits.
func Decimal(n *big.Rat) string {
	digits, _ := n.FloatPrec()
	return n.FloatString(digits)
}

// HoldsUnwieldy reports whether n or any part of it is Unwieldy.
func HoldsUnwieldy(n *tree.Node) bool {
	return Unwieldy(n) || slices.ContainsFunc(n.Kids, HoldsUnwieldy)
}
