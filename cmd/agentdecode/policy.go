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
	ignoreUnknownKeys bool
	refuse            []string
	startsInReasoning bool
	reasoningMarkers  []string // each OPENER,CLOSER
}

func (p *policy) addFlags(cmd *cobra.Command) {
	flags := cmd.Flags()
	flags.BoolVar(&p.strict, "strict", false, "refuse a reply that needs any repair")
	flags.StringSliceVar(&p.refuse, "refuse", nil, "refuse a reply that needs one of the repairs `CODE,...`")
	flags.BoolVar(&p.ignoreUnknownKeys, "ignore-unknown-keys", false, "set aside keys that have no place, as a repair")
	flags.BoolVar(&p.startsInReasoning, "starts-in-reasoning", false,
		"the prompt opened a reasoning block, so set aside all up to its closer")
	flags.StringArrayVar(&p.reasoningMarkers, "reasoning-markers", nil,
		"also take what stands between `OPENER,CLOSER` as reasoning")
}

// decoder loads the named format for the input at path, and returns its decoder under the policy.
func (p *policy) decoder(cmd *cobra.Command, formatName, path string) (decoder, error) {
	for _, name := range []string{toolsFlag, schemaFlag} {
		if value, _ := flagValue(cmd, name); value == stdinPath && path == stdinPath {
			return nil, usageError(cmd, fmt.Errorf("FILE and --%s cannot both be standard input", name))
		}
	}
	options, err := p.options()
	if err != nil {
		return nil, err
	}
	f, err := loadFormat(cmd, formatName)
	if err != nil {
		return nil, err
	}
	return func(reply string, more ...decode.Option) (outcome, error) {
		return f.decode(reply, append(more, options...)...)
	}, nil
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
	if p.ignoreUnknownKeys {
		options = append(options, decode.IgnoreUnknownKeys())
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
	return options, decode.Validate(struct{}{}, options...)
}
