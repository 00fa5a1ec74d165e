package gotype

import (
	"errors"
	"fmt"
	"reflect"

	"github.com/invopop/jsonschema"

	"github.com/agentdecode/agentdecode/internal/diag"
	"github.com/agentdecode/agentdecode/internal/fit/bind"
	"github.com/agentdecode/agentdecode/internal/shape"
)

// readEnum limits s to the values of the method Enum() []T, or Enum() []any.
func readEnum(s *shape.Shape) error {
	method := methodOf(s.Type, "Enum")
	if !method.IsValid() || method.Type().NumIn() != 0 || method.Type().NumOut() != 1 {
		return nil
	}
	result := method.Type().Out(0)
	listsOwn := result.Kind() == reflect.Slice && result.Elem() == s.Type
	listsAny := result == reflect.TypeFor[[]any]() && !s.IsStruct()
	if !listsOwn && !listsAny {
		return nil // another convention, such as protobuf's, or the method of an embedded field
	}
	values, err := enumValues(s, method.Call(nil)[0])
	if err != nil {
		return fmt.Errorf("method Enum: %w", err)
	}
	constraint, form, err := newConstraint(&jsonschema.Schema{Enum: values}, false)
	if err != nil {
		return fmt.Errorf("method Enum: %w", err)
	}
	if s.Kind == shape.Any && form.Kind < shape.List {
		s.Kind = form.Kind
	}
	s.Enum = withEnum(s, form.Enum).Enum
	constraint.Fitted = s.Enum != nil
	s.Constraints = append(s.Constraints, constraint)
	return nil
}

// enumValues returns the items of list as they are written, and sees that s reads them back.
func enumValues(s *shape.Shape, list reflect.Value) (values []any, err error) {
	plain := copyOf(s)
	plain.Wrapper = nil
	for _, item := range list.Seq2() {
		written := plain
		if item.Kind() == reflect.Interface {
			if item = item.Elem(); item.IsValid() && item.Type() != s.Type {
				written = untyped()
			}
		}
		n, err := bind.Tree(item, written)
		if err != nil {
			return nil, err
		}
		values = append(values, n.Any())
		var log diag.Log
		(&bind.Binder{Log: &log}).Fill(reflect.New(s.Type).Elem(), n, plain)
		if log.Failed() {
			return nil, fmt.Errorf("%s; a type that unmarshals itself must also marshal itself", log.Problems[0].Message)
		}
	}
	if values == nil {
		return nil, errors.New("it returns no value")
	}
	return values, nil
}
