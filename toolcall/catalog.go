package toolcall

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/agentdecode/agentdecode/decode"
	"github.com/agentdecode/agentdecode/internal/diag"
	"github.com/agentdecode/agentdecode/internal/find/calls"
)

// A Catalog is the set of tools that a model may call. It is compiled once and is
// safe for concurrent use. The zero Catalog has no tools.
type Catalog struct {
	tools    []Tool
	compiled *calls.Tools
	skipped  []string // see Skipped
	required []string // the labels of the tools that a batch must call; see ForGoal
}

var noTools = calls.NewTools(nil)

// NewCatalog returns the catalog of these tools. A tool that is faulty, or whose
// name is taken, is an error that names it.
func NewCatalog(tools ...Tool) (*Catalog, error) {
	var faults []error
	seen := map[string]bool{}
	for i, tool := range tools {
		switch {
		case tool.name == "":
			faults = append(faults, fmt.Errorf("tool number %d: it has no name", i+1))
		case tool.err != nil:
			faults = append(faults, fmt.Errorf("tool %s: %w", diag.Quote(tool.name), tool.err))
		case decode.Validate(Call{Name: tool.name}) != nil:
			faults = append(faults, fmt.Errorf("tool %s: its name must be one word", diag.Quote(tool.name)))
		case seen[tool.qualified()]:
			faults = append(faults, fmt.Errorf("tool %s: it is listed twice", diag.Quote(tool.qualified())))
		}
		seen[tool.qualified()] = true
	}
	if len(faults) > 0 {
		return nil, fmt.Errorf("toolcall: %w", errors.Join(faults[:min(len(faults), diag.MaxProblems)]...))
	}
	tools = slices.Clone(tools)
	assignNames(tools)
	return newCatalog(tools), nil
}

func newCatalog(tools []Tool) *Catalog {
	compiled := make([]calls.Tool, len(tools))
	for i, tool := range tools {
		compiled[i] = tool.compiled()
	}
	return &Catalog{tools: tools, compiled: calls.NewTools(compiled)}
}

// known returns what the search for calls knows of the tools.
func (c *Catalog) known() *calls.Tools { return cmp.Or(c.compiled, noTools) }

// Tools returns the tools, in the order given.
func (c *Catalog) Tools() []Tool { return slices.Clone(c.tools) }

// Names returns the names of the tools, in the order given, with namespace.name for a name
// that several share. It is never nil.
func (c *Catalog) Names() []string {
	names := make([]string, len(c.tools))
	for i, tool := range c.tools {
		names[i] = tool.label
	}
	return names
}

// Only returns a catalog with just the named tools, such as those of one goal. A name
// may have the leading + by which a plan marks a tool as mandatory. A name that c
// lacks is an error.
func (c *Catalog) Only(names ...string) (*Catalog, error) {
	narrow, err := c.narrow(names)
	if err == nil {
		narrow.required = nil
	}
	return narrow, err
}

// ForGoal returns the catalog for a goal of a plan, given its tools. Unlike [Catalog.Only]
// it takes no names to mean all tools, and it refuses OK, or any reply, that does not call
// each tool with a leading +.
func (c *Catalog) ForGoal(names ...string) (*Catalog, error) {
	if len(names) == 0 {
		return c, nil
	}
	return c.narrow(names)
}

// narrow returns the catalog of the named tools, which requires those with a leading +.
func (c *Catalog) narrow(names []string) (*Catalog, error) {
	wanted := make(map[string]bool, len(names))
	var required []string
	for _, name := range names {
		at, marked := c.index("", name), false
		if at < 0 {
			name, marked = strings.CutPrefix(name, "+")
			at = c.index("", name)
		}
		if at < 0 {
			return nil, c.unknown(name)
		}
		wanted[c.tools[at].label] = true
		if marked {
			required = append(required, c.tools[at].label)
		}
	}
	slices.Sort(required)
	narrow := newCatalog(slices.DeleteFunc(c.Tools(), func(tool Tool) bool { return !wanted[tool.label] }))
	narrow.required = slices.Compact(required)
	return narrow, nil
}

// index returns the place of a tool in c.tools, or -1.
func (c *Catalog) index(namespace, name string) int { return c.known().Index(namespace, name) }

func (c *Catalog) unknown(name string) error {
	hint := cmp.Or(diag.Suggest(name, c.Names()), "the catalog is empty")
	return fmt.Errorf("toolcall: there is no tool %s: %s", diag.Quote(name), hint)
}
