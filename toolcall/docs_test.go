package toolcall_test

import (
	"errors"
	"os"
	"regexp"
	"strings"
	"testing"

	"github.com/agentdecode/agentdecode/decode"
)

func TestDocumentedRefusals(t *testing.T) {
	page, err := os.ReadFile("../docs/tool-calls.md")
	if err != nil {
		t.Fatal(err)
	}
	_, section, _ := strings.Cut(string(page), "### What is refused")
	section, _, _ = strings.Cut(section, "\n## ")
	rows := regexp.MustCompile("\\| `(.+)` \\| `(.+)` \\|").FindAllStringSubmatch(section, -1)
	if rows == nil {
		t.Fatal("there is no table")
	}
	catalog := parse(t, `[{name: ping, parameters: {properties: {n: {type: integer}}}}]`)
	for _, row := range rows {
		reply, kind := strings.ReplaceAll(row[1], `\n`, "\n"), decode.Kind(row[2])
		if result, _, err := catalog.Decode(reply); !errors.Is(err, kind) {
			t.Errorf("%q gives %v, %v; want %s", reply, result, err, kind)
		}
	}
}
