package decode

import (
	"errors"

	"gopkg.in/yaml.v3"

	"github.com/agentdecode/agentdecode/internal/find/syntax"
)

// MarshalYAML has gopkg.in/yaml.v3 write YAML that decodes back to v with no repair.
// It fails for other YAML libraries.
func (v Value) MarshalYAML() (any, error) { return syntax.MarshalYAML(v.root()) }

// UnmarshalYAML sets v to what gopkg.in/yaml.v3 has read. It fails for other YAML
// libraries, and for an alias whose anchor lies outside the value.
func (v *Value) UnmarshalYAML(unmarshal func(any) error) error {
	var read yamlSource
	if err := unmarshal(&read); read.node == nil {
		return errors.Join(syntax.ErrOtherYAML, err)
	}
	value, err := ValueOf(read.node)
	if err == nil {
		*v = value
	}
	return err
}

// A yamlSource gets hold of the node that yaml.v3 is reading.
type yamlSource struct{ node *yaml.Node }

func (s *yamlSource) UnmarshalYAML(node *yaml.Node) error {
	s.node = node
	return nil
}
