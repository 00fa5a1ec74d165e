package agentdef_test

import (
	"errors"
	"slices"
	"strings"
	"testing"

	"github.com/agentdecode/agentdecode/agentdef"
	"github.com/agentdecode/agentdecode/decode"
	"github.com/agentdecode/agentdecode/internal/describe/schematest"
	"github.com/agentdecode/agentdecode/schema"
)

var everyField = `{
	"actions": [{"name": "log", "function": "a:b", "type": "java", "trigger_conditions": ["input"], "config": {"k": 1}}],
	"subagents": [{"name": "far", "clazz": "C"}],
	"vector_stores": [{"name": "v", "clazz": "chroma", "type": "python", "size": 3}],
	"agents": [{"name": "child"}, {"name": "parent", "description": "d",
		"actions": ["log", {"name": "own", "function": "a:b", "trigger_conditions": ["x"]}, {"name": "old", "function": "a:b", "listen_to": ["x"]}],
		"prompts": [{"name": "p", "text": "t"}, {"name": "q", "messages": [{"role": "tool", "content": ""}]}],
		"tools": [{"name": "t", "function": "a:b", "type": "java", "parameter_types": ["int"],
			"injected_args": {"x": {"source": "CONFIG", "key": "k"}}}],
		"skills": [{"name": "s", "paths": ["p"], "urls": ["https://h"], "classpath": ["c"], "package": [{"package": "p", "resource": "r"}],
			"url_sources": [{"url": "http://h", "allow_insecure_http": true, "sha256": "` + strings.Repeat("a", 64) + `"}]}],
		"subagents": [{"name": "in", "agent": "child", "description": "d", "input_schema": {}}, {"name": "out", "clazz": "C", "agent": 1}]}]}`

func editorSchema(t *testing.T) *schema.Schema {
	t.Helper()
	s := agentdef.Schema()
	return s
}

// isShapeFault reports whether the schema should find p too.
func isShapeFault(p decode.Problem) bool {
	return slices.Contains([]string{"wrong-type", "unknown-key", "not-allowed"}, p.Code) ||
		p.Code == "missing-key" && !strings.Contains(p.Message, "has no function") ||
		strings.Contains(p.Message, "must be") || strings.Contains(p.Message, "must not be")
}

func TestSchemaAgreesWithLoad(t *testing.T) {
	valid := schematest.Validator(t, editorSchema(t))
	load(t, everyField)
	for _, text := range schematest.Mutants(t, everyField, `null`, `true`, `1`, `""`, `" "`, `"a"`, `[]`, `["a"]`, `{}`) {
		err := new(agentdef.Environment).Load("f", text)
		var refusal *decode.Error
		if misshapen := errors.As(err, &refusal) && slices.ContainsFunc(refusal.Problems, isShapeFault); valid(text) == misshapen {
			t.Fatalf("%s\nthe schema says %v, the loader %v", text, valid(text), err)
		}
	}
}

func TestPublishedSchemaIsCurrent(t *testing.T) {
	schematest.Published(t, "../docs/agents.schema.json", editorSchema(t))
}
