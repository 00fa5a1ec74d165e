package agentdef

import (
	"slices"
	"strings"

	"github.com/agentdecode/agentdecode/internal/describe/schemadoc"
	"github.com/agentdecode/agentdecode/internal/diag"
	"github.com/agentdecode/agentdecode/internal/tree"
)

// listenKey is what Flink Agents 0.3 has for triggersKey, and so marks a file of that
// release. Such a file is brought to the later form as it is read.
const listenKey = "listen_to"

// renameTriggers gives the triggers of an action the key that Action has for them.
func renameTriggers(action *tree.Node, _ *diag.Log) *diag.Problem {
	events := action.Get(listenKey)
	if events != nil && action.Get(triggersKey) != nil {
		return diag.Problemf(diag.DuplicateKey, events.Head(), "an action must not have both %s and %s", listenKey, triggersKey).
			WithHint("keep " + listenKey + " for Flink Agents 0.3, or " + triggersKey + " for later versions")
	}
	if events != nil {
		events.Key = triggersKey
	}
	return nil
}

// wasRenamed reports whether the file has listenKey where n stands.
func (s source) wasRenamed(n *tree.Node) bool {
	return n != nil && n.Key == triggersKey && strings.Contains(s.text[n.KeySpan.Start:n.KeySpan.End], listenKey)
}

// asWritten returns a path with the key that the file has for the triggers on it.
func (s source) asWritten(path string) string {
	action, rest, ok := strings.Cut(path, "."+triggersKey)
	if !ok || s.root.node == nil {
		return path
	}
	if n, _ := s.root.node.Find(diag.ParsePath(action)); s.wasRenamed(n.Get(triggersKey)) {
		return action + "." + listenKey + rest
	}
	return path
}

// permitHTTP restates the http URLs of skills as url_sources with leave to use http, if
// the file is of release 0.3. That takes them under urls, and has no url_sources.
func (s source) permitHTTP() {
	var skills []*tree.Node
	isOld := false
	for _, owner := range append(slices.Collect(s.root.items(agentsKey)), s.root) {
		for action := range owner.items(actionsKey) {
			isOld = isOld || s.wasRenamed(action.node.Get(triggersKey))
		}
		skills = append(skills, schemadoc.Kids(owner.node.Get("skills"))...)
	}
	for _, entry := range skills {
		if isOld && entry.Get("urls") != nil && entry.Get("url_sources") == nil {
			moveHTTP(entry)
		}
	}
}

// moveHTTP leaves a list with a faulty URL as it is, so that its problems keep their indexes.
func moveHTTP(skills *tree.Node) {
	var secure, sources []*tree.Node
	for _, url := range skills.Get("urls").Kids {
		switch {
		case checkURL("", url.Text, true) != nil:
			return
		case checkURL("", url.Text, false) == nil:
			secure = append(secure, url)
		default:
			sources = append(sources, schemadoc.Map(url.Under("url"), schemadoc.Entry("allow_insecure_http", schemadoc.Bool(true))))
		}
	}
	if sources != nil {
		skills.Get("urls").Kids = secure
		schemadoc.Set(skills, "url_sources", schemadoc.List(sources...))
	}
}
