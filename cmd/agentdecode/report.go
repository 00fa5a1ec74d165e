package main

import (
	"slices"
	"strings"

	"github.com/agentdecode/agentdecode/decode"
	"github.com/agentdecode/agentdecode/toolcall"
)

// A fullReport is what --report prints. Its repairs and problems are never null.
type fullReport struct {
	Value           any              `json:"value"`
	Calls           []callLabel      `json:"calls,omitempty"`
	Text            string           `json:"text,omitempty"`
	Repairs         []decode.Repair  `json:"repairs"`
	Problems        []decode.Problem `json:"problems"`
	OmittedRepairs  int              `json:"omitted_repairs,omitempty"`
	OmittedProblems int              `json:"omitted_problems,omitempty"`
}

// A callLabel is what the printed value has no place for in a call.
type callLabel struct {
	ID        string `json:"id,omitempty"`
	Namespace string `json:"namespace,omitempty"`
}

func newFullReport(reply string, o outcome) fullReport {
	full := fullReport{
		Value:          o.value,
		Repairs:        append([]decode.Repair{}, o.report.Repairs...),
		Problems:       []decode.Problem{},
		OmittedRepairs: o.report.Omitted,
	}
	if o.refusal != nil {
		full.Problems, full.OmittedProblems = o.refusal.Problems, o.refusal.Omitted
	} else if result, ok := o.value.(toolcall.Result); ok {
		full.Calls, full.Text = labelsOf(result.Calls), proseOf(reply, o.report)
	}
	return full
}

// labelsOf returns a label for each call, or nil if all would be empty.
func labelsOf(calls []toolcall.Call) []callLabel {
	labels := make([]callLabel, len(calls))
	for i, call := range calls {
		labels[i] = callLabel{call.ID, call.Namespace}
	}
	if !slices.ContainsFunc(labels, func(label callLabel) bool { return label != callLabel{} }) {
		return nil
	}
	return labels
}

// proseOf returns the prose that was set aside, in full, with a blank line between its pieces.
func proseOf(reply string, report decode.Report) string {
	var pieces []string
	for _, r := range report.Repairs {
		if r.Code == decode.RepairProse {
			pieces = append(pieces, reply[r.Offset:r.Offset+r.Length])
		}
	}
	return strings.Join(pieces, "\n\n")
}
