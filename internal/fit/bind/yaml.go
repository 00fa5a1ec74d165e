package bind

import (
	"errors"
	"reflect"
	"strings"

	"gopkg.in/yaml.v3"

	"github.com/agentdecode/agentdecode/internal/find/syntax"
	"github.com/agentdecode/agentdecode/internal/tree"
)

var (
	nodeType     = reflect.TypeFor[yaml.Node]()
	callbackType = reflect.TypeFor[func(any) error]()
	bytesType    = reflect.TypeFor[[]byte]()
)

// IsYAMLNode reports whether t is the Node of yaml.v3, or of one of its forks at go.yaml.in.
func IsYAMLNode(t reflect.Type) bool {
	return t == nodeType || t.Name() == "Node" && strings.HasPrefix(t.PkgPath(), "go.yaml.in/yaml/")
}

// UnmarshalsYAML reports whether t is a YAML node or has an UnmarshalYAML method that
// can be called: one that takes a node, yaml.v2's callback or, as for goccy/go-yaml, text.
func UnmarshalsYAML(t reflect.Type) bool {
	method, ok := reflect.PointerTo(t).MethodByName("UnmarshalYAML")
	if !ok || method.Type.NumIn() != 2 || method.Type.NumOut() != 1 || method.Type.Out(0) != reflect.TypeFor[error]() {
		return IsYAMLNode(t)
	}
	from := method.Type.In(1)
	return from == callbackType || from == bytesType || from.Kind() == reflect.Pointer && IsYAMLNode(from.Elem())
}

// unmarshalYAML fills what target points to, whose type UnmarshalsYAML.
func unmarshalYAML(target any, n *tree.Node) error {
	pointer, node := reflect.ValueOf(target), syntax.ToYAML(n)
	if IsYAMLNode(pointer.Type().Elem()) {
		pointer.Elem().Set(convertNode(reflect.ValueOf(node), pointer.Type()).Elem())
		return nil
	}
	if n.Kind == tree.Null { // as these libraries have it, the method is not asked
		return nil
	}
	method := pointer.MethodByName("UnmarshalYAML")
	var argument reflect.Value
	switch from := method.Type().In(0); from {
	case callbackType:
		argument = reflect.ValueOf(node.Decode)
	case bytesType:
		argument = reflect.ValueOf(n.AppendJSON(nil))
	default:
		argument = convertNode(reflect.ValueOf(node), from)
	}
	if err, failed := method.Call([]reflect.Value{argument})[0].Interface().(error); failed {
		return errors.New(yamlNoise.Replace(err.Error()))
	}
	return nil
}

// yamlNoise tidies the message of a YAML library about nodes that have no line.
var yamlNoise = strings.NewReplacer("yaml: unmarshal errors:\n  ", "", "\n  ", "; ", "line 0: ", "")

// convertNode returns the data of a pointer to one library's YAML node as a pointer
// to another's. The forks keep the names and the values of these fields.
func convertNode(from reflect.Value, to reflect.Type) reflect.Value {
	if from.Type() == to {
		return from
	}
	node := reflect.New(to.Elem())
	for _, name := range []string{"Kind", "Style", "Tag", "Value"} {
		field := node.Elem().FieldByName(name)
		field.Set(from.Elem().FieldByName(name).Convert(field.Type()))
	}
	content := node.Elem().FieldByName("Content")
	for _, kid := range from.Elem().FieldByName("Content").Seq2() {
		content.Set(reflect.Append(content, convertNode(kid, to)))
	}
	return node
}

func yamlTree(v any) (*tree.Node, error) {
	if marshaler, ok := v.(yaml.Marshaler); ok {
		var err error
		if v, err = marshaler.MarshalYAML(); err != nil {
			return nil, err
		}
	}
	if node := reflect.Indirect(reflect.ValueOf(v)); node.IsValid() && IsYAMLNode(node.Type()) {
		own, _ := convertNode(addressOf(node), reflect.PointerTo(nodeType)).Interface().(*yaml.Node)
		v = restyled(own)
	}
	text, err := yaml.Marshal(v)
	if err != nil {
		return nil, err
	}
	n, problem := syntax.ReadStrict(string(text), syntax.DefaultLimits)
	if problem != nil {
		return nil, errors.New(problem.Message)
	}
	return tree.FromJSON(n.AppendJSON(nil))
}

// restyled copies n in the styles that yaml.v3 writes soundly: block collections and
// quoted strings. It damages some | blocks, and inside brackets writes a null as "".
func restyled(n *yaml.Node) *yaml.Node {
	out := &yaml.Node{Kind: n.Kind, Value: n.Value, Anchor: n.Anchor, Alias: n.Alias}
	if n.Style&yaml.TaggedStyle != 0 {
		out.Tag, out.Style = n.Tag, yaml.TaggedStyle
	}
	if n.Kind == yaml.ScalarNode && n.ShortTag() == "!!str" {
		out.Style |= yaml.DoubleQuotedStyle
	}
	if n.ShortTag() == "!!null" && n.Kind != yaml.AliasNode {
		out.Kind, out.Value = yaml.ScalarNode, "null"
	}
	for _, kid := range n.Content {
		out.Content = append(out.Content, restyled(kid))
	}
	return out
}
