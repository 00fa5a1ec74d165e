package agentdef

import (
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"net/url"
	"strings"

	"github.com/agentdecode/agentdecode/decode"
	"github.com/agentdecode/agentdecode/internal/diag"
)

// A Prompt has exactly one of Text and Messages.
type Prompt struct {
	Name     string    `yaml:"name" jsonschema_description:"The name by which a chat model setup refers to the prompt."`
	Text     string    `yaml:"text,omitempty" jsonschema_description:"A template with placeholders such as {name}. Give this or messages."`
	Messages []Message `yaml:"messages,omitempty" jsonschema_description:"A template of several messages. Give this or text."`
}

// A Message is one part of a message prompt.
type Message struct {
	Role    Role   `yaml:"role,omitempty" validate:"oneof=system user assistant tool" jsonschema_description:"Who speaks; user by default."`
	Content string `yaml:"content" jsonschema_description:"A template with placeholders such as {name}."`
}

// A Role says who speaks a message.
type Role string

// The roles. RoleUser is the default.
const (
	RoleSystem    Role = "system"
	RoleUser      Role = "user"
	RoleAssistant Role = "assistant"
	RoleTool      Role = "tool"
)

// Check implements [decode.Checker]: exactly one of Text and Messages is not empty.
func (p Prompt) Check() []decode.Problem {
	switch hasText, hasMessages := p.Text != "", len(p.Messages) > 0; {
	case hasText && hasMessages:
		return []decode.Problem{{
			Path:    "messages",
			Message: fmt.Sprintf("the prompt %s has both text and messages", diag.Quote(p.Name)),
			Hint:    "keep one of them",
		}}
	case !hasText && !hasMessages:
		return []decode.Problem{{
			Message: fmt.Sprintf("the prompt %s has neither text nor messages", diag.Quote(p.Name)),
			Hint:    "give one of them; an empty one does not count",
		}}
	}
	return nil
}

// A Tool is a function that a model may call.
type Tool struct {
	Name           string                 `yaml:"name" jsonschema_description:"The name by which a model calls the tool."`
	Function       string                 `yaml:"function,omitempty" jsonschema_description:"The function to call, as owner:member."`
	Language       Language               `yaml:"type,omitempty" validate:"oneof=python java" jsonschema_description:"The language of the function; python by default."`
	ParameterTypes []string               `yaml:"parameter_types,omitempty" jsonschema_description:"For Java only, and needed there: the type name of each parameter, or [] for none."`
	InjectedArgs   map[string]InjectedArg `yaml:"injected_args,omitempty" jsonschema_description:"The parameters that the runtime fills and the model does not see, by name."`
}

// An InjectedArg says where the runtime finds the value of a tool's parameter.
type InjectedArg struct {
	Source Source `yaml:"source,omitempty" validate:"oneof=config sensory_memory short_term_memory CONFIG SENSORY_MEMORY SHORT_TERM_MEMORY" jsonschema_description:"Where the value is kept; sensory_memory by default."`
	Key    string `yaml:"key,omitempty" jsonschema_description:"Its key there; the name of the parameter by default."`
}

// A Source is a store of injected values. Loading puts it in lower case.
type Source string

// The sources. SourceSensoryMemory is the default.
const (
	SourceConfig          Source = "config"
	SourceSensoryMemory   Source = "sensory_memory"
	SourceShortTermMemory Source = "short_term_memory"
)

// Check implements [decode.Checker]: ParameterTypes is given for Java and only for
// Java, and the name does not start with [SubagentPrefix].
func (t Tool) Check() (problems []decode.Problem) {
	add := func(path, fault, hint string) {
		message := fmt.Sprintf("the tool %s %s", diag.Quote(t.Name), fault)
		problems = append(problems, decode.Problem{Path: path, Message: message, Hint: hint})
	}
	if strings.HasPrefix(t.Name, SubagentPrefix) {
		add("name", "starts with "+SubagentPrefix+", which is kept for sub-agents", "give it another name")
	}
	switch java, typed := t.Language == Java, t.ParameterTypes != nil; {
	case java && !typed:
		add("parameter_types", "is in Java and has no parameter_types",
			"list the type of each parameter, or write parameter_types: []")
	case !java && typed:
		add("parameter_types", "is in Python, which takes no parameter_types", "remove them, or add type: java")
	}
	return problems
}

// Skills is a named set of places to load skills from. It has at least one.
type Skills struct {
	Name       string          `yaml:"name" jsonschema_description:"The name of the set."`
	Paths      []string        `yaml:"paths,omitempty" jsonschema_description:"Local paths."`
	URLs       []string        `yaml:"urls,omitempty" jsonschema_description:"https URLs."`
	Classpath  []string        `yaml:"classpath,omitempty" jsonschema_description:"Resources on the Java class path."`
	Packages   []PackageSource `yaml:"package,omitempty" jsonschema_description:"Resources in Python packages."`
	URLSources []URLSource     `yaml:"url_sources,omitempty" jsonschema_description:"URLs with a checksum, or with leave to use http."`
}

// A PackageSource is a resource in a Python package.
type PackageSource struct {
	Package  string `yaml:"package" jsonschema_description:"The name of the package."`
	Resource string `yaml:"resource" jsonschema_description:"The path within it."`
}

// A URLSource is a download, with its safeguards.
type URLSource struct {
	URL               string `yaml:"url" jsonschema_description:"An https URL."`
	SHA256            string `yaml:"sha256,omitempty" validate:"len=64" jsonschema_description:"The checksum of the download, in hex digits."`
	AllowInsecureHTTP bool   `yaml:"allow_insecure_http,omitempty" jsonschema_description:"Whether the URL may be http."`
}

// Check implements [decode.Checker]: there is a source, and each of URLs is https.
func (s Skills) Check() (problems []decode.Problem) {
	if len(s.Paths)+len(s.URLs)+len(s.Classpath)+len(s.Packages)+len(s.URLSources) == 0 {
		return []decode.Problem{{
			Message: fmt.Sprintf("the skills entry %s has no source", diag.Quote(s.Name)),
			Hint:    "put an item in paths, urls, classpath, package or url_sources",
		}}
	}
	for i, text := range s.URLs {
		problems = append(problems, checkURL(fmt.Sprintf("urls[%d]", i), text, false)...)
	}
	return problems
}

// Check implements [decode.Checker]: the URL is https unless http is allowed, and
// the checksum is in hex digits.
func (s URLSource) Check() []decode.Problem {
	problems := checkURL("url", s.URL, s.AllowInsecureHTTP)
	_, err := hex.DecodeString(s.SHA256)
	if err != nil && len(s.SHA256) == hex.EncodedLen(sha256.Size) { // its tag checks the length
		problems = append(problems, decode.Problem{
			Path:    "sha256",
			Message: diag.Quote(s.SHA256) + " is not in hex digits",
			Hint:    "give the checksum that sha256sum prints",
		})
	}
	return problems
}

func checkURL(path, text string, allowHTTP bool) []decode.Problem {
	problem := decode.Problem{Path: path, Hint: "write it like https://example.com/skills.zip"}
	switch u, err := url.Parse(text); {
	case err != nil || u.Scheme != "https" && u.Scheme != "http":
		problem.Message = diag.Quote(text) + " is not an https URL"
	case u.Hostname() == "":
		problem.Message = diag.Quote(text) + " has no host"
	case u.Scheme == "http" && !allowHTTP:
		problem.Message = diag.Quote(text) + " uses http, which is not safe"
		problem.Hint = "use https, or list it under url_sources with allow_insecure_http: true"
	default:
		return nil
	}
	return []decode.Problem{problem}
}
