package bench

import (
	"bytes"
	"encoding/json"
	"flag"
	"math/rand/v2"
	"reflect"
	"testing"

	"github.com/agentdecode/agentdecode/decode"
)

var seed = flag.Uint64("seed", 1, "the seed from which the inputs are generated")

// variants is how many inputs a benchmark takes in turn, so that no one of them decides it.
const variants = 4

// A size is how many repeated parts an input has: small is a few hundred bytes, and
// large is tens of KB.
type size struct {
	name  string
	parts int
}

var sizes = []size{{"small", 1}, {"large", 200}}

// A side is one way to get the value of one input.
type side struct {
	name string
	run  func() (any, error)
}

// ours is the side that decodes the reply with agentdecode.
func ours[T any](read func(string, ...decode.Option) (T, decode.Report, error), reply string, options ...decode.Option) side {
	return side{"agentdecode", func() (any, error) {
		value, _, err := read(reply, options...)
		return value, err
	}}
}

// known is a side that is not timed. It gives the value that is right.
func known(value any) side { return side{"", func() (any, error) { return value, nil }} }

// compare times the sides that build returns, once it has seen that they agree.
func compare(b *testing.B, input string, build func(generator) []side) {
	b.Run("input="+input, func(b *testing.B) {
		var inputs [variants][]side
		for i := range inputs {
			inputs[i] = build(newGenerator(uint64(i)))
			checkAgreement(b, inputs[i])
		}
		for column, s := range inputs[0] {
			if s.name == "" {
				continue
			}
			b.Run("with="+s.name, func(b *testing.B) {
				b.ReportAllocs()
				for i := 0; b.Loop(); i++ {
					if _, err := inputs[i%variants][column].run(); err != nil {
						b.Fatal(err)
					}
				}
			})
		}
	})
}

// compareSizes is compare for a small and a large input.
func compareSizes(b *testing.B, input string, build func(g generator, parts int) []side) {
	for _, size := range sizes {
		compare(b, input+"-"+size.name, func(g generator) []side { return build(g, size.parts) })
	}
}

func checkAgreement(b *testing.B, sides []side) {
	var first any
	for i, s := range sides {
		value, err := s.run()
		if err != nil {
			b.Fatalf("%s: %v", s.name, err)
		}
		var data any
		check(json.Unmarshal([]byte(asJSON(value)), &data))
		if i == 0 {
			first = data
		} else if !reflect.DeepEqual(data, first) {
			b.Fatalf("side %d (%s) gives\n%.500s\nbut the first gives\n%.500s", i, s.name, asJSON(data), asJSON(first))
		}
	}
}

func newGenerator(variant uint64) generator { return generator{rand.New(rand.NewPCG(*seed, variant))} }

// asJSON writes compact JSON as a model does, without \u003c for <.
func asJSON(value any) string {
	var data bytes.Buffer
	encoder := json.NewEncoder(&data)
	encoder.SetEscapeHTML(false)
	check(encoder.Encode(value))
	return string(bytes.TrimSpace(data.Bytes()))
}

// check panics at a mistake in setting up a benchmark.
func check(err error) {
	if err != nil {
		panic(err)
	}
}

func must[T any](value T, err error) T {
	check(err)
	return value
}
