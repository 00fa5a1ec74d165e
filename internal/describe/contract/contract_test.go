package contract_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/agentdecode/agentdecode/internal/describe/contract"
	"github.com/agentdecode/agentdecode/internal/diag"
	"github.com/agentdecode/agentdecode/internal/shape"
	"github.com/agentdecode/agentdecode/internal/tree"
)

// tree reads JSON in which ' stands for ".
func parse(t testing.TB, text string) *tree.Node {
	t.Helper()
	n, err := tree.FromJSON([]byte(strings.ReplaceAll(text, "'", `"`)))
	if err != nil {
		t.Fatalf("%s: %v", text, err)
	}
	return n
}

func compile(t testing.TB, text string, opts contract.Options) *contract.Contract {
	t.Helper()
	doc := parse(t, text)
	c, err := contract.Compile(doc, opts)
	if err != nil {
		t.Fatalf("%s: %v", text, err)
	}
	if !tree.Equal(doc, parse(t, text)) {
		t.Fatalf("Compile changed %s", text)
	}
	return c
}

func faults(c *contract.Contract, root *tree.Node) []string {
	var log diag.Log
	c.Check(root, nil, &log)
	var lines []string
	for _, p := range log.Problems {
		lines = append(lines, strings.TrimPrefix(p.Path.String()+": "+p.Message, ": "))
	}
	return lines
}

// sketch writes a shape to a small depth: ? is nullable, ! required, * other keys.
func sketch(s *shape.Shape, depth int) string {
	if depth == 0 {
		return "…"
	}
	var parts []string
	for _, sub := range slices.Concat(s.Prefix, s.Options) {
		parts = append(parts, sketch(sub, depth-1))
	}
	for _, f := range s.Fields {
		parts = append(parts, f.Key+map[bool]string{true: "!"}[f.Required]+":"+sketch(f.Shape, depth-1))
	}
	if s.Items != nil {
		parts = append(parts, "*"+sketch(s.Items, depth-1))
	}
	text := [...]string{"any", "null", "bool", "int", "num", "str", "list", "map", "union"}[s.Kind]
	if parts = append(parts, s.Enum...); len(parts) > 0 {
		text += "(" + strings.Join(parts, " ") + ")"
	}
	if s.Nullable && s.Kind > shape.Null {
		text += "?"
	}
	return text
}

func TestShape(t *testing.T) {
	for schema, want := range map[string]string{
		`true`:                                    "any",
		`{'type':'null'}`:                         "null",
		`{'type':['string','null']}`:              "str?",
		`{'type':'STRING','nullable':true}`:       "str?",
		`{'type':['integer','string']}`:           "union(int str)",
		`{'type':'tuple'}`:                        "list(*any)",
		`{'enum':['a',1,null]}`:                   "union(str(a) int)?",
		`{'oneOf':[{'const':'a'},{'const':'b'}]}`: "str(a b)",
		`{'anyOf':[{'type':'string'},{}]}`:        "any",
		`{'anyOf':[{'anyOf':[{'type':'bool'},{'type':'null'}]},{'type':'float'}]}`:      "union(bool num)?",
		`{'allOf':[{'type':'number'},{'type':'integer'}]}`:                              "int",
		`{'items':[{'type':'int'}],'additionalItems':{'type':'str'}}`:                   "list(int *str)",
		`{'properties':{'b':{'type':'int','required':true},'a':'string'}}`:              "map(b!:int a:str *any)",
		`{'allOf':[{'properties':{'a':{}}},{'properties':{'a':'int','b':'int'}}]}`:      "map(a:int b:int *any)",
		`{'properties':{'a':{}},'oneOf':[{'required':['a']},{'required':['b']}]}`:       "map(a:any *any)",
		`{'properties':{'next':{'$ref':'#'}},'additionalProperties':false}`:             "map(next:map(next:map(next:…)))",
		`{'$ref':'#/definitions/a','nullable':true,'definitions':{'a':'integer'}}`:      "int?",
		`{'properties':{'a':'int','b':{'$ref':'#/properties/a'}}}`:                      "map(a:int b:int *any)",
		`{'$ref':'#n','$defs':{'a/b':{'$anchor':'n','type':'int'}}}`:                    "int",
		`{'type':'dict','patternProperties':{'^x':'int'},'additionalProperties':false}`: "map(*int)",
	} {
		if got := sketch(compile(t, schema, contract.Options{}).Shape(), 3); got != want {
			t.Errorf("%s\n got %s\nwant %s", schema, got, want)
		}
	}
}

