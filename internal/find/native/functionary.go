package native

import "github.com/agentdecode/agentdecode/internal/find/marker"

// functionary has the name on a line above its arguments. The prompt supplies the first
// >>>, and other models write none, so there only a catalog shows the word to be a name.
//
//	ping
//	{"n":2}>>>pong
//	{}
var functionary = family{
	Vocabulary: marker.Vocabulary{
		Tokens: []string{">>>all"},
		Heads:  []string{">>>"},
	},
	starts: ">" + letters,
	body:   nameAboveJSON,
}

func nameAboveJSON(c *cursor) bool {
	marked := c.take(">>>")
	if !marked && !c.spot.Leads {
		return false
	}
	name := c.name()
	if name == nil {
		return false
	}
	if addressesTool := marked && name.Text != "all"; !addressesTool && !c.listed(name.Text) {
		return false
	}
	if c.skipTokens(); !c.atJSON() {
		return false
	}
	c.add(name, argumentsIn(c.json(), name))
	return true
}
