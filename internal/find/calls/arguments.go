package calls

import (
	"slices"
	"strings"

	"github.com/agentdecode/agentdecode/internal/diag"
	"github.com/agentdecode/agentdecode/internal/find/locate"
	"github.com/agentdecode/agentdecode/internal/find/syntax"
	"github.com/agentdecode/agentdecode/internal/shape"
	"github.com/agentdecode/agentdecode/internal/tree"
)

// FindCall returns the call of a named tool whose arguments are the reader's whole text,
// as providers hand them over. It is to be fitted to t.CallShape. Otherwise it logs why not.
func (t *Tools) FindCall(namespace, name string, reader *syntax.Reader, log *diag.Log) *tree.Node {
	named := &tree.Node{Kind: tree.String, Span: diag.Nowhere, Text: name}
	tool, problem := t.resolve(namespace, named, log)
	if problem != nil {
		var sent []string // the names that the model knows
		for _, tool := range t.list {
			sent = append(sent, tool.Portable)
		}
		log.Refuse(problem.WithHint(diag.Suggest(name, sent)))
		return nil
	}
	arguments := findArguments(reader, tool.Arguments, log)
	if arguments == nil {
		return nil
	}
	named.Span = diag.SpanAt(arguments.Span.Start, 0)
	return newCall(named, arguments)
}

// findArguments reads a text that holds nothing but arguments, or logs why it cannot.
func findArguments(reader *syntax.Reader, want *shape.Shape, log *diag.Log) *tree.Node {
	text := strings.TrimSpace(reader.Text)
	if takesNone := want.Closed() && len(want.Fields) == 0; text == "" && !takesNone {
		if problem := locate.CheckEmpty(reader); problem != nil {
			log.Refuse(problem)
			return nil
		}
	}
	if text == "" || text == "null" || text == `""` {
		return &tree.Node{Kind: tree.Map, Span: diag.Span{End: len(reader.Text)}}
	}
	reader.InReasoning = false // that is about the text of a reply
	root := locate.Find(reader, want, nil, log)
	for i, problem := range log.Problems {
		if problem.Code == diag.NoData {
			log.Problems[i] = *diag.Problemf(diag.UnexpectedText, problem.Span, "the arguments are not a JSON object")
		}
	}
	// In a reply, words beside the data are an aside. Here they may be the rest of a value.
	isText := func(r diag.Repair) bool { return r.Code == diag.Prose || r.Code == diag.Reasoning }
	if i := slices.IndexFunc(log.Repairs, isText); i >= 0 && !log.Failed() {
		log.Refuse(diag.Problemf(diag.UnexpectedText, log.Repairs[i].Span, "this text stands outside the arguments"))
	}
	return root
}
