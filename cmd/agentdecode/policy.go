package main

import (
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"github.com/agentdecode/agentdecode/decode"
)

// A policy is the flags that say how replies are read, and which repairs are allowed.
type policy struct {
	strict            bool
	refuse            []string
	startsInReasoning bool
	reasoningMarkers  []string // each OPENER,CLOSER
}

func (p *policy) addFlags(cmd *cobra.Command) {
	cmd.Flags().BoolVar(&p.strict, "strict", false, "refuse a reply that needs any repair")
	cmd.Flags().StringSliceVar(&p.refuse, "refuse", nil, "refuse a reply that needs one of the repairs `CODE,...`")
	cmd.Flags().BoolVar(&p.startsInReasoning, "starts-in-reasoning", false, "the prompt opened a reasoning block, so set aside all up to its closer")
	cmd.Flags().StringArrayVar(&p.reasoningMarkers, "reasoning-markers", nil, "also take what stands between `OPENER,CLOSER` as reasoning")
}

// options returns the options that carry out the policy. It fails for an unknown
// code or a faulty marker, before any input is read.
func (p *policy) options() ([]decode.Option, error) {
	refuse := decode.Refuse(p.refuse...)
	if err := decode.Validate(struct{}{}, refuse); err != nil {
		return nil, fmt.Errorf("--refuse: %w", err)
	}
	options := []decode.Option{decode.MaxBytes(maxBytes), refuse}
	if p.strict {
		options = append(options, decode.Strict())
	}
	if p.startsInReasoning {
		options = append(options, decode.StartsInReasoning())
	}
	for _, pair := range p.reasoningMarkers {
		opener, closer, _ := strings.Cut(pair, ",")
		if closer == "" || strings.Contains(closer, ",") {
			return nil, fmt.Errorf("--reasoning-markers: want OPENER,CLOSER with one comma, got %q", pair)
		}
		options = append(options, decode.ReasoningMarkers(opener, closer))
	}
	return options, nil
}
