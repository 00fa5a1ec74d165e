package syntax

import (
	"errors"
	"regexp"
	"runtime"
	"strconv"
	"strings"

	"gopkg.in/yaml.v3"

	"github.com/agentdecode/agentdecode/internal/lex"
	"github.com/agentdecode/agentdecode/internal/tree"
)

// ToYAML returns n as a node of yaml.v3, styled so that the text which yaml.v3
// writes for it reads back unchanged and with no repair.
func ToYAML(n *tree.Node) *yaml.Node {
	switch n.Kind {
	case tree.String:
		if isSafeLiteral(n.Text) {
			return &yaml.Node{Kind: yaml.ScalarNode, Tag: "!!str", Value: n.Text, Style: yaml.LiteralStyle}
		}
		return yamlString(n.Text)
	case tree.List:
		out := &yaml.Node{Kind: yaml.SequenceNode, Tag: "!!seq"}
		for _, kid := range n.Kids {
			item := ToYAML(kid)
			if item.Style == 0 && strings.Contains(item.Value, ",") {
				item.Style = yaml.DoubleQuotedStyle // or it could be several names
			}
			out.Content = append(out.Content, item)
		}
		return out
	case tree.Map:
		out := &yaml.Node{Kind: yaml.MappingNode, Tag: "!!map"}
		for _, kid := range n.Kids {
			key := yamlString(kid.Key)
			if !lex.IsName(kid.Key) {
				key.Style |= yaml.DoubleQuotedStyle
			}
			out.Content = append(out.Content, key, ToYAML(kid))
		}
		return out
	default:
		return &yaml.Node{Kind: yaml.ScalarNode, Value: string(n.AppendJSON(nil))}
	}
}

// yamlString returns text as a scalar on one line.
func yamlString(text string) *yaml.Node {
	out := &yaml.Node{Kind: yaml.ScalarNode, Tag: "!!str", Value: text}
	switch {
	case needsOddEscape(text):
		out.Style = yaml.DoubleQuotedStyle | yaml.TaggedStyle // the tag says that the escapes are meant
	case !isSafePlain(text):
		out.Style = yaml.DoubleQuotedStyle
	}
	return out
}

// needsOddEscape reports whether yaml.v3 would write text with an escape that could
// be taken for a part of a path or a pattern.
func needsOddEscape(text string) bool {
	for i, r := range text {
		if lex.ReadsAsPath(text[:i], r) || strings.ContainsRune("\a\b\x1b\f\v\x00\u0085\u00a0\u2028\u2029", r) {
			return true
		}
	}
	return false
}

// isSafePlain reports whether text means itself without quotes, to this reader
// and to those of YAML 1.1.
func isSafePlain(text string) bool {
	switch strings.ToLower(text) {
	case "", "y", "n", "yes", "no", "on", "off", "none":
		return false
	}
	return (lex.IsLetter(text[0]) || text[0] == '/') && tree.KindOf(text) == tree.String &&
		!strings.Contains(text, ": ") && !strings.Contains(text, " #") &&
		!lex.EndsWithAny(text, " :,>]`") && isGraphic(text, "")
}

// isSafeLiteral reports whether text has lines that yaml.v3 writes soundly as a
// | block. It damages those that start with white space, and quotes any with a
// space at the end of a line. A final > or ] could be taken for the end of a chat token.
func isSafeLiteral(text string) bool {
	return strings.Contains(text, "\n") && !lex.StartsWithAny(text, " \t\n") &&
		!strings.Contains(text+"\n", " \n") && !lex.EndsWithAny(strings.TrimSpace(text), ">]") && isGraphic(text, "\n\t")
}

// isGraphic reports whether each character of text is printable or one of others.
func isGraphic(text, others string) bool {
	return !strings.ContainsFunc(text, func(r rune) bool { return !strconv.IsPrint(r) && !strings.ContainsRune(others, r) })
}

// ErrOtherYAML is for the YAML libraries that call the same methods as yaml.v3 but do not
// know its nodes, which alone keep the order of keys and the digits of numbers.
var ErrOtherYAML = errors.New("read and write this YAML with gopkg.in/yaml.v3")

// YAMLNode returns the node that yaml.v3 is reading, given the argument of an UnmarshalYAML method.
func YAMLNode(unmarshal func(any) error) (*yaml.Node, error) {
	var read yamlSource
	if err := unmarshal(&read); read.node == nil {
		return nil, errors.Join(ErrOtherYAML, err)
	}
	return read.node, nil
}

// A yamlSource gets hold of that node.
type yamlSource struct{ node *yaml.Node }

func (s *yamlSource) UnmarshalYAML(node *yaml.Node) error {
	s.node = node
	return nil
}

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
