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
	"github.com/agentdecode/agentdecode/internal/pipeline"
	"github.com/agentdecode/agentdecode/internal/tree"
)

// A Catalog is the set of tools that a model may call. It is compiled once and is
// safe for concurrent use. The zero Catalog has no tools.
type Catalog struct {
	tools    []Tool
	index    map[string]int // by each form of a tool's name
	format   *pipeline.Format
	skipped  []string // see Skipped
	required []string // the tools that a batch must call; see ForGoal
}

var noTools = newCatalog(nil)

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
	c := &Catalog{tools: tools, index: make(map[string]int, len(tools))}
	compiled := make([]calls.Tool, len(tools))
	for i, tool := range tools {
		c.index[tool.label], c.index[tool.qualified()], c.index[tool.portable] = i, i, i
		compiled[i] = tool.compiled()
	}
	c.format = formatOf(calls.NewTools(compiled), c.review)
	return c
}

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
	wanted := make(map[string]bool, len(names))
	for _, name := range names {
		if _, ok := c.index[name]; !ok {
			name = strings.TrimPrefix(name, "+")
		}
		at, ok := c.index[name]
		if !ok {
			return nil, c.unknown(name)
		}
		wanted[c.tools[at].label] = true
	}
	return newCatalog(slices.DeleteFunc(c.Tools(), func(tool Tool) bool { return !wanted[tool.label] })), nil
}

func (c *Catalog) unknown(name string) error {
	hint := cmp.Or(diag.Suggest(name, c.Names()), "the catalog is empty")
	return fmt.Errorf("toolcall: there is no tool %s: %s", diag.Quote(name), hint)
}

// Decode is [Decode], and also fits each call's arguments to its tool and validates
// them. If one call is refused, so is the whole batch.
func (c *Catalog) Decode(reply string, options ...decode.Option) (Result, decode.Report, error) {
	return read(reply, options, cmp.Or(c.format, noTools.format))
}

// review applies to the arguments of each call the rules of its tool.
func (c *Catalog) review(root *tree.Node, job *pipeline.Job) {
	list := root.Get(calls.ListKey)
	for i := 0; list.Item(i) != nil; i++ {
		call := list.Item(i)
		at, known := c.index[textOf(call.Get(calls.NameKey))]
		if arguments := call.Get(calls.ArgumentsKey); known && arguments != nil {
			c.tools[at].check(arguments, diag.Path{}.Key(calls.ListKey).Index(i).Key(calls.ArgumentsKey), job)
			call.Marks |= arguments.Marks & tree.Faulty
		}
	}
}
