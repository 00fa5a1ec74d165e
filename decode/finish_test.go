package decode_test

import (
	"errors"
	"strings"
	"testing"

	"github.com/agentdecode/agentdecode/decode"
)

func TestFinishReasons(t *testing.T) {
	for _, test := range []struct {
		reasons string
		want    error
		hint    string
	}{
		{"stop end_turn COMPLETE TOOL_CALL eos eos_token STOP_SEQUENCE word", nil, ""},
		{"length MAX_TOKENS limit model_length", decode.ErrTruncated, "longer"},
		{"content_filter refusal SAFETY guardrail_intervened ERROR_TOXIC", decode.ErrBlocked, "change the request"},
		{"MALFORMED_FUNCTION_CALL malformed_tool_use", decode.ErrSyntax, "form asked for"},
		{"pause_turn", decode.ErrTruncated, "continue"},
		{"error abort OTHER", decode.ErrTruncated, "find out why"},
	} {
		for reason := range strings.FieldsSeq(test.reasons) {
			_, _, err := decode.Into[decode.Value]("a: 1", decode.FinishReason(reason))
			var refusal *decode.Error
			if !errors.Is(err, test.want) || errors.As(err, &refusal) && !strings.Contains(refusal.Problems[0].Hint, test.hint) {
				t.Errorf("%s: got %#v, want %v with the hint %q", reason, err, test.want, test.hint)
			}
		}
	}
}
