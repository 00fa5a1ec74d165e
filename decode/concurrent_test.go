package decode_test

import (
	"fmt"
	"sync"
	"testing"

	"github.com/agentdecode/agentdecode/decode"
	"github.com/agentdecode/agentdecode/decode/decodetest"
)

func TestGoroutinesShareTypesOptionsAndValues(t *testing.T) {
	type fresh struct { // first compiled by the goroutines below
		Lots []lot  `yaml:"lots" validate:"unique=Name"`
		Next *fresh `yaml:"next"`
	}
	options := []decode.Option{decode.KeepAllText(), decode.Check(func(fresh) []decode.Problem { return nil })}
	shared := decodetest.Clean(t, decode.Into[decode.Value], "Lots: {name: a, count: \"3\"}\n")
	var wg sync.WaitGroup
	for i := range 32 {
		wg.Add(1)
		go func() {
			defer wg.Done()
			got, _, err := decode.Into[fresh](fmt.Sprintf("```\nlots: [{name: a, count: %d}]\n```", i), options...)
			if (err == nil) != (i <= 9) || err == nil && got.Lots[0].Count != i {
				t.Errorf("count %d gives %+v, %v", i, got, err)
			}
			if _, err := shared.Decode(&got, options...); err != nil || got.Lots[0].Count != 3 {
				t.Errorf("the shared value gives %+v, %v", got, err)
			}
		}()
	}
	wg.Wait()
}
