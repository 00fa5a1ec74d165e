// Package diag is the vocabulary in which every stage reports: places in a
// reply, paths in a value, and the closed lists of repairs and problems. A code never
// changes its name, and text of the reply enters a message only clipped and escaped.
package diag

import (
	"cmp"
	"fmt"
	"slices"
)

// A Repair records that the text at Span was not read as YAML or JSON says.
type Repair struct {
	Code RepairCode
	Span Span
}

// A Problem is one reason to refuse a reply.
type Problem struct {
	Code    ProblemCode
	Span    Span
	Path    Path
	Value   string // the offending value; if empty, the text at Span
	Message string
	Hint    string
	Related Span // another place that the message ends by naming, if not empty
	More    int  // further problems that were only counted
}

// Problemf returns a problem with a formatted message and its code's usual hint.
func Problemf(code ProblemCode, span Span, format string, args ...any) *Problem {
	p := problemf(code, span, format, args...) // apart, so that this is inlined and a problem that is only logged is not allocated
	return &p
}

func problemf(code ProblemCode, span Span, format string, args ...any) Problem {
	return Problem{Code: code, Span: span, Message: fmt.Sprintf(format, args...), Hint: code.Hint()}
}

// KeyMissing returns the problem that the mapping at span lacks a key.
func KeyMissing(span Span, key string) *Problem {
	return Problemf(MissingKey, span, "the key %s is missing", Quote(key))
}

// ValueNotAllowed returns the problem that the value at span, which subject names, is outside its enum.
func ValueNotAllowed(span Span, subject string) *Problem {
	return Problemf(NotAllowed, span, "%s is not an allowed value", subject)
}

// Beside gives p another place, which its message ends by naming, and returns p.
func (p *Problem) Beside(related Span) *Problem {
	p.Related = related
	return p
}

// WithHint gives p another hint, unless that is empty, and returns p.
func (p *Problem) WithHint(hint string) *Problem {
	p.Hint = cmp.Or(hint, p.Hint)
	return p
}

// In returns the problem as an error that gives its line and column in text. It
// serves files, such as schemas, that are refused for their first problem.
func (p *Problem) In(text string) error {
	source := Source{Text: text}
	line, column := source.Position(min(max(p.Span.Start, 0), len(text)))
	return fmt.Errorf("line %d, column %d: %s", line, column, p.Message)
}

// MaxProblems is how many problems a Log keeps. It counts the rest.
const MaxProblems = 50

// A Log collects what the stages find in one reply.
type Log struct {
	Repairs  []Repair
	Problems []Problem
	Omitted  int // problems past MaxProblems

	retracted []retraction
}

// A retraction withdraws the first count repairs, as far as they lie in span.
type retraction struct {
	span  Span
	count int
}

// Repair records a repair.
func (l *Log) Repair(code RepairCode, span Span) {
	l.Repairs = append(l.Repairs, Repair{code, span})
}

// Retract withdraws the repairs made so far within span, which is being read
// again in another way.
func (l *Log) Retract(span Span) {
	l.retracted = append(l.retracted, retraction{span, len(l.Repairs)})
}

// Refuse records a problem.
func (l *Log) Refuse(p *Problem) {
	l.Omitted += p.More
	if l.Full() {
		l.Omitted++
		return
	}
	l.Problems = append(l.Problems, *p)
}

// PrefixPaths puts path before that of each problem from index first on.
func (l *Log) PrefixPaths(first int, path Path) {
	for i := first; i < len(l.Problems); i++ {
		l.Problems[i].Path = slices.Concat(path, l.Problems[i].Path)
	}
}

// Failed reports whether there is a problem.
func (l *Log) Failed() bool { return len(l.Problems) > 0 }

// Full reports whether further problems are only counted, so that costly hints
// need not be worked out.
func (l *Log) Full() bool { return len(l.Problems) >= MaxProblems }

// Settle drops retracted and repeated repairs and puts the rest in reading order.
func (l *Log) Settle() {
	if len(l.retracted) > 0 {
		l.dropRetracted()
	}
	slices.SortStableFunc(l.Repairs, func(a, b Repair) int { return a.Span.Start - b.Span.Start })
	l.Repairs = slices.Compact(l.Repairs)
}

// Move settles the log and moves all its places.
func (l *Log) Move(move func(Span) Span) {
	l.Settle()
	for i := range l.Repairs {
		l.Repairs[i].Span = move(l.Repairs[i].Span)
	}
	for i := range l.Problems {
		p := &l.Problems[i]
		p.Span, p.Related = move(p.Span), move(p.Related)
	}
}

func (l *Log) dropRetracted() {
	slices.SortFunc(l.retracted, func(a, b retraction) int { return a.span.Start - b.span.Start })
	kept := l.Repairs[:0]
	for i, repair := range l.Repairs {
		after, _ := slices.BinarySearchFunc(l.retracted, repair.Span.Start+1,
			func(r retraction, start int) int { return r.span.Start - start })
		if after > 0 && i < l.retracted[after-1].count && l.retracted[after-1].span.Contains(repair.Span) {
			continue
		}
		kept = append(kept, repair)
	}
	l.Repairs, l.retracted = kept, nil
}
