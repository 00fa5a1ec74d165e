package contract

import (
	"encoding/json"
	"fmt"
	"math/big"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"github.com/santhosh-tekuri/jsonschema/v6"
	"github.com/santhosh-tekuri/jsonschema/v6/kind"

	"github.com/agentdecode/agentdecode/internal/describe/schemadoc"
	"github.com/agentdecode/agentdecode/internal/diag"
	"github.com/agentdecode/agentdecode/internal/tree"
)

// problem words a fault.
func (k *checker) problem(f fault) *diag.Problem {
	n, value, key := f.node, subject(f.node), diag.Quote(f.key)
	switch fault := f.ErrorKind.(type) {
	case *kind.Required:
		return diag.KeyMissing(n.Span, f.key)
	case *kind.DependentRequired:
		return diag.Problemf(diag.MissingKey, n.Span, "the key %s must be given together with %s", key, diag.Quote(fault.Prop))
	case *kind.AdditionalProperties:
		return keyNotAllowed(k.entry(n, f.key))
	case *kind.PropertyNames:
		return diag.Problemf(diag.UnknownKey, k.entry(n, f.key).KeySpan, "the key %s breaks the schema's rule for keys", key).
			WithHint("rename or remove the key")
	case *kind.Type:
		wanted := make([]string, len(fault.Want))
		for i, typ := range fault.Want {
			wanted[i] = schemadoc.Kinds[typ].String()
		}
		return diag.Problemf(diag.WrongType, n.Span, "%s must be %s", value, strings.Join(wanted, " or "))
	case *kind.Enum:
		return notAllowed(n, fault.Want)
	case *kind.Const:
		return notAllowed(n, []any{fault.Want})
	case *kind.FalseSchema:
		if isUnevaluated(f.ValidationError) {
			return keyNotAllowed(n)
		}
		return diag.Problemf(diag.NotAllowed, n.Span, "%s is not allowed here", value).WithHint("leave it out")
	case *kind.UniqueItems:
		twin, item := fault.Duplicates[0], n.Kids[fault.Duplicates[1]]
		return diag.Problemf(diag.BrokenRule, item.Span, "%s repeats the item at index %d", item.Describe(), twin).
			WithHint("list each item once")
	case *kind.Not, *kind.Schema:
		return diag.Problemf(diag.BrokenRule, n.Span, "%s has a form that the schema rules out", value)
	case *kind.AnyOf, *kind.OneOf:
		return k.unionProblem(f)
	case *kind.Contains:
		return diag.Problemf(diag.BrokenRule, n.Span, "%s must %s", value, schemadoc.Demand("minContains", "1"))
	}
	keyword := strings.Join(f.ErrorKind.KeywordPath(), "/")
	return diag.Problemf(diag.BrokenRule, n.Span, "%s must %s", value, schemadoc.Demand(keyword, operandOf(f.ErrorKind)))
}

// subject names a value at the start of a message.
func subject(n *tree.Node) string {
	switch n.Kind {
	case tree.List:
		return "the list of " + strconv.Itoa(len(n.Kids))
	case tree.Map:
		return "the mapping"
	default:
		return n.Describe()
	}
}

func keyNotAllowed(entry *tree.Node) *diag.Problem {
	return diag.Problemf(diag.UnknownKey, entry.KeySpan, "the key %s is not allowed", diag.Quote(entry.Key))
}

func notAllowed(n *tree.Node, allowed []any) *diag.Problem {
	names := make([]string, len(allowed))
	for i, value := range allowed {
		if text, ok := value.(string); ok {
			names[i] = text
		} else if data, err := json.Marshal(value); err == nil {
			names[i] = string(data)
		}
	}
	hint := "allowed: " + diag.Join(names)
	if n.Kind == tree.String {
		hint = diag.Suggest(n.Text, names)
	}
	return diag.ValueNotAllowed(n.Span, subject(n)).WithHint(hint)
}

// unionProblem words a union that no option fits, or several. Its hint holds
// the first fault of each of the first few options.
func (k *checker) unionProblem(f fault) *diag.Problem {
	const shownOptions = 4
	if len(f.Causes) == 0 {
		return diag.Problemf(diag.BrokenRule, f.node.Span, "%s fits more than one of the forms that exclude each other",
			subject(f.node)).
			WithHint("give the keys or the value of one form only")
	}
	options := meantOptions(f.ValidationError)
	if len(options) == 0 {
		options = f.Causes
	}
	var reasons []string
	for _, option := range options[:min(len(options), shownOptions)] {
		if faults := k.collect(nil, option); len(faults) > 0 {
			reasons = append(reasons, k.reason(slices.MinFunc(faults, compareFaults)))
		}
	}
	problem := diag.Problemf(diag.BrokenRule, f.node.Span, "%s fits none of the allowed forms", subject(f.node))
	if len(reasons) > 0 {
		problem.Hint = "mend one of these: " + strings.Join(slices.Compact(reasons), "; or ")
	}
	return problem
}

// reason words a fault within a hint, and goes no further into unions.
func (k *checker) reason(f fault) string {
	switch f.ErrorKind.(type) {
	case *kind.AnyOf, *kind.OneOf:
		return subject(f.node) + " does not fit"
	case *kind.Enum, *kind.Const:
		problem := k.problem(f)
		return problem.Message + " (" + problem.Hint + ")"
	}
	return k.problem(f).Message
}

// operandOf returns the limit, pattern or format that a keyword sets, which the
// validator's faults all hold in a field named Want.
func operandOf(fault jsonschema.ErrorKind) string {
	want := reflect.ValueOf(fault).Elem().FieldByName("Want")
	if !want.IsValid() {
		return ""
	}
	if limit, ok := want.Interface().(*big.Rat); ok {
		return schemadoc.Decimal(limit)
	}
	return fmt.Sprint(want)
}
