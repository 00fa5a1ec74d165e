package bind

import (
	"cmp"
	"fmt"
	"reflect"
	"slices"
	"strings"

	"github.com/agentdecode/agentdecode/internal/diag"
	"github.com/agentdecode/agentdecode/internal/fit/rules"
	"github.com/agentdecode/agentdecode/internal/shape"
	"github.com/agentdecode/agentdecode/internal/tree"
)

// applyRules reports the first rule that a value breaks.
func (b *Binder) applyRules(s *subject) {
	if s.rules == nil {
		return
	}
	nullable := s.value.Kind() == reflect.Pointer || s.value.Kind() == reflect.Interface
	missing := s.absent || nullable && s.value.IsNil()
	for i := range s.rules.Rules {
		rule := &s.rules.Rules[i]
		if missing && !rule.Demands() || rule.Omit.Spares(s.value) {
			continue
		}
		var parent reflect.Value
		if rule.IsCrossField {
			if !s.owner.value.IsValid() || s.owner.explains(rule) {
				continue
			}
			parent = embedded(s.owner.value, s.owner.within)
		}
		ok, err := rule.Holds(s.value, parent)
		if !ok && b.reportRule(s, rule, err) {
			return
		}
	}
}

// applyConstraints checks a value against schemas that its type or its field declares.
func (b *Binder) applyConstraints(s *subject, constraints ...*shape.Constraint) {
	for _, constraint := range constraints {
		if s.node == nil {
			b.applyToValue(constraint, s)
		} else if !constraint.Fitted && (s.node.Kind != tree.Null || !s.shape.Nullable) {
			constraint.Check(s.node, b.path, b.Log)
		}
	}
}

// applyToValue checks a value as it would be written, unless it cannot be.
func (b *Binder) applyToValue(constraint *shape.Constraint, s *subject) {
	if s.shape.Inner != nil && !s.shape.Marshals {
		return
	}
	if n, err := Tree(s.value, s.shape); err == nil {
		var log diag.Log
		constraint.Check(n, nil, &log)
		b.Report(s.node, log.Problems)
	}
}

// explains reports whether a fault of the struct, which is already reported, may
// be all that breaks a rule across its fields.
func (o *owner) explains(rule *rules.Rule) bool {
	if o.node == nil || !o.node.Is(tree.Faulty) {
		return false
	}
	return rule.IsPresence || slices.ContainsFunc(rule.Fields(), func(goName string) bool {
		other := o.node.Get(o.shape.KeyOf(goName))
		return other == nil || other.Is(tree.Faulty)
	})
}

// reportRule logs a rule that the validator found broken or, with a cause, could not
// apply to the data. It reports whether there is a problem after all.
func (b *Binder) reportRule(s *subject, rule *rules.Rule, cause error) bool {
	v := s.value
	for (v.Kind() == reflect.Pointer || v.Kind() == reflect.Interface) && !v.IsNil() {
		v = v.Elem()
	}
	if rule.Name == "unique" && (v.Kind() == reflect.Slice || v.Kind() == reflect.Array) {
		if found := b.reportRepeats(s, v, rule.Param); found || cause != nil {
			return found
		}
	}
	problem := diag.Problemf(diag.BrokenRule, diag.Nowhere, "")
	if b.Log.Full() { // it is only counted, so it needs no words
		b.Log.Refuse(problem)
		return true
	}
	name := diag.Printable(diag.Clip(cmp.Or(b.path[len(b.path)-1].Key, "the item")))
	switch {
	case strings.HasPrefix(rule.Text, "required"), rule.Name == "skip_unless":
		problem.Hint = "give it a value"
	case rule.Name != "" && rule.IsPresence:
		problem.Hint = "remove it"
	default:
		if n, err := Tree(s.value, s.shape); err == nil && n.IsScalar() {
			name, problem.Value = n.Describe(), n.Text
		}
	}
	if cause != nil {
		problem.Hint = "give a value of a type that the rule applies to"
	}
	problem.Message = name + " must " + rule.Describe(v.Type(), s.owner.shape.KeyOf)
	b.Report(s.node, []diag.Problem{*problem})
	return true
}

// reportRepeats names the items of a list that repeat an earlier one, in whole or
// in the Go field given, and reports whether it found any.
func (b *Binder) reportRepeats(s *subject, list reflect.Value, goName string) bool {
	var problems []diag.Problem
	first, compared := map[any]int{}, cmp.Or(cmp.Or(s.shape.Inner, s.shape).Items, s.shape)
	field := cmp.Or(compared.Inner, compared).FieldNamed(goName)
	if field != nil {
		compared = field.Shape
	} else if goName != "" {
		return false // no reply shows that field
	}
	for i := range list.Len() {
		v, path := reflect.Indirect(list.Index(i)), diag.Path{{Index: i}}
		if field != nil && v.Kind() == reflect.Struct {
			v, _ = v.FieldByIndexErr(field.Go.Index) // none, behind a nil embedded pointer
			v = reflect.Indirect(v)
			path.PushKey(field.Key)
		}
		if !v.IsValid() || !v.CanInterface() {
			continue
		}
		id, text := identity(v, compared)
		earlier, repeated := first[id]
		if !repeated {
			first[id] = i
			continue
		}
		twin := slices.Concat(b.path, diag.Path{{Index: earlier}})
		problem := diag.Problemf(diag.DuplicateName, diag.Nowhere, "%s is already used by %s", text, twin)
		problem.Path = path
		problems = append(problems, *problem)
	}
	b.Report(s.node, problems)
	return len(problems) > 0
}

// identity returns a map key that equal values share, and a name for the value.
func identity(v reflect.Value, s *shape.Shape) (id any, name string) {
	type written string // stands for a value that Go cannot compare
	n, err := Tree(v, s)
	if err != nil {
		n = &tree.Node{Kind: tree.String, Text: fmt.Sprintf("%T", v.Interface())}
	}
	name = n.Describe()
	if v.Comparable() {
		return v.Interface(), name
	}
	return written(n.AppendJSON(nil)), name
}
