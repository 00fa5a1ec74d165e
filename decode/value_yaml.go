package decode

import (
	"errors"
	"regexp"
	"runtime"
	"strings"

	"gopkg.in/yaml.v3"

	"github.com/agentdecode/agentdecode/internal/find/syntax"
)

// Other YAML libraries call the same methods as yaml.v3, but do not know its nodes,
// which alone keep the order of keys and the digits of numbers.
var errOtherYAML = errors.New("decode: read and write this YAML with gopkg.in/yaml.v3")

// MarshalYAML has gopkg.in/yaml.v3 write YAML that decodes back to v with no repair.
// It fails for other YAML libraries.
func (v Value) MarshalYAML() (any, error) {
	if caller, _, _, _ := runtime.Caller(1); isOtherYAML(runtime.FuncForPC(caller).Name()) {
		return nil, errOtherYAML
	}
	return syntax.ToYAML(v.root()), nil
}

// inYAMLLibrary matches the name of a function of yaml.v2, yaml.v3, goccy/go-yaml or a fork.
var inYAMLLibrary = regexp.MustCompile(`^[^/]+\.[^/]+/.*yaml(/v\d|%2ev\d|\.\(\*Encoder\))`)

// isOtherYAML reports whether a function would write the fields of a yaml.Node in place
// of its data. Only its name tells, since a marshaler is passed nothing.
func isOtherYAML(function string) bool {
	return !strings.HasPrefix(function, "gopkg.in/yaml%2ev3.") && inYAMLLibrary.MatchString(function)
}

// UnmarshalYAML sets v to what gopkg.in/yaml.v3 has read. It fails for other YAML
// libraries, and for an alias whose anchor lies outside the value.
func (v *Value) UnmarshalYAML(unmarshal func(any) error) error {
	var read yamlSource
	if err := unmarshal(&read); read.node == nil {
		return errors.Join(errOtherYAML, err)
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
