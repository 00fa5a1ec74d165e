// Command mcp turns the tool list of an MCP server into a catalog, and calls the
// server's tools from a model's messy reply. Server and client run in this process.
package main

import (
	"context"
	"encoding/json"
	"fmt"
	"io"
	"log"
	"os"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/agentdecode/agentdecode/decode"
	"github.com/agentdecode/agentdecode/toolcall"
)

// messy stands for what a model says when it is given the catalog's Prompt. A plain
// YAML parser would fail on it, or change the postcode and lose half of the note.
var messy = decode.Reply{
	FinishReason: "stop",
	Text: "Sure! Here are the calls:\n\n```yaml" + `
tool_call:
  - fname: get_forecast
    arguments:
      city: Boston
      days: "3"
  - fname: send_parcel
    arguments:
      postcode: 02134
      note: Fragile: leave at door #42
` + "```\n",
}

func main() {
	if err := run(context.Background(), os.Stdout, newServer(), messy); err != nil {
		log.Fatal(err)
	}
}

func run(ctx context.Context, out io.Writer, server *mcp.Server, reply decode.Reply) error {
	session, err := connect(ctx, server)
	if err != nil {
		return fmt.Errorf("connecting: %w", err)
	}
	defer session.Close()

	catalog, err := listTools(ctx, session)
	if err != nil {
		return fmt.Errorf("listing the tools: %w", err)
	}
	fmt.Fprintln(out, "tools:", catalog.Names())

	result, _, err := catalog.Decode(reply.Text, decode.FinishReason(reply.FinishReason))
	if err != nil {
		return fmt.Errorf("decoding the reply: %w", err)
	}
	for _, call := range result.Calls {
		if err := callTool(ctx, out, session, call); err != nil {
			return fmt.Errorf("calling %s: %w", call.Name, err)
		}
	}
	return nil
}

// connect returns a client's session with the server. Closing it ends both sides.
func connect(ctx context.Context, server *mcp.Server) (*mcp.ClientSession, error) {
	serverEnd, clientEnd := mcp.NewInMemoryTransports()
	if _, err := server.Connect(ctx, serverEnd, nil); err != nil {
		return nil, err
	}
	return mcp.NewClient(&mcp.Implementation{Name: "agent", Version: "v1.0.0"}, nil).Connect(ctx, clientEnd, nil)
}

// listTools compiles every page of the server's tool list into one catalog.
func listTools(ctx context.Context, session *mcp.ClientSession) (*toolcall.Catalog, error) {
	tools := []*mcp.Tool{} // not nil, so that no tools marshal as an empty list
	for tool, err := range session.Tools(ctx, nil) {
		if err != nil {
			return nil, err
		}
		tools = append(tools, tool)
	}
	list, err := json.Marshal(tools)
	if err != nil {
		return nil, err
	}
	return toolcall.ParseCatalog(list)
}

func callTool(ctx context.Context, out io.Writer, session *mcp.ClientSession, call toolcall.Call) error {
	// The arguments marshal as JSON that fits the tool's schema.
	result, err := session.CallTool(ctx, &mcp.CallToolParams{Name: call.Name, Arguments: call.Arguments})
	if err != nil {
		return err
	}
	var answer string
	for _, content := range result.Content {
		if text, ok := content.(*mcp.TextContent); ok {
			answer += text.Text
		}
	}
	if result.IsError {
		return fmt.Errorf("the tool failed: %s", answer)
	}
	_, err = fmt.Fprintf(out, "%s: %s\n", call.Name, answer)
	return err
}
