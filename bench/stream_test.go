package bench

import (
	"fmt"
	"slices"
	"testing"

	"github.com/agentdecode/agentdecode/decode"
	"github.com/agentdecode/agentdecode/toolcall"
)

// streamed returns the sides that write the reply in chunks of four bytes, and look at
// the stream in some way after each.
func streamed[T any](decoder decode.Func[T], reply string) []side {
	sides, data := []side{ours(decoder, reply)}, []byte(reply)
	for _, view := range []struct {
		name string
		look func(*decode.Stream[T])
	}{
		{"preview", func(s *decode.Stream[T]) { s.Preview() }},
		{"partial", func(s *decode.Stream[T]) { s.Partial() }},
		{"events", func(s *decode.Stream[T]) {
			for range s.Completed() {
			}
			s.Prose()
			s.Looping()
		}},
	} {
		sides = append(sides, side{view.name, func() (any, error) {
			s := decode.NewStream(decoder)
			for chunk := range slices.Chunk(data, 4) {
				if _, err := s.Write(chunk); err != nil {
					return nil, err
				}
				view.look(s)
			}
			value, _, err := s.Finish("stop")
			return value, err
		}})
	}
	return sides
}

// BenchmarkStream times streams beside one decoding of the whole reply, at two sizes
// to show that their cost is linear.
func BenchmarkStream(b *testing.B) {
	for _, kb := range []int{2, 8} {
		long := func(g generator) review {
			r := g.review(1)
			r.Findings[0].Detail = g.prose(kb << 10)
			return r
		}
		for _, input := range []struct {
			name  string
			build func(generator) []side
		}{
			{"string", func(g generator) []side { return streamed(decode.Into[review], asJSON(long(g))) }},
			{"list", func(g generator) []side { return streamed(decode.Into[review], asYAML(g.review(6*kb))) }},
			{"tags", func(g generator) []side {
				return streamed(toolcall.Decode, "<function=write>\n<parameter=text>\n"+g.prose(kb<<10)+"\n</parameter>\n</function>")
			}},
			{"prose", func(g generator) []side {
				return streamed(catalog.Decode, g.prose(kb<<10)+"\n\n"+hermes(toolName(0), g.review(1)))
			}},
		} {
			compare(b, fmt.Sprintf("%s-%dKB", input.name, kb), input.build)
		}
	}
}
