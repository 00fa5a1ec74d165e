package plan

import (
	"fmt"
	"slices"
	"strings"

	"github.com/agentdecode/agentdecode/decode"
)

const prebuiltPrefix = "pre-built-plan-"

// Known holds the names that a plan may use. A nil list is not checked; an empty
// one allows nothing. A leading + on a tool or template, which makes it mandatory,
// is not part of its name.
type Known struct {
	Tools       []string
	Templates   []string
	PrebuiltIDs []string // with or without pre-built-plan-
	DocIDs      []string

	// Descriptions holds what [Known.Prompt] says about a name, if anything.
	Descriptions map[string]string
}

// Decode is [Decode], and also refuses a name that is not known. A tool's name
// that is spelt another way is repaired, as in a catalog.
func (k Known) Decode(reply string, options ...decode.Option) (Plan, decode.Report, error) {
	options = append(slices.Clip(options), decode.Check(k.check), decode.ToolNames("optional_recommended_tools", k.Tools))
	return Decode(reply, options...)
}

// Validate is [Plan.Validate], and also refuses a name that is not known.
func (k Known) Validate(p Plan) error { return decode.Validate(p, decode.Check(k.check)) }

// A nameSet is one list of known names.
type nameSet struct {
	noun   string
	prefix string // which is no part of a name
	names  []string
	index  map[string]bool // built on first use
}

func (s *nameSet) allows(name string) bool {
	if name == "" || s.names == nil {
		return true
	}
	if s.index == nil {
		s.index = make(map[string]bool, len(s.names))
		for _, known := range s.names {
			s.index[strings.TrimPrefix(known, s.prefix)] = true
		}
	}
	return s.index[strings.TrimPrefix(name, s.prefix)]
}

func (k Known) check(p Plan) []decode.Problem {
	var problems problemList
	check := func(set *nameSet, name, path string, indexes ...any) {
		if !set.allows(name) {
			problems.add(func() decode.Problem {
				return decode.UnknownName(fmt.Sprintf(path, indexes...), set.noun, name, set.names)
			})
		}
	}
	prebuilt := &nameSet{noun: "pre-built plan", prefix: prebuiltPrefix, names: k.PrebuiltIDs}
	check(prebuilt, p.PrebuiltID, "optional_prebuilt_complex_plan_id")
	if p.Complex == nil {
		return problems
	}
	docs := &nameSet{noun: "document", names: k.DocIDs}
	for i, id := range p.Complex.DocIDs {
		check(docs, id, "optional_complex_plan.optional_doc_ids[%d]", i)
	}
	templates := &nameSet{noun: "plan template", prefix: "+", names: k.Templates}
	tools := &nameSet{noun: "tool", prefix: "+", names: k.Tools}
	for i, goal := range p.Complex.Goals {
		check(templates, goal.Template, "optional_complex_plan.goals[%d].optional_recommended_plan", i)
		for j, tool := range goal.Tools {
			check(tools, tool, "optional_complex_plan.goals[%d].optional_recommended_tools[%d]", i, j)
		}
	}
	return problems
}
