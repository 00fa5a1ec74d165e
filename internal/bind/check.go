package bind

import (
	"cmp"
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strings"

	"github.com/agentdecode/agentdecode/internal/diag"
	"github.com/agentdecode/agentdecode/internal/rules"
	"github.com/agentdecode/agentdecode/internal/shape"
	"github.com/agentdecode/agentdecode/internal/syntax"
)

// A subject is a value under check.
type subject struct {
	value  reflect.Value
	shape  *shape.Shape
	rules  *rules.Set
	node   *syntax.Node // nil if the value has no text of its own
	absent bool         // it is optional and was left out
	owner  *subject     // the struct whose field is or holds it
}

// Check applies the validate tags and the custom rules at every depth of v. n is
// the tree that v was filled from, or nil for a value built by hand. Rules that
// would only repeat a fault of the tree are passed over.
func (b *Binder) Check(v reflect.Value, n *syntax.Node, s *shape.Shape) {
	b.check(&subject{value: v, shape: s, node: n})
}

func (b *Binder) check(s *subject) {
	const deepest = 10000 // ends the walk through a value that holds itself
	if len(b.path) > deepest {
		b.Log.Refuse(diag.Problemf(diag.TooDeep, diag.Nowhere, "the value is nested more than %d levels deep", deepest))
		return
	}
	sound := s.node == nil || !s.node.Is(syntax.Faulty)
	if s.rules != nil && sound {
		b.applyRules(s)
	}
	for s.value.Kind() == reflect.Pointer {
		s.value = s.value.Elem()
	}
	if !s.value.IsValid() || s.absent || !sound && s.node.IsScalar() {
		return
	}
	switch {
	case s.shape.Inner != nil:
		b.checkFields(&subject{value: s.value, shape: s.shape.Inner})
	case s.shape.Kind == shape.List:
		b.checkItems(s)
	case s.shape.Kind == shape.Object:
		b.checkFields(s)
	}
	if sound && s.shape.Name != "" {
		b.Report(s.node, b.Custom(addressOf(s.value).Interface()))
	}
}

func addressOf(v reflect.Value) reflect.Value {
	if v.CanAddr() {
		return v.Addr()
	}
	pointer := reflect.New(v.Type())
	pointer.Elem().Set(v)
	return pointer
}

// Report logs problems whose paths start at n, which may be nil.
func (b *Binder) Report(n *syntax.Node, problems []diag.Problem) {
	for _, problem := range problems {
		path := diag.ParsePath(problem.Path)
		problem.Span, problem.Path = diag.Nowhere, slices.Concat(b.path, path).String()
		if n != nil {
			at, found := n.Find(path)
			if problem.Span = at.Head(); found && at.IsScalar() {
				problem.Span, problem.Value = at.Span, cmp.Or(problem.Value, at.Text)
			}
		}
		b.Log.Refuse(problem)
	}
}

func (b *Binder) checkItems(s *subject) {
	item := subject{shape: s.shape.Items, owner: s.owner}
	if s.rules != nil {
		item.rules = s.rules.Items
	}
	for i := range s.value.Len() {
		item.value, item.node = s.value.Index(i), s.node.Item(i)
		b.path.PushIndex(i)
		b.check(&item)
		b.path.Pop()
	}
}

func (b *Binder) checkFields(s *subject) {
	for i := range s.shape.Fields {
		f := &s.shape.Fields[i]
		v, err := s.value.FieldByIndexErr(f.Go.Index)
		n := s.node.Get(f.Key)
		if err != nil || s.node != nil && n == nil && f.Required {
			continue // its embedded struct is nil, or its lack is reported
		}
		b.path.PushKey(f.Key)
		b.check(&subject{value: v, shape: f.Shape, rules: f.Rules, node: n, absent: n == nil && !f.Required && v.IsZero(), owner: s})
		b.path.Pop()
	}
	if s.shape.Items != nil {
		b.checkEntries(s)
	}
}

