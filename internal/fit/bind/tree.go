package bind

import (
	"encoding"
	"encoding/base64"
	"encoding/json"
	"errors"
	"fmt"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"time"

	"gopkg.in/yaml.v3"

	"github.com/agentdecode/agentdecode/internal/find/syntax"
	"github.com/agentdecode/agentdecode/internal/opaque"
	"github.com/agentdecode/agentdecode/internal/shape"
	"github.com/agentdecode/agentdecode/internal/tree"
)

// Tree returns the tree from which Fill would make v again. s is the shape of v's type.
func Tree(v reflect.Value, s *shape.Shape) (*tree.Node, error) { return nodeOf(v, s, 0) }

// dynamicTree returns the tree of v, which is or was held in an empty interface.
func dynamicTree(v reflect.Value, s *shape.Shape, depth int) (*tree.Node, error) {
	if v.Kind() == reflect.Interface {
		v = v.Elem()
	}
	if !v.IsValid() {
		return &tree.Node{}, nil
	}
	held, err := s.Dynamic(v.Type())
	if err != nil {
		return nil, err
	}
	return nodeOf(v, held, depth+1)
}

func nodeOf(v reflect.Value, s *shape.Shape, depth int) (*tree.Node, error) {
	for v.Kind() == reflect.Pointer {
		v = v.Elem()
	}
	switch {
	case depth > syntax.DefaultLimits.Depth+1:
		return nil, errors.New("the value is nested too deeply, or holds itself")
	case !v.IsValid():
		return &tree.Node{}, nil
	case s.Via != shape.ViaKind:
		return treeVia(v, s.Via)
	case s.Kind == shape.Any:
		return dynamicTree(v, s, depth)
	case s.Kind == shape.List:
		return listTree(v, s, depth)
	case s.Kind == shape.Object:
		return objectTree(v, s, depth)
	case s.Kind == shape.String:
		return &tree.Node{Kind: tree.String, Text: strings.ToValidUTF8(v.String(), "\ufffd")}, nil
	case v.CanInt():
		return jsonTree(v.Int())
	case v.CanUint():
		return jsonTree(v.Uint())
	}
	return jsonTree(v.Interface())
}

func treeVia(v reflect.Value, via shape.Via) (_ *tree.Node, err error) {
	defer catch(&err)
	switch via {
	case shape.ViaTree:
		held := opaque.Open(addressOf(v).Interface().(opaque.Holder[tree.Tree]))
		return tree.FromJSON(held.Root().AppendJSON(nil)) // without its places in another text
	case shape.ViaDuration:
		return jsonTree(time.Duration(v.Int()).String())
	case shape.ViaBase64:
		return jsonTree(base64.StdEncoding.EncodeToString(v.Bytes()))
	case shape.ViaYAML:
		return yamlTree(addressOf(v).Interface())
	default:
		return jsonTree(addressOf(v).Interface())
	}
}

func yamlTree(v any) (*tree.Node, error) {
	if node, ok := v.(*yaml.Node); ok {
		v = restyled(node)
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

func jsonTree(v any) (*tree.Node, error) {
	data, err := json.Marshal(v)
	if err != nil {
		return nil, err
	}
	return tree.FromJSON(data)
}

func listTree(v reflect.Value, s *shape.Shape, depth int) (*tree.Node, error) {
	n := &tree.Node{Kind: tree.List, Kids: make([]*tree.Node, v.Len())}
	texts := make([]string, v.Len())
	for i := range n.Kids {
		item, err := nodeOf(v.Index(i), s.Items, depth+1)
		if err != nil {
			return nil, err
		}
		n.Kids[i], texts[i] = item, item.Text
	}
	if s.Commas == shape.Joined {
		return &tree.Node{Kind: tree.String, Text: strings.Join(texts, ",")}, nil
	}
	return n, nil
}

func objectTree(v reflect.Value, s *shape.Shape, depth int) (*tree.Node, error) {
	n := &tree.Node{Kind: tree.Map}
	add := func(key string, v reflect.Value, s *shape.Shape) error {
		entry, err := nodeOf(v, s, depth+1)
		if err == nil {
			entry.Key, n.Kids = key, append(n.Kids, entry)
		}
		return err
	}
	v = whole(v, s)
	for _, f := range s.Fields {
		value, err := v.FieldByIndexErr(f.Go.Index)
		if err != nil || f.Omit && isEmpty(value) {
			continue
		}
		if err := add(f.Key, value, f.Shape); err != nil {
			return nil, err
		}
	}
	if s.Rest != nil {
		v, _ = v.FieldByIndexErr(s.Rest)
	}
	if v.Kind() == reflect.Map {
		for _, e := range sortedEntries(v) {
			if s.Exact(e.text) >= 0 {
				return nil, fmt.Errorf("the inline map of %s has the key %q, which a field takes", s.Type, e.text)
			}
			if err := add(e.text, e.value, s.Items); err != nil {
				return nil, err
			}
		}
	}
	return n, nil
}

func isEmpty(v reflect.Value) bool {
	return v.IsZero() || (v.Kind() == reflect.Slice || v.Kind() == reflect.Map) && v.Len() == 0
}

// A mapEntry is one entry of a Go map.
type mapEntry struct {
	text       string // of the key
	key, value reflect.Value
}

func sortedEntries(m reflect.Value) []mapEntry {
	entries := make([]mapEntry, 0, m.Len())
	for key, value := range m.Seq2() {
		entries = append(entries, mapEntry{keyText(key), key, value})
	}
	slices.SortFunc(entries, func(a, b mapEntry) int { return strings.Compare(a.text, b.text) })
	return entries
}

// keyText returns the key of a Go map as a reply writes it.
func keyText(key reflect.Value) string {
	if marshaler, ok := addressOf(key).Interface().(encoding.TextMarshaler); ok {
		if text, err := marshaler.MarshalText(); err == nil {
			return string(text)
		}
	}
	switch {
	case key.Kind() == reflect.String:
		return key.String()
	case key.CanInt():
		return strconv.FormatInt(key.Int(), 10)
	case key.CanUint():
		return strconv.FormatUint(key.Uint(), 10)
	}
	return fmt.Sprint(key)
}
