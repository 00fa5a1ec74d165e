package syntax

import (
	"errors"
	"regexp"
	"runtime"
	"strings"

	"github.com/agentdecode/agentdecode/internal/tree"
)

// ErrOtherYAML is for the YAML libraries that call the same methods as yaml.v3 but do not
// know its nodes, which alone keep the order of keys and the digits of numbers.
var ErrOtherYAML = errors.New("read and write this YAML with gopkg.in/yaml.v3")

// MarshalYAML is the body of a MarshalYAML method that writes n, and must be called
// straight from there.
func MarshalYAML(n *tree.Node) (any, error) {
	const library = 2 // frames up
	if caller, _, _, _ := runtime.Caller(library); isOtherYAML(runtime.FuncForPC(caller).Name()) {
		return nil, ErrOtherYAML
	}
	return ToYAML(n), nil
}

// inYAMLLibrary matches the name of a function of yaml.v2, yaml.v3, goccy/go-yaml or a fork.
var inYAMLLibrary = regexp.MustCompile(`^[^/]+\.[^/]+/.*yaml(/v\d|%2ev\d|\.\(\*Encoder\))`)

// isOtherYAML reports whether a function would write the fields of a yaml.Node in place
// of its data. Only its name tells, since a marshaler is passed nothing.
func isOtherYAML(function string) bool {
	return !strings.HasPrefix(function, "gopkg.in/yaml%2ev3.") && inYAMLLibrary.MatchString(function)
}
