package bench

import (
	"github.com/go-playground/validator/v10"
	"github.com/go-playground/validator/v10/non-standard/validators"
)

// The formats as a user of another decoder would declare them. Their rules are
// fewer than ours: nothing checks dependencies, cycles or unknown keys.
type (
	peerPlan struct {
		PrebuiltID       string       `yaml:"optional_prebuilt_complex_plan_id" json:"optional_prebuilt_complex_plan_id" validate:"required_without=Complex,excluded_with=Complex"`
		Complex          *peerComplex `yaml:"optional_complex_plan" json:"optional_complex_plan"`
		RequireExactTime bool         `yaml:"optional_require_exact_time" json:"optional_require_exact_time"`
	}
	peerComplex struct {
		DocIDs string     `yaml:"optional_doc_ids" json:"optional_doc_ids" validate:"omitempty,startswith=docid-"`
		Goals  []peerGoal `yaml:"goals" json:"goals" validate:"min=1,unique=ID,dive"`
	}
	peerGoal struct {
		ID        string   `yaml:"goal_sequence_id" json:"goal_sequence_id" validate:"notblank"`
		Text      string   `yaml:"goal" json:"goal" validate:"notblank"`
		DependsOn []string `yaml:"dependent_on_sequence_ids" json:"dependent_on_sequence_ids"`
		Template  string   `yaml:"optional_recommended_plan" json:"optional_recommended_plan"`
		Tools     []string `yaml:"optional_recommended_tools" json:"optional_recommended_tools"`
	}
	peerCalls struct {
		Calls []struct {
			Name      string         `yaml:"fname" json:"fname" validate:"notblank"`
			Arguments map[string]any `yaml:"arguments" json:"arguments"`
		} `yaml:"tool_call" json:"tool_call" validate:"min=1,dive"`
	}
)

var validate = func() *validator.Validate {
	v := validator.New(validator.WithRequiredStructEnabled())
	_ = v.RegisterValidation("notblank", validators.NotBlank) // fails only for an empty or reserved name
	return v
}()

// peer decodes data as a T with another decoder, and validates it.
func peer[T any](unmarshal func([]byte, any) error, data []byte) (any, error) {
	value := new(T)
	if err := unmarshal(data, value); err != nil {
		return nil, err
	}
	return value, validate.Struct(value)
}
