package decode_test

import (
	"errors"
	"fmt"
	"log/slog"
	"strings"
	"testing"

	"github.com/agentdecode/agentdecode/decode"
	"github.com/agentdecode/agentdecode/decode/decodetest"
)

// logLines returns a value as slog's text and JSON handlers write it.
func logLines(value any) string {
	var b strings.Builder
	slog.New(slog.NewTextHandler(&b, nil)).Info("", "v", value)
	slog.New(slog.NewJSONHandler(&b, nil)).Info("", "v", value)
	return b.String()
}

func TestLogValues(t *testing.T) {
	const reply = "Sure, SECRET.\n\n```yaml\ncity: Oslo\nnights: SECRET\n```\n"
	_, report, err := decode.Into[booking](reply)
	for name, test := range map[string]struct {
		value any
		want  string
	}{
		"report":      {report, "v.count=3 v.0.code=prose v.0.line=1 v.0.column=1 v.1.code=fence"},
		"no repairs":  {decode.Report{}, "v.count=0\n"},
		"refusal":     {err, "v.count=1 v.0.kind=invalid v.0.code=wrong-type v.0.path=nights v.0.line=5 v.0.column=9\n"},
		"no place":    {decode.Validate(booking{}), "v.0.path=nights\n"},
		"nil refusal": {(*decode.Error)(nil), "msg=\"\"\n"},
		"attempt":     {decode.Attempt{Reply: decodetest.Finished(reply), Report: report, Err: fmt.Errorf("planning: %w", err)}, "v.problems.0.code=wrong-type"},
		"no reply":    {decode.Attempt{Err: errors.New("offline")}, `v.bytes=0 v.finish_reason="" v.repairs.count=0 v.error=offline`},
	} {
		if got := logLines(test.value); !strings.Contains(got, test.want) || strings.Contains(got, "SECRET") {
			t.Errorf("%s: got\n%swant %q and no text of the reply", name, got, test.want)
		}
	}
}

func TestLogValuesAreBounded(t *testing.T) {
	const entries = 1500
	var reply strings.Builder
	for i := range entries {
		fmt.Fprintf(&reply, "%s%d: \"3\"\n", strings.Repeat("k", 200), i)
	}
	_, report, _ := decode.Into[map[string]int](reply.String())
	_, _, err := decode.Into[map[string]bool](reply.String())
	for _, value := range []any{report, err} {
		if got := logLines(value); len(got) > 4000 || !strings.Contains(got, fmt.Sprint("v.count=", entries)) {
			t.Errorf("got %d bytes: %.500s", len(got), got)
		}
	}
}
