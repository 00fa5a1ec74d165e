// Package prose makes every judgement about human language: whether a line is talk or
// data, and whether the talk around a call casts doubt on it. Stages ask, and keep no
// words of their own. Each language is a table in a file of its own.
package prose

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

// languages are those that are judged.
var languages = [...]*language{
	&english, &german, &french, &italian, &spanish, &portuguese, &russian, &chinese, &japanese, &korean,
}

// A language is lists of entries in lower case, with white space between them. In an
// entry, + joins the words of a phrase and a final * stands for any ending. In a
// script that has no spaces, an entry may match anywhere.
type language struct {
	letters string                // that it adds to a to z
	scripts []*unicode.RangeTable // if those alone show the language
	endings []string              // of words, which show the language too

	reasoning  string // headings under which a model explains its answer
	remarks    string // headings under which it adds something
	samples    string // headings under which it only shows how a call is written
	questions  string // headings under which it makes up a further request
	outcomes   string // headings under which it makes up what a call returns
	labels     string // headings and keys that say nothing about the answer under them
	verdicts   string // further ones, for an answer that is one word or number
	nothing    string // what stands in place of an empty list
	choices    string // what stands between two values that are weighed or listed
	qualifiers string // words that start a remark after a value

	assent   string // words that are a sentence by themselves
	pointers string // words that point at the data
	talk     string // other words that start a model's talk, and no key
	clauses  string // words that start a sentence, or else a short title

	doubts     string // negations, refusals, and words for an example or a placeholder
	offers     string // words that put a whole sentence under a condition
	hedges     string // weaker signs of doubt, which are also usual when a call is made
	disowns    string // words that take back a call before them, and are usual in leading up to one
	conditions string // words that make an offer of the sentence that they start, if it leads into a call
	fillers    string // words that a placeholder adds to the name of what it stands for
	harmless   string // phrases that hold a sign of doubt, and mean none
	resolves   string // words that start a clause in which the model says what it now does

	common string // further frequent words, by which the language is recognised
}

// lacks reports whether r is no letter of the language.
func (l *language) lacks(r rune) bool {
	return r >= utf8.RuneSelf && !strings.ContainsRune(l.letters, unicode.ToLower(r))
}

// A role is the lists that an entry stands in.
type role uint32

const (
	reasoning role = 1 << iota
	remark
	sample
	question
	outcome
	label
	verdict
	nothing
	choice
	qualifier
	assent
	pointer
	talk
	clause
	doubt
	offer
	hedge
	disown
	condition
	filler
	harmless
	resolve
	common

	anyRole = common<<1 - 1
)

func (l *language) lists() map[role]string {
	return map[role]string{
		reasoning: l.reasoning, remark: l.remarks, sample: l.samples, question: l.questions, outcome: l.outcomes,
		label: l.labels, verdict: l.verdicts, nothing: l.nothing, choice: l.choices, qualifier: l.qualifiers,
		assent: l.assent, pointer: l.pointers, talk: l.talk, clause: l.clauses,
		doubt: l.doubts, offer: l.offers, hedge: l.hedges, disown: l.disowns, condition: l.conditions, filler: l.fillers,
		harmless: l.harmless, resolve: l.resolves, common: l.common,
	}
}
