package agentdef

import (
	"reflect"
	"slices"
)

// descriptors returns the sections that hold descriptors.
func (r *Resources) descriptors() []*[]Descriptor {
	return []*[]Descriptor{
		&r.ChatModelConnections, &r.ChatModelSetups, &r.EmbeddingModelConnections, &r.EmbeddingModelSetups,
		&r.VectorStores, &r.MCPServers,
	}
}

// add appends each section of more to that of r.
func (r *Resources) add(more Resources) {
	r.Prompts = append(r.Prompts, more.Prompts...)
	r.Tools = append(r.Tools, more.Tools...)
	r.Skills = append(r.Skills, more.Skills...)
	r.Subagents = append(r.Subagents, more.Subagents...)
	others := more.descriptors()
	for i, section := range r.descriptors() {
		*section = append(*section, *others[i]...)
	}
}

// dropHidden removes each entry whose name an earlier one of its section has.
func (r *Resources) dropHidden() {
	keepFirst(&r.Prompts, func(p Prompt) string { return p.Name })
	keepFirst(&r.Tools, func(t Tool) string { return t.Name })
	keepFirst(&r.Skills, func(s Skills) string { return s.Name })
	keepFirst(&r.Subagents, func(s Subagent) string { return s.Name })
	for _, section := range r.descriptors() {
		keepFirst(section, func(d Descriptor) string { return d.Name })
	}
}

func keepFirst[T any](entries *[]T, name func(T) string) {
	seen := map[string]bool{}
	*entries = slices.DeleteFunc(*entries, func(entry T) bool {
		hidden := seen[name(entry)]
		seen[name(entry)] = true
		return hidden
	})
}

// clone returns a copy that shares nothing which a caller could change.
func clone[T any](value T) T {
	detach(reflect.ValueOf(&value).Elem())
	return value
}

// detach replaces each slice, map and pointer in v by a copy. It leaves unexported
// fields alone; only decode.Value has them, and it never changes.
func detach(v reflect.Value) {
	if !v.CanSet() || v.IsZero() {
		return
	}
	switch v.Kind() {
	case reflect.Struct:
		for i := range v.NumField() {
			detach(v.Field(i))
		}
	case reflect.Pointer:
		v.Set(detached(v.Elem()).Addr())
	case reflect.Slice:
		v.Set(reflect.AppendSlice(reflect.MakeSlice(v.Type(), 0, v.Len()), v))
		for i := range v.Len() {
			detach(v.Index(i))
		}
	case reflect.Map:
		m := reflect.MakeMapWithSize(v.Type(), v.Len())
		for key, value := range v.Seq2() {
			m.SetMapIndex(key, detached(value))
		}
		v.Set(m)
	}
}

func detached(v reflect.Value) reflect.Value {
	copied := reflect.New(v.Type()).Elem()
	copied.Set(v)
	detach(copied)
	return copied
}
