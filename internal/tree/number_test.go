package tree

import "testing"

func TestKindOf(t *testing.T) {
	for want, texts := range map[Kind][]string{
		Null:   {"", "~", "null", "Null", "NULL"},
		Bool:   {"true", "True", "TRUE", "false", "False", "FALSE"},
		Number: {"0", "-0", "+12", "+123456", "1.", ".5", "1.10", "1e3", "1E-3", "1e999999999", "0x1F", "0o17"},
		String: {
			"no", "off", "None", "tRue", "12:30", "2024-01-31", "1.2.3", "1_000", "1,000", "-", ".", "1e", "e3", ".inf", ".nan",
			"007", "-01", "+1234567", "1e1234567890", "0x", "0x1_F", "0b1", "0x10000000000000000",
		},
	} {
		for _, text := range texts {
			if got := KindOf(text); got != want {
				t.Errorf("KindOf(%q) = %v, want %v", text, got, want)
			}
		}
	}
}

func TestNumberSpellings(t *testing.T) {
	for _, test := range []struct {
		text, json string
		decimal    Decimal
		integer    string // empty if there is none
	}{
		{"0", "0", Decimal{}, "0"},
		{"-0.0e5", "-0.0e5", Decimal{}, "0"},
		{"+120", "120", Decimal{false, "12", 1}, "120"},
		{"-4.0", "-4.0", Decimal{true, "4", 0}, "-4"},
		{"1.10", "1.10", Decimal{false, "11", -1}, ""},
		{".5", "0.5", Decimal{false, "5", -1}, ""},
		{"-.05", "-0.05", Decimal{true, "5", -2}, ""},
		{"1.", "1.0", Decimal{false, "1", 0}, "1"},
		{"1.e2", "1.0e2", Decimal{false, "1", 2}, "100"},
		{"2500E-2", "2500E-2", Decimal{false, "25", 0}, "25"},
		{"1e65", "1e65", Decimal{false, "1", 65}, ""},
		{"0x1e", "30", Decimal{false, "3", 1}, "30"},
		{"0o17", "15", Decimal{false, "15", 0}, "15"},
		{"9007199254740993", "9007199254740993", Decimal{false, "9007199254740993", 0}, "9007199254740993"},
	} {
		if got := JSONNumber(test.text); got != test.json {
			t.Errorf("JSONNumber(%q) = %q, want %q", test.text, got, test.json)
		}
		if got := ParseDecimal(test.text); got != test.decimal {
			t.Errorf("ParseDecimal(%q) = %+v, want %+v", test.text, got, test.decimal)
		}
		if got, ok := test.decimal.Integer(); got != test.integer || ok != (test.integer != "") {
			t.Errorf("%+v.Integer() = %q, %t, want %q", test.decimal, got, ok, test.integer)
		}
	}
}
