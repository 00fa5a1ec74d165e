package gotype

import (
	"errors"
	"fmt"
	"slices"

	"github.com/agentdecode/agentdecode/internal/describe/schemadoc"
	"github.com/agentdecode/agentdecode/internal/diag"
	"github.com/agentdecode/agentdecode/internal/find/marker"
	"github.com/agentdecode/agentdecode/internal/find/syntax"
	"github.com/agentdecode/agentdecode/internal/fit/align"
	"github.com/agentdecode/agentdecode/internal/fit/bind"
	"github.com/agentdecode/agentdecode/internal/shape"
	"github.com/agentdecode/agentdecode/internal/tree"
)

// fitDefaults checks the default of each field of a struct, and gives it the form that the field takes.
func fitDefaults(s *shape.Shape) error {
	if !s.IsStruct() {
		return nil
	}
	for i := range s.Fields {
		if err := checkDefault(&s.Fields[i]); err != nil {
			return fieldError(s.Type, s.Fields[i].Go, fmt.Errorf("default: %w", err))
		}
	}
	s.Reindex()
	return nil
}

// checkDefault fits the default of f. An optional struct has that of its fields, if they make it whole.
func checkDefault(f *shape.Field) (err error) {
	switch {
	case f.Default != nil:
		f.Default, err = fitDefault(f, f.Default.Clone(), f.Go.Tag.Get(defaultTag))
	case !f.Required && f.Shape.IsStruct() && !f.Shape.Nullable && slices.ContainsFunc(f.Shape.Fields, hasDefault):
		f.Default, _ = fitDefault(f, schemadoc.Map(), "")
	}
	f.Shape.Reindex()
	if f.Default != nil || f.Required {
		f.Omits = nil // left out, a zero would be read back as the default, or missed
	}
	return err
}

func hasDefault(f shape.Field) bool { return f.Default != nil }

// parseDefault reads a default tag: as it stands for text, and otherwise as YAML.
func parseDefault(text string, s *shape.Shape) *tree.Node {
	if n, problem := syntax.ReadStrict(text, syntax.DefaultLimits); problem == nil && s.Kind != shape.String {
		return n
	}
	return schemadoc.Text(text)
}

// fitDefault returns n, which was read from text, as the field would take it from a reply.
func fitDefault(f *shape.Field, n *tree.Node, text string) (*tree.Node, error) {
	var log diag.Log
	reader := &syntax.Reader{Text: text, Limits: syntax.DefaultLimits, Markers: marker.NewSet()}
	(&align.Aligner{Reader: reader, Log: &log}).Fit(n, f.Shape)
	if !log.Failed() {
		(&bind.Binder{Source: &diag.Source{Text: text}, Log: &log}).TryField(f, n)
	}
	if log.Failed() {
		return nil, errors.New(log.Problems[0].Message)
	}
	return tree.FromJSON(n.AppendJSON(nil)) // without its places in the tag
}
