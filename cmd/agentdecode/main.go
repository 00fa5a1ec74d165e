// Command agentdecode turns the reply of a language model into validated JSON, or
// says why it cannot. Run agentdecode --help for its subcommands.
//
// It exits with 0 for a decoded input, 1 for a refused one, and 2 for bad usage, an
// unreadable file or a bad schema.
package main

import (
	"errors"
	"fmt"
	"os"
	"runtime/debug"

	"github.com/spf13/cobra"
)

// errRefused ends the command with status 1. Whoever returns it has said why.
var errRefused = errors.New("refused")

func main() {
	switch err := newRootCommand().Execute(); {
	case errors.Is(err, errRefused):
		os.Exit(1)
	case err != nil:
		newConsole(os.Stderr).failure(err)
		os.Exit(2)
	}
}

func newRootCommand() *cobra.Command {
	root := &cobra.Command{
		Use:   "agentdecode",
		Short: "Turn a model's reply into validated JSON",
		Long: `Agentdecode turns the reply of a language model into validated JSON. It recovers
every reply that has one reading, reports each repair, and refuses the rest.

Exit status: 0 decoded; 1 refused; 2 bad usage, an unreadable file or a bad schema.`,
		Example: `  agentdecode plan reply.md
  agentdecode toolcall reply.md --tools tools.json
  echo 'title: Fix issue #42' | agentdecode parse`,
		Version:       version(),
		SilenceErrors: true,
		SilenceUsage:  true,
	}
	root.SetFlagErrorFunc(usageError)
	root.AddCommand(
		newPlanCommand(),
		newToolcallCommand(),
		newParseCommand(),
		newSchemaCommand(),
		newPromptCommand(),
		newToolsCommand(),
		newReplayCommand(),
		newAgentsCommand(),
	)
	return root
}

// version returns the module version that the go command recorded in the binary.
func version() string {
	if info, ok := debug.ReadBuildInfo(); ok && info.Main.Version != "" {
		return info.Main.Version
	}
	return "(devel)"
}

// usageError adds to a mistake in the command line where to read about it.
func usageError(cmd *cobra.Command, err error) error {
	return fmt.Errorf("%w; see '%s --help'", err, cmd.CommandPath())
}

// flagValue returns a flag's value, and whether the command line gives it. An empty
// value counts as given, so that an unset shell variable cannot turn a check off.
func flagValue(cmd *cobra.Command, name string) (value string, given bool) {
	flag := cmd.Flags().Lookup(name)
	if flag == nil || !flag.Changed {
		return "", false
	}
	return flag.Value.String(), true
}

// isOn reports whether the command has this switch, and it is on.
func isOn(cmd *cobra.Command, name string) bool {
	on, err := cmd.Flags().GetBool(name)
	return on && err == nil
}
