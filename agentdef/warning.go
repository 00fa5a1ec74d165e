package agentdef

import (
	"cmp"
	"fmt"
	"maps"
	"slices"

	"github.com/agentdecode/agentdecode/decode"
	"github.com/agentdecode/agentdecode/internal/diag"
)

// A Warning is something that loads, but is likely to fail or do nothing in a job.
type Warning struct {
	File string `json:"file"`
	decode.Problem
}

// String returns the warning on one line, without its hint.
func (w Warning) String() string { return diag.Printable(w.File) + ":" + w.Problem.String() }

var builtinActions = []string{"chat_model_action", "tool_call_action", "context_retrieval_action"}

// Class aliases that only one language has. In the other they count as class names.
var (
	chatAliases = map[string]Language{
		"openai": Python, "dashscope": Python, "tongyi": Python,
		"openai_completions": Java, "openai_responses": Java, "gemini": Java, "bedrock": Java,
	}
	embeddingAliases   = map[string]Language{"dashscope": Python, "tongyi": Python, "bedrock": Java}
	vectorStoreAliases = map[string]Language{
		"chroma": Python, "mem0": Python,
		"elasticsearch": Java, "opensearch": Java, "s3_vectors": Java, "milvus": Java,
	}

	classAliases = map[string]map[string]Language{
		"chat_model_connections":      chatAliases,
		"chat_model_setups":           chatAliases,
		"embedding_model_connections": embeddingAliases,
		"embedding_model_setups":      embeddingAliases,
		"vector_stores":               vectorStoreAliases,
	}
)

// Warnings returns the doubts about the files loaded so far, in reading order: a
// setup that refers to something undeclared, or lists a sub-agent twice or without
// a schema; a class alias of the other language; an action with the name of a
// built-in one; and a trigger that never fires.
func (e *Environment) Warnings() []Warning {
	local := scope{} // a shared setup may refer to the entries of any agent
	for _, f := range e.files {
		for _, agent := range f.root.items(agentsKey) {
			maps.Copy(local, scopeOf(agent))
		}
	}
	var r reviewer
	for _, f := range e.files {
		first := len(r.warnings)
		r.review(f.root, e.declared, local)
		for _, agent := range f.root.items(agentsKey) {
			r.review(agent, scopeOf(agent), e.declared)
		}
		slices.SortStableFunc(r.warnings[first:], func(a, b Warning) int { return a.Offset - b.Offset })
	}
	return r.warnings
}

// A reviewer collects warnings.
type reviewer struct{ warnings []Warning }

// warn adds a warning about a text.
func (r *reviewer) warn(at part, code diag.ProblemCode, hint, format string, args ...any) {
	span := at.node.Span
	line, column := at.file.source.Position(span.Start)
	r.warnings = append(r.warnings, Warning{at.file.name, decode.Problem{
		Kind: decode.Kind(code.Kind()), Code: string(code), Path: at.file.asWritten(at.path).String(),
		Span:  decode.Span{Line: line, Column: column, Offset: span.Start, Length: span.End - span.Start},
		Value: diag.Clip(at.text()), Message: fmt.Sprintf(format, args...), Hint: hint,
	}})
}

// review looks at the entries of a file or an agent, which can see the scopes.
func (r *reviewer) review(owner part, scopes ...scope) {
	for _, entry := range owner.entries() {
		r.reviewClass(entry)
		switch entry.section() {
		case actionsKey:
			r.reviewAction(entry)
		case "embedding_model_setups":
			r.resolve(entry.get("connection"), "embedding_model_connections", scopes)
		case "chat_model_setups":
			r.resolve(entry.get("connection"), "chat_model_connections", scopes)
			r.resolve(entry.get("prompt"), "prompts", scopes)
			for _, name := range entry.items(toolsKey) {
				r.resolve(name, toolsKey, scopes)
			}
			r.reviewOffers(entry, scopes)
		}
	}
}

func (r *reviewer) reviewClass(entry part) {
	class, language := entry.get(classKey), cmp.Or(Language(entry.get("type").text()), Python)
	if only, ok := classAliases[entry.section()][class.text()]; ok && only != language {
		r.warn(class, diag.UnknownName, "write type: "+string(only)+", or name another class",
			"%s is an alias only in %s, so in %s it counts as a class name", diag.Quote(class.text()), only, language)
	}
}

func (r *reviewer) reviewAction(entry part) {
	if name := entry.name(); slices.Contains(builtinActions, name.text()) {
		r.warn(name, diag.DuplicateName, "give it another name", "%s is the name of a built-in action", entry.quotedName())
	}
	for _, trigger := range entry.items(triggersKey) {
		if expandTrigger(trigger.text()) == expandTrigger("output") {
			r.warn(trigger, diag.BrokenRule, "remove the trigger", "output events never fire an action")
		}
	}
}

func (r *reviewer) reviewOffers(setup part, scopes []scope) {
	listed := map[string]bool{}
	for _, name := range setup.items(subagentsKey) {
		if name.isText() && listed[name.text()] {
			r.warn(name, diag.DuplicateName, "list it once", "the sub-agent %s is listed twice", name.quotedName())
			continue
		}
		listed[name.text()] = true
		target := r.resolve(name, subagentsKey, scopes)
		if target.get("agent").isText() && target.get("input_schema").node == nil {
			r.warn(name, diag.MissingKey, "give its entry an input_schema",
				"the sub-agent %s has no input_schema, so no model can call it", name.quotedName())
		}
	}
}

// resolve returns the entry of a section that name refers to, or warns of its lack.
func (r *reviewer) resolve(name part, section string, scopes []scope) part {
	if !name.isText() {
		return part{}
	}
	key := id{section, name.text()}
	for _, s := range scopes {
		if target, ok := s[key]; ok {
			return target
		}
	}
	hint := unknownHint(key, "declare it, unless code or an MCP server supplies it", len(r.warnings), scopes...)
	r.warn(name, diag.UnknownName, hint, "%s is not declared in %s", name.quotedName(), section)
	return part{}
}
