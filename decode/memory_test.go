package decode_test

import (
	"errors"
	"runtime"
	"strings"
	"testing"

	"github.com/agentdecode/agentdecode/decode"
)

var longReasoning = "<think>\n" + strings.Repeat("Perhaps {\"city\": \"Bergen\"}, né?\n", 3000) + "</think>\n"

func heapInUse() int {
	var stats runtime.MemStats
	runtime.GC()
	runtime.ReadMemStats(&stats)
	return int(stats.HeapAlloc)
}

func TestSmallValuesDoNotKeepTheirReplies(t *testing.T) {
	type trip struct {
		City string       `json:"city"`
		More decode.Value `json:"more"`
	}
	kept := make([]trip, 100)
	before := heapInUse()
	for i := range kept {
		var err error
		if kept[i], _, err = decode.Into[trip](longReasoning + `{"city": "Oslo", "more": {"nights": 2}}`); err != nil {
			t.Fatal(err)
		}
	}
	if each := (heapInUse() - before) / len(kept); each > len(longReasoning)/10 {
		t.Errorf("each value holds %d bytes", each)
	}
	runtime.KeepAlive(kept)
}

func TestValueDecodeGivesPlacesInTheReply(t *testing.T) {
	for _, before := range []string{"", longReasoning, longReasoning + "Here it is, voilà. "} {
		reply := before + `{"stay": {"city": "Tromsø", "Nights": "two"}}`
		value, _, err := decode.Into[decode.Value](reply)
		if err != nil {
			t.Fatal(err)
		}
		_, wantReport, wantErr := decode.Into[map[string]booking](reply)
		var got, want *decode.Error
		report, err := value.Get("stay").Decode(new(booking))
		if !errors.As(err, &got) || !errors.As(wantErr, &want) || got.Problems[0].Span != want.Problems[0].Span {
			t.Errorf("got %v, want the place of %v", err, wantErr)
		}
		if last := wantReport.Repairs[len(wantReport.Repairs)-1]; len(report.Repairs) != 1 || report.Repairs[0] != last {
			t.Errorf("got %v, want %v", report.Repairs, last)
		}
	}
}
