package agentdef

import (
	"slices"
	"strings"
)

var eventAliases = strings.Fields(`input output chat_request chat_response tool_request tool_response
	context_retrieval_request context_retrieval_response`)

// expandTrigger returns the event type that an alias stands for, or else the text.
func expandTrigger(text string) string {
	if slices.Contains(eventAliases, text) {
		return "_" + text + "_event"
	}
	return text
}

// Class aliases that only one language has. In the other they count as class names.
var (
	chatAliases = map[string]Language{
		"openai": Python, "dashscope": Python, "tongyi": Python,
		"openai_completions": Java, "openai_responses": Java, "gemini": Java, "bedrock": Java,
	}
	embeddingAliases   = map[string]Language{"dashscope": Python, "tongyi": Python, "bedrock": Java}
	vectorStoreAliases = map[string]Language{
		"chroma": Python, "mem0": Python,
		"elasticsearch": Java, "opensearch": Java, "s3_vectors": Java, "milvus": Java,
	}

	classAliases = map[string]map[string]Language{
		"chat_model_connections":      chatAliases,
		"chat_model_setups":           chatAliases,
		"embedding_model_connections": embeddingAliases,
		"embedding_model_setups":      embeddingAliases,
		"vector_stores":               vectorStoreAliases,
	}
)
