package decode_test

import (
	"testing"

	"github.com/agentdecode/agentdecode/decode"
	"github.com/agentdecode/agentdecode/decode/decodetest"
)

type even int

func (e even) Check() []decode.Problem {
	if e%2 == 0 {
		return nil
	}
	return []decode.Problem{{Code: "odd", Message: "it is odd"}}
}

type Window struct {
	From int `yaml:"from,omitempty" validate:"min=0"`
	To   int `yaml:"to,omitempty"`
}

func (w *Window) Check() []decode.Problem {
	if w.From <= w.To {
		return nil
	}
	return []decode.Problem{{Path: "to", Message: "it ends before it starts"}}
}

type quota struct {
	Used even `yaml:"used,omitempty"`
}

func (q quota) Check() []decode.Problem {
	if q.Used <= 10 {
		return nil
	}
	return []decode.Problem{{Code: "spent", Message: "too much is used"}}
}

// A reversible window may run backwards.
type reversible struct{ Window }

func (reversible) Check() []decode.Problem { return nil }

func TestChecker(t *testing.T) {
	type both struct {
		Window
		quota
	}
	type inline struct {
		Part Window `yaml:",inline"`
	}
	type lazy struct {
		*Window
		Name string `yaml:"name"`
	}
	const backwards = "from: 2\nto: 1\n"
	table{
		"met":                  finds[Window]("from: 1\nto: 2\n"),
		"root":                 finds[Window](backwards, "broken-rule to"),
		"items":                finds[[]even]("[1, 2, 3]", "odd [0]", "odd [2]"),
		"map values":           finds[map[string]Window]("a: {from: 2, to: 1}\n", "broken-rule a.to"),
		"map keys":             finds[map[even]string]("1: a\n2: b\n", "odd 1"),
		"pointers":             finds[[]*even]("[null, 1]", "odd [1]"),
		"beside a broken tag":  finds[Window]("from: -1\nto: -2\n", "broken-rule from", "broken-rule to"),
		"not after wrong type": finds[Window]("from: 2\nto: x\n", "wrong-type to"),
		"beside a wrong type":  finds[[]even]("[x, 1]", "wrong-type [0]", "odd [1]"),
		"promoted, once":       finds[struct{ Window }](backwards, "broken-rule to"),
		"replaced":             finds[reversible](backwards),
		"two embedded":         finds[both](backwards+"used: 12\n", "spent", "broken-rule to"),
		"inline":               finds[inline](backwards, "broken-rule to"),
		"embedded nil":         gives("name: a\n", lazy{Name: "a"}),
	}.run(t)
}

func TestCheck(t *testing.T) {
	stocked := decode.Check(func(lots []lot) []decode.Problem {
		return []decode.Problem{decode.UnknownName("[0].name", "product", lots[0].Name, []string{"apple", "pear"})}
	})
	got := decodetest.Refused(t, decode.Into[[]lot], "- name: appel\n", decode.ErrInvalid, stocked)
	want := decode.Problem{
		Kind: decode.ErrInvalid, Code: "unknown-name", Path: "[0].name", Span: decode.Span{Line: 1, Column: 9, Offset: 8, Length: 5},
		Value: "appel", Message: `there is no product "appel"`, Hint: `did you mean "apple"? allowed: apple, pear`,
	}
	if len(got) != 1 || got[0] != want {
		t.Errorf("got %#v\nwant %#v", got, want)
	}
	checkProblems(t, decode.Validate([]lot{{Name: "appel"}}, stocked), "unknown-name [0].name")

	_, _, err := decode.Into[[]lot]("- name: a\n  count: x\n", stocked)
	checkProblems(t, err, "wrong-type [0].count")
	_, _, err = decode.Into[lot]("name: a\n", stocked)
	checkMistake(t, err, "takes a []decode_test.lot, not a decode_test.lot")
}

// agrees is the case that Validate finds these problems in a value, and Into the
// same in its text.
func agrees[T any](value T, want ...string) func(*testing.T) {
	return func(t *testing.T) {
		checkProblems(t, decode.Validate(value), want...)
		data, err := decode.ValueOf(value)
		if err != nil {
			t.Fatal(err)
		}
		finds[T](data.String(), want...)(t)
	}
}

func TestValidateAgreesWithInto(t *testing.T) {
	type Lot = lot
	type Named struct{ Lot }
	type embedsNil struct{ *Named }
	table{
		"valid":        agrees(lot{Name: "a"}),
		"two fields":   agrees(lot{Count: 10}, "broken-rule name", "broken-rule count"),
		"slice":        agrees([]lot{{Name: "a"}, {}}, "broken-rule [1].name"),
		"map":          agrees(map[int]*lot{2: {}, 1: nil}, "broken-rule 2.name"),
		"cross-field":  agrees(bounds{2, 1}, "broken-rule high"),
		"checker":      agrees(map[string]even{"b": 1, "a": 3}, "odd a", "odd b"),
		"unmarshaler":  agrees(field[port]{}, "broken-rule v.number"),
		"embedded nil": agrees(embedsNil{}, "broken-rule name"),
	}.run(t)
}

func TestValueThatHoldsItself(t *testing.T) {
	type fork struct{ Left, Right *fork }
	f := &fork{}
	f.Left, f.Right = f, f
	checkProblems(t, decode.Validate(f), "too-deep")
	_, err := decode.ValueOf(f)
	checkMistake(t, err, "holds itself")
}
