package main

import (
	"bufio"
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/agentdecode/agentdecode/decode"
)

// maxRecordBytes leaves room for the longest reply and its escapes.
const maxRecordBytes = 2 * maxBytes

var errLongRecord = fmt.Errorf("longer than %d MiB", maxRecordBytes>>20)

// A visitor takes each record of a log with its number, from 1. A record may be anything
// but blank, and is valid only during the call.
type visitor func(number int, record []byte)

// startsArray reports whether a log starts with a bracket.
func startsArray(log *bufio.Reader) bool {
	start, _ := log.Peek(log.Size()) // a later read meets any error again
	return bytes.HasPrefix(bytes.TrimSpace(start), []byte("["))
}

// eachLine reads JSON Lines.
func eachLine(log *bufio.Reader, visit visitor) (err error) {
	var line []byte
	for number := 1; err == nil; number++ {
		line, err = appendLine(line[:0], log)
		if len(line) > maxRecordBytes || len(bytes.TrimSpace(line)) > 0 {
			visit(number, line)
		}
	}
	if errors.Is(err, io.EOF) {
		return nil
	}
	return err
}

// appendLine consumes a whole line, but keeps little more than maxRecordBytes of it.
func appendLine(line []byte, log *bufio.Reader) ([]byte, error) {
	for {
		chunk, err := log.ReadSlice('\n')
		if len(line) <= maxRecordBytes {
			line = append(line, chunk...)
		}
		if !errors.Is(err, bufio.ErrBufferFull) {
			return line, err
		}
	}
}

// eachItem reads one JSON array. It fails at a fault, since nothing shows where the next item starts.
func eachItem(log *bufio.Reader, visit visitor) error {
	allowed := &io.LimitedReader{R: log, N: maxRecordBytes}
	decoder := json.NewDecoder(allowed)
	var item json.RawMessage
	number := 1
	_, err := decoder.Token()
	for err == nil && decoder.More() {
		if err = decoder.Decode(&item); err == nil {
			visit(number, item)
			number, allowed.N = number+1, maxRecordBytes
		}
	}
	if err == nil {
		_, err = decoder.Token()
	}
	switch {
	case allowed.N == 0:
		return fmt.Errorf("item %d is %w", number, errLongRecord)
	case errors.Is(err, io.EOF), errors.Is(err, io.ErrUnexpectedEOF):
		return fmt.Errorf("the array is cut off at item %d", number)
	case err != nil:
		return fmt.Errorf("item %d: %w", number, err)
	}
	if _, err := decoder.Token(); !errors.Is(err, io.EOF) {
		return errors.New("more follows the array; if each line is an array, start --field with an index")
	}
	return nil
}

const (
	wholeRecord = "."      // the path of a record itself
	noGroup     = "(none)" // the group of a record that lacks the field to group by
)

// fields say what a replay takes from each record.
type fields struct {
	reply, finish, group string // dotted paths, of which the last two may be empty
	calls                bool   // whether a message's calls are its reply, rather than its text
}

// indexed reports whether a record is expected to be an array.
func (f fields) indexed() bool {
	first, _, _ := strings.Cut(f.reply, ".")
	_, err := strconv.Atoi(first)
	return err == nil
}

// decode decodes the reply of a record and names its group. An error says why the record is bad.
func (f fields) decode(record []byte, decodeReply decoder) (group string, o outcome, err error) {
	if len(record) > maxRecordBytes {
		return "", o, errLongRecord
	}
	if !utf8.Valid(record) { // encoding/json would replace the bytes
		return "", o, errors.New("not UTF-8 text")
	}
	root, err := splitJSON(bytes.TrimSpace(record))
	if err != nil {
		return "", o, fmt.Errorf("not JSON: %w", err)
	}
	reply, err := f.replyIn(root.lookup(f.reply))
	if err != nil {
		return "", o, err
	}
	var options []decode.Option
	if f.finish != "" {
		var reason string // a null leaves it empty: a stream that ends with no reason was cut off
		if raw := root.lookup(f.finish); raw == nil {
			return "", o, fmt.Errorf("no field %q", f.finish)
		} else if json.Unmarshal(raw, &reason) != nil {
			return "", o, fmt.Errorf("the field %q is not a string", f.finish)
		}
		options = append(options, decode.FinishReason(reason))
	}
	o, err = decodeReply(reply, options...)
	return groupName(root.lookup(f.group)), o, err
}

// replyIn returns the reply that a field holds, as a string or as a message.
func (f fields) replyIn(raw json.RawMessage) (reply string, err error) {
	switch {
	case raw == nil:
		return "", fmt.Errorf("no field %q", f.reply)
	case raw[0] == 'n':
		return "", fmt.Errorf("the field %q is null", f.reply)
	case raw[0] == '"':
		err = json.Unmarshal(raw, &reply)
		return reply, err
	}
	var m message
	if err := m.addContent(raw, 0); err != nil || !m.known {
		return "", fmt.Errorf("the field %q %w", f.reply, cmp.Or(err, errNoMessage))
	}
	if f.calls && len(m.calls) > 0 {
		return m.batch()
	}
	return m.text.String(), nil
}

// groupName returns a string's text, and any other value as it is written.
func groupName(raw json.RawMessage) string {
	if raw == nil {
		return noGroup
	}
	name := noGroup // which a null leaves as it is
	if json.Unmarshal(raw, &name) != nil {
		name = string(raw)
	}
	return name
}

// A jsonValue is JSON text, split into its items or its members if it has any.
type jsonValue struct {
	raw     json.RawMessage
	items   []json.RawMessage
	members map[string]json.RawMessage
}

func splitJSON(raw json.RawMessage) (v jsonValue, err error) {
	switch v.raw = raw; {
	case bytes.HasPrefix(raw, []byte("[")):
		err = json.Unmarshal(raw, &v.items)
	case bytes.HasPrefix(raw, []byte("{")):
		err = json.Unmarshal(raw, &v.members)
	default:
		err = json.Unmarshal(raw, new(json.RawMessage))
	}
	return v, err
}

// lookup returns the value at a dotted path, or nil. The last key may itself hold
// dots, as the attributes of OpenTelemetry do.
func (v jsonValue) lookup(path string) json.RawMessage {
	if path == wholeRecord {
		return v.raw
	}
	key, rest, dotted := strings.Cut(path, ".")
	if found := v.child(path); found != nil || !dotted {
		return found
	}
	child, _ := splitJSON(v.child(key)) // which has no parts if there is none
	return child.lookup(rest)
}

func (v jsonValue) child(key string) json.RawMessage {
	if v.members != nil {
		return v.members[key]
	}
	if i, err := strconv.Atoi(key); err == nil && 0 <= i && i < len(v.items) {
		return v.items[i]
	}
	return nil
}
