package main

import (
	"fmt"

	"github.com/spf13/cobra"

	"github.com/agentdecode/agentdecode/decode"
)

// A policy is the flags that say which repairs are allowed.
type policy struct {
	strict bool
	refuse []string
}

func (p *policy) addFlags(cmd *cobra.Command) {
	cmd.Flags().BoolVar(&p.strict, "strict", false, "refuse a reply that needs any repair")
	cmd.Flags().StringSliceVar(&p.refuse, "refuse", nil, "refuse a reply that needs one of the repairs `CODE,...`")
}

// options returns the options that carry out the policy. It fails for an unknown
// code, before any input is read.
func (p *policy) options() ([]decode.Option, error) {
	refuse := decode.Refuse(p.refuse...)
	if err := decode.Validate(struct{}{}, refuse); err != nil {
		return nil, fmt.Errorf("--refuse: %w", err)
	}
	options := []decode.Option{decode.MaxBytes(maxBytes), refuse}
	if p.strict {
		options = append(options, decode.Strict())
	}
	return options, nil
}
