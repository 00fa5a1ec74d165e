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
	word, _ := cutName(c.rest())
	if isName := marked && word != "all" || c.spot.Leads && c.listed(word); !isName || word == "" {
		return false
	}
	name := c.name()
	c.skipTokens()
	arguments := c.json()
	c.add(name, argumentsIn(arguments, name))
	return arguments != nil
}
