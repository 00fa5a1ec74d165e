package main

import (
	"bufio"
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/agentdecode/agentdecode/decode"
)

// maxLineBytes leaves room for the longest reply and its escapes.
const maxLineBytes = 2 * maxBytes

// noGroup is the group of a line that lacks the field to group by.
const noGroup = "(none)"

// fields are the dotted paths of what a replay takes from each line. All but reply
// may be empty.
type fields struct{ reply, finish, group string }

// An entry is one line of a log.
type entry struct {
	line   int
	fault  error // why the line is bad, which leaves the rest unset
	reply  string
	finish *string
	group  string
}

func (e entry) options() []decode.Option {
	if e.finish == nil {
		return nil
	}
	return []decode.Option{decode.FinishReason(*e.finish)}
}

// A logReader reads JSON Lines, and holds one line at a time.
type logReader struct {
	r      *bufio.Reader
	fields fields
	buf    []byte
	err    error // why the entries ended early
}

func newLogReader(r io.Reader, f fields) *logReader {
	return &logReader{r: bufio.NewReader(r), fields: f}
}

// entries yields an entry for each line that is not blank.
func (l *logReader) entries(yield func(entry) bool) {
	for number := 1; ; number++ {
		line, err := l.readLine()
		if err != nil && !errors.Is(err, io.EOF) {
			l.err = err
			return
		}
		if len(line) > maxLineBytes || len(bytes.TrimSpace(line)) > 0 {
			e, fault := l.fields.extract(line)
			e.line, e.fault = number, fault
			if !yield(e) {
				return
			}
		}
		if err != nil {
			return
		}
	}
}

// readLine consumes a whole line, but keeps little more than maxLineBytes of it.
func (l *logReader) readLine() ([]byte, error) {
	l.buf = l.buf[:0]
	for {
		chunk, err := l.r.ReadSlice('\n')
		if len(l.buf) <= maxLineBytes {
			l.buf = append(l.buf, chunk...)
		}
		if !errors.Is(err, bufio.ErrBufferFull) {
			return l.buf, err
		}
	}
}

func (f fields) extract(line []byte) (entry, error) {
	if len(line) > maxLineBytes {
		return entry{}, fmt.Errorf("longer than %d MiB", maxLineBytes>>20)
	}
	if !utf8.Valid(line) { // encoding/json would replace the bytes
		return entry{}, errors.New("not UTF-8 text")
	}
	if line = bytes.TrimSpace(line); !json.Valid(line) {
		return entry{}, errors.New("not JSON")
	}
	reply, err := stringAt(line, f.reply)
	if err != nil {
		return entry{}, err
	}
	if reply == nil {
		return entry{}, fmt.Errorf("the field %q is null", f.reply)
	}
	e := entry{reply: *reply}
	if f.finish != "" {
		if e.finish, err = stringAt(line, f.finish); err != nil {
			return entry{}, err
		}
		if e.finish == nil {
			e.finish = new(string) // a stream that ends with no reason was cut off
		}
	}
	if f.group != "" {
		e.group = groupName(lookup(line, f.group))
	}
	return e, nil
}

// stringAt returns the string at a path, or nil for a null.
func stringAt(line json.RawMessage, path string) (*string, error) {
	raw := lookup(line, path)
	if raw == nil {
		return nil, fmt.Errorf("no field %q", path)
	}
	var text *string
	if json.Unmarshal(raw, &text) != nil {
		return nil, fmt.Errorf("the field %q is not a string", path)
	}
	return text, nil
}

// groupName returns a string's text, and any other value as it is written.
func groupName(raw json.RawMessage) string {
	name := noGroup // which a null leaves as it is
	if raw != nil && json.Unmarshal(raw, &name) != nil {
		name = string(raw)
	}
	return name
}

// lookup returns the value at a dotted path, or nil. The last key may itself hold
// dots, as the attributes of OpenTelemetry do.
func lookup(value json.RawMessage, path string) json.RawMessage {
	for {
		child := children(value)
		key, rest, dotted := strings.Cut(path, ".")
		if found := child(path); found != nil || !dotted {
			return found
		}
		value, path = child(key), rest
	}
}

// children returns the function that finds an object's member or an array's item.
func children(value json.RawMessage) func(key string) json.RawMessage {
	var array []json.RawMessage
	var object map[string]json.RawMessage
	if bytes.HasPrefix(value, []byte("[")) {
		_ = json.Unmarshal(value, &array) // the whole line is valid
	} else {
		_ = json.Unmarshal(value, &object) // anything else has no children
	}
	return func(key string) json.RawMessage {
		if i, err := strconv.Atoi(key); err == nil && 0 <= i && i < len(array) {
			return array[i]
		}
		return object[key]
	}
}