// checkEntries checks the entries of a map, in the order of their keys.
func (b *Binder) checkEntries(s *subject) {
	m, set := s.value, cmp.Or(s.rules, &rules.Set{})
	if m.Kind() == reflect.Struct {
		m, _ = m.FieldByIndexErr(s.shape.Rest)
	}
	if !m.IsValid() || set.Keys == nil && set.Items == nil && s.shape.Items.Name == "" && s.shape.Items.Kind < shape.List {
		return
	}
	nodes, keys := map[string]*syntax.Node{}, map[string]reflect.Value{}
	for _, entry := range cmp.Or(s.node, &syntax.Node{}).Kids {
		nodes[entry.Key] = entry
	}
	for _, key := range m.MapKeys() {
		keys[keyText(key)] = key
	}
	for _, text := range slices.Sorted(maps.Keys(keys)) {
		b.path.PushKey(text)
		if set.Keys != nil {
			b.applyRules(&subject{value: keys[text], rules: set.Keys, node: nodes[text], owner: s.owner})
		}
		b.check(&subject{value: m.MapIndex(keys[text]), shape: s.shape.Items, rules: set.Items, node: nodes[text], owner: s.owner})
		b.path.Pop()
	}
}

// applyRules reports the first rule that a value breaks.
func (b *Binder) applyRules(s *subject) {
	nullable := s.value.Kind() == reflect.Pointer || s.value.Kind() == reflect.Interface
	exempt := s.absent || (nullable || s.rules.OmitEmpty) && s.value.IsZero()
	for _, rule := range s.rules.Rules {
		if exempt && !rule.IsPresence() || rule.IsCrossField() && s.owner.node != nil && s.owner.node.Is(syntax.Faulty) && rule.Name != "" {
			continue
		}
		if ok, _ := rule.Holds(s.value, s.owner.value); !ok { // a rule that cannot apply to the data is not met
			b.reportRule(s, rule)
			return
		}
	}
}

func (b *Binder) reportRule(s *subject, rule rules.Rule) {
	if rule.Name == "unique" && b.reportRepeats(s, rule.Param) {
		return
	}
	var name, hint string
	v := reflect.Indirect(s.value)
	switch {
	case rule.IsPresence() || !v.IsValid() || s.shape != nil && s.shape.Kind >= shape.List:
		name = diag.Printable(diag.Clip(cmp.Or(b.path[len(b.path)-1].Key, "the item")))
	case v.Kind() == reflect.String:
		name = diag.Quote(v.String())
	default:
		name = diag.Printable(diag.Clip(fmt.Sprint(v)))
	}
	if rule.IsPresence() {
		hint = "remove it"
	}
	if strings.HasPrefix(rule.Name, "required") {
		hint = "give it a value"
	}
	problem := diag.Problemf(diag.BrokenRule, diag.Nowhere, "%s must %s", name, rule.Describe(s.value.Type(), s.owner.shape.KeyOf))
	b.Report(cmp.Or(s.node, s.owner.node), []diag.Problem{problem.WithHint(hint)})
}

// reportRepeats names the items of a list that repeat an earlier one, in whole or
// in the Go field given, and reports whether it found any.
func (b *Binder) reportRepeats(s *subject, goName string) bool {
	list := reflect.Indirect(s.value)
	if s.shape.Kind != shape.List {
		return false
	}
	var problems []diag.Problem
	first := map[any]int{}
	for i := range list.Len() {
		v, path := reflect.Indirect(list.Index(i)), diag.Path{{Index: i}}
		if goName != "" && v.IsValid() {
			v = reflect.Indirect(v.FieldByName(goName))
			path.PushKey(s.shape.Items.KeyOf(goName))
		}
		if !v.IsValid() || !v.CanInterface() || !v.Comparable() {
			continue
		}
		if earlier, repeated := first[v.Interface()]; repeated {
			problem := diag.Problemf(diag.DuplicateName, diag.Nowhere, "%s is already used by %s", diag.Quote(fmt.Sprint(v)), slices.Concat(b.path, diag.Path{{Index: earlier}}))
			problem.Path = path.String()
			problems = append(problems, problem)
		} else {
			first[v.Interface()] = i
		}
	}
	b.Report(s.node, problems)
	return len(problems) > 0
}
