package bind

import (
	"fmt"
	"math"
	"reflect"
	"strconv"

	"github.com/agentdecode/agentdecode/internal/diag"
	"github.com/agentdecode/agentdecode/internal/tree"
)

func fillScalar(v reflect.Value, n *tree.Node) error {
	switch {
	case v.Kind() == reflect.String && n.IsScalar():
		v.SetString(n.Text)
	case v.Kind() == reflect.Bool && n.Kind == tree.Bool:
		v.SetBool(n.True())
	case (v.CanInt() || v.CanFloat() || v.CanUint()) && readsAsNumber(n):
		if fillNumber(v, n.Text) != nil { // most numbers are written as strconv reads them
			return fillNumber(v, tree.JSONNumber(n.Text))
		}
	default:
		return misfit{code: diag.WrongType, reason: "does not fit the Go type " + v.Type().String()}
	}
	return nil
}

func readsAsNumber(n *tree.Node) bool {
	return n.Kind == tree.Number || n.IsScalar() && tree.KindOf(n.Text) == tree.Number
}

func fillNumber(v reflect.Value, text string) error {
	bits := v.Type().Bits()
	switch {
	case v.CanInt():
		i, err := strconv.ParseInt(text, 10, bits)
		v.SetInt(i)
		if err != nil {
			most := int64(math.MaxInt64) >> (64 - bits)
			return outOfRange("give a whole number from %d to %d", -most-1, most)
		}
	case v.CanUint():
		u, err := strconv.ParseUint(text, 10, bits)
		v.SetUint(u)
		if err != nil && text != "-0" {
			return outOfRange("give a whole number from 0 to %d", uint64(math.MaxUint64)>>(64-bits))
		}
	default:
		f, err := strconv.ParseFloat(text, bits)
		v.SetFloat(f)
		if err != nil {
			return outOfRange("give a smaller number")
		}
		if !isNearEnough(f, bits, text) {
			return misfit{diag.OutOfRange, "would be rounded", "give a number with fewer digits"}
		}
	}
	return nil
}

func outOfRange(hint string, args ...any) error {
	return misfit{diag.OutOfRange, "is out of range", fmt.Sprintf(hint, args...)}
}

// isNearEnough reports whether f, the float nearest to the written number, may stand
// for it. A fraction may lose digits, though not all of them, and a whole number none.
func isNearEnough(f float64, bits int, text string) bool {
	exactUpTo := float64(1 << 24)
	if bits == 64 {
		exactUpTo = 1 << 53
	}
	if f != 0 && math.Abs(f) < exactUpTo || text == "0" || text == "0.0" {
		return true
	}
	written := tree.ParseDecimal(text)
	return f != 0 && written.Exponent < 0 || keepsDigits(f, bits, written)
}

// keepsDigits reports whether f gives the written number back, when printed in
// its shortest form or with as many digits as were written.
func keepsDigits(f float64, bits int, written tree.Decimal) bool {
	const mostDigits = 800 // of any float, written out
	printed := func(precision int) tree.Decimal {
		return tree.ParseDecimal(strconv.FormatFloat(f, 'e', precision, bits))
	}
	return printed(-1) == written || len(written.Digits) < mostDigits && printed(len(written.Digits)-1) == written
}
