package bench

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"testing"

	goccy "github.com/goccy/go-yaml"
	"gopkg.in/yaml.v3"

	"github.com/agentdecode/agentdecode/decode"
	"github.com/agentdecode/agentdecode/plan"
	"github.com/agentdecode/agentdecode/toolcall"
)

// An input is one reply, with the ways to decode its format.
type input struct {
	name, text string
	ours       func(string) (any, error)
	peer       func(unmarshal func([]byte, any) error, data []byte) (any, error)
}

func ours[T any](read decode.Func[T]) func(string) (any, error) {
	return func(reply string) (any, error) {
		value, _, err := read(reply)
		return value, err
	}
}

var inputs = []input{
	{"plan2", planText(2), ours(plan.Decode), peer[peerPlan]},
	{"plan20", planText(20), ours(plan.Decode), peer[peerPlan]},
	{"plan200", planText(200), ours(plan.Decode), peer[peerPlan]},
	{"toolcall", callText(1), ours(toolcall.Decode), peer[peerCalls]},
	{"toolcall10", callText(10), ours(toolcall.Decode), peer[peerCalls]},
	{"block64k", blockText(64 << 10), ours(toolcall.Decode), peer[peerCalls]},
	{"block640k", blockText(640 << 10), ours(toolcall.Decode), peer[peerCalls]},
}

// asJSON returns what agentdecode reads, as JSON.
func (in input) asJSON(tb testing.TB) []byte {
	tb.Helper()
	value, err := in.ours(in.text)
	var data bytes.Buffer
	encoder := json.NewEncoder(&data)
	encoder.SetEscapeHTML(false) // a model does not write \u003c
	if err = errors.Join(err, encoder.Encode(value)); err != nil {
		tb.Fatal(err)
	}
	return data.Bytes()
}

func run(b *testing.B, name string, decode func() (any, error)) {
	b.Run(name, func(b *testing.B) {
		b.ReportAllocs()
		for b.Loop() {
			if _, err := decode(); err != nil {
				b.Fatal(err)
			}
		}
	})
}

func BenchmarkDecode(b *testing.B) {
	for _, in := range inputs {
		text, asJSON := []byte(in.text), in.asJSON(b)
		run(b, in.name+"/agentdecode", func() (any, error) { return in.ours(in.text) })
		run(b, in.name+"/yamlv3", func() (any, error) { return in.peer(yaml.Unmarshal, text) })
		run(b, in.name+"/goccy", func() (any, error) { return in.peer(goccy.Unmarshal, text) })
		run(b, in.name+"/json", func() (any, error) { return in.peer(json.Unmarshal, asJSON) })
	}
	for _, goals := range []int{20, 200} {
		reply := messy(planText(goals))
		run(b, fmt.Sprintf("messy%d/agentdecode", goals), func() (any, error) { return ours(plan.Decode)(reply) })
	}
	for _, tools := range []int{100, 1000} {
		catalog, err := toolcall.ParseCatalog(toolList(tools))
		if err != nil {
			b.Fatal(err)
		}
		reply := callText(1)
		run(b, fmt.Sprintf("catalog%d/agentdecode", tools), func() (any, error) { return ours(catalog.Decode)(reply) })
	}
	for _, size := range []int{64, 640} {
		reply := []byte(blockText(size << 10))
		run(b, fmt.Sprintf("stream%dk/agentdecode", size), func() (any, error) { return stream(reply) })
	}
}

// stream feeds a reply in chunks of four bytes, and takes a preview after each.
func stream(reply []byte) (any, error) {
	s := decode.NewStream(decode.Func[toolcall.Result](toolcall.Decode))
	for chunk := range slices.Chunk(reply, 4) {
		if _, err := s.Write(chunk); err != nil {
			return nil, err
		}
		s.Preview()
	}
	result, _, err := s.Finish("stop")
	return result, err
}

// TestDecodersAgree shows that the benchmark has every decoder do the same job.
func TestDecodersAgree(t *testing.T) {
	for _, in := range inputs {
		var readings []string
		for _, read := range []func() (any, error){
			func() (any, error) { return in.peer(json.Unmarshal, in.asJSON(t)) },
			func() (any, error) { return in.peer(yaml.Unmarshal, []byte(in.text)) },
			func() (any, error) { return in.peer(goccy.Unmarshal, []byte(in.text)) },
		} {
			value, err := read()
			if err != nil {
				t.Fatalf("%s: %v", in.name, err)
			}
			reading, _ := json.Marshal(value)
			readings = append(readings, string(reading))
		}
		if len(slices.Compact(readings)) != 1 {
			t.Errorf("%s: the decoders read different values: %.300q", in.name, readings)
		}
	}
}
