package bind

import (
	"encoding/base64"
	"encoding/json"
	"errors"
	"fmt"
	"net/url"
	"reflect"
	"slices"
	"strings"
	"time"

	"github.com/agentdecode/agentdecode/internal/find/syntax"
	"github.com/agentdecode/agentdecode/internal/opaque"
	"github.com/agentdecode/agentdecode/internal/shape"
	"github.com/agentdecode/agentdecode/internal/tree"
)

// Tree returns the tree from which Fill would make v again. s is the shape of v's type.
func Tree(v reflect.Value, s *shape.Shape) (*tree.Node, error) { return nodeOf(v, s, 0) }

func nodeOf(v reflect.Value, s *shape.Shape, depth int) (*tree.Node, error) {
	v = follow(unwrapped(v, s))
	byParts := s.Via == shape.ViaKind || s.Via.IsMethod() && !s.Marshals && s.Inner == nil && s.IsMapping()
	switch {
	case depth > syntax.DefaultLimits.Depth:
		return nil, errors.New("the value is nested too deeply, or holds itself")
	case !v.IsValid():
		return &tree.Node{}, nil
	case !byParts:
		return wholeTree(v, s)
	case s.Tag != nil:
		return variantTree(v, s, depth)
	case s.Kind == shape.Any:
		return dynamicTree(v, s, depth)
	case s.Kind == shape.List:
		return listTree(v, s, depth)
	case s.Kind == shape.Object:
		return objectTree(v, s, depth)
	case s.Kind == shape.String:
		return &tree.Node{Kind: tree.String, Text: strings.ToValidUTF8(v.String(), "\ufffd")}, nil
	case v.CanInt():
		return tree.Marshal(v.Int())
	case v.CanUint():
		return tree.Marshal(v.Uint())
	}
	return tree.Marshal(v.Interface())
}

// dynamicTree returns the tree of v, which is or was held in an empty interface.
func dynamicTree(v reflect.Value, s *shape.Shape, depth int) (*tree.Node, error) {
	if v.Kind() == reflect.Interface {
		v = v.Elem()
	}
	if !v.IsValid() {
		return &tree.Node{}, nil
	}
	if v.Kind() == reflect.Pointer { // which may lead straight back
		depth++
	}
	held, err := s.Dynamic(v.Type())
	if err != nil {
		return nil, err
	}
	return nodeOf(v, held, depth)
}

// wholeTree returns the tree of a value that is not written part by part.
func wholeTree(v reflect.Value, s *shape.Shape) (*tree.Node, error) {
	n, err := treeVia(v, s.Via)
	switch {
	case err != nil:
		return nil, err
	case s.IsStruct() && s.Closed() && n.Kind == tree.Map: // it may write what no reply may set
		n.Kids = slices.DeleteFunc(n.Kids, func(entry *tree.Node) bool { return s.Exact(entry.Key) < 0 })
	case s.Inner != nil && !s.Marshals && s.Inner.Closed() && len(s.Inner.Fields) == 0 && !v.IsZero():
		return nil, fmt.Errorf("%s has no exported field, so it must marshal itself to be written", s.Type)
	}
	return n, nil
}

func treeVia(v reflect.Value, via shape.Via) (_ *tree.Node, err error) {
	defer catch(&err)
	switch via {
	case shape.ViaTree:
		held := opaque.Open(addressOf(v).Interface().(opaque.Holder[tree.Tree]))
		return tree.FromJSON(held.Root().AppendJSON(nil)) // without its places in another text
	case shape.ViaDuration:
		return tree.Marshal(time.Duration(v.Int()).String())
	case shape.ViaURL:
		u, _ := v.Interface().(url.URL)
		return tree.Marshal(u.String())
	case shape.ViaQuoted:
		data, err := json.Marshal(v.Interface())
		return &tree.Node{Kind: tree.String, Text: string(data)}, err
	case shape.ViaBase64:
		return tree.Marshal(base64.StdEncoding.EncodeToString(v.Bytes()))
	case shape.ViaYAML:
		return yamlTree(addressOf(v).Interface())
	default:
		return tree.Marshal(addressOf(v).Interface())
	}
}

// variantTree returns the tree of the one variant that the sum v holds, with its tag first.
func variantTree(v reflect.Value, s *shape.Shape, depth int) (*tree.Node, error) {
	i, err := heldVariant(v, s)
	if err != nil {
		return nil, err
	}
	n, err := nodeOf(v.Field(s.Variants[i]), s.Options[i], depth)
	if err != nil {
		return nil, err
	}
	others := slices.DeleteFunc(n.Kids, func(entry *tree.Node) bool { return entry.Key == s.Tag.Key })
	n.Kids = slices.Insert(others, 0, &tree.Node{Kind: tree.String, Key: s.Tag.Key, Text: s.Tag.Shape.Enum[i]})
	return n, nil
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
	v = withEmbedded(v, s)
	for _, f := range s.Fields {
		value, err := v.FieldByIndexErr(f.Go.Index)
		if err != nil || f.IsTag || f.Omits != nil && f.Omits(value) {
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
