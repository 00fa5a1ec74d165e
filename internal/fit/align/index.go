package align

import "github.com/agentdecode/agentdecode/internal/tree"

// fewKeys is the size up to which searching a mapping is quicker than indexing it.
const fewKeys = 16

// An entryIndex finds the entries of a mapping by key. Their keys must differ, and entries
// may only be added between calls, so that it need only catch up. It is nil while they are few.
type entryIndex map[string]*tree.Node

// find returns the one of the entries that has the key, or nil.
func (x *entryIndex) find(entries []*tree.Node, key string) *tree.Node {
	if len(entries) <= fewKeys {
		for _, entry := range entries {
			if entry.Key == key {
				return entry
			}
		}
		return nil
	}
	if *x == nil {
		*x = make(entryIndex, cap(entries))
	}
	for _, entry := range entries[len(*x):] {
		(*x)[entry.Key] = entry
	}
	return (*x)[key]
}

// A keyFilter has one bit for each key that was added to it. Keys share bits, so it
// only spares most searches for one that is new.
type keyFilter uint64

// filterBits is the size of a keyFilter, and so of the mappings that it is of use for.
const filterBits = 64

// add adds key, and reports whether it may have been there.
func (f *keyFilter) add(key string) bool {
	hash := len(key)
	if key != "" {
		hash = 7*hash + 3*int(key[0]) + int(key[len(key)-1])
	}
	before := *f
	*f |= 1 << (hash % filterBits)
	return *f == before
}
