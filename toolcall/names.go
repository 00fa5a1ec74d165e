package toolcall

import (
	"regexp"
	"strconv"

	"github.com/agentdecode/agentdecode/internal/find/calls"
)

// A namespace is a named group of tools, as in OpenAI's Responses API. Two of them may
// each have a tool of the same name.
type namespace struct{ name, description string }

func (t Tool) qualified() string { return calls.Qualify(t.namespace.name, t.name) }

// maxPortable is the length of the longest name that every provider takes.
const maxPortable = 64

// unportable matches what some provider refuses in a name: any other character, and a
// start that is neither a letter nor an underscore.
var unportable = regexp.MustCompile(`[^\w-]|^[\d-]`)

func isPortable(name string) bool { return len(name) <= maxPortable && !unportable.MatchString(name) }

// assignNames sets the label and the portable name of each tool. Their qualified names differ.
func assignNames(tools []Tool) {
	uses := make(map[string]int, len(tools))
	for _, tool := range tools {
		uses[tool.name]++
		if tool.qualified() != tool.name {
			uses[tool.qualified()]++
		}
	}
	for i := range tools {
		t := &tools[i]
		t.label = t.name
		if uses[t.name] > 1 {
			t.label = t.qualified()
		}
		t.portable = portableName(t.label, uses)
	}
}

// portableName returns name if every provider takes it, and otherwise a like one that
// is not yet in use.
func portableName(name string, uses map[string]int) string {
	if isPortable(name) {
		return name
	}
	base := unportable.ReplaceAllLiteralString(name, "_")
	base = base[:min(len(base), maxPortable)]
	portable := base
	for uses[portable] > 0 {
		uses[base]++
		suffix := "_" + strconv.Itoa(uses[base])
		portable = base[:min(len(base), maxPortable-len(suffix))] + suffix
	}
	uses[portable]++
	return portable
}
