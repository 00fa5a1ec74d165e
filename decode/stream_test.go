package decode_test

import (
	"encoding/json"
	"errors"
	"io"
	"math"
	"math/rand/v2"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/agentdecode/agentdecode/decode"
)

var streamedReplies = []string{
	"", soundBooking, invalidBooking,
	"\ufeffcity: 東京 🗼\r\nnights: 2\r\n",
	"<think>\ncity: Bergen\n</think>\nHere it is:\n```yaml\ncity: Tromsø\nnights: \"2\"\nguests:\n  - |\n    Åse\n```\n",
	`{"city": "Malm\u00f6 \ud83d\ude00", "nights": 2e0, "guests": ["a", 'b',]`,
	"city: &c Oslo\nnights: 1\nguests: [*c]\n",
	"city: \xff\xe2\x82\nnights: 1\n",
	"I cannot help with that.",
}

func TestStreamFinishesAsDecodeDoes(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 2000 {
		reply := streamedReplies[random.IntN(len(streamedReplies))]
		reason := []string{"stop", "stop", "length", ""}[random.IntN(4)]
		limit := []int{math.MaxInt, len(reply), len(reply) - 1, random.IntN(len(reply) + 1)}[random.IntN(4)]

		stream := decode.NewStream(bookings, decode.MaxBytes(limit))
		for rest := []byte(reply); ; stream.Preview() {
			size := min(random.IntN(6), len(rest))
			_, _ = stream.Write(rest[:size]) // Finish repeats the error
			if rest = rest[size:]; len(rest) == 0 {
				break
			}
		}
		got, gotReport, gotErr := stream.Finish(reason)
		want, wantReport, wantErr := bookings(reply, decode.MaxBytes(limit), decode.FinishReason(reason))
		if !reflect.DeepEqual([]any{got, gotReport, gotErr}, []any{want, wantReport, wantErr}) {
			t.Fatalf("%q with reason %q and limit %d:\n got %+v, %+v, %v\nwant %+v, %+v, %v",
				reply, reason, limit, got, gotReport, gotErr, want, wantReport, wantErr)
		}
	}
}

func TestStreamBoundsItsBuffer(t *testing.T) {
	// This decoder would accept the start of the reply.
	unlimited := decode.Func[booking](func(reply string, _ ...decode.Option) (booking, decode.Report, error) { return bookings(reply) })
	stream := decode.NewStream(unlimited, decode.MaxBytes(30))
	n, copyErr := io.Copy(stream, strings.NewReader("nights: 1\ncity: "+strings.Repeat("O", 1000)))
	_, writeErr := stream.WriteString("more")
	_, _, finishErr := stream.Finish("stop")
	if n != 31 || len(stream.Text()) != 31 {
		t.Errorf("wrote %d bytes and holds %d, want 31", n, len(stream.Text()))
	}
	for i, err := range []error{copyErr, writeErr, finishErr} {
		if !errors.Is(err, decode.ErrTooLarge) {
			t.Errorf("error %d: got %v", i, err)
		}
	}
}

func TestStreamWithoutDecoder(t *testing.T) {
	if _, _, err := new(decode.Stream[booking]).Finish("stop"); err == nil {
		t.Error("got no error")
	}
}

// previewOf returns the preview of a stream whose first chunk is text.
func previewOf[T any](t *testing.T, text string) decode.Preview {
	t.Helper()
	stream := decode.NewStream(decode.Func[T](decode.Into[T]))
	if _, err := stream.WriteString(text); err != nil {
		t.Fatal(err)
	}
	return stream.Preview()
}

func TestPreview(t *testing.T) {
	for text, want := range map[string]string{
		"":                                  "",
		"Sure, here is":                     "",
		"```yaml\ncity: Os":                 `{"city":"Os"}`,
		"city: Troms\xc3":                   `{"city":"Troms"}`,
		`{"city": "Troms\u00`:               `{"city":"Troms"}`,
		`{"nights": 2, "guests": ["a", "b`:  `{"nights":2,"guests":["a","b"]}`,
		"<think>a: 1</think>\ncity: O":      `{"city":"O"}`,
		"analysis_id: 7\n":                  `{"analysis_id":7}`,
		`analysisHm.assistantfinal{"a": "b`: `{"a":"b"}`,
	} {
		if got := previewOf[booking](t, text).String(); got != want {
			t.Errorf("%q: got %s, want %s", text, got, want)
		}
	}

	p := previewOf[booking](t, "guests:\n  - Ada\n  - Gr")
	if guests := p.Get("guests").Items(); len(guests) != 2 || guests[1].String() != "Gr" {
		t.Errorf("guests: got %v", guests)
	}
	if missing := p.Get("no").Get("such"); missing != (decode.Preview{}) || missing.Items() != nil || p.Items() != nil {
		t.Errorf("a missing key: got %v", missing)
	}
}

func TestPreviewOfEveryPrefixIsJSON(t *testing.T) {
	for _, reply := range streamedReplies {
		for end := range len(reply) + 1 {
			if got := previewOf[booking](t, reply[:end]).String(); got != "" && !json.Valid([]byte(got)) {
				t.Errorf("%q: got %s", reply[:end], got)
			}
		}
	}
}

func TestPreviewLeavesOutReasoning(t *testing.T) {
	for _, reply := range []string{
		"<think>\ncity: #\n{\"city\": \"#\"}\n</think>\ncity: Oslo\n",
		"[THINK]{\"city\": \"#\"}[/THINK]{\"city\": \"Oslo\"}",
		`<|channel|>analysis<|message|>{"city": "#"}<|end|>{"city": "Oslo"}`,
		`analysisMaybe {"city": "#"}.assistantfinal{"city": "Oslo"}`,
		"Reasoning: maybe {\"city\": \"#\"} will do.\n\n{\"city\": \"Oslo\"}",
		"city: Oslo\nreasoning: \"#\"\n",
		"city: Oslo\n<think>\nnights: \"#\"\n</think>",
	} {
		for end := range len(reply) + 1 {
			got := previewOf[booking](t, reply[:end])
			if strings.Contains(got.String(), "#") || end == len(reply) && got.Get("city").String() != "Oslo" {
				t.Errorf("%q: got %s", reply[:end], got)
			}
		}
	}

	type explained struct{ Reasoning string }
	if got := previewOf[explained](t, "reasoning: It is").Get("reasoning").String(); got != "It is" {
		t.Errorf("a field named reasoning: got %q", got)
	}
}

// longBooking returns a reply of about the given size.
func longBooking(size int) []byte {
	const guest = "  - Ada Lovelace\n"
	return []byte(soundBooking + "guests:\n" + strings.Repeat(guest, size/len(guest)))
}

func TestPreviewReadsLittleAndLagsLittle(t *testing.T) {
	reply := longBooking(64 << 10)
	stream := decode.NewStream(bookings)
	var last decode.Preview
	var readAt, readInAll int
	for chunk := range slices.Chunk(reply, 4) {
		if _, err := stream.Write(chunk); err != nil {
			t.Fatal(err)
		}
		size := len(stream.Text())
		if p := stream.Preview(); p != last { // each reading makes a new tree
			last, readAt, readInAll = p, size, readInAll+size
		}
		if readAt > 0 && size-readAt > readAt/16 {
			t.Fatalf("at %d bytes, the preview is of %d", size, readAt)
		}
	}
	if readAt == 0 || readInAll > 17*len(reply) {
		t.Errorf("the previews of %d bytes read %d", len(reply), readInAll)
	}
}