func TestArgumentsAreClosed(t *testing.T) {
	const a, b = `{'properties':{'a':'int'}}`, `{'properties':{'b':'int'}}`
	for _, tc := range []struct{ schema, shape, good, bad string }{
		{`{'properties':{}}`, "map", `{}`, `{'x':1}`},
		{`{'properties':{'m':{'properties':{}}}}`, "map(m:map(*any))", `{'m':{'x':1}}`, `{'x':1}`},
		{`{'properties':{'l':{'items':` + a + `}}}`, "map(l:list(*map(a:int)))", `{'l':[{'a':1}]}`, `{'l':[{'x':1}]}`},
		{`{'properties':{'a':'int'},'required':['z']}`, "map(a:int z!:any)", `{'z':1}`, `{'z':1,'x':1}`},
		{`{'allOf':[` + a + `,` + b + `]}`, "map(a:int b:int)", `{'a':1,'b':2}`, `{'a':1,'x':1}`},
		{`{'anyOf':[` + a + `,` + b + `]}`, "union(map(a:int) map(b:int))", `{'b':2}`, `{'a':1,'b':2}`},
		{`{'properties':{'p':{'$ref':'#/$defs/a'},'q':{'allOf':[{'$ref':'#/$defs/a'},` + b + `]}},'$defs':{'a':` + a + `}}`,
			"map(p:map(a:int) q:map(a:int b:int))", `{'q':{'a':1,'b':2}}`, `{'p':{'b':2}}`},
		{`{'properties':{'a':'int'},'if':{'properties':{'a':{'const':1}}},'then':` + b + `}`, "map(a:int *any)", `{'a':1,'b':2}`, `{'a':2,'b':2}`},
	} {
		c := compile(t, tc.schema, contract.Options{Arguments: true})
		if got := sketch(c.Shape(), 5); got != tc.shape {
			t.Errorf("%s\n got %s\nwant %s", tc.schema, got, tc.shape)
		}
		if good, bad := faults(c, parse(t, tc.good)), faults(c, parse(t, tc.bad)); len(good) > 0 || len(bad) != 1 {
			t.Errorf("%s: %s gives %q, and %s gives %q", tc.schema, tc.good, good, tc.bad, bad)
		}
	}
}

