package agentdef

import (
	"cmp"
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

// Warnings returns the doubts about the files loaded so far, in reading order: a
// setup that refers to something undeclared, or lists a sub-agent twice or without
// a schema; a class alias of the other language; an action with the name of a
// built-in one; and a trigger that never fires.
func (e *Environment) Warnings() []Warning {
	local := scope{} // a shared setup may refer to the entries of any agent
	for _, src := range e.sources {
		for agent := range src.root.items(agentsKey) {
			maps.Copy(local, scopeOf(src.name, agent))
		}
	}
	var r reviewer
	var warnings []Warning
	for _, src := range e.sources {
		r.problems = nil
		r.review(src.root, e.declared, local)
		for agent := range src.root.items(agentsKey) {
			r.review(agent, scopeOf(src.name, agent), e.declared)
		}
		warnings = append(warnings, src.place(r.problems)...)
	}
	return warnings
}

// place returns problems of the file as warnings, in reading order.
func (s source) place(problems []diag.Problem) []Warning {
	slices.SortStableFunc(problems, func(a, b diag.Problem) int { return a.Span.Start - b.Span.Start })
	text := diag.Source{Text: s.text}
	warnings := make([]Warning, len(problems))
	for i, p := range problems {
		line, column := text.Position(p.Span.Start)
		warnings[i] = Warning{s.name, decode.Problem{
			Kind: decode.Kind(p.Code.Kind()), Code: string(p.Code), Path: s.asWritten(p.Path.String()),
			Span:  decode.Span{Line: line, Column: column, Offset: p.Span.Start, Length: p.Span.End - p.Span.Start},
			Value: diag.Clip(p.Value), Message: p.Message, Hint: p.Hint,
		}}
	}
	return warnings
}

// A reviewer collects warnings.
type reviewer struct {
	problems  []diag.Problem
	suggested int // the hints worked out so far, each of which costs a search
}

func (r *reviewer) warn(at part, code diag.ProblemCode, hint, format string, args ...any) {
	r.problems = append(r.problems, *at.problemf(code, format, args...).WithHint(hint))
}

// review looks at the entries of a file or an agent, which can see the scopes.
func (r *reviewer) review(owner part, scopes ...scope) {
	for section, entry := range owner.entries() {
		r.reviewClass(section, entry)
		switch section {
		case actionsKey:
			r.reviewAction(entry)
		case "embedding_model_setups":
			r.resolve(entry.get("connection"), "embedding_model_connections", scopes)
		case "chat_model_setups":
			r.resolve(entry.get("connection"), "chat_model_connections", scopes)
			r.resolve(entry.get("prompt"), "prompts", scopes)
			for name := range entry.items(toolsKey) {
				r.resolve(name, toolsKey, scopes)
			}
			r.reviewOffers(entry, scopes)
		}
	}
}

func (r *reviewer) reviewClass(section string, entry part) {
	class, language := entry.get(classKey), cmp.Or(Language(entry.get("type").text()), Python)
	if only, ok := classAliases[section][class.text()]; ok && only != language {
		r.warn(class, diag.UnknownName, "write type: "+string(only)+", or name another class",
			"%s is an alias only in %s, so in %s it counts as a class name", diag.Quote(class.text()), only, language)
	}
}

func (r *reviewer) reviewAction(entry part) {
	if name := entry.name(); slices.Contains(builtinActions, name.text()) {
		r.warn(name, diag.DuplicateName, "give it another name", "%s is the name of a built-in action", entry.quotedName())
	}
	for trigger := range entry.items(triggersKey) {
		if expandTrigger(trigger.text()) == expandTrigger("output") {
			r.warn(trigger, diag.BrokenRule, "remove the trigger", "output events never fire an action")
		}
	}
}

func (r *reviewer) reviewOffers(setup part, scopes []scope) {
	listed := map[string]bool{}
	for name := range setup.items(subagentsKey) {
		if name.isText() && listed[name.text()] {
			r.warn(name, diag.DuplicateName, "list it once", "the sub-agent %s is listed twice", name.quotedName())
			continue
		}
		listed[name.text()] = true
		target, ok := r.resolve(name, subagentsKey, scopes)
		if ok && target.get("agent").isText() && target.get("input_schema").node == nil {
			r.warn(name, diag.MissingKey, "give its entry an input_schema",
				"the sub-agent %s has no input_schema, so no model can call it", name.quotedName())
		}
	}
}

// resolve returns the entry of a section that name refers to, or warns of its lack.
func (r *reviewer) resolve(name part, section string, scopes []scope) (declaration, bool) {
	if !name.isText() {
		return declaration{}, false
	}
	key := id{section, name.text()}
	target, ok := lookup(key, scopes...)
	if !ok {
		suggestion := ""
		if r.suggested++; r.suggested <= diag.MaxProblems {
			suggestion = suggest(key, scopes...)
		}
		r.warn(name, diag.UnknownName, joinHints(suggestion, "declare it, unless code or an MCP server supplies it"),
			"%s is not declared in %s", name.quotedName(), section)
	}
	return target, ok
}
