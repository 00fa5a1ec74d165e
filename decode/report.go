package decode

import (
	"github.com/agentdecode/agentdecode/internal/diag"
)

// maxRepairs is how many repairs a Report lists.
const maxRepairs = 1000

// A Span is a place in the original reply. It is zero for something that has no
// place, such as a fault in a value built by hand.
type Span struct {
	Line   int `json:"line"`   // from 1
	Column int `json:"column"` // from 1, in characters
	Offset int `json:"offset"` // from 0, in bytes
	Length int `json:"length"` // in bytes
}

// Excerpt shows the span's line of the reply and, on a second line, underlines the
// span. Control characters are escaped. It is empty for the zero Span.
func (s Span) Excerpt(reply string) string {
	if s.Line == 0 {
		return ""
	}
	return diag.Excerpt(reply, diag.Span{Start: s.Offset, End: s.Offset + s.Length}, s.Line)
}

// place returns the public form of a span of the source, and the text there.
func place(source *diag.Source, span diag.Span) (Span, string) {
	text, ok := source.At(span)
	if !ok {
		return Span{}, ""
	}
	line, column := source.Position(span.Start)
	return Span{Line: line, Column: column, Offset: span.Start, Length: len(text)}, text
}

// A Repair is one place where a reply was not read just as YAML or JSON says.
type Repair struct {
	Code string `json:"code"` // stable; docs/repairs.md lists them all
	Span
	Text    string `json:"text"` // what stands at the span; see [Report]
	Message string `json:"message"`
}

// A Report lists the repairs that a reply needed, in reading order. With none, the
// value is just what YAML 1.2 or JSON says. Where repairs share their text, as those within
// a string of JSON do, it is shortened once it has been repeated for the length of the reply.
type Report struct {
	Repairs []Repair `json:"repairs"`
	Omitted int      `json:"omitted,omitempty"` // repairs after the first 1,000
}

func newReport(source *diag.Source, log *diag.Log) Report {
	listed := log.Repairs[:min(len(log.Repairs), maxRepairs)]
	if len(listed) == 0 {
		return Report{}
	}
	report := Report{Repairs: make([]Repair, len(listed)), Omitted: len(log.Repairs) - len(listed)}
	shownTo, spare := 0, len(source.Text) // where the text shown so far ends, and how much may be shown again
	for i, repair := range listed {
		span, text := place(source, repair.Span)
		if again := max(0, min(shownTo, repair.Span.End)-repair.Span.Start); again <= spare {
			shownTo, spare = max(shownTo, repair.Span.End), spare-again
		} else {
			text = diag.Clip(text)
		}
		report.Repairs[i] = Repair{Code: string(repair.Code), Span: span, Text: text, Message: repair.Code.Message()}
	}
	return report
}
