package main

import (
	"context"
	"fmt"

	"github.com/modelcontextprotocol/go-sdk/mcp"
)

type forecastArgs struct {
	City string `json:"city" jsonschema:"The name of the city."`
	Days int    `json:"days" jsonschema:"How many days to cover."`
}

type parcelArgs struct {
	Postcode string `json:"postcode" jsonschema:"Where the parcel goes."`
	Note     string `json:"note,omitempty" jsonschema:"A note for the courier."`
}

// newServer returns an ordinary MCP server, which knows nothing of agentdecode. It
// lists its three tools on two pages.
func newServer() *mcp.Server {
	server := mcp.NewServer(&mcp.Implementation{Name: "errands", Version: "v1.0.0"}, &mcp.ServerOptions{PageSize: 2})
	addTool(server, "get_forecast", "Get the weather forecast.", func(a forecastArgs) string {
		return fmt.Sprintf("%d days of sun in %s", a.Days, a.City)
	})
	addTool(server, "get_opening_hours", "Get the hours of the post office.", func(struct{}) string {
		return "9:00 to 17:00"
	})
	addTool(server, "send_parcel", "Send a parcel.", func(a parcelArgs) string {
		return fmt.Sprintf("sent to %s with the note %q", a.Postcode, a.Note)
	})
	return server
}

func addTool[A any](server *mcp.Server, name, description string, answer func(A) string) {
	mcp.AddTool(server, &mcp.Tool{Name: name, Description: description},
		func(_ context.Context, _ *mcp.CallToolRequest, args A) (*mcp.CallToolResult, any, error) {
			return &mcp.CallToolResult{Content: []mcp.Content{&mcp.TextContent{Text: answer(args)}}}, nil, nil
		})
}
