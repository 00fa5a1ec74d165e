package decode_test

import (
	"testing"

	"github.com/agentdecode/agentdecode/decode"
)

func TestOptions(t *testing.T) {
	const (
		clean    = "name: a\n"
		fenced   = "```yaml\nname: a\n```\n"
		reasoned = "<think>hm</think>\nname: a\n"
		open     = `{"name": "a"`
		nested   = "name: a\nkids: [{name: b, kids: [{name: c}]}]\n"
	)
	for _, c := range []struct {
		name, reply string
		option      decode.Option
		want        []string
	}{
		{"nil", fenced, nil, nil},
		{"strict and clean", clean, decode.Strict(), nil},
		{"strict", "Name: a\n", decode.Strict(), []string{"refused-repair"}},
		{"keep all text, fenced", fenced, decode.KeepAllText(), nil},
		{"keep all text", reasoned, decode.KeepAllText(), []string{"refused-repair"}},
		{"refuse another repair", fenced, decode.Refuse("prose", "reasoning"), nil},
		{"refuse", reasoned, decode.Refuse("prose", "reasoning"), []string{"refused-repair"}},
		{"open", open, nil, []string{"unfinished"}},
		{"open but finished", open, decode.FinishReason("STOP"), nil},
		{"cut off", clean, decode.FinishReason("length"), []string{"cut-off"}},
		{"no finish reason", clean, decode.FinishReason(""), []string{"cut-off"}},
		{"at the size limit", clean, decode.MaxBytes(len(clean)), nil},
		{"past the size limit", clean, decode.MaxBytes(len(clean) - 1), []string{"too-long"}},
		{"at the depth limit", nested, decode.MaxDepth(5), nil},
		{"past the depth limit", nested, decode.MaxDepth(3), []string{"too-deep"}},
	} {
		t.Run(c.name, func(t *testing.T) {
			_, _, err := decode.Into[outline](c.reply, c.option)
			checkProblems(t, err, c.want...)
		})
	}
}

func TestBadOptions(t *testing.T) {
	for want, option := range map[string]decode.Option{
		`did you mean "fence"?`: decode.Refuse("fences"),
		"MaxBytes":              decode.MaxBytes(0),
		"MaxDepth":              decode.MaxDepth(-1),
		"schema is nil":         decode.Schema(nil),
		"Check is nil":          decode.Check[lot](nil),
	} {
		_, _, err := decode.Into[lot]("name: a\n", option, decode.Strict())
		checkMistake(t, err, want)
	}
}
