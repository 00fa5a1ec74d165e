package agentdef

import (
	"slices"

	"github.com/agentdecode/agentdecode/internal/diag"
)

// An id is the name of an entry within its section.
type id struct{ section, name string }

// A declaration is an entry and the file that has it.
type declaration struct {
	part
	file string
}

// A scope holds the named entries of an agent, a file or an environment.
type scope map[id]declaration

// scopeOf returns the entries of a file or an agent. Of two with one name it keeps
// the first.
func scopeOf(file string, owner part) scope {
	s := scope{}
	for section, entry := range owner.entries() {
		key := id{section, entry.name().text()}
		if _, taken := s[key]; !taken && entry.name().isText() {
			s[key] = declaration{entry, file}
		}
	}
	return s
}

// lookup returns the entry from the first of the scopes that has it.
func lookup(key id, scopes ...scope) (declaration, bool) {
	for _, s := range scopes {
		if found, ok := s[key]; ok {
			return found, true
		}
	}
	return declaration{}, false
}

// suggest returns a hint that offers the names which the scopes have instead of key.
func suggest(key id, scopes ...scope) string {
	var names []string
	for _, s := range scopes {
		for other := range s {
			if other.section == key.section {
				names = append(names, other.name)
			}
		}
	}
	slices.Sort(names)
	return diag.Suggest(key.name, slices.Compact(names))
}
