// Package toolcall decodes a model's tool calls and checks them against a [Catalog]:
// native calls as a provider's API hands them over, chat turns with calls in their text,
// and the reply of a Thalabus AgentToolPreparer, which is OK or an ordered batch. It reads
// the call syntaxes that open models were trained on.
//
// A call is returned only if it has one reading and meets its tool's schema. A batch is
// all or nothing. No tool is run except by [Catalog.Run] and [Catalog.Respond].
package toolcall

import (
	"cmp"
	"errors"
	"reflect"
	"slices"

	"github.com/agentdecode/agentdecode/decode"
	"github.com/agentdecode/agentdecode/internal/diag"
	"github.com/agentdecode/agentdecode/internal/find/calls"
	"github.com/agentdecode/agentdecode/internal/find/locate"
	"github.com/agentdecode/agentdecode/internal/find/syntax"
	"github.com/agentdecode/agentdecode/internal/fit/bind"
	"github.com/agentdecode/agentdecode/internal/fit/gotype"
	"github.com/agentdecode/agentdecode/internal/opaque"
	"github.com/agentdecode/agentdecode/internal/pipeline"
	"github.com/agentdecode/agentdecode/internal/shape"
	"github.com/agentdecode/agentdecode/internal/tree"
)

// Decode reads a tool preparer's reply, with any tool names and arguments. A rule
// given with [decode.Check] takes a Result, and its paths start at tool_call.
func Decode(reply string, options ...decode.Option) (Result, decode.Report, error) {
	return into[Result](reply, options, anyTools)
}

// anyTools is the format of a catalog that lists no tool, and takes a call of any.
var anyTools = (&Catalog{compiled: calls.AnyTools}).format()

// Decode is [Decode], and also fits each call's arguments to its tool and validates
// them. If one call is refused, so is the whole batch.
func (c *Catalog) Decode(reply string, options ...decode.Option) (Result, decode.Report, error) {
	return into[Result](reply, options, c.format())
}

func (c *Catalog) format() pipeline.Format {
	return pipeline.Format{
		Find:  c.known().Find,
		Shape: c.known().Shape(),
		Fill: func(v reflect.Value, root *tree.Node, binder *bind.Binder) {
			*v.Addr().Interface().(*Result) = resultOf(c.fillCalls(root, binder))
		},
	}
}

// into is [decode.Into] for a text in a format of tool calls.
func into[T any](text string, options []decode.Option, format pipeline.Format) (T, decode.Report, error) {
	inFormat := pipeline.Setting(func(c *pipeline.Config) {
		c.Format, c.Policy.ForTool = format, true
		if c.Contract != nil {
			c.Err = errors.New("the Schema option does not apply to tool calls: use a Catalog")
		}
	})
	return decode.Into[T](text, append(slices.Clip(options), inFormat)...)
}

// A Turn is one reply in a chat: text, calls, or both.
type Turn struct {
	Text  string `yaml:"text,omitempty" json:"text,omitempty"` // for the user; it has no reasoning and no call in it
	Calls []Call `yaml:"tool_call,omitempty" json:"tool_call,omitempty"`
}

// DecodeTurn reads the reply of a chat model that writes its calls into its text. Unlike
// [Catalog.Decode] it takes prose as an answer, with no repair. A call that is broken,
// cut off or invalid refuses the whole turn, as does a turn with nothing in it.
func (c *Catalog) DecodeTurn(reply string, options ...decode.Option) (Turn, decode.Report, error) {
	const textKey = "text"
	var text string // which goes past the fitting, since no shape has a place for it
	return into[Turn](reply, options, pipeline.Format{
		Find: func(reader *syntax.Reader, _ *shape.Shape, same locate.Same, log *diag.Log) (root *tree.Node) {
			root, text = c.known().FindTurn(reader, same, log)
			return root
		},
		Shape:    c.known().Shape(),
		ProseKey: textKey,
		Fill: func(v reflect.Value, root *tree.Node, binder *bind.Binder) {
			if root.Is(tree.Partial) { // a stream has put the text there
				text = textOf(root.Get(textKey))
			}
			*v.Addr().Interface().(*Turn) = Turn{Text: text, Calls: c.fillCalls(root, binder)}
		},
	})
}

// Turns returns [Catalog.DecodeTurn] as a decoder, for [decode.Ask] and [decode.NewStream].
func (c *Catalog) Turns() decode.Decoder[Turn] { return decode.Func[Turn](c.DecodeTurn) }

// fillCalls returns the calls of a fitted reply, and applies the catalog's rules to them.
func (c *Catalog) fillCalls(root *tree.Node, binder *bind.Binder) []Call {
	list := root.Get(calls.ListKey)
	if list == nil || list.Kind != tree.List {
		return nil
	}
	for _, label := range c.required {
		isCall := func(call *tree.Node) bool { return textOf(call.Get(calls.NameKey)) == label }
		if !list.Is(tree.Faulty) && !slices.ContainsFunc(list.Kids, isCall) {
			const message = "the tool %s is mandatory, and is not called"
			binder.Log.Refuse(diag.Problemf(diag.BrokenRule, list.Head(), message, diag.Quote(label)).WithHint("call it"))
		}
	}
	filled := make([]Call, len(list.Kids))
	for i, n := range list.Kids {
		known := len(binder.Log.Problems)
		c.fillCall(&filled[i], n, binder)
		binder.Log.PrefixPaths(known, diag.Path{{Key: calls.ListKey, Index: -1}, {Index: i}})
		root.Marks |= n.Marks & tree.Faulty
	}
	return filled
}

// fillCall sets a call from the node that was fitted as one, and checks it. If its tool is
// listed, that checks the arguments, and gives the call its own name and namespace.
func (c *Catalog) fillCall(call *Call, n *tree.Node, binder *bind.Binder) {
	*call = Call{Name: textOf(n.Get(calls.NameKey)), ID: textOf(n.Get(calls.IDKey)), Namespace: textOf(n.Get(calls.NamespaceKey))}
	if arguments := n.Get(calls.ArgumentsKey); arguments != nil {
		var filled *tree.Filled
		if at := c.index("", call.Name); at >= 0 && !n.Is(tree.Partial) {
			tool := &c.tools[at]
			call.Name, call.Namespace = tool.name, cmp.Or(tool.namespace.name, call.Namespace)
			filled = tool.check(arguments, binder)
			n.Marks |= arguments.Marks & tree.Faulty
		}
		opaque.Fill(&call.Arguments, tree.NewTree(binder.Arena.Keep(arguments), binder.Source).Holding(filled))
	}
	own, _ := gotype.Of(reflect.TypeFor[Call]()) // which cannot fail
	binder.Check(reflect.ValueOf(call).Elem(), n, own)
}
