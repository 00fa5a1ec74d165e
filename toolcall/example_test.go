package toolcall_test

import (
	"context"
	"fmt"
	"log"

	"github.com/agentdecode/agentdecode/decode"
	"github.com/agentdecode/agentdecode/toolcall"
)

func ExampleDecode() {
	for _, reply := range []string{
		"OK",
		"tool_call:\n  - fname: WebSearch\n    arguments:\n      query: Go 1.24: what is new\n",
		`<tool_call>{"name": "WebSearch", "arguments": {"query": "tides"}}</tool_call>`,
	} {
		result, _, err := toolcall.Decode(reply)
		if err != nil {
			log.Fatal(err)
		}
		if result.OK {
			fmt.Println("no tool is needed")
		}
		for _, call := range result.Calls {
			fmt.Println(call.Name, call.Arguments)
		}
	}
	// Output:
	// no tool is needed
	// WebSearch {"query":"Go 1.24: what is new"}
	// WebSearch {"query":"tides"}
}

func ExampleParseCatalog() {
	catalog, err := toolcall.ParseCatalog([]byte(`{"tools": [{
		"name": "forecast",
		"inputSchema": {"type": "object", "properties": {"days": {"type": "integer"}}}
	}]}`))
	if err != nil {
		log.Fatal(err)
	}

	result, _, err := catalog.Decode(`[forecast(days="3")]`)
	fmt.Println(result.Calls, err)
	_, _, err = catalog.Decode(`[forecast(days=2.5)]`)
	fmt.Println(err)
	// Output:
	// [{forecast {"days":3}}] <nil>
	// 1:16: tool_call[0].arguments.days: expected a whole number, found 2.5 (invalid)
}

func ExampleFunc() {
	type ForecastArgs struct {
		City string `yaml:"city" validate:"notblank"`
		Days int    `yaml:"days" validate:"min=1,max=7"`
	}
	forecast := func(_ context.Context, args ForecastArgs) (string, error) {
		return fmt.Sprintf("%d days of rain in %s", args.Days, args.City), nil
	}
	catalog, err := toolcall.NewCatalog(toolcall.Func("forecast", "Get the weather.", forecast))
	if err != nil {
		log.Fatal(err)
	}

	result, _, err := catalog.Decode(`[forecast(city="Bergen", days=3)]`)
	if err != nil {
		log.Fatal(err)
	}
	for _, call := range result.Calls {
		fmt.Println(catalog.Run(context.Background(), call))
	}
	// Output: 3 days of rain in Bergen <nil>
}

func ExampleCatalog_Respond() {
	type args struct {
		Days int `json:"days" validate:"max=7"`
	}
	catalog, err := toolcall.NewCatalog(toolcall.Func("forecast", "Get the weather.",
		func(_ context.Context, a args) (string, error) { return fmt.Sprint(a.Days, " days of rain"), nil }))
	if err != nil {
		log.Fatal(err)
	}
	for _, arguments := range []string{`{"days": "3"}`, `{"days": 30}`} {
		raw := toolcall.RawCall{ID: "call_1", Name: "forecast", Arguments: arguments}
		response, err := catalog.Respond(context.Background(), raw, decode.FinishReason("tool_calls"))
		if err != nil {
			log.Fatal(err)
		}
		fmt.Println(response.Content)
	}
	// Output:
	// 3 days of rain
	// The tool was not run:
	// - days: 30 must be at most 7 (change the value to meet the rule)
	// Make this call again, corrected.
}
