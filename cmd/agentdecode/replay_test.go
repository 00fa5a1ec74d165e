package main

import (
	"fmt"
	"io"
	"slices"
	"strings"
	"testing"
)

func TestLogReaderGoesOnAfterBadBytes(t *testing.T) {
	log := newLogReader(io.MultiReader(
		io.LimitReader(&endlessReader{}, 2*maxRecordBytes),
		strings.NewReader("\n{\"reply\": \"caf\xe9\"}\n{\"reply\": \"last\"}"),
	), false)
	var got []string
	for number, record := range log.records {
		e, fault := fields{reply: "reply"}.extract(record)
		got = append(got, fmt.Sprintf("%d %q %v", number, e.reply, fault))
	}
	if want := []string{`1 "" longer than 32 MiB`, `2 "" not UTF-8 text`, `3 "last" <nil>`}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
	if most := maxRecordBytes * 3 / 2; cap(log.buf) > most {
		t.Errorf("held %d bytes of a line, want at most %d", cap(log.buf), most)
	}
}

func TestLogReaderStopsAtAnEndlessItem(t *testing.T) {
	log := newLogReader(io.MultiReader(strings.NewReader(`["a: 1", "`), &endlessReader{}), false)
	count := 0
	for range log.records {
		count++
	}
	if want := "item 2 is longer than 32 MiB"; count != 1 || fmt.Sprint(log.err) != want {
		t.Errorf("got %d items and %v, want 1 and %s", count, log.err, want)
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
	p := &progress{log: strings.NewReader("12345678"), terminal: &terminal, size: 8}
	if _, err := p.Read(make([]byte, 2)); err != nil {
		t.Fatal(err)
	}
	p.show(lineUnit, 7)
	p.clear()
	if want := eraseLine + "replaying line 7 (25%)" + eraseLine; terminal.String() != want {
		t.Errorf("got %q, want %q", &terminal, want)
	}
}
