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

// A language is its letters, and its words for each role.
type language struct {
	letters string                // that it adds to a to z
	scripts []*unicode.RangeTable // if those alone show the language
	endings []string              // of words, which show the language too

	// words has entries in lower case, with white space between them. In an entry, + joins
	// the words of a phrase and a final * stands for any ending. In a script that has no
	// spaces, an entry may match anywhere.
	words map[role]string
}

// lacks reports whether r is no letter of the language.
func (l *language) lacks(r rune) bool {
	return r >= utf8.RuneSelf && !strings.ContainsRune(l.letters, unicode.ToLower(r))
}

// A role is what a word does in a reply. A word may have several.
type role uint32

const (
	reasoning role = 1 << iota // a heading under which a model explains its answer
	remark                     // a heading under which it adds something
	sample                     // a heading under which it only shows how a call is written
	question                   // a heading under which it makes up a further request
	outcome                    // a heading under which it makes up what a call returns
	label                      // a heading or key that says nothing about the answer under it
	verdict                    // likewise, for an answer that is one word or number
	nothing                    // stands in place of an empty list
	choice                     // stands between two values that are weighed or listed
	qualifier                  // starts a remark after a value

	assent  // is a sentence by itself
	pointer // points at the data
	talk    // starts a model's talk, and no key
	clause  // starts a sentence, or else a short title
	amend   // starts a sentence that changes the answer above it

	doubt     // a negation, a refusal, or a word for an example or a placeholder
	offer     // puts a whole sentence under a condition
	hedge     // a weaker sign of doubt, which is also usual when a call is made
	disown    // takes back a call before it, and is usual in leading up to one
	condition // makes an offer of the sentence that it starts, if that leads into a call
	filler    // is added by a placeholder to the name of what it stands for
	harmless  // holds a sign of doubt, and means none
	resolve   // starts a clause in which the model says what it now does

	common // is frequent, and so shows the language

	anyRole = common<<1 - 1
)
