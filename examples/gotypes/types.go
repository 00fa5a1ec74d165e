package main

import (
	"github.com/invopop/jsonschema"
	"github.com/shopspring/decimal"
)

// These types know nothing of agentdecode.

// searchArgs is written for the MCP SDK, whose jsonschema tag is a description.
type searchArgs struct {
	Query   string   `json:"query" jsonschema:"what to look for, in plain words"`
	Limit   int      `json:"limit,omitempty" jsonschema:"how many results to return"`
	Shelves []string `json:"shelves,omitempty" jsonschema:"where to look, such as fiction"`
}

// refundArgs is written for invopop/jsonschema.
type refundArgs struct {
	Order    orderID         `json:"order" jsonschema:"description=The order to refund"`
	Reason   string          `json:"reason" jsonschema:"enum=damaged,enum=late"`
	Percent  int             `json:"percent,omitempty" jsonschema:"minimum=1,maximum=100,default=100"`
	Postage  decimal.Decimal `json:"postage,omitzero" jsonschema_description:"What the customer paid for postage."`
	Approved bool            `json:"approved" jsonschema:"-"`
}

type orderID string

func (orderID) JSONSchema() *jsonschema.Schema {
	return &jsonschema.Schema{Type: "string", Pattern: "^A-[0-9]+$"}
}
