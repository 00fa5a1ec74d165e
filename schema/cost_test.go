package schema_test

import (
	"fmt"
	"runtime"
	"strings"
	"testing"

	"github.com/agentdecode/agentdecode/decode"
	"github.com/agentdecode/agentdecode/schema"
)

// listOf joins count copies of format, whose verbs take the number of the copy and the next.
func listOf(count int, format string) string {
	items := make([]string, count)
	for i := range items {
		items[i] = fmt.Sprintf(format+"%.0[2]s", i, "", i+1)
	}
	return strings.Join(items, ",")
}

// products holds schemas, each with a reply, in which two parts grow with n.
func products(n int) map[string][2]string {
	wide := `{"type":"object","properties":{` + listOf(n, `"f%d":{"type":"string"}`) + `}}`
	enum := `{"enum":[` + listOf(5*n, `"value_%d"`) + `]}`
	refs := func(ref, target string) string {
		return `{"properties":{` + listOf(n, `"r%d":`+ref) + `},"$defs":{"a":` + target + `}}`
	}
	return map[string][2]string{
		"refs to one object":   {refs(`{"$ref":"#/$defs/a"}`, wide), `{` + listOf(n, `"r%d":{"f1":"a"}`) + `}`},
		"refs that allow null": {refs(`{"anyOf":[{"$ref":"#/$defs/a"},{"type":"null"}],"title":"t"}`, wide), `{` + listOf(n, `"r%d":{"f1":"a"}`) + `}`},
		"refs to one enum":     {refs(`{"$ref":"#/$defs/a"}`, enum), `{` + listOf(n, `"r%d":"value_7"`) + `}`},
		"chain of objects": {
			`{"$ref":"#/$defs/d0","$defs":{` + listOf(n, `"d%d":{"properties":{"next":{"$ref":"#/$defs/d%[3]d"}}}`) + fmt.Sprintf(`,"d%d":true}}`, n), `{}`,
		},
		"values of an enum":  {`{"items":` + enum + `}`, `[` + listOf(5*n, `"Value %d"`) + `]`},
		"one wrong value":    {`{"items":` + enum + `}`, `[` + listOf(5*n, `"value_%d"`) + `,"other"]`},
		"objects of one key": {`{"items":` + wide + `}`, `[` + listOf(5*n, `{"f1":"%d"}`) + `]`},
		"keys of one object": {wide, `{` + listOf(n, `"F%d":"a"`) + `}`},
	}
}

func BenchmarkLargeSchema(b *testing.B) {
	for name, c := range products(2000) {
		s, err := schema.Parse([]byte(c[0]))
		if err != nil {
			b.Fatal(err)
		}
		for step, run := range map[string]func(){
			"parse":   func() { _, _ = schema.Parse([]byte(c[0])) },
			"prompt":  func() { s.Prompt() },
			"dialect": func() { _, _, _ = s.In(schema.Gemini) },
			"decode":  func() { _, _, _ = decode.Into[decode.Value](c[1], decode.Schema(s)) },
		} {
			b.Run(name+"/"+step, func(b *testing.B) {
				b.ReportAllocs()
				for b.Loop() {
					run()
				}
			})
		}
	}
}

func TestCostGrowsWithTheSumOfSizes(t *testing.T) {
	cost := func(c [2]string) (bytes uint64, prompt int) {
		var before, after runtime.MemStats
		runtime.ReadMemStats(&before)
		s := parse(t, c[0])
		prompt = len(s.Prompt())
		_, _, _ = decode.Into[decode.Value](c[1], decode.Schema(s))
		runtime.ReadMemStats(&after)
		return after.TotalAlloc - before.TotalAlloc, prompt
	}
	large := products(240)
	for name, c := range products(60) {
		bytes, prompt := cost(c)
		if moreBytes, longer := cost(large[name]); moreBytes > 6*bytes || longer > 6*prompt {
			t.Errorf("%s: at four times the size, %d bytes became %d, and a prompt of %d became %d", name, bytes, moreBytes, prompt, longer)
		}
	}
}
