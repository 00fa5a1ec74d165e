package gotype

import (
	"encoding/json"
	"errors"
	"fmt"
	"reflect"
	"regexp"
	"slices"

	"github.com/invopop/jsonschema"

	"github.com/agentdecode/agentdecode/internal/describe/schemadoc"
	"github.com/agentdecode/agentdecode/internal/shape"
	"github.com/agentdecode/agentdecode/internal/tree"
)

// readExtension has s checked against what invopop adds to the schema of the type as a
// whole: the groups of oneof_required and anyof_required, and what JSONSchemaExtend changes.
func readExtension(s *shape.Shape) error {
	extender, extends := reflect.New(s.Type).Interface().(interface{ JSONSchemaExtend(*jsonschema.Schema) })
	grouped := s.IsStruct() && slices.ContainsFunc(s.Fields, isGrouped)
	if !extends && !grouped {
		return nil
	}
	schema := outline(s)
	before, err := tree.Marshal(&jsonschema.Schema{Items: schema.Items, Properties: schema.Properties})
	if extends {
		extender.JSONSchemaExtend(schema)
	}
	after, afterErr := tree.Marshal(schema)
	if err = errors.Join(err, afterErr); err != nil {
		return err
	}
	constraint, form, err := newConstraint(json.RawMessage(changes(before, after).AppendJSON(nil)), !extends)
	if err != nil {
		return fmt.Errorf("method JSONSchemaExtend: %w", err)
	}
	s.Constraints = append(s.Constraints, constraint)
	narrow(s, form)
	return nil
}

var groupOption = regexp.MustCompile(`(^|,)(one|any)of_required=`)

func isGrouped(f shape.Field) bool { return groupOption.MatchString(f.Go.Tag.Get(schemaTag)) }

// changes returns the keywords of the schema after that differ from those before, and
// likewise for its items and each of its properties. A property that was removed may no
// longer be given.
func changes(before, after *tree.Node) *tree.Node {
	if before == nil || before.Kind != tree.Map || after.Kind != tree.Map {
		return after
	}
	changed := schemadoc.Map()
	for _, entry := range after.Kids {
		switch old := before.Get(entry.Key); {
		case old == nil:
			schemadoc.Set(changed, entry.Key, entry)
		case entry.Key == "properties":
			properties := schemadoc.Map()
			for _, property := range old.Kids {
				schemadoc.Set(properties, property.Key, schemadoc.Bool(false))
			}
			for _, property := range entry.Kids {
				schemadoc.Set(properties, property.Key, changes(old.Get(property.Key), property))
			}
			schemadoc.Set(changed, entry.Key, properties)
		case entry.Key == "items":
			schemadoc.Set(changed, entry.Key, changes(old, entry))
		case !tree.Equal(old, entry):
			schemadoc.Set(changed, entry.Key, entry)
		}
	}
	return changed
}
