package agentdef

import (
	"cmp"
	"errors"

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
func (e *Error) Error() string { return diag.Printable(e.File) + ": " + e.Err.Error() }

// Unwrap returns Err.
func (e *Error) Unwrap() error { return e.Err }

// fileHints replace the hints that speak to a model, or of limits that it can raise.
var fileHints = map[diag.ProblemCode]string{
	diag.NoData:     "declare agents or shared entries, or write {} for none",
	diag.TwoAnswers: "put each document in a file of its own",
	diag.TooLong:    "split the file, or use fewer aliases and shared actions",
	diag.TooDeep:    "nest less",
}

// A source is a file that was read, kept to place warnings in.
type source struct {
	name, text string
	root       part
}

// read decodes and checks one file, given the names that earlier files declare.
func read(name, text string, earlier scope) (document, source, error) {
	src := source{name: name, text: text}
	format := pipeline.File(fileShape(), func(root *tree.Node, log *diag.Log) {
		src.root.node = root
		suggestClass(log.Problems, root)
		link(log, src.root, earlier)
		src.permitHTTP()
		recast(src.root)
	}, nil)
	doc, _, err := decode.Into[document](text, format)
	var refusal *decode.Error
	if errors.As(err, &refusal) {
		for i, p := range refusal.Problems {
			refusal.Problems[i].Hint = cmp.Or(fileHints[diag.ProblemCode(p.Code)], p.Hint)
			refusal.Problems[i].Path = src.asWritten(p.Path)
		}
		err = &Error{File: name, Err: refusal}
	}
	doc.complete()
	return doc, src, err
}
