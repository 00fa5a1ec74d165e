package decodetest

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/agentdecode/agentdecode/decode"
)

const (
	updateVariable = "DECODETEST_UPDATE"
	replySuffix    = ".txt"
	goldenSuffix   = ".golden.json"
)

// Golden decodes each NAME.txt in dir and asserts that NAME.golden.json holds the
// outcome: the value or the problems, and the repairs. It records codes, paths and
// places but no messages, whose wording may change. A folder with no reply fails, and
// so does a golden file without one.
//
// With DECODETEST_UPDATE=1 in the environment, Golden writes the golden files instead.
func Golden[T any](t testing.TB, f decode.Func[T], dir string, options ...decode.Option) {
	t.Helper()
	entries, err := os.ReadDir(dir)
	if err != nil {
		t.Errorf("reading the replies: %v", err)
		return
	}
	if !slices.ContainsFunc(entries, func(e os.DirEntry) bool { return strings.HasSuffix(e.Name(), replySuffix) }) {
		t.Errorf("%s has no *%s file", dir, replySuffix)
	}
	for _, entry := range entries {
		path := filepath.Join(dir, entry.Name())
		if name, ok := strings.CutSuffix(path, replySuffix); ok {
			if err := checkGolden(f, name, options); err != nil {
				t.Errorf("%s: %v", path, err)
			}
		} else if name, ok := strings.CutSuffix(path, goldenSuffix); ok {
			if _, err := os.Stat(name + replySuffix); err != nil {
				t.Errorf("%s has no reply: %v", path, err)
			}
		}
	}
}

// checkGolden compares or updates the files whose path, without its suffix, is name.
func checkGolden[T any](f decode.Func[T], name string, options []decode.Option) error {
	reply, err := os.ReadFile(name + replySuffix)
	if err != nil {
		return err
	}
	got, err := record(f(string(reply), options...))
	if err != nil {
		return err
	}
	if os.Getenv(updateVariable) == "1" {
		return os.WriteFile(name+goldenSuffix, got, 0o666)
	}
	want, err := os.ReadFile(name + goldenSuffix)
	if err == nil {
		err = sameJSON(got, want)
	}
	if err != nil {
		return fmt.Errorf("%w\nto accept this outcome, run the test with %s=1", err, updateVariable)
	}
	return nil
}

func sameJSON(got, want []byte) error {
	var gotData, wantData decode.Value
	if err := errors.Join(json.Unmarshal(got, &gotData), json.Unmarshal(want, &wantData)); err != nil {
		return fmt.Errorf("its golden file is not JSON: %w", err)
	}
	if differences := diff(gotData, wantData); differences != "" {
		return errors.New("it differs from its golden file:\n" + differences)
	}
	return nil
}

// An outcome is the content of a golden file.
type outcome struct {
	Value    json.Marshaler `json:"value,omitempty"`
	Problems []string       `json:"problems,omitempty"`
	Repairs  []string       `json:"repairs,omitempty"`
}

// record returns the golden file for the results of decoding a reply.
func record(value any, report decode.Report, err error) ([]byte, error) {
	var o outcome
	if refusal := (*decode.Error)(nil); errors.As(err, &refusal) {
		for _, p := range refusal.Problems {
			line := fmt.Sprintf("%d:%d %s %s %s", p.Line, p.Column, p.Kind, p.Code, p.Path)
			o.Problems = append(o.Problems, strings.TrimSpace(line))
		}
	} else if err != nil {
		return nil, err
	} else if o.Value, err = marshaler(value); err != nil {
		return nil, err
	}
	for _, r := range report.Repairs {
		o.Repairs = append(o.Repairs, fmt.Sprintf("%d:%d %s", r.Line, r.Column, r.Code))
	}
	var file bytes.Buffer
	encoder := json.NewEncoder(&file)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", "  ")
	err = encoder.Encode(o)
	return file.Bytes(), err
}

// marshaler prefers the JSON that a format, such as that of tool calls, defines for itself.
func marshaler(value any) (json.Marshaler, error) {
	if own, ok := value.(json.Marshaler); ok {
		return own, nil
	}
	return decode.ValueOf(value)
}
