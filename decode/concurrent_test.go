package decode_test

import (
	"fmt"
	"strings"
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

func TestValuesOutlastLaterDecodings(t *testing.T) {
	type holder struct {
		Data decode.Value `json:"data"`
	}
	var wg sync.WaitGroup
	for worker := range 8 {
		wg.Add(1)
		go func() {
			defer wg.Done()
			kept := map[string]decode.Value{}
			for _, items := range []int{1, 100, 2000, 2, 3} { // a Value holds a copy of a few nodes, and many themselves
				data := fmt.Sprintf(`{"list":[%s%d]}`, strings.Repeat(`"x",`, items), worker)
				got, _, err := decode.Into[holder](`{"data":` + data + "}")
				if err != nil {
					t.Error(err)
				}
				kept[data] = got.Data
			}
			for data, value := range kept {
				var again decode.Value
				if _, err := value.Decode(&again); err != nil || value.String() != data || !again.Equal(value) {
					t.Errorf("%.40s has become %.40s, and decodes to %.40s, %v", data, value, again, err)
				}
			}
		}()
	}
	wg.Wait()
}
