package main

import (
	"fmt"
	"io"
	"os"
	"time"
)

const (
	progressInterval = 200 * time.Millisecond
	eraseLine        = "\r\x1b[K"
)

// A progress passes a log through, and shows on a terminal how much has been read.
type progress struct {
	log        io.Reader
	terminal   io.Writer // nil if there is none
	read, size int64     // the size is 0 if it is not known
	due        time.Time
}

func newProgress(w io.Writer, log io.Reader) *progress {
	p := &progress{log: log}
	if isTerminal(w) {
		p.terminal = w
	}
	if file, ok := log.(*os.File); ok {
		if info, err := file.Stat(); err == nil && info.Mode().IsRegular() {
			p.size = info.Size()
		}
	}
	return p
}

func (p *progress) Read(b []byte) (int, error) {
	n, err := p.log.Read(b)
	p.read += int64(n)
	return n, err
}

// show redraws the progress, unless it has just been drawn.
func (p *progress) show(u unit, number int) {
	if p.terminal == nil || time.Now().Before(p.due) {
		return
	}
	p.due = time.Now().Add(progressInterval)
	text := fmt.Sprintf("replaying %s %d", u, number)
	if p.size > 0 {
		text += fmt.Sprintf(" (%d%%)", min(100, 100*p.read/p.size))
	}
	fmt.Fprint(p.terminal, eraseLine+text)
}

func (p *progress) clear() {
	if p.terminal != nil {
		fmt.Fprint(p.terminal, eraseLine)
	}
}
