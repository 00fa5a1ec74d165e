package pipeline

import (
	"cmp"
	"sync"

	"github.com/agentdecode/agentdecode/internal/diag"
	"github.com/agentdecode/agentdecode/internal/find/locate"
	"github.com/agentdecode/agentdecode/internal/find/native"
	"github.com/agentdecode/agentdecode/internal/find/syntax"
	"github.com/agentdecode/agentdecode/internal/fit/align"
	"github.com/agentdecode/agentdecode/internal/tree"
)

// stages holds the state of each stage for one text, and its nodes. That is most of what
// a reply allocates, so it is used again, and nothing in a result may point into it.
type stages struct {
	same  locate.Same // isSame, made once
	arena tree.Arena

	state
}

type state struct {
	config  *Config
	log     diag.Log
	reader  syntax.Reader
	aligner align.Aligner
	job     Job
	first   *tree.Node // a fitted copy of the first answer, once it has a rival
}

var idleStages = sync.Pool{New: func() any {
	s := new(stages)
	s.same = s.isSame
	return s
}}

// takeStages returns idle stages. The nodes of a file are not taken back: its Review may keep them.
func takeStages(c *Config) *stages {
	s := idleStages.Get().(*stages)
	if s.reader.Arena = &s.arena; c.format().Mode == align.File {
		s.reader.Arena = new(tree.Arena)
	}
	return s
}

func (s *stages) release() {
	s.state = state{} // which would keep the reply alive
	s.arena.Reset()
	idleStages.Put(s)
}

// start returns the aligner of a text, which holds its one reader.
func (s *state) start(c *Config, text string, log *diag.Log) *align.Aligner {
	s.config = c
	r := &s.reader
	r.Text, r.Limits, r.Markers, r.InReasoning = text, c.Limits, cmp.Or(c.Markers, native.Markers), c.InReasoning
	if c.Finish != nil {
		r.Ending = EndingOf(*c.Finish)
	}
	return s.setUp(&s.aligner, log)
}

// aligner is state.start with a state of its own.
func (c *Config) aligner(text string, log *diag.Log) *align.Aligner {
	return new(state).start(c, text, log)
}

func (s *state) setUp(a *align.Aligner, log *diag.Log) *align.Aligner {
	a.Init(&s.reader, s.config.format().Mode, log)
	a.IgnoreUnknown = s.config.IgnoreUnknown
	return a
}

func (s *state) newJob(source *diag.Source) *Job {
	s.job.Log, s.job.source, s.job.arena = s.aligner.Log, source, s.reader.Arena
	return &s.job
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
	if s.config.fit(s.setUp(new(align.Aligner), &log), root); log.Failed() {
		root.Marks |= tree.Faulty
	}
	return root
}
