package agentdef

import (
	"cmp"
	"errors"
	"fmt"
	"strings"

	"github.com/agentdecode/agentdecode/decode"
	"github.com/agentdecode/agentdecode/internal/diag"
	"github.com/agentdecode/agentdecode/internal/pipeline"
	"github.com/agentdecode/agentdecode/internal/tree"
)

// An Error is the refusal of one file.
type Error struct {
	File string
	Err  *decode.Error // every problem, each with its line, column and hint
}

// Error returns the file's name and its first few problems, on one line.
func (e *Error) Error() string { return fmt.Sprintf("%s: %v", diag.Printable(e.File), e.Err) }

// Unwrap returns Err.
func (e *Error) Unwrap() error { return e.Err }

// fileHints replace the hints that speak to a model, or of limits that it can raise.
var fileHints = map[diag.ProblemCode]string{
	diag.NoData:     "declare agents or shared entries, or write {} for none",
	diag.TwoAnswers: "put each document in a file of its own",
	diag.TooLong:    "split the file, or use fewer aliases and shared actions",
	diag.TooDeep:    "nest less",
}

// A file is the text and the tree of a definition file, kept to place warnings in.
type file struct {
	name   string
	source diag.Source
	root   part
}

// read decodes and checks the file, given the names that earlier files declare.
func (f *file) read(earlier scope) (document, error) {
	review := func(root *tree.Node, log *diag.Log) {
		f.root = part{file: f, node: root}
		suggestClass(log.Problems, root)
		link(log, f.root, earlier)
		f.permitHTTP()
		recast(f.root)
	}
	reword := func(p *diag.Problem) { p.Hint, p.Path = cmp.Or(fileHints[p.Code], p.Hint), f.asWritten(p.Path) }
	doc, _, err := decode.Into[document](f.source.Text, pipeline.File(fileShape(), review, reword))
	if refusal := (*decode.Error)(nil); errors.As(err, &refusal) {
		err = &Error{File: f.name, Err: refusal}
	}
	doc.complete()
	return doc, err
}

// complete fills in the defaults, and the shared actions that agents name.
func (d *document) complete() {
	shared := make(map[string]Action, len(d.Actions))
	for _, action := range d.Actions {
		shared[action.Name] = action
	}
	d.fillDefaults()
	for i := range d.Agents {
		agent := &d.Agents[i]
		agent.fillDefaults()
		for j, action := range agent.Actions {
			if action.Triggers == nil { // it has only a name
				action = shared[action.Name]
			}
			action.Language = cmp.Or(action.Language, Python)
			agent.Actions[j] = action
		}
	}
}

func (r *Resources) fillDefaults() {
	for i, prompt := range r.Prompts {
		if len(prompt.Messages) == 0 {
			r.Prompts[i].Messages = nil
		}
		for j, message := range prompt.Messages {
			prompt.Messages[j].Role = cmp.Or(message.Role, RoleUser)
		}
	}
	for i, tool := range r.Tools {
		r.Tools[i].Language = cmp.Or(tool.Language, Python)
		for parameter, arg := range tool.InjectedArgs {
			source := Source(strings.ToLower(string(arg.Source)))
			tool.InjectedArgs[parameter] = InjectedArg{cmp.Or(source, SourceSensoryMemory), cmp.Or(arg.Key, parameter)}
		}
	}
	for _, section := range r.descriptors() {
		for i, descriptor := range *section {
			(*section)[i].Language = cmp.Or(descriptor.Language, Python)
		}
	}
	for _, subagent := range r.Subagents {
		if external := subagent.External; external != nil {
			external.Language = cmp.Or(external.Language, Python)
		}
	}
}
