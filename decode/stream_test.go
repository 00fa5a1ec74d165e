package decode_test

import (
	"errors"
	"fmt"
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

func TestLooping(t *testing.T) {
	var rows, passage strings.Builder
	for i := range 4000 {
		fmt.Fprintf(&rows, "{\"id\": %d, \"status\": \"waiting for a reply\"},\n", i)
	}
	for i := range 100 {
		fmt.Fprintf(&passage, "Thought number %d leads on to the next. ", i)
	}
	for name, c := range map[string]struct {
		text   string
		within int // the bytes after which it is found, or 0 for honest text
	}{
		"a sentence":            {"Hm.\n" + strings.Repeat("Wait, let me check that again. ", 1000), 12 << 10},
		"a call":                {strings.Repeat("<tool_call>{\"name\": \"ping\", \"arguments\": {}}</tool_call>\n", 500), 12 << 10},
		"a long passage":        {"Hm.\n" + strings.Repeat(passage.String(), 30), 48 << 10},
		"white space":           {"{" + strings.Repeat("\n ", 50000), 81 << 10},
		"rows that differ":      {rows.String(), 0},
		"a matrix of zeros":     {"[" + strings.Repeat("["+strings.Repeat("0.0, ", 99)+"0.0],\n", 100), 0},
		"a batch of like calls": {strings.Repeat("<tool_call>{\"name\": \"roll\", \"arguments\": {}}</tool_call>\n", 100), 0},
	} {
		stream, found := decode.NewStream(bookings), 0
		for chunk := range slices.Chunk([]byte(c.text), 100) {
			if _, _ = stream.Write(chunk); found == 0 && stream.Looping() {
				found = len(stream.Text())
			}
		}
		if found > c.within || found == 0 && c.within > 0 {
			t.Errorf("%s: found a loop after %d bytes, want one within %d", name, found, c.within)
		}
	}
}
