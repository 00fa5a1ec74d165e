package contract

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/santhosh-tekuri/jsonschema/v6"
	"github.com/santhosh-tekuri/jsonschema/v6/kind"

	"github.com/agentdecode/agentdecode/internal/describe/schemadoc"
	"github.com/agentdecode/agentdecode/internal/diag"
	"github.com/agentdecode/agentdecode/internal/tree"
)

// Check validates root, which stands at the given path, and logs its faults in
// reading order. At a node marked Faulty it leaves out what the aligner has
// reported already: types, enums, unions, and missing and unknown keys.
func (c *Contract) Check(root *tree.Node, at diag.Path, log *diag.Log) {
	if log.Full() || !root.Is(tree.Faulty) && c.validator.layout.passes(root) {
		return
	}
	k := &checker{root: root, at: at, log: log, entries: map[*tree.Node]map[string]*tree.Node{}}
	nodes, ok := k.survey(root, slices.Clone(at))
	if !ok {
		return
	}
	if !c.validator.affords(root, nodes) {
		k.refuse(at, diag.Problemf(diag.TooDeep, root.Span, "the value is nested too deeply to check against the schema's unions").
			WithHint("nest less"))
		return
	}
	if err := faultsOf(c.validator.root.Validate(root.Any())); err != nil {
		k.report(k.collect(nil, err))
		if !log.Failed() { // no muting may let an invalid value through
			k.report([]fault{k.locate(err)})
		}
	}
}

// A checker turns the validator's tree of errors into problems.
type checker struct {
	root    *tree.Node
	at      diag.Path
	log     *diag.Log
	entries map[*tree.Node]map[string]*tree.Node // of the mappings that hold faults
}

// A fault is one broken keyword and the node that breaks it.
type fault struct {
	*jsonschema.ValidationError
	node *tree.Node
	key  string    // the key that is missing or not allowed, if the fault is about one
	path diag.Path // to that key, or else to the node
}

func (k *checker) refuse(at diag.Path, problem *diag.Problem) {
	problem.Path = slices.Clone(at)
	k.log.Refuse(problem)
}

// survey counts the nodes and refuses the numbers that the validator would
// panic on or labour over.
func (k *checker) survey(n *tree.Node, path diag.Path) (nodes int, ok bool) {
	if schemadoc.Unwieldy(n) {
		k.refuse(path, diag.Problemf(diag.OutOfRange, n.Span, "%s has too many digits to check", n.Describe()))
		return 1, false
	}
	nodes, ok = 1, true
	for i, kid := range n.Kids {
		if n.Kind == tree.Map {
			path.PushKey(kid.Key)
		} else {
			path.PushIndex(i)
		}
		count, fine := k.survey(kid, path)
		nodes, ok = nodes+count, ok && fine
		path.Pop()
	}
	return nodes, ok
}

// collect appends the faults at the leaves of err.
func (k *checker) collect(faults []fault, err *jsonschema.ValidationError) []fault {
	switch err.ErrorKind.(type) {
	case *kind.Schema, *kind.Group, *kind.Reference, *kind.AllOf:
		// The keys of a part that fails count as unevaluated, through no fault of theirs.
		partFailed := slices.ContainsFunc(err.Causes, isFailedPart)
		for _, cause := range err.Causes {
			if !partFailed || !isUnevaluated(cause) {
				faults = k.collect(faults, cause)
			}
		}
		return faults
	case *kind.AnyOf, *kind.OneOf:
		if meant := meantOptions(err); len(meant) == 1 {
			return k.collect(faults, meant[0])
		}
	}
	f, keys := k.locate(err), keysOf(err.ErrorKind)
	if f.node.Is(tree.Faulty) && followsOn(err.ErrorKind, f.node) {
		return faults
	}
	if keys == nil {
		return append(faults, f)
	}
	for _, key := range keys {
		faults = append(faults, fault{err, f.node, key, f.path.Key(key)})
	}
	return faults
}

// isFailedPart reports whether err is of a schema applied in place. It is never
// itself an unevaluated key, so muting those leaves at least this fault.
func isFailedPart(err *jsonschema.ValidationError) bool {
	switch err.ErrorKind.(type) {
	case *kind.Reference, *kind.AllOf, *kind.AnyOf, *kind.OneOf:
		return true
	}
	return !isUnevaluated(err) && (strings.Contains(err.SchemaURL, "/then") || strings.Contains(err.SchemaURL, "/else"))
}

