package toolcall_test

import (
	"context"
	"fmt"
	"log"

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
