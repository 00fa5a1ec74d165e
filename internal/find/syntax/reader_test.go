package syntax

import (
	"strings"
	"testing"
	"time"

	"github.com/agentdecode/agentdecode/internal/find/marker"
)

// Each text takes minutes if some check starts over for each of its repeats.
func TestLongTextsReadInLinearTime(t *testing.T) {
	const repeats, patience = 200_000, 10 * time.Second
	word := strings.Repeat("x", 4<<20)
	for name, text := range map[string]string{
		"colons in a key":   "a: {" + word + "." + strings.Repeat(":x", repeats),
		"colons in a value": "a: {b: " + word + strings.Repeat(" c:", repeats),
		"dashes under text": "a: " + word + " b: c" + strings.Repeat("\n  - d", repeats),
		"unclosed comments": strings.Repeat("a: [b /* ]\n", repeats),
	} {
		t.Run(name, func(t *testing.T) {
			start := time.Now()
			r := Reader{Text: text, Limits: DefaultLimits, Markers: marker.None, Ending: Normal}
			r.Block(Region{End: len(text)})
			if took := time.Since(start); took > patience {
				t.Errorf("%d bytes took %v", len(text), took)
			}
		})
	}
}
