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
	return list(differences(nil, opaque.Open(got).Root(), opaque.Open(want).Root()), 0)
}

// differences compares the two nodes at a path, of which one may be missing.
func differences(path diag.Path, got, want *tree.Node) (found []string) {
	switch {
	case got == nil, want == nil, got.Kind != want.Kind, got.IsScalar() && !tree.Equal(got, want):
		return []string{contrast(path, written(got), written(want))}
	case got.Kind == tree.Map:
		unmatched := make(map[string]*tree.Node, len(want.Kids))
		for _, entry := range want.Kids {
			unmatched[entry.Key] = entry
		}
		for _, entry := range got.Kids {
			found = append(found, differences(path.Key(entry.Key), entry, unmatched[entry.Key])...)
			delete(unmatched, entry.Key)
		}
		for _, entry := range want.Kids {
			if unmatched[entry.Key] != nil {
				found = append(found, differences(path.Key(entry.Key), nil, entry)...)
			}
		}
	default:
		for i := range max(len(got.Kids), len(want.Kids)) {
			found = append(found, differences(path.Index(i), got.Item(i), want.Item(i))...)
		}
	}
	return found
}

func contrast(path diag.Path, got, want string) string {
	same := 0
	for same < min(len(got), len(want)) && got[same] == want[same] {
		same++
	}
	return fmt.Sprintf("%s:\n   got %s\n  want %s", cmp.Or(path.String(), "the value"), window(got, same), window(want, same))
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
