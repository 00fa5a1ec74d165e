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
func (f *file) wasRenamed(n *tree.Node) bool {
	return n != nil && n.Key == triggersKey && strings.Contains(n.KeySpan.In(f.source.Text), listenKey)
}

// asWritten returns a path with the key that the file has for the triggers on it.
func (f *file) asWritten(path diag.Path) diag.Path {
	i := slices.IndexFunc(path, func(step diag.Step) bool { return step.Key == triggersKey })
	if n, _ := f.root.node.Find(path[:i+1]); f.wasRenamed(n) {
		return append(path[:i].Key(listenKey), path[i+1:]...)
	}
	return path
}

// permitHTTP restates the http URLs of skills as url_sources with leave to use http, if
// the file is of release 0.3. That takes them under urls, and has no url_sources.
func (f *file) permitHTTP() {
	var actions, skills []part
	for _, owner := range append(f.root.items(agentsKey), f.root) {
		actions, skills = append(actions, owner.items(actionsKey)...), append(skills, owner.items("skills")...)
	}
	isOld := slices.ContainsFunc(actions, func(action part) bool { return f.wasRenamed(action.node.Get(triggersKey)) })
	for _, entry := range skills {
		if n := entry.node; isOld && n.Get("urls") != nil && n.Get("url_sources") == nil {
			moveHTTP(n)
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
