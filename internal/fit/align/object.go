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
	if first := n.Item(0); first != nil && first.Kind == tree.Map {
		a.wrapList(n, s)
	}
	if n.Kind != tree.Map {
		a.mismatch(n, s)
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
	a.enter(n, s)
	missing := len(s.Required()) - a.fitEntries(n, s)
	a.supplyDefaults(n, s)
	a.leave()
	if missing > 0 {
		a.refuseAllMissing(n, s, missing, suggested)
	}
	n.Kids = append(n.Kids, settled...)
}

// isArranged reports whether a small mapping has only keys that s takes as they are,
// each once and beyond doubt. Most are, and need not go through arrange.
func isArranged(n *tree.Node, s *shape.Shape) bool {
	const bits = 64
	if len(n.Kids) > bits {
		return false
	}
	anyKey := s.Items != nil && len(s.Fields) == 0 && len(s.Ignored) == 0
	var seen uint64 // a bit for the hash of each key, which spares most searches for a twin
	field := -1
	for _, entry := range n.Kids {
		key := entry.Key
		field = s.ExactAfter(field, key)
		if entry.Is(tree.MayBeOuter|tree.MayBeText|tree.Settled) || field < 0 && !anyKey || key == "" {
			return false
		}
		bit := uint64(1) << ((7*len(key) + 3*int(key[0]) + int(key[len(key)-1])) % bits)
		if seen&bit != 0 && n.Get(key) != entry {
			return false
		}
		seen |= bit
	}
	return true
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

// fitEntries fits the entries of n, whose keys are in order, and drops those that count
// as left out. It returns how many of them are required.
func (a *Aligner) fitEntries(n *tree.Node, s *shape.Shape) (required int) {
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
		a.turnTo(i)
		a.fitEntry(n, entry, want, optional)
		absent = absent || entry.Is(tree.Absent)
		n.Marks |= entry.Marks & tree.Faulty
	}
	if absent {
		n.Kids = slices.DeleteFunc(n.Kids, func(entry *tree.Node) bool { return entry.Is(tree.Absent) })
	}
	return required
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

// refuseAllMissing refuses each of the so many required keys that n lacks, unless a
// problem already reported suggests that key.
func (a *Aligner) refuseAllMissing(n *tree.Node, s *shape.Shape, missing int, suggested []string) {
	n.Marks |= tree.Faulty
	switch {
	case n.Is(tree.HidesKey): // the text that may hold them is refused already
	case a.Log.Full():
		a.Log.Omitted += missing
	default:
		mapping := frame{node: n}
		for _, i := range s.Required() {
			if field := &s.Fields[i]; mapping.get(field.Key) == nil && !slices.Contains(suggested, field.Key) {
				a.refuseMissing(n, field)
			}
		}
	}
}

func (a *Aligner) refuseMissing(n *tree.Node, field *shape.Field) {
	a.refuseAt(field.Key, diag.KeyMissing(n.Head(), field.Key).WithHint("add it, with "+describe(field.Shape)))
}

// supplyDefaults gives a sound mapping the default of each key that it lacks, as that was
// declared. Only an empty mapping is fitted, as if it had been written.
func (a *Aligner) supplyDefaults(n *tree.Node, s *shape.Shape) {
	mapping := frame{node: n}
	for _, i := range s.Defaulted() {
		field := &s.Fields[i]
		if n.Is(tree.Faulty) || mapping.get(field.Key) != nil {
			continue
		}
		entry, place := field.Default.Clone(), n
		if len(n.Kids) > 0 {
			place = n.Kids[0] // such as the name of a call
		}
		entry.Key, n.Kids = field.Key, append(n.Kids, entry)
		entry.Relocate(place.Span)
		if entry.Kind == tree.Map && len(entry.Kids) == 0 && !a.inDefault {
			a.turnTo(len(n.Kids) - 1)
			a.inDefault = true
			a.fit(entry, field.Shape)
			a.inDefault = false
			n.Marks |= entry.Marks & tree.Faulty
		}
	}
}
