package main

import (
	"bufio"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/agentdecode/agentdecode/decode"
)

func TestLogReaderGoesOnAfterBadBytes(t *testing.T) {
	log := bufio.NewReader(io.MultiReader(
		io.LimitReader(&endlessReader{}, 2*maxRecordBytes),
		strings.NewReader("\n{\"reply\": \"caf\xe9\"}\n{\"reply\": \"last\"}"),
	))
	echo := func(reply string, _ ...decode.Option) (outcome, error) { return outcome{value: reply}, nil }
	var got []string
	err := eachLine(log, func(number int, record []byte) {
		_, o, fault := fields{reply: "reply"}.decode(record, echo)
		got = append(got, fmt.Sprintf("%d %v %v", number, o.value, fault))
		if most := maxRecordBytes * 3 / 2; cap(record) > most {
			t.Errorf("held %d bytes of a line, want at most %d", cap(record), most)
		}
	})
	if want := []string{"1 <nil> longer than 32 MiB", "2 <nil> not UTF-8 text", "3 last <nil>"}; err != nil || !slices.Equal(got, want) {
		t.Errorf("got %q and %v, want %q", got, err, want)
	}
}

func TestLogReaderStopsAtAnEndlessItem(t *testing.T) {
	count := 0
	err := eachItem(bufio.NewReader(io.MultiReader(strings.NewReader(`["a: 1", "`), &endlessReader{})), func(int, []byte) { count++ })
	if want := "item 2 is longer than 32 MiB"; count != 1 || fmt.Sprint(err) != want {
		t.Errorf("got %d items and %v, want 1 and %s", count, err, want)
	}
}

func TestLookup(t *testing.T) {
	const line = `{"a": {"b": [10, {"c": 11}], "x.y": 12}, "a.z": 13, "0": 14, "s": "text"}`
	root, err := splitJSON([]byte(line))
	if err != nil {
		t.Fatal(err)
	}
	for path, want := range map[string]string{
		"a.b.0": "10", "a.b.1.c": "11", "a.x.y": "12", "a.z": "13", "0": "14", ".": line,
		"a.b.2": "", "a.b.-1": "", "a.b.c": "", "s.0": "", "q.r.s": "", "a.": "", "": "",
	} {
		if got := string(root.lookup(path)); got != want {
			t.Errorf("%q: got %q, want %q", path, got, want)
		}
	}
}

func TestGroupsAreBounded(t *testing.T) {
	var log strings.Builder
	for i := range 3 * maxGroups {
		fmt.Fprintf(&log, `{"id": "%d%s", "reply": "a: 1"}`+"\n", i, strings.Repeat("x", 5*maxKeptRunes))
	}
	stdout, _, err := execute(strings.NewReader(log.String()), "replay", "--by", "id")
	if err != nil {
		t.Fatal(err)
	}
	if groups := strings.Count(stdout, "\nid = "); groups != maxGroups+1 {
		t.Errorf("got %d groups, want %d", groups, maxGroups+1)
	}
	if want := fmt.Sprintf("id = %s: %d\n", otherGroups, 2*maxGroups); !strings.Contains(stdout, want) {
		t.Errorf("the table lacks %q", want)
	}
	if strings.Contains(stdout, strings.Repeat("x", maxKeptRunes)) {
		t.Error("a group's name is not clipped")
	}
}

func TestProgress(t *testing.T) {
	var terminal strings.Builder
	path := filepath.Join(t.TempDir(), "log")
	if err := os.WriteFile(path, []byte("12345678"), 0o600); err != nil {
		t.Fatal(err)
	}
	log, err := os.Open(path)
	if err != nil {
		t.Fatal(err)
	}
	defer log.Close()
	if _, err := log.Read(make([]byte, 2)); err != nil {
		t.Fatal(err)
	}
	p := &progress{log: log, terminal: &terminal}
	p.show("line", 7)
	p.clear()
	if want := eraseLine + "replaying line 7 (25%)" + eraseLine; terminal.String() != want {
		t.Errorf("got %q, want %q", &terminal, want)
	}
}
