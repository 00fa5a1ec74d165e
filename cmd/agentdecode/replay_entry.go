package main

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/agentdecode/agentdecode/decode"
)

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

// An entry is what a record of a log holds.
type entry struct {
	reply, group string
	options      []decode.Option
}

// extract returns the entry of a record, or why the record is bad.
func (f fields) extract(record []byte) (e entry, err error) {
	if len(record) > maxRecordBytes {
		return e, errLongRecord
	}
	if !utf8.Valid(record) { // encoding/json would replace the bytes
		return e, errors.New("not UTF-8 text")
	}
	root, err := splitJSON(bytes.TrimSpace(record))
	if err != nil {
		return e, fmt.Errorf("not JSON: %w", err)
	}
	if e.reply, err = f.replyIn(root.lookup(f.reply)); err != nil {
		return e, err
	}
	if f.finish != "" {
		var reason string // a null leaves it empty: a stream that ends with no reason was cut off
		if raw := root.lookup(f.finish); raw == nil {
			return e, fmt.Errorf("no field %q", f.finish)
		} else if json.Unmarshal(raw, &reason) != nil {
			return e, fmt.Errorf("the field %q is not a string", f.finish)
		}
		e.options = []decode.Option{decode.FinishReason(reason)}
	}
	if f.group != "" {
		e.group = groupName(root.lookup(f.group))
	}
	return e, nil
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
	name := noGroup // which a null leaves as it is
	if raw != nil && json.Unmarshal(raw, &name) != nil {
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
	child, err := splitJSON(v.child(key))
	if err != nil { // there is no such child
		return nil
	}
	return child.lookup(rest)
}

func (v jsonValue) child(key string) json.RawMessage {
	if len(v.items) > 0 {
		if i, err := strconv.Atoi(key); err == nil && 0 <= i && i < len(v.items) {
			return v.items[i]
		}
	}
	return v.members[key]
}
