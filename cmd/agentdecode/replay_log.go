package main

import (
	"bufio"
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
)

// maxRecordBytes leaves room for the longest reply and its escapes.
const maxRecordBytes = 2 * maxBytes

var errLongRecord = fmt.Errorf("longer than %d MiB", maxRecordBytes>>20)

// A unit is what a log's records are numbered by.
type unit string

const (
	lineUnit unit = "line" // of JSON Lines
	itemUnit unit = "item" // of one JSON array
)

// A logReader reads the records of a log, and holds one at a time.
type logReader struct {
	r    *bufio.Reader
	unit unit
	buf  []byte
	err  error // why the records ended early
}

// newLogReader reads a log that starts with a bracket as one array, unless each of
// its lines is expected to be an array.
func newLogReader(r io.Reader, linesAreArrays bool) *logReader {
	l := &logReader{r: bufio.NewReader(r), unit: lineUnit}
	start, err := l.r.Peek(l.r.Size())
	if !errors.Is(err, io.EOF) {
		l.err = err
	}
	if !linesAreArrays && bytes.HasPrefix(bytes.TrimSpace(start), []byte("[")) {
		l.unit = itemUnit
	}
	return l
}

// records yields each record with its number, from 1. A record may be anything but
// blank, and is valid until the next.
func (l *logReader) records(yield func(int, []byte) bool) {
	switch {
	case l.err != nil:
	case l.unit == itemUnit:
		l.err = l.eachItem(yield)
	default:
		l.err = l.eachLine(yield)
	}
}

func (l *logReader) eachLine(yield func(int, []byte) bool) error {
	for number := 1; ; number++ {
		line, err := l.readLine()
		last := errors.Is(err, io.EOF)
		if err != nil && !last {
			return err
		}
		blank := len(line) <= maxRecordBytes && len(bytes.TrimSpace(line)) == 0
		if !blank && !yield(number, line) || last {
			return nil
		}
	}
}

// readLine consumes a whole line, but keeps little more than maxRecordBytes of it.
func (l *logReader) readLine() ([]byte, error) {
	l.buf = l.buf[:0]
	for {
		chunk, err := l.r.ReadSlice('\n')
		if len(l.buf) <= maxRecordBytes {
			l.buf = append(l.buf, chunk...)
		}
		if !errors.Is(err, bufio.ErrBufferFull) {
			return l.buf, err
		}
	}
}

// eachItem fails at a fault in the array, since nothing shows where the next item starts.
func (l *logReader) eachItem(yield func(int, []byte) bool) error {
	allowed := &io.LimitedReader{R: l.r, N: maxRecordBytes}
	decoder := json.NewDecoder(allowed)
	number := 0
	_, err := decoder.Token()
	for err == nil && decoder.More() {
		if err = decoder.Decode((*json.RawMessage)(&l.buf)); err == nil {
			number, allowed.N = number+1, maxRecordBytes
			if !yield(number, l.buf) {
				return nil
			}
		}
	}
	if err == nil {
		_, err = decoder.Token()
	}
	switch {
	case allowed.N == 0:
		return fmt.Errorf("item %d is %w", number+1, errLongRecord)
	case errors.Is(err, io.EOF), errors.Is(err, io.ErrUnexpectedEOF):
		return fmt.Errorf("the array is cut off at item %d", number+1)
	case err != nil:
		return fmt.Errorf("item %d: %w", number+1, err)
	}
	if _, err := decoder.Token(); !errors.Is(err, io.EOF) {
		return errors.New("more follows the array; if each line is an array, start --field with an index")
	}
	return nil
}