func isUnevaluated(err *jsonschema.ValidationError) bool {
	_, refused := err.ErrorKind.(*kind.FalseSchema)
	return refused && strings.HasSuffix(err.SchemaURL, "/unevaluatedProperties")
}

// followsOn reports whether a fault of a Faulty node repeats what the aligner
// has said, or may be about the nulls that it leaves for what it refuses.
func followsOn(fault jsonschema.ErrorKind, n *tree.Node) bool {
	switch fault := fault.(type) {
	case *kind.UniqueItems:
		return n.Kids[fault.Duplicates[1]].Is(tree.Faulty)
	case *kind.Type, *kind.Enum, *kind.Const, *kind.AnyOf, *kind.OneOf, *kind.Not,
		*kind.Required, *kind.AdditionalProperties, *kind.FalseSchema, *kind.Contains, *kind.MinContains:
		return true
	}
	return false
}

// keysOf returns the keys that each make a fault of their own.
func keysOf(fault jsonschema.ErrorKind) []string {
	switch fault := fault.(type) {
	case *kind.Required:
		return fault.Missing
	case *kind.DependentRequired:
		return fault.Missing
	case *kind.AdditionalProperties:
		return fault.Properties
	case *kind.PropertyNames:
		return []string{fault.Property}
	}
	return nil
}

// meantOptions returns the errors of those options of a union that the value
// was plausibly meant for: it has their type, or their one value.
func meantOptions(union *jsonschema.ValidationError) []*jsonschema.ValidationError {
	return slices.DeleteFunc(slices.Clone(union.Causes), func(option *jsonschema.ValidationError) bool {
		return rulesOut(option, len(union.InstanceLocation))
	})
}

// rulesOut reports whether err shows that the value at depth is another thing altogether.
func rulesOut(err *jsonschema.ValidationError, depth int) bool {
	if len(err.InstanceLocation) > depth {
		return false
	}
	switch err.ErrorKind.(type) {
	case *kind.Type, *kind.Const:
		return true
	case *kind.Group, *kind.Reference, *kind.AllOf:
		return slices.ContainsFunc(err.Causes, func(cause *jsonschema.ValidationError) bool { return rulesOut(cause, depth) })
	}
	return false
}

// locate returns err with its node and its path.
func (k *checker) locate(err *jsonschema.ValidationError) fault {
	f := fault{ValidationError: err, node: k.root, path: slices.Grow(slices.Clip(k.at), len(err.InstanceLocation))}
	for _, token := range err.InstanceLocation {
		if f.node.Kind == tree.List {
			i, _ := strconv.Atoi(token) // the validator wrote it
			f.node = f.node.Kids[i]
			f.path.PushIndex(i)
		} else {
			f.node = k.entry(f.node, token)
			f.path.PushKey(token)
		}
	}
	return f
}

// entry is Node.Get in constant time. Of two entries with one key it returns
// the last, which is the one that the validator sees.
func (k *checker) entry(m *tree.Node, key string) *tree.Node {
	if k.entries[m] == nil {
		k.entries[m] = make(map[string]*tree.Node, len(m.Kids))
		for _, kid := range m.Kids {
			k.entries[m][kid.Key] = kid
		}
	}
	return k.entries[m][key]
}

// report logs the faults, each once, in an order that no map decides.
func (k *checker) report(faults []fault) {
	slices.SortFunc(faults, compareFaults)
	said := map[[2]string]bool{} // by path and message
	for i, f := range faults {
		if k.log.Full() {
			k.log.Omitted += len(faults) - i
			return
		}
		problem := k.problem(f)
		if words := [2]string{f.path.String(), problem.Message}; !said[words] {
			said[words] = true
			k.refuse(f.path, problem)
		}
	}
}

func compareFaults(a, b fault) int {
	if order := a.node.Span.Start - b.node.Span.Start; order != 0 {
		return order
	}
	return cmp.Or(slices.Compare(a.InstanceLocation, b.InstanceLocation), strings.Compare(a.SchemaURL, b.SchemaURL),
		slices.Compare(a.ErrorKind.KeywordPath(), b.ErrorKind.KeywordPath()), strings.Compare(a.key, b.key))
}
