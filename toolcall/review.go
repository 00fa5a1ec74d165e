package toolcall

import (
	"slices"

	"github.com/agentdecode/agentdecode/internal/describe/schemadoc"
	"github.com/agentdecode/agentdecode/internal/diag"
	"github.com/agentdecode/agentdecode/internal/find/calls"
	"github.com/agentdecode/agentdecode/internal/fit/bind"
	"github.com/agentdecode/agentdecode/internal/opaque"
	"github.com/agentdecode/agentdecode/internal/tree"
)

// A review applies a catalog's rules to the fitted calls of one text.
type review struct {
	*Catalog
	filled []*tree.Filled // for each call, the arguments of its Go function, or nil
}

func (c *Catalog) newReview() *review { return &review{Catalog: c.ready()} }

var argumentsStep = diag.Step{Key: calls.ArgumentsKey, Index: -1}

// batch reviews a whole reply.
func (r *review) batch(root *tree.Node, binder *bind.Binder) {
	list := root.Get(calls.ListKey)
	if list == nil || list.Kind != tree.List {
		return
	}
	if !list.Is(tree.Faulty) {
		r.checkRequired(list, binder.Log)
	}
	for i, call := range list.Kids {
		r.call(call, diag.Path{{Key: calls.ListKey, Index: -1}, {Index: i}, argumentsStep}, binder)
	}
}

// checkRequired refuses a list of calls that lacks a mandatory tool.
func (r *review) checkRequired(list *tree.Node, log *diag.Log) {
	for _, label := range r.required {
		isCall := func(call *tree.Node) bool { return textOf(call.Get(calls.NameKey)) == label }
		if !slices.ContainsFunc(list.Kids, isCall) {
			const message = "the tool %s is mandatory, and is not called"
			log.Refuse(diag.Problemf(diag.BrokenRule, list.Head(), message, diag.Quote(label)).WithHint("call it"))
		}
	}
}

// call checks the arguments of a call, which are at the path, against the tool's Go type
// or else its schema. It gives the call the tool's own name and namespace.
func (r *review) call(call *tree.Node, at diag.Path, binder *bind.Binder) {
	name, arguments := call.Get(calls.NameKey), call.Get(calls.ArgumentsKey)
	i := r.index("", textOf(name))
	if i < 0 || arguments == nil {
		return // it has been refused
	}
	tool := &r.tools[i]
	var filled *tree.Filled
	if tool.shape == nil {
		tool.contract().Check(arguments, at, binder.Log)
	} else if v := binder.Make(arguments, tool.shape, at); tool.run != nil {
		filled = &tree.Filled{Rules: tool.shape, Pointer: v.Addr().Interface()}
	}
	r.filled = append(r.filled, filled)
	call.Marks |= arguments.Marks & tree.Faulty
	name.Text = tool.name
	if tool.namespace.name != "" {
		schemadoc.Set(call, calls.NamespaceKey, schemadoc.Text(tool.namespace.name))
	}
}

// handOver gives the decoded calls the Go values that were filled to check them, for Run.
func (r *review) handOver(decoded []Call) []Call {
	for i := range decoded {
		arguments := &decoded[i].Arguments
		opaque.Fill(arguments, opaque.Open(arguments).Holding(r.filled[i]))
	}
	return decoded
}
