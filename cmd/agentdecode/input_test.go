package main

import (
	"errors"
	"io"
	"strings"
	"testing"
	"testing/iotest"
)

// execute runs the command in this process, for input that a script cannot hold.
func execute(stdin io.Reader, args ...string) (stdout, stderr string, err error) {
	var out, diagnostics strings.Builder
	root := newRootCommand()
	root.SetArgs(args)
	root.SetIn(stdin)
	root.SetOut(&out)
	root.SetErr(&diagnostics)
	err = root.Execute()
	return out.String(), diagnostics.String(), err
}

// An endlessReader yields letters for ever, and counts them.
type endlessReader struct{ count int }

func (r *endlessReader) Read(b []byte) (int, error) {
	for i := range b {
		b[i] = 'y'
	}
	r.count += len(b)
	return len(b), nil
}

func TestEndlessInputIsRefused(t *testing.T) {
	var in endlessReader
	_, stderr, err := execute(&in, "parse")
	if !errors.Is(err, errRefused) || !strings.Contains(stderr, "too-large:") {
		t.Errorf("got %v and %q, want a refusal as too large", err, stderr)
	}
	if most := maxBytes + 64<<10; in.count > most {
		t.Errorf("read %d bytes, want at most %d", in.count, most)
	}
	if _, _, err := execute(&in, "schema", "toolcall", "--tools", "-"); err == nil || !strings.Contains(err.Error(), "16 MiB") {
		t.Errorf("an endless tool list gave %v, want the limit", err)
	}
}

func TestBytesThatAreNotTextAreRefused(t *testing.T) {
	for name, input := range map[string]string{
		"Latin-1":             "a: caf\xe9\n",
		"Latin-1 after a BOM": "\ufeffa: caf\xe9\n",
		"UTF-16 with no BOM":  "a\x00:\x00 \x00b\x00",
		"UTF-32":              "\xff\xfe\x00\x00a\x00\x00\x00",
	} {
		stdout, stderr, err := execute(strings.NewReader(input), "parse")
		if !errors.Is(err, errRefused) || !strings.Contains(stderr, "[not-text]") {
			t.Errorf("%s: got %v, %q and %q, want not-text", name, err, stdout, stderr)
		}
	}
}

func TestReplacementCharacterIsKeptAndMarksDamage(t *testing.T) {
	for name, input := range map[string]string{
		"UTF-8":                 "a: \ufffd\n",
		"UTF-16":                "\xff\xfea\x00:\x00 \x00\xfd\xff",
		"UTF-16 with half pair": "\xff\xfea\x00:\x00 \x00\x00\xd8b\x00",
	} {
		stdout, _, err := execute(strings.NewReader(input), "parse")
		if err != nil || !strings.Contains(stdout, "\ufffd") {
			t.Errorf("%s: got %q and %v, want U+FFFD", name, stdout, err)
		}
	}
}

func TestReadErrorIsNotTheEndOfInput(t *testing.T) {
	broken := errors.New("the disk is gone")
	for _, command := range []string{"parse", "replay"} {
		in := io.MultiReader(strings.NewReader(`{"reply": "a: 1"}`+"\n"), iotest.ErrReader(broken))
		if stdout, _, err := execute(in, command); !errors.Is(err, broken) || stdout != "" {
			t.Errorf("%s: got %q and %v, want only the read error", command, stdout, err)
		}
	}
}
