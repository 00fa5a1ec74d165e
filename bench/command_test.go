package bench

import (
	"encoding/json"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

// BenchmarkCommand times whole runs of the command, with the start of its process.
func BenchmarkCommand(b *testing.B) {
	command := filepath.Join(b.TempDir(), "agentdecode")
	if output, err := exec.Command("go", "build", "-C", "..", "-o", command, "./cmd/agentdecode").CombinedOutput(); err != nil {
		b.Fatalf("%v\n%s", err, output)
	}
	run := func(input string, args ...string) side {
		return side{"agentdecode", func() (any, error) {
			process := exec.Command(command, args...)
			process.Stdin = strings.NewReader(input)
			output, err := process.Output()
			return json.RawMessage(output), err
		}}
	}
	compareSizes(b, "parse", func(g generator, parts int) []side {
		r := g.review(parts)
		return []side{run(asYAML(r), "parse"), known(r)}
	})
	compare(b, "replay-1000", func(g generator) []side {
		var log strings.Builder
		for i := range 1000 {
			reply := families[i%len(families)].write(toolName(i), g.review(1))
			log.WriteString(asJSON(map[string]string{"reply": reply}) + "\n")
		}
		return []side{run(log.String(), "replay", "--format", "toolcall", "--json", "--max-refused", "0")}
	})
}
