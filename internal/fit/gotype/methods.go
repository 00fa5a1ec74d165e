package gotype

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"reflect"

	"github.com/invopop/jsonschema"

	"github.com/agentdecode/agentdecode/internal/diag"
	"github.com/agentdecode/agentdecode/internal/shape"
)

// readMethods adds to s what its type declares by Enum and by invopop's methods.
func readMethods(s *shape.Shape) error {
	if s.ID == nil { // the parts of a type, which has a shape of its own
		return nil
	}
	for _, read := range []func(*shape.Shape) error{readOwnSchema, readExtension, readEnum} {
		if err := read(s); err != nil {
			return fmt.Errorf("type %s: %w", s.Type, err)
		}
	}
	return nil
}

func hasOwnSchema(t reflect.Type) bool {
	return hasMethod(t, "JSONSchema") || hasMethod(t, "JSONSchemaAlias")
}

// readOwnSchema has s checked against the schema of the method JSONSchema or JSONSchemaAlias.
// A type that could read anything is also fitted to it.
func readOwnSchema(s *shape.Shape) error {
	own, err := ownSchema(s)
	if own == nil || err != nil {
		return err
	}
	constraint, form, err := newConstraint(own, false)
	if err != nil {
		return fmt.Errorf("its own schema: %w", err)
	}
	s.Constraints = append(s.Constraints, constraint)
	if s.Kind == shape.Any && s.Via.IsMethod() {
		s.SetForm(form)
		s.Nullable, s.Inner = s.Nullable || form.Nullable, cmp.Or(s.Inner, untyped())
	} else if areDisjoint(form.Kind, s.Kind) {
		return fmt.Errorf("its own schema asks for %s, but it is read as %s", form.Kind, s.Kind)
	}
	narrow(s, form)
	return nil
}

// ownSchema returns what marshals to the schema that the type of s gives for itself, or nil.
func ownSchema(s *shape.Shape) (any, error) {
	if s.Via == shape.ViaURL {
		return &jsonschema.Schema{Format: "uri"}, nil
	}
	switch value := reflect.New(s.Type).Interface().(type) {
	case interface{ JSONSchemaProperty(string) any }:
		return nil, errors.New("the method JSONSchemaProperty cannot be enforced; describe the type with JSONSchema")
	case interface{ JSONSchemaAlias() any }:
		return (&jsonschema.Reflector{Anonymous: true}).Reflect(value.JSONSchemaAlias()), nil
	}
	method := methodOf(s.Type, "JSONSchema")
	if !method.IsValid() {
		return nil, nil
	}
	if method.Type().NumIn() != 0 || method.Type().NumOut() == 0 {
		return nil, errors.New("the method JSONSchema must take nothing and return the schema")
	}
	results := method.Call(nil)
	if err, failed := results[len(results)-1].Interface().(error); failed {
		return nil, fmt.Errorf("method JSONSchema: %w", err)
	}
	if data, ok := results[0].Interface().([]byte); ok {
		return json.RawMessage(data), nil
	}
	return results[0].Interface(), nil
}

// methodOf returns the method of that name of a new T, which is not valid if there is none.
func methodOf(t reflect.Type, name string) reflect.Value { return reflect.New(t).MethodByName(name) }

func hasMethod(t reflect.Type, name string) bool {
	_, ok := reflect.PointerTo(t).MethodByName(name)
	return ok
}

// A CheckCaller calls the method of a decode.Checker. Only package decode can name that
// interface, so it makes a CheckCaller the first field of the problems that the method returns.
type CheckCaller interface {
	CallCheck(pointer any) []diag.Problem
}

// hasCheck reports whether t has a Check method, and notes how that is called.
func (g *graph) hasCheck(t reflect.Type) bool {
	method, ok := reflect.PointerTo(t).MethodByName("Check")
	if !ok || method.Type.NumOut() != 1 || method.Type.Out(0).Kind() != reflect.Slice {
		return ok
	}
	if fields := fieldsOf(method.Type.Out(0).Elem()); len(fields) > 0 {
		if caller, ok := reflect.Zero(fields[0].Type).Interface().(CheckCaller); ok {
			g.callCheck = caller.CallCheck
		}
	}
	return true
}
