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

// A printer prints something about a format.
type printer func(*cobra.Command, format) error

// of returns the work of a command that prints it for one format.
func (p printer) of(load loader) func(*cobra.Command, []string) error {
	return func(cmd *cobra.Command, _ []string) error {
		f, err := load(cmd)
		if err != nil {
			return err
		}
		return p(cmd, f)
	}
}

// subject returns the subcommand that prints it for one format.
func (p printer) subject(name, short string, load loader) *cobra.Command {
	return &cobra.Command{Use: name, Short: short, Args: cobra.NoArgs, RunE: p.of(load)}
}

// withoutSubject takes --schema in place of a subject. With neither, cobra would print
// the help and succeed.
func (p printer) withoutSubject(cmd *cobra.Command, args []string) error {
	if cmd.Flags().Changed(schemaFlag) && len(args) == 0 {
		return p.of(loadData)(cmd, args)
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
