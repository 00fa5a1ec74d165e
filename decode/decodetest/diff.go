package decodetest

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/agentdecode/agentdecode/decode"
	"github.com/agentdecode/agentdecode/internal/diag"
	"github.com/agentdecode/agentdecode/internal/opaque"
	"github.com/agentdecode/agentdecode/internal/tree"
)

// diff lists the paths at which two values differ, with what each has there.
func diff(got, want decode.Value) string {
	var d differ
	d.nodes(opaque.Open(got).Root(), opaque.Open(want).Root())
	return d.String()
}

// A differ walks two trees side by side.
type differ struct {
	listing
	path diag.Path
}

// nodes compares two nodes, of which one may be missing.
func (d *differ) nodes(got, want *tree.Node) {
	switch {
	case got == nil, want == nil, got.Kind != want.Kind, got.IsScalar() && !tree.Equal(got, want):
		d.report(written(got), written(want))
	case got.Kind == tree.Map:
		d.entries(got, want)
	case got.Kind == tree.List:
		for i := range max(len(got.Kids), len(want.Kids)) {
			d.path.PushIndex(i)
			d.nodes(got.Item(i), want.Item(i))
			d.path.Pop()
		}
	}
}

func (d *differ) entries(got, want *tree.Node) {
	unmatched := make(map[string]*tree.Node, len(want.Kids))
	for _, entry := range want.Kids {
		unmatched[entry.Key] = entry
	}
	match := func(key string, got *tree.Node) {
		d.path.PushKey(key)
		d.nodes(got, unmatched[key])
		d.path.Pop()
		delete(unmatched, key)
	}
	for _, entry := range got.Kids {
		match(entry.Key, entry)
	}
	for _, entry := range want.Kids {
		if unmatched[entry.Key] != nil {
			match(entry.Key, nil)
		}
	}
}

func (d *differ) report(got, want string) {
	same := 0
	for same < min(len(got), len(want)) && got[same] == want[same] {
		same++
	}
	d.add(fmt.Sprintf("%s:\n   got %s\n  want %s", cmp.Or(d.path.String(), "the value"), window(got, same), window(want, same)))
}

func written(n *tree.Node) string {
	if n == nil {
		return "nothing"
	}
	return string(n.AppendJSON(nil))
}

// window shortens a long text to the part around the offset.
func window(text string, offset int) string {
	const before, after = 60, 120
	if end := offset + after; end < len(text) {
		text = text[:end] + "…"
	}
	if offset > before {
		text = "…" + text[offset-before:]
	}
	return strings.ToValidUTF8(text, "")
}
