package diag

import (
	"cmp"
	"maps"
	"slices"
)

// A Kind groups the problems that need the same next step.
type Kind string

// The kinds of refusal.
const (
	KindTruncated Kind = "truncated"
	KindBlocked   Kind = "blocked"
	KindNoData    Kind = "no-data"
	KindAmbiguous Kind = "ambiguous"
	KindSyntax    Kind = "syntax"
	KindInvalid   Kind = "invalid"
	KindTooLarge  Kind = "too-large"
)

// A ProblemCode names one cause of refusal. Codes are stable: callers match on them.
type ProblemCode string

// The causes of refusal, kind by kind.
const (
	CutOff     ProblemCode = "cut-off"
	Unfinished ProblemCode = "unfinished"

	Blocked ProblemCode = "blocked"

	NoData ProblemCode = "no-data"

	TwoAnswers      ProblemCode = "two-answers"
	DuplicateKey    ProblemCode = "duplicate-key"
	Ellipsis        ProblemCode = "ellipsis"
	AmbiguousText   ProblemCode = "ambiguous-text"
	AmbiguousEscape ProblemCode = "ambiguous-escape"
	AmbiguousPlace  ProblemCode = "ambiguous-place"
	DoubtedCall     ProblemCode = "doubted-call"

	NotText        ProblemCode = "not-text"
	Unclosed       ProblemCode = "unclosed"
	MissingColon   ProblemCode = "missing-colon"
	UnexpectedText ProblemCode = "unexpected-text"
	BadYAML        ProblemCode = "bad-yaml"
	BrokenCall     ProblemCode = "broken-call"
	Malformed      ProblemCode = "malformed"

	WrongType     ProblemCode = "wrong-type"
	OutOfRange    ProblemCode = "out-of-range"
	MissingKey    ProblemCode = "missing-key"
	UnknownKey    ProblemCode = "unknown-key"
	NotAllowed    ProblemCode = "not-allowed"
	UnknownName   ProblemCode = "unknown-name"
	DuplicateName ProblemCode = "duplicate-name"
	Cycle         ProblemCode = "cycle"
	BrokenRule    ProblemCode = "broken-rule"
	RefusedRepair ProblemCode = "refused-repair"

	TooLong ProblemCode = "too-long"
	TooDeep ProblemCode = "too-deep"
)

var problemInfo = map[ProblemCode]struct {
	kind Kind
	hint string
}{
	CutOff:     {KindTruncated, "ask again with room for a longer reply"},
	Unfinished: {KindTruncated, "ask again with room for a longer reply"},

	Blocked: {KindBlocked, "change the request, since the same one will be blocked again"},

	NoData: {KindNoData, "answer with the data alone"},

	TwoAnswers:      {KindAmbiguous, "give exactly one answer"},
	DuplicateKey:    {KindAmbiguous, "write each key once"},
	Ellipsis:        {KindAmbiguous, "write out every item"},
	AmbiguousText:   {KindAmbiguous, "put the text in a | block, and each key on its own line"},
	AmbiguousEscape: {KindAmbiguous, `write every backslash of the text as \\, or use a | block`},
	AmbiguousPlace:  {KindAmbiguous, "line it up with its siblings, and close every bracket"},
	DoubtedCall:     {KindAmbiguous, "to make the call, write it alone; otherwise leave it out"},

	NotText:        {KindSyntax, "save it as UTF-8 text"},
	Unclosed:       {KindSyntax, "close it where the value ends"},
	MissingColon:   {KindSyntax, "write key: value, and quote text that holds a comma"},
	UnexpectedText: {KindSyntax, "write only key: value lines and - items, with longer text in an indented | block"},
	BadYAML:        {KindSyntax, "correct the YAML"},
	BrokenCall:     {KindSyntax, "write the call again, with the name of the tool and of each argument"},
	Malformed:      {KindSyntax, "write it in the form asked for, and call only the tools that were offered"},

	WrongType:     {KindInvalid, "give a value of the wanted type"},
	OutOfRange:    {KindInvalid, "give a number that fits"},
	MissingKey:    {KindInvalid, "add the key"},
	UnknownKey:    {KindInvalid, "remove the key"},
	NotAllowed:    {KindInvalid, "use one of the allowed values"},
	UnknownName:   {KindInvalid, "use a name that exists"},
	DuplicateName: {KindInvalid, "give each its own name"},
	Cycle:         {KindInvalid, "remove one of these links"},
	BrokenRule:    {KindInvalid, "change the value to meet the rule"},
	RefusedRepair: {KindInvalid, "write plain YAML or JSON in the format asked for, and nothing else"},

	TooLong: {KindTooLarge, "write less"},
	TooDeep: {KindTooLarge, "nest the data less deeply"},
}

// ProblemCodes lists every problem code, sorted.
func ProblemCodes() []ProblemCode { return slices.Sorted(maps.Keys(problemInfo)) }

// Kind returns the kind of refusal. A code that a user's rule made up is invalid.
func (c ProblemCode) Kind() Kind { return cmp.Or(problemInfo[c].kind, KindInvalid) }

// Hint returns the usual remedy.
func (c ProblemCode) Hint() string {
	return cmp.Or(problemInfo[c].hint, problemInfo[BrokenRule].hint)
}
