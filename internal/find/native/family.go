// Package native knows what each family of models writes in its own syntax. A family is
// one value in one file: its markers, and the body that reads its calls. The checks for
// tokens, for replies that were cut off and for what is left of a broken call follow from it.
//
// A Reader gives a list of calls, each a mapping of NameKey, ArgumentsKey and IDKey, or
// JSON as the model wrote it. It does not judge whether a call is meant. Once a family has
// recognised its syntax, any fault is a problem, so that no broken call passes for prose.
package native

import (
	"slices"

	"github.com/agentdecode/agentdecode/internal/diag"
	"github.com/agentdecode/agentdecode/internal/find/marker"
	"github.com/agentdecode/agentdecode/internal/find/syntax"
)

// The keys of a call's mapping.
const (
	NameKey      = "fname"
	ArgumentsKey = "arguments"
	IDKey        = "id"
)

// A family is what the models of one kind write.
type family struct {
	marker.Vocabulary
	// starts has the bytes with which the body can start anywhere. After one of Opens, any will do.
	starts string
	// body reads calls. It reports false if its syntax does not start at the cursor;
	// once it reports true, a fault is a problem.
	body func(*cursor) bool
}

// families are tried in this order, first by their first bytes and then by their openers.
var families = []*family{
	&llama, &qwen, &anthropic, &plainXML, &cline, &minimax, &kimiK3, &kimi, &inkling, &muse, &harmony,
	&phi, &react, &qwenAgent, &python, &functionary, &mistral, &deepseek, &gemma, &glm, &hermes, &step, &chat,
}

// Markers has the markers of every family.
var Markers = func() *marker.Set {
	var all []marker.Vocabulary
	for _, f := range families {
		all = append(all, f.Vocabulary)
	}
	return marker.NewSet(all...)
}()

// byFirstByte has the families that a byte can start, which keeps prose cheap.
var byFirstByte = func() (table [256][]*family) {
	for _, f := range families {
		for _, first := range []byte(f.starts) {
			table[first] = append(table[first], f)
		}
	}
	return table
}()

// A Spot is a place where a call may start.
type Spot struct {
	syntax.Region
	Opener  string // the opening tag's name or the token that stands just before it
	Leads   bool   // it starts its line, or follows a colon, a full stop, a marker or other data
	Chained bool   // only spaces, ; or , stand between it and the data before
}

// A Reader reads the native calls of one text.
type Reader struct{ cursor cursor }

// NewReader returns a Reader for the text of reader. The test listed reports whether
// there is a catalog, and it has a tool.
func NewReader(reader *syntax.Reader, listed func(tool string) bool) Reader {
	return Reader{cursor{reader: reader, listed: listed}}
}

// Read returns the list of calls that starts at the spot, and reports whether one does.
func (r *Reader) Read(spot Spot) (syntax.Result, bool) {
	c := &r.cursor
	c.spot = spot
	if !slices.ContainsFunc(byFirstByte[c.reader.Text[spot.Start]], c.try) && !c.tryAnnounced() {
		return syntax.Result{}, false
	}
	c.repair(diag.NativeCall, diag.Span{Start: spot.Start, End: c.pos})
	return c.result(), true
}

// try has a family read from the start of the spot.
func (c *cursor) try(f *family) bool {
	c.pos, c.calls, c.repairs, c.problem = c.spot.Start, nil, nil, nil
	return f.body(c)
}

// tryAnnounced tries the families whose opener stands before the spot. After any
// opener, a model may fall back on the commonest syntax.
func (c *cursor) tryAnnounced() bool {
	follows := func(f *family) bool { return f.body != nil && slices.Contains(f.Opens, c.spot.Opener) && c.try(f) }
	return c.announced() && (slices.ContainsFunc(families, follows) || c.try(&hermes))
}
