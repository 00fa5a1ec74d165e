package conformance

import (
	"bytes"
	"encoding/json"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/agentdecode/agentdecode/decode"
)

const casesDir = "testdata/cases"

// A replyCase is a reply, and its value or its refusal. testdata/cases/README.md
// describes the fields.
type replyCase struct {
	ID         string          `json:"id"`
	As         string          `json:"as"`
	Flags      []string        `json:"flags"`
	Input      string          `json:"input"`
	Schema     json.RawMessage `json:"schema"`
	Tools      json.RawMessage `json:"tools"`
	UntypedToo bool            `json:"untyped_too"`
	Want       *decode.Value   `json:"want"`
	Refuse     bool            `json:"refuse"`
	OrRefuse   bool            `json:"or_refuse"`
	Cause      decode.Kind     `json:"cause"`
	Mentions   []string        `json:"mentions"`
	pins

	line string // as it stands in its file
}

// pins are the generated part of a case: each repair or problem, with its place.
type pins struct {
	Repairs  string `json:"repairs"`
	Problems string `json:"problems"`
}

// String returns p as it ends the line of a case.
func (p pins) String() string {
	if p.Problems != "" {
		return fmt.Sprintf(`"problems": %q`, p.Problems)
	}
	return fmt.Sprintf(`"repairs": %q`, p.Repairs)
}

var pinField = regexp.MustCompile(`, *"(repairs|problems)": *"[^"]*"$`)

// pinned returns the line of c with other pins, and every other byte as it was.
func (c replyCase) pinned(p pins) string {
	fields := strings.TrimSuffix(strings.TrimSpace(c.line), "}")
	return fmt.Sprintf("%s, %s}\n", pinField.ReplaceAllString(fields, ""), p)
}

// A caseFile holds one case a line.
type caseFile struct {
	name  string // such as syntax/quotes
	cases []replyCase
}

func (f caseFile) path() string { return filepath.Join(casesDir, f.name+".jsonl") }

func loadCaseFiles(tb testing.TB) (files []caseFile) {
	tb.Helper()
	err := fs.WalkDir(os.DirFS(casesDir), ".", func(path string, _ fs.DirEntry, err error) error {
		if name, ok := strings.CutSuffix(path, ".jsonl"); ok {
			files = append(files, loadCaseFile(tb, name))
		}
		return err
	})
	if err != nil || len(files) == 0 {
		tb.Fatalf("no case files: %v", err)
	}
	return files
}

func loadCaseFile(tb testing.TB, name string) caseFile {
	tb.Helper()
	file := caseFile{name: name}
	for line := range bytes.Lines(must(os.ReadFile(file.path()))(tb)) {
		c := replyCase{line: string(line)}
		decoder := json.NewDecoder(bytes.NewReader(line))
		decoder.DisallowUnknownFields()
		switch err := decoder.Decode(&c); {
		case err != nil:
			tb.Fatalf("%s:%d: %v", file.path(), len(file.cases)+1, err)
		case c.Refuse == (c.Want != nil):
			tb.Fatalf("%s: %s needs either want or refuse", file.path(), c.ID)
		case slices.ContainsFunc(file.cases, func(other replyCase) bool { return other.ID == c.ID }):
			tb.Fatalf("%s has two cases called %s", file.path(), c.ID)
		}
		file.cases = append(file.cases, c)
	}
	return file
}

func (f caseFile) save(tb testing.TB) {
	tb.Helper()
	var text []byte
	for _, c := range f.cases {
		text = append(text, c.line...)
	}
	if err := os.WriteFile(f.path(), text, 0o600); err != nil {
		tb.Fatal(err)
	}
}

// loadCases returns every case, with its file's name before its ID.
func loadCases(tb testing.TB) (cases []replyCase) {
	tb.Helper()
	for _, file := range loadCaseFiles(tb) {
		for _, c := range file.cases {
			c.ID = file.name + "/" + c.ID
			cases = append(cases, c)
		}
	}
	return cases
}
