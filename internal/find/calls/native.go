package calls

import (
	"github.com/agentdecode/agentdecode/internal/find/locate"
	"github.com/agentdecode/agentdecode/internal/find/native"
	"github.com/agentdecode/agentdecode/internal/find/syntax"
)

// announcesCall reports whether only a call can follow the token, or the tag of that name.
func announcesCall(opener string) bool { return native.Markers.OpensCall(opener) }

// nativeCalls returns the locate.Native that reads the syntaxes of the model families.
func (t *Tools) nativeCalls(reader *syntax.Reader) locate.Native {
	families := native.NewReader(reader, t.lists)
	return func(spot locate.Spot) (syntax.Result, bool) {
		return families.Read(native.Spot{Region: spot.Region, Opener: spot.Opener, Leads: spot.Leads, Chained: spot.Chained})
	}
}
