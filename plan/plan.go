// Package plan decodes the macro-plan of a Thalabus AgentPlanner: a pre-built
// workflow, or goals that depend on each other.
//
// It uses only the public API of package decode, so it also shows how to define a
// format of your own.
package plan

import (
	"encoding/json"
	"strings"

	"github.com/agentdecode/agentdecode/decode"
)

// A Plan has exactly one of PrebuiltID and Complex.
type Plan struct {
	PrebuiltID       string   `yaml:"optional_prebuilt_complex_plan_id,omitempty" json:"optional_prebuilt_complex_plan_id,omitempty" validate:"required_without=Complex,excluded_with=Complex,omitempty,notblank" jsonschema_description:"A workflow for the whole job."`
	Complex          *Complex `yaml:"optional_complex_plan,omitempty" json:"optional_complex_plan,omitempty" jsonschema_description:"A custom plan."`
	RequireExactTime bool     `yaml:"optional_require_exact_time,omitempty" json:"optional_require_exact_time,omitempty" jsonschema_description:"Only if the user needs the exact current time."`

	_ struct{} `decode:"ignore=optional_language_used_by_user optional_internal_thought"`
}

// A Complex plan is a set of goals whose dependencies form no cycle.
type Complex struct {
	DocIDs []string `yaml:"optional_doc_ids,omitempty" json:"optional_doc_ids,omitempty" decode:"joined" validate:"dive,startswith=docid-,min=7" jsonschema_description:"The documents concerned."`
	Goals  []Goal   `yaml:"goals" json:"goals" validate:"min=1,unique=ID"`

	_ struct{} `decode:"fields,ignore=optional_language_used_by_user optional_internal_thought"`
}

// A Goal is one step of a complex plan.
type Goal struct {
	ID        string   `yaml:"goal_sequence_id" json:"goal_sequence_id" validate:"notblank"`
	Text      string   `yaml:"goal" json:"goal" validate:"notblank" jsonschema_description:"What to achieve."`
	DependsOn []string `yaml:"dependent_on_sequence_ids" json:"dependent_on_sequence_ids" decode:"optional,split,alias=depends_on" jsonschema_description:"Goals that must finish first."`
	Template  string   `yaml:"optional_recommended_plan,omitempty" json:"optional_recommended_plan,omitempty" decode:"alias=recommended_plan" jsonschema_description:"A plan template."`
	Tools     []string `yaml:"optional_recommended_tools,omitempty" json:"optional_recommended_tools,omitempty" decode:"split,alias=recommended_tools" jsonschema_description:"Tools to prefer."`

	_ struct{} `decode:"ignore=optional_recommended_parameters optional_internal_thought"`
}

// Decode reads a planner's reply. A list that is empty or left out is nil.
func Decode(reply string, options ...decode.Option) (Plan, decode.Report, error) {
	p, report, err := decode.Into[Plan](reply, options...)
	if p.Complex != nil {
		p.Complex.dropEmptyLists()
	}
	return p, report, err
}

func (c *Complex) dropEmptyLists() {
	dropEmpty(&c.DocIDs)
	for i := range c.Goals {
		dropEmpty(&c.Goals[i].DependsOn)
		dropEmpty(&c.Goals[i].Tools)
	}
}

func dropEmpty(list *[]string) {
	if len(*list) == 0 {
		*list = nil
	}
}

// Validate applies the rules of [Decode] to a plan built by hand.
func (p Plan) Validate() error { return decode.Validate(p) }

// MarshalJSON writes the plan under its documented keys, so that [Decode] reads a valid
// one back unchanged.
func (p Plan) MarshalJSON() ([]byte, error) {
	value, err := decode.ValueOf(p)
	if err != nil {
		return nil, err
	}
	return value.MarshalJSON()
}

// MarshalYAML has yaml.v3 write the same document as [Plan.MarshalJSON].
func (p Plan) MarshalYAML() (any, error) { return decode.ValueOf(p) }

// UnmarshalJSON reads what [Plan.MarshalJSON] writes, which has the ids of the documents
// in one text. It applies no rule; a model's reply needs [Decode].
func (c *Complex) UnmarshalJSON(data []byte) error {
	return c.UnmarshalYAML(func(target any) error { return json.Unmarshal(data, target) })
}

// UnmarshalYAML is [Complex.UnmarshalJSON] for yaml.v3 and its forks.
func (c *Complex) UnmarshalYAML(unmarshal func(any) error) error {
	defer c.dropEmptyLists()
	var joined struct {
		DocIDs string `yaml:"optional_doc_ids" json:"optional_doc_ids"`
		Goals  []Goal `yaml:"goals" json:"goals"`
	}
	if unmarshal(&joined) != nil {
		type withList Complex
		return unmarshal((*withList)(c))
	}
	c.DocIDs, c.Goals = nil, joined.Goals
	for id := range strings.SplitSeq(joined.DocIDs, ",") {
		if id = strings.TrimSpace(id); id != "" {
			c.DocIDs = append(c.DocIDs, id)
		}
	}
	return nil
}
