package main

import (
	"errors"
	"fmt"

	"github.com/spf13/cobra"

	"github.com/agentdecode/agentdecode/toolcall"
)

func newToolsCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "tools --tools FILE --dialect PROVIDER",
		Short: "Print a tool list as a provider takes it",
		Long: `Print the value of "tools" in a request to a provider. Each tool is strict where the
provider can express it; those that are not are listed on standard error.`,
		Example: "  agentdecode tools --tools tools.json --dialect anthropic",
		Args:    cobra.NoArgs,
		RunE:    printTools,
	}
	cmd.Flags().String(toolsFlag, "", "read the tools from `FILE`, an MCP server's or a provider's tool list")
	cmd.Flags().String(dialectFlag, "", fmt.Sprint("write them for `PROVIDER`, one of ", toolcall.Providers()))
	return cmd
}

func printTools(cmd *cobra.Command, _ []string) error {
	path, hasPath := flagValue(cmd, toolsFlag)
	provider, hasProvider := flagValue(cmd, dialectFlag)
	if !hasPath || !hasProvider {
		return usageError(cmd, errors.New("give both --tools and --dialect"))
	}
	catalog, err := loadCatalog(cmd, path)
	if err != nil {
		return err
	}
	list, fallbacks, err := catalog.Definitions(toolcall.Provider(provider))
	if err != nil {
		return err
	}
	notes := make([]string, len(fallbacks))
	for i, fallback := range fallbacks {
		notes[i] = fallback.Tool + " is not strict: " + fallback.Reason
	}
	consoleOf(cmd).warnings(provider, notes)
	return writeJSON(cmd.OutOrStdout(), list)
}
