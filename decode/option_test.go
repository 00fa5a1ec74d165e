package decode_test

import (
	"errors"
	"testing"

	"github.com/agentdecode/agentdecode/decode"
	"github.com/agentdecode/agentdecode/toolcall"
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

func TestIgnoreUnknownKeys(t *testing.T) {
	type trip struct {
		Stay booking `json:"stay"`
	}
	got, report, err := decode.Into[trip](`{"mood": "glad", "stay": {"city": "Oslo", "nights": 2, "view": [1]}}`, decode.IgnoreUnknownKeys())
	if err != nil || got.Stay.Nights != 2 || len(report.Repairs) != 2 ||
		report.Repairs[1].Code != decode.RepairIgnoredKey || report.Repairs[1].Text != `"view": [1]` {
		t.Errorf("got %+v, %+v, %v", got, report, err)
	}
	type optional struct {
		City string `json:"city,omitempty"`
	}
	if got, _, err := decode.Into[optional](`{"draft": {"city": "Oslo"}}`, decode.IgnoreUnknownKeys()); !errors.Is(err, decode.ErrInvalid) {
		t.Errorf("only unknown keys: got %+v, %v", got, err)
	}
	stray := `{"name": "purge", "arguments": {"path": "/a"}, "dry_run": true}`
	if got, _, err := toolcall.Decode(stray, decode.IgnoreUnknownKeys()); !errors.Is(err, decode.ErrInvalid) {
		t.Errorf("a key beside a call: got %+v, %v", got, err)
	}
}
