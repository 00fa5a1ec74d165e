package rules

import (
	"encoding/json"
	"fmt"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/go-playground/validator/v10"
	"github.com/go-playground/validator/v10/non-standard/validators"
)

var numberType = reflect.TypeFor[json.Number]()

// callTag is the rule that calls its value, which is a validator.Func.
const callTag = "decode_call"

var engine = sync.OnceValue(func() *validator.Validate {
	v := validator.New(validator.WithRequiredStructEnabled())
	// These fail only for an empty or reserved name.
	_ = v.RegisterValidation("notblank", validators.NotBlank)
	_ = v.RegisterValidation(callTag, func(fl validator.FieldLevel) bool {
		call, _ := fl.Field().Interface().(validator.Func)
		return call(fl)
	})
	v.RegisterAlias("uuid", "uuid_rfc4122") // in either case, as later releases and the format uuid have it
	return v
})

// Holds reports whether v meets the rule. A rule across fields finds them in the
// struct parent. It fails if the rule cannot apply to such a value.
func (r *Rule) Holds(v, parent reflect.Value) (ok bool, err error) {
	if r.passes(v) {
		return true, nil
	}
	return r.ask(v, parent)
}

// ask has the validator apply the rule.
func (r *Rule) ask(v, parent reflect.Value) (ok bool, err error) {
	if r.alternatives != nil {
		return slices.ContainsFunc(r.alternatives, func(alternative Rule) bool {
			holds, _ := alternative.Holds(v, parent) // one that cannot apply is not met
			return holds
		}), nil
	}
	defer func() {
		if cause := recover(); cause != nil {
			ok, err = false, r.fault(fmt.Sprint(cause))
		}
	}()
	if !r.IsCrossField {
		return engine().Var(r.operand(v), r.Text) == nil, nil
	}
	if parent.CanAddr() {
		parent = parent.Addr() // spares a copy of the struct
	}
	if r.own != nil {
		return engine().VarWithValue(r.ownCall(v), parent.Interface(), callTag) == nil, nil
	}
	return engine().VarWithValue(r.operand(v), parent.Interface(), r.Text) == nil, nil
}

// fault puts a panic of the validator into words.
func (r *Rule) fault(cause string) error {
	if strings.HasPrefix(cause, "Undefined validation") {
		return fmt.Errorf("there is no rule %q; give your own with the option decode.Rules", r.Name)
	}
	return fmt.Errorf("rule %s: %s", r.Text, cause)
}

// operand returns v as the validator must see it.
func (r *Rule) operand(v reflect.Value) any {
	if isStruct(indirect(v.Type())) {
		return !v.IsZero() // given a struct, it would check the fields instead
	}
	costlyToBox := v.Kind() == reflect.Slice || v.Kind() == reflect.String && v.Type() != numberType
	if costlyToBox && v.CanAddr() && !r.IsPresence {
		v = v.Addr() // spares a copy; only presence would tell the pointer from the value
	}
	value := v.Interface()
	switch number := value.(type) {
	case json.Number:
		return r.number(number)
	case *json.Number:
		if number != nil {
			return r.number(*number)
		}
	}
	return value
}

// number has a rule that compares do so by size, where the validator would count digits.
func (r *Rule) number(n json.Number) any {
	if comparisons[r.Name] == nil && r.Name != "eq" && r.Name != "ne" {
		return n
	}
	if i, err := n.Int64(); err == nil {
		if _, err := strconv.ParseInt(r.Param, 0, 64); err == nil {
			return i
		}
	}
	f, _ := n.Float64() // infinite if it is too large, which still compares
	return f
}

// ownCall returns the caller's rule, bound to v. Given v itself, the validator would
// pass over the rule on a struct, such as a decimal.
func (r *Rule) ownCall(v reflect.Value) validator.Func {
	return func(fl validator.FieldLevel) bool {
		field, _, _ := fl.ExtractType(v)
		return r.own(ownLevel{fl, r, field})
	}
}

// An ownLevel is what a rule of the caller sees of its field.
type ownLevel struct {
	validator.FieldLevel
	rule  *Rule
	field reflect.Value
}

func (l ownLevel) Field() reflect.Value  { return l.field }
func (l ownLevel) Parent() reflect.Value { return reflect.Indirect(l.FieldLevel.Parent()) }
func (l ownLevel) Param() string         { return l.rule.Param }

func (l ownLevel) GetTag() string {
	name, _, _ := strings.Cut(l.rule.Text, "=")
	return name
}

func (l ownLevel) GetStructFieldOK() (reflect.Value, reflect.Kind, bool) {
	field, kind, _, found := l.GetStructFieldOK2()
	return field, kind, found
}

func (l ownLevel) GetStructFieldOK2() (field reflect.Value, kind reflect.Kind, nullable, found bool) {
	return l.GetStructFieldOKAdvanced2(l.Parent(), l.Param())
}
