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

// needSubject runs a command that only groups its subcommands. Cobra would print
// the help and succeed.
func needSubject(cmd *cobra.Command, args []string) error {
	var names []string
	for _, subject := range cmd.Commands() {
		names = append(names, subject.Name())
	}
	message := "name one of " + strings.Join(names, ", ")
	if len(args) > 0 {
		message = fmt.Sprintf("there is no %s for %q: %s", cmd.Name(), args[0], message)
	}
	return usageError(cmd, errors.New(message))
}
