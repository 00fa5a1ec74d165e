package calls

import (
	"slices"
	"strings"

	"github.com/agentdecode/agentdecode/internal/diag"
	"github.com/agentdecode/agentdecode/internal/find/locate"
	"github.com/agentdecode/agentdecode/internal/find/prose"
	"github.com/agentdecode/agentdecode/internal/find/syntax"
	"github.com/agentdecode/agentdecode/internal/lex"
	"github.com/agentdecode/agentdecode/internal/tree"
)

// FindTurn is Find for a chat, where prose is an answer and OK is only a word. It also
// returns what the model says to its reader. The list of calls may be empty.
func (t *Tools) FindTurn(reader *syntax.Reader, same locate.Same, log *diag.Log) (root *tree.Node, text string) {
	r := t.read(reader, log)
	r.isTurn = true
	r.answers, r.mentions = slices.DeleteFunc(r.answers, r.isShownCode), slices.DeleteFunc(r.mentions, r.isShownCode)
	if r.findOK(); len(r.answers) > 0 {
		root = r.choose(same)
	} else {
		root = r.chooseNone()
	}
	if draft := reader.Draft; draft != nil {
		draft.Prose = r.withoutThought(draft.Prose)
	}
	if log.Failed() {
		return root, ""
	}
	talk := r.withoutThought(r.survey.Talk(locate.Spans(r.answers)))
	if problem := r.checkTalk(talk, root); problem != nil {
		log.Refuse(problem)
		return root, ""
	}
	parts := make([]string, len(talk))
	for i, span := range talk {
		parts[i] = span.In(r.text)
		log.Retract(span) // what is passed on has not been set aside
	}
	return root, strings.Clone(strings.Join(append(parts, textsOf(root)...), "\n\n"))
}

// withoutThought removes the reasoning that opens a turn in the manner of ReAct: it stands
// under a heading such as Thought, and a call or a final answer follows, or may yet.
func (r *reading) withoutThought(talk []diag.Span) []diag.Span {
	if len(talk) == 0 {
		return nil
	}
	first := talk[0].In(r.text)
	if heading := prose.HeadingOf(lex.Near(first)); heading == lex.Near(first) || !prose.IsReasoning(heading) {
		return talk
	}
	callFollows := len(r.answers) > 0 && r.answers[0].Span.Start >= talk[0].End
	moreToCome := r.reader.Draft != nil && !r.reader.Finished()
	if label, answered := prose.FinalAnswer(first); answered {
		talk[0].Start = talk[0].End - len(strings.TrimLeft(first[label.End:], ":：*"+lex.Spaces))
	} else if callFollows || moreToCome {
		talk[0].Start = talk[0].End
	}
	if talk[0].Start == talk[0].End {
		return talk[1:]
	}
	return talk
}

// checkTalk refuses a turn that has nothing in it, or was cut off.
func (r *reading) checkTalk(talk []diag.Span, root *tree.Node) *diag.Problem {
	if len(talk) == 0 && len(callsOf(root)) == 0 {
		return diag.Problemf(diag.NoData, diag.Span{}, "the reply has neither text nor a call").WithHint("answer, or call a tool")
	}
	return r.survey.CheckTalk(talk)
}

// chooseNone returns the tree of a reply that makes no call, or logs why it is more than prose.
func (r *reading) chooseNone() *tree.Node {
	if problem := r.checkAttempt(); problem != nil {
		return r.survey.Refuse(nil, problem, r.log)
	}
	r.survey.ChooseNone(r.log)
	return newReply(diag.Span{}, nil)
}

// isShownCode reports whether c is a statement of a program for the reader, which calls
// none of the tools.
func (r *reading) isShownCode(c locate.Candidate) bool {
	isListed := func(call *tree.Node) bool { return r.tools.lists(tree.TextOf(nameIn(call))) }
	return r.survey.InProgram(&c) && !slices.ContainsFunc(callsOf(c.Root), isListed)
}
