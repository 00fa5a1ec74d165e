package toolcall_test

import (
	"context"
	"encoding/json"
	"strings"
	"testing"

	"github.com/go-playground/validator/v10"

	"github.com/agentdecode/agentdecode/decode"
	"github.com/agentdecode/agentdecode/decode/decodetest"
	"github.com/agentdecode/agentdecode/toolcall"
)

type pageArgs struct {
	Order string `json:"order" jsonschema:"enum=asc,enum=desc,default=asc"`
	Limit int    `json:"limit" jsonschema:"maximum=100" validate:"even"`
	Admin bool   `json:"admin" jsonschema:"-"`
}

func (a *pageArgs) UnmarshalJSON(data []byte) error {
	type plain pageArgs
	a.Limit = 10
	return json.Unmarshal(data, (*plain)(a))
}

type editArgs struct {
	decode.OneOf `json:"action"`
	Rename       *struct {
		To string `json:"to"`
	} `json:"rename"`
	Delete *struct{} `json:"delete"`
}

func echo[A any](_ context.Context, args A) (A, error) { return args, nil }

func TestWhatAGoTypeDeclaresHoldsInACatalog(t *testing.T) {
	even := decode.Rules(map[string]validator.Func{"even": func(fl validator.FieldLevel) bool { return fl.Field().Int()%2 == 0 }})
	catalog, err := toolcall.NewCatalog(toolcall.Func("list", "", echo[pageArgs], even), toolcall.Func("edit", "", echo[editArgs]))
	if err != nil {
		t.Fatal(err)
	}
	call := func(name, arguments string) string {
		return `{"tool_call": [{"fname": "` + name + `", "arguments": ` + arguments + "}]}"
	}
	for path, reply := range map[string]string{
		"not-allowed order":  call("list", `{"order": "up"}`),
		"broken-rule limit":  call("list", `{"limit": 99998}`),
		"unknown-key admin":  call("list", `{"admin": true}`),
		"missing-key to":     call("edit", `{"action": "rename"}`),
		"not-allowed action": call("edit", `{"action": "copy"}`),
	} {
		code, key, _ := strings.Cut(path, " ")
		decodetest.RefusedAt(t, catalog.Decode, reply, code, "tool_call[0].arguments."+key)
	}
	decodetest.Refused(t, catalog.Decode, call("list", `{"limit": 3}`), decode.ErrInvalid)
	decodetest.Refused(t, catalog.Decode, call("list", `5`), decode.ErrInvalid)

	list := decodetest.Clean(t, catalog.Decode, call("list", `{}`)).Calls[0]
	for range 2 { // the second run decodes the arguments afresh
		if got, err := catalog.Run(t.Context(), list); err != nil || got != (pageArgs{Order: "asc", Limit: 10}) {
			t.Errorf("list ran with %+v, %v", got, err)
		}
	}
	got, err := catalog.Run(t.Context(), decodetest.Clean(t, catalog.Decode, call("edit", `{"action": "delete"}`)).Calls[0])
	if args, _ := got.(editArgs); err != nil || args.Delete == nil {
		t.Errorf("edit ran with %+v, %v", got, err)
	}
	if prompt := catalog.Prompt(); strings.Contains(prompt, "admin") || !strings.Contains(prompt, "rename") {
		t.Errorf("the prompt shows the hidden field, or lacks a variant:\n%s", prompt)
	}
}

func TestFuncTakesNoOtherOption(t *testing.T) {
	_, err := toolcall.NewCatalog(toolcall.Func("edit", "", echo[editArgs], decode.Strict()))
	if err == nil || !strings.Contains(err.Error(), "decode.Rules") {
		t.Errorf("got %v, want the option refused", err)
	}
}
