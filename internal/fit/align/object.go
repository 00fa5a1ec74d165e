package align

import (
	"slices"
	"strings"

	"github.com/agentdecode/agentdecode/internal/diag"
	"github.com/agentdecode/agentdecode/internal/find/prose"
	"github.com/agentdecode/agentdecode/internal/lex"
	"github.com/agentdecode/agentdecode/internal/shape"
	"github.com/agentdecode/agentdecode/internal/tree"
)

func (a *Aligner) fitObject(n *tree.Node, s *shape.Shape) {
	if n.Kind == tree.List && len(n.Kids) > 0 && n.Kids[0].Kind == tree.Map {
		a.wrapList(n, s)
	}
	if n.Kind != tree.Map && !a.reread(n, tree.Map) {
		a.mismatch(n, s)
	}
	if n.Kind != tree.Map {
		return
	}
	var settled []*tree.Node
	var suggested []string
	if !isArranged(n, s) {
		settled = takeSettled(n)
		if !isArranged(n, s) {
			suggested = a.arrange(n, s)
		}
	}
	missing := len(s.Required()) - a.fitEntries(n, s)
	a.supplyDefaults(n, s)
	if missing > 0 {
		a.refuseAllMissing(n, s, missing, suggested)
	}
	n.Kids = append(n.Kids, settled...)
}

// fitEntries fits the entries of n, whose keys are in order, and drops those that count
// as left out. It returns how many of them are required.
func (a *Aligner) fitEntries(n *tree.Node, s *shape.Shape) (required int) {
	a.frames = append(a.frames, frame{node: n, shape: s})
	field, absent := -1, false
	for i := 0; i < len(n.Kids); i++ { // a kid may hand up a key, which lengthens the list
		entry, want, optional := n.Kids[i], s.Items, false
		if field = s.ExactAfter(field, entry.Key); field >= 0 {
			want, optional = s.Fields[field].Shape, !s.Fields[field].Required
			if !optional {
				required++
			}
		}
		if a.fitsAlready(entry, want) {
			continue
		}
		a.frames[len(a.frames)-1].last = i == len(n.Kids)-1
		a.path.PushKey(entry.Key)
		a.fitEntry(n, entry, want, optional)
		a.path.Pop()
		absent = absent || entry.Is(tree.Absent)
		n.Marks |= entry.Marks & tree.Faulty
	}
	a.frames = a.frames[:len(a.frames)-1]
	if absent {
		n.Kids = slices.DeleteFunc(n.Kids, func(entry *tree.Node) bool { return entry.Is(tree.Absent) })
	}
	return required
}

// takeSettled removes the entries of n that are not to be fitted, and returns them.
func takeSettled(n *tree.Node) (settled []*tree.Node) {
	n.Kids = slices.DeleteFunc(n.Kids, func(entry *tree.Node) bool {
		if entry.Is(tree.Settled) {
			settled = append(settled, entry)
		}
		return entry.Is(tree.Settled)
	})
	return settled
}

// isArranged reports whether a small mapping has only keys that s takes as they are,
// each once and beyond doubt.
func isArranged(n *tree.Node, s *shape.Shape) bool {
	if len(n.Kids) > filterBits {
		return false
	}
	anyKey := s.Items != nil && len(s.Fields) == 0 && len(s.Ignored) == 0
	var seen keyFilter
	field := -1
	for _, entry := range n.Kids {
		field = s.ExactAfter(field, entry.Key)
		if entry.Is(tree.MayBeOuter|tree.MayBeText|tree.Settled) || field < 0 && !anyKey {
			return false
		}
		if seen.add(entry.Key) && n.Get(entry.Key) != entry {
			return false
		}
	}
	return true
}

// fitEntry fits one entry of n, or marks it tree.Absent.
func (a *Aligner) fitEntry(n, entry *tree.Node, want *shape.Shape, optional bool) {
	switch {
	case entry.Is(tree.Faulty):
		entry.Discard()
		return
	case optional && a.isAbsent(entry, want):
		entry.Marks |= tree.Absent
		if !a.Verbatim {
			a.Log.Repair(diag.EmptyAsAbsent, entry.EntrySpan())
		}
		return
	case entry.Is(tree.HasColon):
		if key, ok := secondKey(entry.Text, a.outer()); ok {
			a.reject(entry, diag.Problemf(diag.AmbiguousText, entry.Span,
				"%s may be text, or hold the key %s", entry.Describe(), diag.Quote(key)))
			n.Marks |= tree.HidesKey
			return
		}
	}
	a.fit(entry, want)
}

// secondKey finds, in text such as "/x dry_run: true", a key of the mapping around
// it that seems to have lost its line.
func secondKey(text string, mapping *frame) (string, bool) {
	for word := range strings.FieldsSeq(text) {
		key, colon := strings.CutSuffix(strings.TrimLeft(word, "(["), ":")
		if !colon || prose.StartsUpper(key) && mapping.shape.Exact(key) < 0 {
			continue
		}
		if mapping.lacks(key) != nil || len(mapping.shape.Fields) == 0 && looksCollapsed(text, key) {
			return key, true
		}
	}
	return "", false
}

// looksCollapsed reports whether text is no more than a value, key and value.
func looksCollapsed(text, key string) bool {
	const longest = 256
	if len(text) > longest || !lex.IsName(key) {
		return false
	}
	words := strings.Fields(text)
	return len(words) == 3 && words[1] == key+":" && (strings.Contains(key, "_") || tree.KindOf(words[2]) != tree.String)
}
