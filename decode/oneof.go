package decode

import "github.com/agentdecode/agentdecode/internal/fit/gotype"

// OneOf makes the struct that embeds it a sum type: one of several structs, told apart
// by the value of a key. Its own tag names that key. Every other field points to a
// variant, and its tag names the value that picks it:
//
//	type Shape struct {
//		decode.OneOf `json:"type"`
//		Circle *Circle `json:"circle"` // {"type": "circle", "radius": 2}
//		Square *Square `json:"square"` // {"type": "square", "side": 3}
//	}
//
// After decoding, just one of the pointers is not nil. A variant needs no field for the
// key; if it has one, that gets the value. [ValueOf] writes the same form back.
type OneOf struct{ _ gotype.SumMarker }