func TestCheck(t *testing.T) {
	for _, tc := range [][3]string{
		{`{'minimum':0.5,'exclusiveMinimum':true}`, `0.5`, `0.5 must be more than 0.5`},
		{`{'multipleOf':0.01}`, `19.99`, ``},
		{`{'maximum':5}`, `1e9999999`, `1e9999999 has too many digits to check`},
		{`{'format':'date'}`, `'soon'`, `"soon" must be in the format date, such as 2025-01-31`},
		{`{'pattern':'^\\u0041$'}`, `'A'`, ``},
		{`{'minItems':'2'}`, `[1]`, `the list of 1 must be at least 2 items long`},
		{`{'uniqueItems':true}`, `[[1],[-1],1,1.0]`, `1.0 repeats the item at index 2`},
		{`{'enum':[1,2]}`, `3`, `3 is not an allowed value`},
		{`{'enum':['a'],'type':'string','nullable':true}`, `null`, ``},
		{`{'dependencies':{'a':['b']}}`, `{'a':1}`, `b: the key "b" must be given together with "a"`},
		{`{'items':{'propertyNames':{'maxLength':1}}}`, `[{'ab':1},{}]`, `[0].ab: the key "ab" breaks the schema's rule for keys`},
		{`{'anyOf':[{'type':'null'},{'type':'string','maxLength':1}]}`, `'ab'`, `"ab" must be at most 1 character long`},
		{`{'oneOf':[{'properties':{'k':{'const':'a'}}},{'properties':{'k':{'const':'b'},'n':{'minimum':1}}}]}`, `{'k':'b','n':0}`, `n: 0 must be at least 1`},
		{`{'anyOf':[{'required':['a']},{'required':['b']}]}`, `{}`, `the mapping fits none of the allowed forms`},
		{`{'oneOf':[{},{}]}`, `1`, `1 fits more than one of the forms that exclude each other`},
		{`{'allOf':[{'properties':{'a':{'minimum':1}}}],'unevaluatedProperties':false}`, `{'a':0}`, `a: 0 must be at least 1`},
		{`{'if':false,'else':{'unevaluatedProperties':false}}`, `{'b':1}`, `b: the key "b" is not allowed`},
		{`{'additionalProperties':{'type':'integer'}}`, `{'b':'x','a':null}`, `a: null must be a whole number; b: "x" must be a whole number`},
	} {
		if got := strings.Join(faults(compile(t, tc[0], contract.Options{}), parse(t, tc[1])), "; "); got != tc[2] {
			t.Errorf("%s on %s\n got %s\nwant %s", tc[0], tc[1], got, tc[2])
		}
	}
}

func TestCheckMutesWhatTheAlignerReported(t *testing.T) {
	c := compile(t, `{'properties':{'a':'int','b':{'minimum':1}},'required':['c']}`, contract.Options{Arguments: true})
	root := parse(t, `{'a':'x','b':0,'z':1}`)
	root.Marks, root.Get("a").Marks = tree.Faulty, tree.Faulty
	root.Get("b").Span = diag.Span{Start: 3, End: 4}
	var log diag.Log
	c.Check(root, diag.ParsePath("calls[0]"), &log)
	if len(log.Problems) != 1 || log.Problems[0].Path.String() != "calls[0].b" || log.Problems[0].Span != root.Get("b").Span {
		t.Errorf("got %+v, want only the fault of calls[0].b", log.Problems)
	}
}

func TestCheckIsBounded(t *testing.T) {
	var log diag.Log
	compile(t, `{'items':{'minimum':1}}`, contract.Options{}).Check(parse(t, "["+strings.Repeat("0,", 999)+"0]"), nil, &log)
	if len(log.Problems) != diag.MaxProblems || log.Omitted != 1000-diag.MaxProblems {
		t.Errorf("got %d problems and %d omitted", len(log.Problems), log.Omitted)
	}

	c := compile(t, `{'anyOf':[{'items':{'$ref':'#'},'minItems':2},{'items':{'$ref':'#'}}]}`, contract.Options{})
	nested := func(depth int) *tree.Node { return parse(t, strings.Repeat("[", depth)+strings.Repeat("]", depth)) }
	if shallow, deep := faults(c, nested(8)), faults(c, nested(100)); len(shallow) != 0 || len(deep) != 1 {
		t.Errorf("8 levels give %q, and 100 give %q", shallow, deep)
	}

	for _, option := range []string{`'properties':{'a':{'$ref':'#'}}`, `'patternProperties':{'a':{'$ref':'#'}}`, `'additionalProperties':{'$ref':'#'}`} {
		c := compile(t, `{'anyOf':[{`+option+`,'required':['b']},{`+option+`}]}`, contract.Options{})
		got := faults(c, parse(t, strings.Repeat(`{'a':`, 100)+"{}"+strings.Repeat("}", 100)))
		if len(got) != 1 || !strings.Contains(got[0], "too deeply") {
			t.Errorf("%s: 100 levels give %q", option, got)
		}
	}
}

