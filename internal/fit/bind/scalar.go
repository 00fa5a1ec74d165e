package bind

import (
	"encoding"
	"encoding/base64"
	"encoding/json"
	"fmt"
	"math"
	"net/url"
	"reflect"
	"strconv"
	"time"

	"github.com/agentdecode/agentdecode/internal/diag"
	"github.com/agentdecode/agentdecode/internal/opaque"
	"github.com/agentdecode/agentdecode/internal/shape"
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

// fillVia fills a value that is not made by its reflect.Kind.
func (b *Binder) fillVia(v reflect.Value, n *tree.Node, s *shape.Shape) error {
	switch s.Via {
	case shape.ViaTree:
		opaque.Fill(v.Addr().Interface().(opaque.Holder[tree.Tree]), tree.NewTree(b.Arena.Keep(n), b.Source))
	case shape.ViaTime:
		return b.fillTime(v, n)
	case shape.ViaDuration:
		d, err := time.ParseDuration(n.Text)
		v.SetInt(int64(d))
		if err != nil {
			return misfit{diag.WrongType, "is not a duration", "write a number and a unit, such as 90s or 1h30m"}
		}
	case shape.ViaURL:
		u, err := url.Parse(n.Text)
		if err != nil {
			return misfit{diag.WrongType, "is not a URL", "write it like https://example.com/page"}
		}
		v.Set(reflect.ValueOf(*u))
	case shape.ViaQuoted:
		return json.Unmarshal([]byte(n.Text), v.Addr().Interface())
	case shape.ViaNumber:
		v.SetString(tree.JSONNumber(n.Text))
	case shape.ViaBase64:
		if n.Text == "" && wasNull(n) {
			break
		}
		data, err := base64.StdEncoding.DecodeString(n.Text)
		v.SetBytes(data)
		if err != nil {
			return misfit{diag.WrongType, "is not base64", "write the bytes in standard base64, with padding"}
		}
	default:
		err := Unmarshal(v.Addr().Interface(), n, s.Via)
		if err != nil && s.IsStruct() && n.Kind != tree.Map {
			return misfit{diag.WrongType, reasonOf(err), "give a mapping with the keys " + diag.Join(s.Keys())}
		}
		return err
	}
	return nil
}

// Unmarshal has what target points to read n by its own method.
func Unmarshal(target any, n *tree.Node, via shape.Via) (err error) {
	defer catch(&err)
	if text, ok := target.(encoding.TextUnmarshaler); ok && via == shape.ViaText {
		return text.UnmarshalText([]byte(n.Text))
	}
	if via == shape.ViaJSON {
		return json.Unmarshal(n.AppendJSON(nil), target)
	}
	return unmarshalYAML(target, n)
}

// catch turns a panic into an error. yaml.v3 panics over some data and struct tags,
// and so does a method that is promoted from a nil pointer.
func catch(err *error) {
	if cause := recover(); cause != nil {
		*err = fmt.Errorf("panic: %v", cause)
	}
}

// fillTime takes RFC 3339, or a date alone as its start in UTC. A time of day with
// no zone would need a guess.
func (b *Binder) fillTime(v reflect.Value, n *tree.Node) error {
	for _, layout := range []string{time.RFC3339, time.DateTime + "Z07:00", time.DateOnly} {
		if t, err := time.Parse(layout, n.Text); err == nil {
			v.Set(reflect.ValueOf(t))
			if layout != time.RFC3339 {
				b.Log.Repair(diag.Coercion, n.Span)
			}
			return nil
		}
	}
	return misfit{diag.WrongType, "is not a time with a zone", "write it like 2025-03-14T09:30:00Z"}
}
