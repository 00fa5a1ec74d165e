package toolcall

import (
	"encoding/json"
	"errors"
	"fmt"

	"github.com/agentdecode/agentdecode/decode"
	"github.com/agentdecode/agentdecode/internal/describe/schemadoc"
)

// MarshalJSON writes the tool's name, description and schema, for [ParseCatalog]. A Go
// function, and rules that its schema cannot express, are not part of that.
func (t Tool) MarshalJSON() ([]byte, error) {
	if t.schema == nil || t.err != nil {
		return nil, errors.Join(errors.New("toolcall: the tool is not usable"), t.err)
	}
	stored := t.described("name", t.name, schemadoc.Entry("inputSchema", t.contract().Doc()))
	if t.namespace.name != "" {
		stored = t.namespace.listed(stored)
	}
	return stored.AppendJSON(nil), nil
}

// UnmarshalJSON is [ParseCatalog] for exactly one tool.
func (t *Tool) UnmarshalJSON(data []byte) error {
	catalog, err := ParseCatalog(data)
	if err != nil {
		return err
	}
	if len(catalog.tools) != 1 {
		return fmt.Errorf("toolcall: expected one tool, found %d", len(catalog.tools))
	}
	*t = catalog.tools[0]
	return nil
}

// MarshalJSON writes the list of the tools, each as [Tool.MarshalJSON] does. Such a list
// has no place for which of them [Catalog.ForGoal] made mandatory.
func (c Catalog) MarshalJSON() ([]byte, error) { return json.Marshal(append([]Tool{}, c.tools...)) }

// UnmarshalJSON is [ParseCatalog], for a list inside a larger document. It must be
// called before c is in use. As usual in encoding/json, null leaves c as it is.
func (c *Catalog) UnmarshalJSON(data []byte) error {
	if string(data) == "null" {
		return nil
	}
	parsed, err := ParseCatalog(data)
	if err == nil {
		*c = *parsed
	}
	return err
}

// MarshalYAML is [Tool.MarshalJSON] for gopkg.in/yaml.v3. It fails for other libraries.
func (t Tool) MarshalYAML() (any, error) { return toYAML(t) }

// UnmarshalYAML is [Tool.UnmarshalJSON] for gopkg.in/yaml.v3. It fails for other libraries.
func (t *Tool) UnmarshalYAML(unmarshal func(any) error) error { return fromYAML(t, unmarshal) }

// MarshalYAML is [Catalog.MarshalJSON] for gopkg.in/yaml.v3. It fails for other libraries.
func (c Catalog) MarshalYAML() (any, error) { return toYAML(c) }

// UnmarshalYAML is [Catalog.UnmarshalJSON] for gopkg.in/yaml.v3. It fails for other libraries.
func (c *Catalog) UnmarshalYAML(unmarshal func(any) error) error { return fromYAML(c, unmarshal) }

func toYAML(from json.Marshaler) (value decode.Value, err error) {
	data, err := from.MarshalJSON()
	if err == nil {
		err = value.UnmarshalJSON(data)
	}
	return value, err
}

func fromYAML(into json.Unmarshaler, unmarshal func(any) error) error {
	var value decode.Value
	if err := value.UnmarshalYAML(unmarshal); err != nil {
		return err
	}
	return into.UnmarshalJSON([]byte(value.String()))
}
