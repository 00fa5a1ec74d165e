package toolcall

import (
	"github.com/agentdecode/agentdecode/decode"
	"github.com/agentdecode/agentdecode/internal/describe/schemadoc"
	"github.com/agentdecode/agentdecode/internal/diag"
	"github.com/agentdecode/agentdecode/internal/find/locate"
	"github.com/agentdecode/agentdecode/internal/find/syntax"
	"github.com/agentdecode/agentdecode/internal/fit/bind"
	"github.com/agentdecode/agentdecode/internal/pipeline"
	"github.com/agentdecode/agentdecode/internal/shape"
	"github.com/agentdecode/agentdecode/internal/tree"
)

// A Turn is one reply in a chat: text, calls, or both.
type Turn struct {
	Text  string `yaml:"text,omitempty" json:"text,omitempty"` // for the user; it has no reasoning and no call in it
	Calls []Call `yaml:"tool_call,omitempty" json:"tool_call,omitempty"`
}

const textKey = "text"

// DecodeTurn reads the reply of a chat model that writes its calls into its text. Unlike
// [Catalog.Decode] it takes prose as an answer, with no repair. A call that is broken,
// cut off or invalid refuses the whole turn, as does a turn with nothing in it.
func (c *Catalog) DecodeTurn(reply string, options ...decode.Option) (Turn, decode.Report, error) {
	r := c.newReview()
	var text string // which Find sets aside and Review puts back, since no shape has a place for it
	format := &pipeline.Format{
		Find: func(reader *syntax.Reader, _ *shape.Shape, same locate.Same, log *diag.Log) (root *tree.Node) {
			root, text = r.compiled.FindTurn(reader, same, log)
			return root
		},
		Shape:    r.compiled.Shape(),
		Policy:   forTool,
		ProseKey: textKey,
		Review: func(root *tree.Node, binder *bind.Binder) {
			r.batch(root, binder)
			schemadoc.Set(root, textKey, schemadoc.Text(text))
		},
	}
	turn, report, err := into[Turn](reply, format, options)
	r.handOver(turn.Calls)
	return turn, report, err
}

// Turns returns [Catalog.DecodeTurn] as a decoder, for [decode.Ask] and [decode.NewStream].
func (c *Catalog) Turns() decode.Decoder[Turn] { return decode.Func[Turn](c.DecodeTurn) }
