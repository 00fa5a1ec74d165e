package bind

import (
	"cmp"
	"reflect"
	"slices"

	"github.com/agentdecode/agentdecode/internal/diag"
	"github.com/agentdecode/agentdecode/internal/fit/rules"
	"github.com/agentdecode/agentdecode/internal/shape"
	"github.com/agentdecode/agentdecode/internal/tree"
)

// A subject is a value under check.
type subject struct {
	value      reflect.Value
	shape      *shape.Shape
	rules      *rules.Set
	constraint *shape.Constraint // that of its field, or nil
	node       *tree.Node        // nil if the value has no text of its own
	absent     bool              // it is optional and was left out
	owner      owner
}

// An owner is the struct whose field is or holds a subject.
type owner struct {
	value  reflect.Value
	shape  *shape.Shape
	node   *tree.Node
	within []int // the index of the embedded struct that declares the field
}

// CallCheck calls the Check method of what is at the pointer, if that is a decode.Checker.
// Only package decode can name that interface, so it sets CallCheck when it is initialised.
// A program without it has no such type.
var CallCheck = func(any) []diag.Problem { return nil }

// isRuleless reports whether a value that was filled from n, or built by hand if that is
// nil, has nothing to check but the rules of its field.
func isRuleless(s *shape.Shape, n *tree.Node) bool { return s.Ruleless && n != nil }

// TryField fills a new value of the field f from n, and applies those of its tags that
// look at no other field.
func (b *Binder) TryField(f *shape.Field, n *tree.Node) {
	v := reflect.New(f.Go.Type).Elem()
	b.path, b.onlyTags = diag.Path{}.Key(f.Key), true
	b.fill(v, n, f.Shape, false)
	alone := owner{shape: shape.Untyped}
	b.check(&subject{value: v, shape: f.Shape, rules: f.Rules, constraint: f.Constraint, node: n, owner: alone})
}

// Check applies the validate tags and the custom rules at every depth of v. n is
// the tree that v was filled from, or nil for a value built by hand. Rules that
// would only repeat a fault of the tree are passed over.
func (b *Binder) Check(v reflect.Value, n *tree.Node, s *shape.Shape) {
	b.path, b.root = b.pathRoom[:0], n
	b.check(&subject{value: v, shape: s, node: n})
}

func (b *Binder) check(s *subject) {
	const deepest = 10000 // ends the walk through a value that holds itself
	if len(b.path) > deepest && !b.endless {
		b.endless = true
		b.Log.Refuse(diag.Problemf(diag.TooDeep, diag.Nowhere,
			"the value is nested more than %d levels deep, or holds itself", deepest))
	}
	if b.endless {
		return
	}
	sound := s.node == nil || !s.node.Is(tree.Faulty)
	s.value = unwrapped(s.value, s.shape)
	if sound {
		b.applyRules(s)
	}
	s.value = follow(s.value)
	if !s.value.IsValid() || s.absent || !sound && s.node.IsScalar() {
		return
	}
	b.applyConstraints(s, s.shape.Constraints...)
	if s.constraint != nil {
		b.applyConstraints(s, s.constraint)
	}
	unfilled := !sound && s.shape.Via.IsMethod()
	if unfilled || isRuleless(s.shape, s.node) && !s.rules.Dives() {
		return
	}
	checks, node := s.shape.Checks, s.node
	b.checkParts(s)
	if !sound {
		return
	}
	for _, index := range s.shape.Parts {
		b.callCheck(embedded(s.value, index), node)
	}
	if checks {
		b.callCheck(s.value, node)
	}
}

// callCheck reports what the Check method of v finds. n is the node of v, or nil.
func (b *Binder) callCheck(v reflect.Value, n *tree.Node) {
	if v.IsValid() && !b.onlyTags {
		b.Report(n, CallCheck(addressOf(v).Interface()))
	}
}

func (b *Binder) checkParts(s *subject) {
	if s.shape.Inner != nil { // the value need not stand in the reply as it does in Go
		s.shape, s.node = s.shape.Inner, nil
		b.applyConstraints(s, s.shape.Constraints...)
	} else if s.shape.Via.IsMethod() && s.node != nil && s.node.Kind != tree.Map { // nor does a short form
		s.node = nil
	}
	switch s.shape.Kind {
	case shape.List:
		b.checkItems(s)
	case shape.Object:
		s.value = withEmbedded(s.value, s.shape)
		b.checkFields(s)
	case shape.Union:
		if i, err := heldVariant(s.value, s.shape); err == nil {
			b.check(&subject{value: s.value.Field(s.shape.Variants[i]), shape: s.shape.Options[i], node: s.node})
		} else if s.node == nil { // a reply's fault is reported at its tag
			problem := diag.Problemf(diag.BrokenRule, diag.Nowhere, "%v", err)
			b.Report(nil, []diag.Problem{*problem.WithHint("set just one of its fields")})
		}
	default:
	}
}

