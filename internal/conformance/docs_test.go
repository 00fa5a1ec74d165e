package conformance

import (
	"errors"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/agentdecode/agentdecode/decode"
	"github.com/agentdecode/agentdecode/internal/diag"
	"github.com/agentdecode/agentdecode/internal/pipeline"
	"github.com/agentdecode/agentdecode/plan"
	"github.com/agentdecode/agentdecode/schema"
	"github.com/agentdecode/agentdecode/toolcall"
)

// A codesPage is docs/repairs.md, whose tables have an example for every code.
type codesPage struct {
	schema string
	rows   map[string][]string // by code
}

func readCodesPage(t *testing.T) codesPage {
	t.Helper()
	text := string(must(os.ReadFile("../../docs/repairs.md"))(t))
	_, block, _ := strings.Cut(text, "```yaml\n")
	page := codesPage{rows: map[string][]string{}}
	page.schema, _, _ = strings.Cut(block, "```")
	for line := range strings.Lines(text) {
		if cells := strings.Split(line, "|"); len(cells) == 7 {
			for i, cell := range cells {
				cells[i] = strings.Trim(cell, " `")
			}
			page.rows[strings.TrimSuffix(cells[1], "` †")] = cells[1:6]
		}
	}
	return page
}

func (p codesPage) run(t *testing.T, as, reply string, options ...decode.Option) (any, decode.Report, error) {
	t.Helper()
	reply = strings.NewReplacer("⏎", "\n", "⇥", "\t", "␀", "\x00").Replace(reply)
	switch as {
	case "plan":
		return plan.Decode(reply, options...)
	case "calls":
		return toolcall.Decode(reply, options...)
	case "tools":
		list := "- name: trip\n  inputSchema:" + strings.ReplaceAll("\n"+p.schema, "\n", "\n    ")
		return must(toolcall.ParseCatalog([]byte(list)))(t).Decode(reply, options...)
	}
	return decode.Into[decode.Value](reply, append(options, map[string][]decode.Option{
		"typed":    {decode.Schema(must(schema.Parse([]byte(p.schema)))(t))},
		"cut":      {decode.FinishReason("length")},
		"filtered": {decode.FinishReason("content_filter")},
		"garbled":  {decode.FinishReason("malformed_tool_use")},
		"strict":   {decode.Strict()},
		"tiny":     {decode.MaxBytes(20), decode.MaxDepth(2)},
	}[as]...)...)
}

func TestEveryRepairIsDocumented(t *testing.T) {
	page := readCodesPage(t)
	for _, code := range diag.RepairCodes() {
		row, ok := page.rows[string(code)]
		if !ok || strings.HasSuffix(row[0], "†") != slices.Contains(pipeline.New(decode.KeepAllText()).Refused, code) {
			t.Errorf("%s is missing, or wrongly marked", code)
			continue
		}
		as, reply, want := row[2], row[3], row[4]
		value, report, err := page.run(t, as, reply)
		if err != nil || !slices.ContainsFunc(report.Repairs, func(r decode.Repair) bool { return r.Code == string(code) }) {
			t.Errorf("%s: %q gave %v, %v", code, reply, report, err)
		} else if got := asValue(t, value).String(); want != "" && got != want {
			t.Errorf("%s: %q gave %s, want %s", code, reply, got, want)
		}
		if _, _, err := page.run(t, as, reply, decode.Refuse(string(code))); !errors.Is(err, decode.ErrInvalid) {
			t.Errorf("%s: refusing the repair gave %v", code, err)
		}
	}
}

func TestEveryRefusalIsDocumented(t *testing.T) {
	page := readCodesPage(t)
	for _, code := range diag.ProblemCodes() {
		row, ok := page.rows[string(code)]
		if !ok {
			t.Errorf("%s is missing", code)
			continue
		}
		var refusal *decode.Error
		_, _, err := page.run(t, row[3], row[4])
		if !errors.As(err, &refusal) || refusal.Problems[0].Code != string(code) || !errors.Is(err, decode.Kind(row[1])) {
			t.Errorf("%s: %q gave %v", code, row[4], err)
		}
	}
}
