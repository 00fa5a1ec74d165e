package bench

import (
	"runtime"
	"runtime/metrics"
	"testing"

	"github.com/agentdecode/agentdecode/decode"
	"github.com/agentdecode/agentdecode/toolcall"
)

// liveBytes collects garbage and returns how much of the heap is left.
func liveBytes() float64 {
	runtime.GC()
	sample := []metrics.Sample{{Name: "/gc/heap/live:bytes"}}
	metrics.Read(sample)
	return float64(sample[0].Value.Uint64())
}

// peakBytes returns the most that the heap grows by while run works, as far as one
// collection after another shows it.
func peakBytes(run func() (any, error)) (peak float64, err error) {
	before, done := liveBytes(), make(chan struct{})
	var value any
	go func() {
		defer close(done)
		value, err = run()
	}()
	for running := true; running; peak = max(peak, liveBytes()-before) {
		select {
		case <-done:
			running = false
		default:
		}
	}
	runtime.KeepAlive(value)
	return peak, err
}

// BenchmarkPeak reports the memory that a long list of small values takes, beyond its text.
func BenchmarkPeak(b *testing.B) {
	const values = 200000
	floats := newGenerator(0).floats(values)
	text, lines := asJSON(floats), asYAML(floats)
	for _, input := range []struct {
		name  string
		sides []side
	}{
		{"typed", []side{ours(decode.Into[[]float64], text), decoded[[]float64](withJSON, text)}},
		{"untyped", []side{ours(decode.Into[any], text), decoded[any](withJSON, text)}},
		{"value", []side{ours(decode.Into[decode.Value], text)}},
		{"yaml", []side{ours(decode.Into[[]float64], lines), decoded[[]float64](withYAMLv3, lines)}},
	} {
		for _, s := range input.sides {
			b.Run("input="+input.name+"/with="+s.name, func(b *testing.B) {
				var peak float64
				for b.Loop() {
					peak = max(peak, must(peakBytes(s.run)))
				}
				b.ReportMetric(peak/values, "peak-B/value")
				b.ReportMetric(0, "ns/op") // the collections distort it
			})
		}
	}
}

// BenchmarkKept reports the memory that a small result keeps alive, when it was decoded
// after 100 KB of reasoning.
func BenchmarkKept(b *testing.B) {
	g := newGenerator(0)
	reasoning, r := "<think>\n"+g.prose(100<<10)+"\n</think>\n", g.review(1)
	for _, input := range []struct {
		name string
		side func() side // each with a reply of its own
	}{
		{"typed", func() side { return ours(decode.Into[review], reasoning+asJSON(r)) }},
		{"call", func() side { return ours(toolcall.Decode, reasoning+hermes(toolName(0), r)) }},
	} {
		b.Run("input="+input.name+"/with=agentdecode", func(b *testing.B) {
			var kept float64
			for b.Loop() {
				before, results := liveBytes(), make([]any, 100)
				for i := range results {
					results[i] = must(input.side().run())
				}
				kept = (liveBytes() - before) / float64(len(results))
				runtime.KeepAlive(results)
			}
			b.ReportMetric(kept, "kept-B/result")
			b.ReportMetric(0, "ns/op")
		})
	}
}
