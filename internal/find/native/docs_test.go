package native_test

import (
	"fmt"
	"os"
	"strings"
	"testing"

	"github.com/agentdecode/agentdecode/toolcall"
)

func TestDocumentedSyntaxesAreRead(t *testing.T) {
	page, err := os.ReadFile("../../../docs/call-syntaxes.md")
	if err != nil {
		t.Fatal(err)
	}
	tools, err := toolcall.ParseCatalog([]byte(`[{"name": "ping",
		"inputSchema": {"type": "object", "properties": {"n": {"type": "integer"}}}}]`))
	if err != nil {
		t.Fatal(err)
	}
	tables, _, _ := strings.Cut(string(page), "## Aliases")
	for row := range strings.Lines(tables) {
		parts := strings.Split(strings.NewReplacer(`\|`, "|", "⏎", "\n").Replace(row), "`")
		for i := 1; i < len(parts) && row[0] == '|'; i += 2 {
			if result, _, err := tools.Decode(parts[i]); fmt.Sprint(result.Calls) != `[{ping {"n":2}}]` {
				t.Errorf("%q gives %v, %v", parts[i], result.Calls, err)
			}
			if _, _, err := toolcall.Decode(parts[i]); (err != nil) != strings.Contains(row, "†") {
				t.Errorf("without a catalog, %q gives %v", parts[i], err)
			}
		}
	}
}