func TestUnchecked(t *testing.T) {
	for _, tc := range [][3]string{
		{`{'properties':{'p':{'pattern':'^(?=a)'}}}`, `{'p':'b'}`, "pattern at #/properties/p"},
		{`{'format':'phone'}`, `'x'`, `"phone" is not a known format`},
		{`{'type':'Widget'}`, `1`, `"Widget" is not a known type`},
		{`{'mustBePrime':true}`, `4`, "mustBePrime at #"},
		{`{'maximum':1e9999999}`, `1`, "maximum at #"},
		{`{'type':'array','enum':['a']}`, `['a']`, "enum at #"},
		{`{'not':{'$ref':'#/$defs/a'},'$defs':{'a':{'pattern':'(?!a)'}}}`, `'a'`, "not at #"},
		{`{'oneOf':[{'pattern':'(?!a)'},{'const':'a'}]}`, `'a'`, "oneOf at #"},
		{`{'patternProperties':{'(?!a)':{}},'additionalProperties':false}`, `{'b':1}`, "additionalProperties at #"},
	} {
		c := compile(t, tc[0], contract.Options{})
		if got := fmt.Sprint(c.Unchecked()); !strings.Contains(got, tc[2]) {
			t.Errorf("%s: got %q, want a mention of %s", tc[0], got, tc[2])
		}
		if got := faults(c, parse(t, tc[1])); len(got) > 0 {
			t.Errorf("%s refuses %s: %q", tc[0], tc[1], got)
		}
	}
}

func TestCompileErrors(t *testing.T) {
	doubling := `{'$ref':'#/$defs/d0','$defs':{`
	for i := range 60 {
		doubling += fmt.Sprintf(`'d%d':{'allOf':[{'$ref':'#/$defs/d%d'},{'$ref':'#/$defs/d%[2]d'}]},`, i, i+1)
	}
	for schema, want := range map[string]string{
		`[]`:                       "must be a mapping",
		`{'$ref':'#'}`:             "circle",
		`{'anyOf':[{'$ref':'#'}]}`: "circle",
		`{'$ref':'other.json'}`:    "outside",
		`{'$ref':'#/$defs/gone'}`:  "points to nothing",
		doubling + `'d60':{}}}`:    "unfold",
	} {
		if _, err := contract.Compile(parse(t, schema), contract.Options{}); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%.40s: got %v, want %q", schema, err, want)
		}
	}
}

func TestManyUnionsStillCompile(t *testing.T) {
	parts := make([]string, 40)
	for i := range parts {
		parts[i] = fmt.Sprintf(`{'anyOf':[{'properties':{'a%d':'int'}},{'properties':{'b%[1]d':'int'}}]}`, i)
	}
	c := compile(t, `{'allOf':[`+strings.Join(parts, ",")+`]}`, contract.Options{Arguments: true})
	if slices.ContainsFunc(c.Shape().Options, (*shape.Shape).Closed) {
		t.Error("an option is closed against the keys of the unions that were left out")
	}
	if got := faults(c, parse(t, `{'b39':1}`)); len(got) > 0 {
		t.Errorf("got %q", got)
	}
}

func FuzzCompile(f *testing.F) {
	f.Add(`{"properties":{"a":{"$ref":"#"},"b":{"type":["int",null],"enum":[1]}},"allOf":[{"required":["a"]}]}`, `{"a":{"b":2}}`)
	f.Add(`{"items":[{"nullable":true,"oneOf":[{"minimum":1},"str"]}],"uniqueItems":true,"dependencies":{"a":{}}}`, `[0,0]`)
	f.Fuzz(func(t *testing.T, schema, value string) {
		doc, docErr := tree.FromJSON([]byte(schema))
		root, rootErr := tree.FromJSON([]byte(value))
		if docErr != nil || rootErr != nil {
			return
		}
		c, err := contract.Compile(doc, contract.Options{Arguments: true})
		if err != nil {
			if strings.Contains(err.Error(), "compiling") {
				t.Fatalf("the validator refuses a normalised schema: %v", err)
			}
			return
		}
		again, err := contract.Compile(c.Doc(), contract.Options{})
		if err != nil {
			t.Fatal(err)
		}
		if first, second := faults(c, root), faults(again, root); (len(first) == 0) != (len(second) == 0) {
			t.Fatalf("the schema gives %q, and its normal form %q", first, second)
		}
	})
}
