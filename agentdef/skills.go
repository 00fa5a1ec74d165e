package agentdef

import (
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"net/url"

	"github.com/agentdecode/agentdecode/decode"
	"github.com/agentdecode/agentdecode/internal/diag"
)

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
