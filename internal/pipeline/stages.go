package pipeline

import (
	"cmp"
	"sync"

	"github.com/agentdecode/agentdecode/internal/diag"
	"github.com/agentdecode/agentdecode/internal/find/locate"
	"github.com/agentdecode/agentdecode/internal/find/native"
	"github.com/agentdecode/agentdecode/internal/find/syntax"
	"github.com/agentdecode/agentdecode/internal/fit/align"
	"github.com/agentdecode/agentdecode/internal/fit/bind"
	"github.com/agentdecode/agentdecode/internal/tree"
)

// stages holds the state of each stage for one text, and its nodes. That is most of what
// a reply allocates, so it is used again, and nothing in a result may point into it.
type stages struct {
	same  locate.Same // isSame, made once
	arena tree.Arena

	state
}

// A state is the part of the stages that is wiped after each text.
type state struct {
	config  *Config
	log     diag.Log
	reader  syntax.Reader
	aligner align.Aligner
	binder  bind.Binder
	first   *tree.Node // a fitted copy of the first answer, once it has a rival
}

var idleStages = sync.Pool{New: func() any {
	s := new(stages)
	s.same = s.isSame
	return s
}}

// takeStages returns idle stages.
func takeStages(c *Config) *stages {
	s := idleStages.Get().(*stages)
	s.reader.Arena = &s.arena
	if c.format().KeepsNodes {
		s.reader.Arena = new(tree.Arena)
	}
	return s
}

func (s *stages) release() {
	s.state = state{} // which would keep the reply alive
	s.arena.Reset()
	idleStages.Put(s)
}

// start returns the aligner of a text, which holds its one reader and its log.
func (s *state) start(c *Config, text string) *align.Aligner {
	s.config = c
	r := &s.reader
	r.Text, r.Limits, r.Markers, r.InReasoning = text, c.Limits, cmp.Or(c.Markers, native.Markers), c.InReasoning
	if c.Finish != nil {
		r.Ending = EndingOf(*c.Finish)
	}
	a := &s.aligner
	a.Reader, a.Log, a.Policy = r, &s.log, c.format().Policy
	a.IgnoreUnknown = c.IgnoreUnknown
	return a
}

// isSame reports whether two answers are one: they are equal once fitted or, if either
// does not fit, as they were written.
func (s *state) isSame(first, other *tree.Node) bool {
	if s.first == nil {
		s.first = s.fitCopy(first)
	}
	if fitted := s.fitCopy(other); !s.first.Is(tree.Faulty) && !fitted.Is(tree.Faulty) {
		return tree.Equal(s.first, fitted)
	}
	return tree.Equal(first, other)
}

// fitCopy returns a fitted copy of an answer, marked tree.Faulty if it has any problem.
func (s *state) fitCopy(answer *tree.Node) *tree.Node {
	var log diag.Log
	root := answer.Clone()
	s.config.fit(&align.Aligner{Reader: &s.reader, Log: &log, Policy: s.aligner.Policy}, root)
	if log.Failed() {
		root.Marks |= tree.Faulty
	}
	return root
}
