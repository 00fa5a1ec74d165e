package syntax

import (
	"encoding/json"
	"strings"

	"github.com/agentdecode/agentdecode/internal/diag"
	"github.com/agentdecode/agentdecode/internal/tree"
)

// ReadStrict reads a file that a person or a program wrote: one document of JSON,
// or else of YAML, with no repair and no doubt about what was meant.
func ReadStrict(text string, limits Limits) (*tree.Node, *diag.Problem) {
	if problem := CheckText(text, limits); problem != nil {
		return nil, problem
	}
	r := Reader{Text: Unix(text), Limits: limits}
	content := strings.TrimLeft(strings.TrimPrefix(text, diag.BOM), " \t\r\n")
	parse := func() *tree.Node { return r.convert(diag.Span{End: len(text)}) }
	if strings.IndexAny(content, "{[") == 0 && json.Valid([]byte(content)) {
		parse = r.flowValue
	}
	result := r.read(Region{Start: len(text) - len(content), End: len(text)}, strict, parse)
	if result.Problem != nil {
		return nil, result.Problem
	}
	return result.Root, nil
}
