package diag

import "slices"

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

// Shift settles the log and moves all its places by so many bytes.
func (l *Log) Shift(by int) {
	l.Settle()
	for i := range l.Repairs {
		l.Repairs[i].Span = l.Repairs[i].Span.Shift(by)
	}
	for i := range l.Problems {
		p := &l.Problems[i]
		p.Span, p.Related = p.Span.Shift(by), p.Related.Shift(by)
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
