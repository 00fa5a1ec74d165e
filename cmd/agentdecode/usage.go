package main

import (
	"errors"
	"fmt"
	"strings"

	"github.com/spf13/cobra"
)

// usageError adds to a mistake in the command line where to read about it.
func usageError(cmd *cobra.Command, err error) error {
	return fmt.Errorf("%w; see '%s --help'", err, cmd.CommandPath())
}

// optionalFile accepts the arguments [FILE].
func optionalFile(cmd *cobra.Command, args []string) error {
	if len(args) > 1 {
		return usageError(cmd, fmt.Errorf("got %d files, but reads only one", len(args)))
	}
	return nil
}

// A runner is the work of a command.
type runner = func(cmd *cobra.Command, args []string) error

// subjectOrSchema runs a command that groups its subjects, and takes --schema in place
// of one. With neither, cobra would print the help and succeed.
func subjectOrSchema(run runner) runner {
	return func(cmd *cobra.Command, args []string) error {
		if _, given := flagValue(cmd, schemaFlag); given && len(args) == 0 {
			return run(cmd, args)
		}
		var names []string
		for _, subject := range cmd.Commands() {
			names = append(names, subject.Name())
		}
		message := "name one of " + strings.Join(names, ", ") + ", or give --schema FILE"
		if len(args) > 0 {
			message = fmt.Sprintf("there is no %s for %q: %s", cmd.Name(), args[0], message)
		}
		return usageError(cmd, errors.New(message))
	}
}

// newSubject returns a subcommand of schema or prompt.
func newSubject(name, short string, run runner) *cobra.Command {
	return &cobra.Command{Use: name, Short: short, Args: cobra.NoArgs, RunE: run}
}
