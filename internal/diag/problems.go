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
var (
	CutOff     = problem("cut-off", KindTruncated, "ask again with room for a longer reply")
	Unfinished = problem("unfinished", KindTruncated, "ask again with room for a longer reply")

	Blocked = problem("blocked", KindBlocked, "change the request, since the same one will be blocked again")

	NoData = problem("no-data", KindNoData, "answer with the data alone")

	TwoAnswers      = problem("two-answers", KindAmbiguous, "give exactly one answer")
	DuplicateKey    = problem("duplicate-key", KindAmbiguous, "write each key once")
	Ellipsis        = problem("ellipsis", KindAmbiguous, "write out every item")
	AmbiguousText   = problem("ambiguous-text", KindAmbiguous, "put the text in a | block, and each key on its own line")
	AmbiguousEscape = problem("ambiguous-escape", KindAmbiguous, `write every backslash of the text as \\, or use a | block`)
	AmbiguousPlace  = problem("ambiguous-place", KindAmbiguous, "line it up with its siblings, and close every bracket")
	DoubtedCall     = problem("doubted-call", KindAmbiguous, "to make the call, write it alone; otherwise leave it out")

	NotText        = problem("not-text", KindSyntax, "save it as UTF-8 text")
	Unclosed       = problem("unclosed", KindSyntax, "close it where the value ends")
	MissingColon   = problem("missing-colon", KindSyntax, "write key: value, and quote text that holds a comma")
	UnexpectedText = problem("unexpected-text", KindSyntax, "write only key: value lines and - items, with longer text in an indented | block")
	BadYAML        = problem("bad-yaml", KindSyntax, "correct the YAML")
	BrokenCall     = problem("broken-call", KindSyntax, "write the call again, with the name of the tool and of each argument")
	Malformed      = problem("malformed", KindSyntax, "write it in the form asked for, and call only the tools that were offered")

	WrongType     = problem("wrong-type", KindInvalid, "give a value of the wanted type")
	OutOfRange    = problem("out-of-range", KindInvalid, "give a number that fits")
	MissingKey    = problem("missing-key", KindInvalid, "add the key")
	UnknownKey    = problem("unknown-key", KindInvalid, "remove the key")
	NotAllowed    = problem("not-allowed", KindInvalid, "use one of the allowed values")
	UnknownName   = problem("unknown-name", KindInvalid, "use a name that exists")
	DuplicateName = problem("duplicate-name", KindInvalid, "give each its own name")
	Cycle         = problem("cycle", KindInvalid, "remove one of these links")
	BrokenRule    = problem("broken-rule", KindInvalid, "change the value to meet the rule")
	RefusedRepair = problem("refused-repair", KindInvalid, "write plain YAML or JSON in the format asked for, and nothing else")

	TooLong = problem("too-long", KindTooLarge, "write less")
	TooDeep = problem("too-deep", KindTooLarge, "nest the data less deeply")
)

type advice struct {
	kind Kind
	hint string
}

var problemInfo = map[ProblemCode]advice{}

// problem declares a code, with its kind and its usual remedy.
func problem(code ProblemCode, kind Kind, hint string) ProblemCode {
	problemInfo[code] = advice{kind, hint}
	return code
}

// ProblemCodes lists every problem code, sorted.
func ProblemCodes() []ProblemCode { return slices.Sorted(maps.Keys(problemInfo)) }

// Kind returns the kind of refusal. A code that a user's rule made up is invalid.
func (c ProblemCode) Kind() Kind { return cmp.Or(problemInfo[c].kind, KindInvalid) }

// Hint returns the usual remedy.
func (c ProblemCode) Hint() string { return cmp.Or(problemInfo[c].hint, problemInfo[BrokenRule].hint) }