// Report logs problems whose paths start at the value under check, whose node is n.
// Without one, they are placed at the nearest thing that the reply has.
func (b *Binder) Report(n *tree.Node, problems []diag.Problem) {
	for _, problem := range problems {
		if !b.Log.Full() {
			b.place(&problem, n)
		}
		b.Log.Refuse(&problem)
	}
}

func (b *Binder) place(problem *diag.Problem, n *tree.Node) {
	path := problem.Path
	full := slices.Concat(b.path, path)
	problem.Span, problem.Path = diag.Nowhere, full
	if n == nil {
		n, path = b.root, full
	}
	if n == nil {
		return
	}
	at, found := n.Find(path)
	problem.Span = at.Head()
	if found && at.IsScalar() {
		problem.Span, problem.Value = at.Span, cmp.Or(problem.Value, at.Text)
	}
}

func (b *Binder) checkItems(s *subject) {
	var set *rules.Set
	if s.rules != nil && !s.rules.Omit.Spares(s.value) {
		set = s.rules.Items
	}
	if set == nil && s.shape.Items.Kind < shape.List && s.shape.Items.Ruleless && s.shape.Items.Constraints == nil {
		return
	}
	item := subject{rules: set, owner: s.owner}
	for i := range s.value.Len() {
		item.value, item.shape, item.node = s.value.Index(i), s.shape.Items, s.node.Item(i)
		b.path.PushIndex(i)
		b.check(&item)
		b.path.Pop()
	}
}

func (b *Binder) checkFields(s *subject) {
	member := subject{owner: owner{value: s.value, shape: s.shape, node: s.node}}
	for i := range s.shape.Fields {
		f := &s.shape.Fields[i]
		onlyRules := f.Constraint == nil && isRuleless(f.Shape, s.node)
		if f.Go.Index == nil || onlyRules && f.Rules == nil {
			continue
		}
		v, err := s.value.FieldByIndexErr(f.Go.Index)
		if err != nil || onlyRules && f.Rules.Passes(unwrapped(v, f.Shape)) {
			continue
		}
		n := s.node.Get(f.Key)
		if n == nil && (s.node != nil && f.Required || f.IsTag) {
			continue // its lack is reported, or it is written whatever it holds
		}
		b.path.PushKey(f.Key)
		member.value, member.shape, member.rules, member.constraint, member.node = v, f.Shape, f.Rules, f.Constraint, n
		member.absent, member.owner.within = isLeftOut(f, n, s.node) && v.IsZero(), f.Go.Index[:len(f.Go.Index)-1]
		b.check(&member)
		b.path.Pop()
	}
	if s.shape.Items != nil {
		b.checkEntries(s)
	}
}

// isLeftOut reports whether the entry n of a mapping, either of which may be nil, gives f no value.
func isLeftOut(f *shape.Field, n, mapping *tree.Node) bool {
	if n != nil {
		return n.Kind == tree.Null && f.Shape.Nullable && f.Shape.Kind != shape.Any
	}
	return !f.Required && (mapping != nil || f.Default == nil)
}

// checkEntries checks the entries of a map, in the order of their keys.
func (b *Binder) checkEntries(s *subject) {
	m, set := s.value, cmp.Or(s.rules, &rules.Set{})
	if m.Kind() == reflect.Struct {
		m, _ = m.FieldByIndexErr(s.shape.Rest)
	}
	items := s.shape.Items
	if !m.IsValid() || !set.Dives() && isRuleless(items, s.node) && !s.shape.HasKeyRules() {
		return
	}
	nodes := map[string]*tree.Node{}
	for _, n := range cmp.Or(s.node, &tree.Node{}).Kids {
		nodes[n.Key] = n
	}
	for _, e := range sortedEntries(m) {
		b.path.PushKey(e.text)
		n := nodes[e.text]
		key := subject{value: e.key, shape: s.shape.Key, rules: set.Keys, node: keyOf(n), owner: s.owner}
		b.applyRules(&key)
		for _, constraint := range key.shape.Constraints {
			b.applyToValue(constraint, &key)
		}
		if key.shape.Checks {
			b.callCheck(e.key, key.node)
		}
		b.check(&subject{value: e.value, shape: items, rules: set.Items, node: n, owner: s.owner})
		b.path.Pop()
	}
}

// keyOf returns the key of an entry, which may be nil, as a node of its own.
func keyOf(entry *tree.Node) *tree.Node {
	if entry == nil {
		return nil
	}
	return &tree.Node{Kind: tree.String, Span: entry.KeySpan, Text: entry.Key}
}
