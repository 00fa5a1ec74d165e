package decode_test

import (
	"encoding/json"
	"fmt"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/agentdecode/agentdecode/decode"
	"github.com/agentdecode/agentdecode/internal/diag"
	"github.com/agentdecode/agentdecode/schema"
)

func TestEveryCodeHasAConstant(t *testing.T) {
	source, err := os.ReadFile("codes.go")
	if err != nil {
		t.Fatal(err)
	}
	for prefix, want := range map[string]string{"Repair": fmt.Sprint(diag.RepairCodes()), "Problem": fmt.Sprint(diag.ProblemCodes())} {
		var codes []string
		for _, match := range regexp.MustCompile(prefix+`(\w+) += "(.+)"`).FindAllStringSubmatch(string(source), -1) {
			if codes = append(codes, match[2]); !strings.EqualFold(match[1], strings.ReplaceAll(match[2], "-", "")) {
				t.Errorf("%s is named after another code", match[0])
			}
		}
		if slices.Sort(codes); fmt.Sprint(codes) != want {
			t.Errorf("codes.go has %v, want %v", codes, want)
		}
	}
}

func TestZeroSchemaIsAnError(t *testing.T) {
	var zero schema.Schema
	_, _, decoding := decode.Into[any]("a: 1", decode.Schema(&zero))
	_, marshalling := json.Marshal(&zero)
	_, _, reshaping := zero.In(schema.OpenAI)
	_, withExample := zero.WithExample("a: 1")
	for i, err := range []error{decoding, marshalling, reshaping, withExample} {
		if err == nil || !strings.Contains(err.Error(), "schema.Parse") {
			t.Errorf("call %d: got %v", i, err)
		}
	}
	if zero.Prompt() != "" || zero.Unchecked() != nil {
		t.Errorf("got the prompt %q and the notes %q", zero.Prompt(), zero.Unchecked())
	}
}

func TestReportTextIsBounded(t *testing.T) {
	trailer := strings.Repeat("That is all there is to say. ", 10) + "Goodbye."
	reply := `{"rows": "[` + strings.Repeat(`None,\"C:\\temp\",`, 200) + `1]"}` + "\n\n" + trailer
	_, report, err := decode.Into[struct {
		Rows []any `json:"rows"`
	}](reply)
	total := 0
	for _, repair := range report.Repairs {
		total += len(repair.Text)
	}
	if err != nil || total > 2*len(reply)+100*len(report.Repairs) || report.Repairs[len(report.Repairs)-1].Text != trailer {
		t.Errorf("got %v, and %d bytes in %d repairs of a reply of %d", err, total, len(report.Repairs), len(reply))
	}
}

func ExampleValue_Entries() {
	value, _, _ := decode.Into[decode.Value]("name: Ada\nlangs: [en, fr]\nborn: 0x717\nalive: False\n")
	for key, part := range value.Entries() {
		fmt.Printf("%s %s %q\n", key, part.Type(), part.Text())
	}
	fmt.Println(value.Get("langs").Items()[1].Text(), value.Get("langs").Get("none").Type())
	// Output:
	// name string "Ada"
	// langs list ""
	// born number "1815"
	// alive boolean "false"
	// fr null
}
