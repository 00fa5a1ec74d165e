package decode

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/agentdecode/agentdecode/internal/diag"
)

// A Kind is one of the kinds of refusal, each of which needs another next step.
// It is also the error that [errors.Is] finds in an [*Error] with such a problem.
type Kind string

// The kinds of refusal.
const (
	ErrTruncated Kind = "truncated" // the reply was cut off, usually for want of room
	ErrBlocked   Kind = "blocked"   // the provider filtered or declined it
	ErrNoData    Kind = "no-data"   // it is empty, or only prose
	ErrAmbiguous Kind = "ambiguous" // it has more than one reading
	ErrSyntax    Kind = "syntax"    // it has no reading
	ErrInvalid   Kind = "invalid"   // it breaks the schema or a rule, or needs a refused repair
	ErrTooLarge  Kind = "too-large" // it is past a limit
)

func (k Kind) Error() string { return string(k) }

// A Problem is one reason why a reply was refused.
type Problem struct {
	Kind Kind   `json:"kind"`
	Code string `json:"code"` // stable; docs/repairs.md lists them all
	Path string `json:"path"` // such as goals[2].goal; empty for the whole reply
	Span
	Value   string `json:"value"` // the offending value or text, shortened if long
	Message string `json:"message"`
	Hint    string `json:"hint"`

	// More lets a [Checker] count further problems instead of building them, since
	// a refusal lists only the first 50. It is added to [Error.Omitted].
	More int `json:"-"`
}

// String returns the problem on one line, without its hint.
func (p Problem) String() string {
	text := p.Message
	if p.Path != "" {
		text = p.Path + ": " + text
	}
	if p.Line > 0 {
		text = fmt.Sprintf("%d:%d: %s", p.Line, p.Column, text)
	}
	return text
}

// An Error is the refusal of a reply. It holds every independent problem, in
// reading order.
type Error struct {
	Problems []Problem
	Omitted  int  // problems after the first 50
	OfCall   bool // one native tool call was refused, not a whole reply
}

// newError returns the *Error for the problems in the log, or nil.
func newError(source *diag.Source, log *diag.Log) error {
	if !log.Failed() {
		return nil
	}
	slices.SortStableFunc(log.Problems, func(a, b diag.Problem) int { return a.Span.Start - b.Span.Start })
	e := &Error{Problems: make([]Problem, len(log.Problems)), Omitted: log.Omitted}
	for i, p := range log.Problems {
		span, text := place(source, p.Span)
		if p.Related != (diag.Span{}) {
			related, _ := place(source, p.Related)
			p.Message += fmt.Sprintf(" at line %d, column %d", related.Line, related.Column)
		}
		e.Problems[i] = Problem{
			Kind: Kind(p.Code.Kind()), Code: string(p.Code), Path: p.Path.String(), Span: span,
			Value: diag.Clip(cmp.Or(p.Value, text)), Message: diag.Printable(p.Message), Hint: diag.Printable(p.Hint),
		}
	}
	return e
}

// Error returns the first few problems on one line.
func (e *Error) Error() string {
	const shown = 3
	var parts []string
	for _, p := range e.Problems[:min(len(e.Problems), shown)] {
		parts = append(parts, fmt.Sprintf("%s (%s)", p, p.Kind))
	}
	if more := len(e.Problems) + e.Omitted - len(parts); more > 0 {
		parts = append(parts, fmt.Sprintf("and %d more", more))
	}
	return strings.Join(parts, "; ")
}

// Is reports whether target is the [Kind] of one of the problems.
func (e *Error) Is(target error) bool {
	kind, ok := target.(Kind)
	return ok && slices.ContainsFunc(e.Problems, func(p Problem) bool { return p.Kind == kind })
}

// Feedback returns a short message that asks the model to correct its reply. That
// of a native call is meant to be sent as the tool's result.
func (e *Error) Feedback() string {
	head, request := "Your reply could not be used:\n", "Send the whole reply again, corrected, and nothing else."
	if e.OfCall {
		head, request = "The tool was not run:\n", "Make this call again, corrected."
	}
	var b strings.Builder
	b.WriteString(head)
	for _, p := range e.Problems {
		b.WriteString("- ")
		if p.Line > 0 && !e.OfCall { // arguments are one line, or were written again by the provider
			fmt.Fprintf(&b, "Line %d: ", p.Line)
		}
		p.Span = Span{}
		fmt.Fprintf(&b, "%s (%s)\n", p, p.Hint)
	}
	if e.Omitted > 0 {
		fmt.Fprintf(&b, "- There are %d more problems.\n", e.Omitted)
	}
	b.WriteString(request)
	return b.String()
}
