// Command gotypes decodes calls into argument structs that were written for the MCP SDK
// and for invopop/jsonschema, with no change to them.
package main

import (
	"context"
	"errors"
	"fmt"
	"log"

	"github.com/agentdecode/agentdecode/decode"
	"github.com/agentdecode/agentdecode/toolcall"
)

// replies stand for what a model says: two calls that can be run, and one that must not be.
var replies = []string{
	`search(query="sea stories", limit="3", shelves="fiction")`,
	`{"name": "refund", "arguments": {"order": "A-17", "reason": "Late", "postage": 4.90}}`,
	`{"name": "refund", "arguments": {"order": "17", "reason": "bored", "percent": 999, "approved": true}}`,
}

func search(_ context.Context, args searchArgs) (string, error) {
	return fmt.Sprintf("%d books on %s from %v", args.Limit, args.Query, args.Shelves), nil
}

func refund(_ context.Context, args refundArgs) (string, error) {
	return fmt.Sprintf("refund %d%% of %s and %s postage: %s", args.Percent, args.Order, args.Postage.StringFixed(2), args.Reason), nil
}

func newCatalog() (*toolcall.Catalog, error) {
	return toolcall.NewCatalog(
		toolcall.Func("search", "Search the shop.", search),
		toolcall.Func("refund", "Refund an order.", refund),
	)
}

func main() {
	catalog, err := newCatalog()
	if err != nil {
		log.Fatal(err)
	}
	for _, reply := range replies {
		if err := answer(context.Background(), catalog, reply); err != nil {
			log.Fatal(err)
		}
	}
}

// answer runs the calls of a reply, or prints why it was refused.
func answer(ctx context.Context, catalog *toolcall.Catalog, reply string) error {
	result, _, err := catalog.Decode(reply, decode.FinishReason("stop"))
	if refusal, ok := errors.AsType[*decode.Error](err); ok {
		for _, problem := range refusal.Problems {
			fmt.Println("refused:", problem.Code, problem.Path)
		}
		return nil
	}
	for _, call := range result.Calls {
		output, err := catalog.Run(ctx, call)
		if err != nil {
			return err
		}
		fmt.Println(output)
	}
	return err
}
