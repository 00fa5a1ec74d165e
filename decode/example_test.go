package decode_test

import (
	"errors"
	"fmt"
	"log"

	"github.com/agentdecode/agentdecode/decode"
)

func ExampleInto() {
	type Review struct {
		Verdict string `yaml:"verdict" validate:"oneof=approve reject"`
		Summary string `yaml:"summary"`
	}
	reply := "verdict: Approve\nsummary: Fixes issue #42\n"

	review, report, err := decode.Into[Review](reply, decode.FinishReason("stop"))
	if err != nil {
		log.Fatal(err)
	}
	fmt.Printf("%+v\n", review)
	for _, repair := range report.Repairs {
		fmt.Printf("line %d: %s\n", repair.Line, repair.Message)
	}
	// Output:
	// {Verdict:approve Summary:Fixes issue #42}
	// line 1: matched an allowed value spelt another way
	// line 2: read # as part of the text
}

func ExampleError() {
	type Review struct {
		Verdict string `yaml:"verdict" validate:"oneof=approve reject"`
		Score   int    `yaml:"score" validate:"min=1,max=5"`
	}
	_, _, err := decode.Into[Review]("verdict: aprove\nscore: 7\n")

	fmt.Println(errors.Is(err, decode.ErrInvalid))
	var refusal *decode.Error
	if errors.As(err, &refusal) {
		fmt.Println(refusal.Feedback())
	}
	// Output:
	// true
	// Your reply could not be used:
	// - Line 1: verdict: "aprove" is not an allowed value (did you mean "approve"? allowed: approve, reject)
	// - Line 2: score: 7 must be at most 5 (change the value to meet the rule)
	// Send the whole reply again, corrected, and nothing else.
}

func ExampleValue_Decode() {
	type Event struct {
		Kind string       `yaml:"kind"`
		Data decode.Value `yaml:"data"` // its type depends on Kind
	}
	event, _, err := decode.Into[Event]("kind: resize\ndata:\n  width: 12.5\n")
	if err != nil {
		log.Fatal(err)
	}

	var resize struct {
		Width int `yaml:"width"`
	}
	_, err = event.Data.Decode(&resize)
	fmt.Println(err)
	// Output: 3:10: width: expected a whole number, found 12.5 (invalid)
}

// A Budget has shares that must add up.
type Budget struct {
	Shares []int `yaml:"shares"`
}

func (b Budget) Check() []decode.Problem {
	sum := 0
	for _, share := range b.Shares {
		sum += share
	}
	if sum == 100 {
		return nil
	}
	return []decode.Problem{{Path: "shares", Message: fmt.Sprintf("they add up to %d, not 100", sum)}}
}

func ExampleChecker() {
	_, _, err := decode.Into[map[string]Budget]("north:\n  shares: [60, 40]\nsouth:\n  shares: [60, 30]\n")
	fmt.Println(err)
	// Output: 4:3: south.shares: they add up to 90, not 100 (invalid)
}
