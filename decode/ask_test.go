package decode_test

import (
	"context"
	"errors"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/agentdecode/agentdecode/decode"
	"github.com/agentdecode/agentdecode/decode/decodetest"
)

// A booking is the type that the tests of Ask, Stream and logging decode.
type booking struct {
	City   string   `yaml:"city"`
	Nights int      `yaml:"nights" validate:"min=1"`
	Guests []string `yaml:"guests,omitempty"`
}

const (
	soundBooking   = "city: Oslo\nnights: 2\n"
	invalidBooking = "city: [Oslo, Bergen]\nnights: two\n"
)

var (
	bookings       = decode.Func[booking](decode.Into[booking])
	bookingRequest = []decode.Message{{Role: decode.RoleUser, Content: "Book two nights in Oslo."}}
)

func TestAskSendsMistakesBack(t *testing.T) {
	script := decodetest.NewScript(t,
		decodetest.Finished(invalidBooking), decodetest.Finished(""), decodetest.Finished("```\n"+soundBooking+"```"))
	got, attempts, err := decode.Ask(t.Context(), script.Model, bookings, bookingRequest, 5)
	if err != nil || got.Nights != 2 || len(attempts) != 3 {
		t.Fatalf("got %+v, %v after %d attempts", got, err, len(attempts))
	}
	if last := attempts[2]; last.Err != nil || len(last.Report.Repairs) == 0 || !errors.Is(attempts[1].Err, decode.ErrNoData) {
		t.Errorf("attempts: %+v", attempts)
	}

	refusal := decode.Error{Problems: decodetest.Refused(t, bookings, invalidBooking, decode.ErrInvalid)}
	want := append(slices.Clone(bookingRequest),
		decode.Message{Role: decode.RoleAssistant, Content: invalidBooking},
		decode.Message{Role: decode.RoleUser, Content: refusal.Feedback()})
	requests := script.Requests()
	if !slices.Equal(requests[1], want) {
		t.Errorf("second request: got %q, want %q", requests[1], want)
	}
	if third := requests[2]; len(third) != 5 || !slices.Equal(third[:3], want) || third[3].Content == "" {
		t.Errorf("third request: %q", third)
	}
}

func TestAskRetriesWhatTheModelCanMend(t *testing.T) {
	for _, first := range []decode.Reply{{FinishReason: "MALFORMED_FUNCTION_CALL"}, decodetest.Finished(`{"city": "Os`)} {
		script := decodetest.NewScript(t, first, decodetest.Finished(soundBooking))
		got, attempts, err := decode.Ask(t.Context(), script.Model, bookings, bookingRequest, 3)
		if err != nil || got.Nights != 2 || len(attempts) != 2 {
			t.Fatalf("%v: got %+v, %v after %d attempts", first, got, err, len(attempts))
		}
		if feedback := script.Requests()[1][2].Content; strings.Contains(feedback, "longer") {
			t.Errorf("%v: the feedback is %q", first, feedback)
		}
	}
}

func TestAskStops(t *testing.T) {
	invalid, finished := decodetest.Finished(invalidBooking), decodetest.Finished
	for name, test := range map[string]struct {
		replies []decode.Reply
		option  decode.Option
		want    decode.Kind
	}{
		"out of attempts":     {replies: []decode.Reply{invalid, invalid, invalid}, want: decode.ErrInvalid},
		"token limit":         {replies: []decode.Reply{decodetest.CutOff(soundBooking)}, want: decode.ErrTruncated},
		"no finish reason":    {replies: []decode.Reply{{Text: soundBooking}}, want: decode.ErrTruncated},
		"cut correction":      {replies: []decode.Reply{invalid, decodetest.CutOff("city: O")}, want: decode.ErrTruncated},
		"a stop string":       {replies: []decode.Reply{{Text: `{"city": "Os`, FinishReason: "stop_sequence"}}, want: decode.ErrTruncated},
		"blocked":             {replies: []decode.Reply{{Text: soundBooking, FinishReason: "SAFETY"}}, want: decode.ErrBlocked},
		"the caller's reason": {[]decode.Reply{decodetest.CutOff(soundBooking)}, decode.FinishReason("stop"), decode.ErrTruncated},
		"too long":            {[]decode.Reply{finished(soundBooking)}, decode.MaxBytes(5), decode.ErrTooLarge},
	} {
		t.Run(name, func(t *testing.T) {
			script := decodetest.NewScript(t, test.replies...)
			got, attempts, err := decode.Ask(t.Context(), script.Model, bookings, bookingRequest, 3, test.option)
			if !errors.Is(err, test.want) || !reflect.ValueOf(got).IsZero() {
				t.Errorf("got %+v, %v; want no value and %s", got, err, test.want)
			}
			if !slices.EqualFunc(attempts, test.replies, func(a decode.Attempt, r decode.Reply) bool { return a.Reply == r && a.Err != nil }) {
				t.Errorf("attempts: %+v", attempts)
			}
		})
	}
}

func TestAskStopsAtOtherErrors(t *testing.T) {
	// Even a refusal is final when it comes from the model function.
	_, _, failure := bookings(invalidBooking)
	failing := func(context.Context, []decode.Message) (decode.Reply, error) {
		return decodetest.Finished(soundBooking), failure
	}
	if got, attempts, err := decode.Ask(t.Context(), failing, bookings, nil, 3); !errors.Is(err, failure) || len(attempts) != 1 || got.City != "" {
		t.Errorf("a failing model: got %+v, %v after %d attempts", got, err, len(attempts))
	}

	script := decodetest.NewScript(t, decodetest.Finished(soundBooking))
	if _, attempts, err := decode.Ask(t.Context(), script.Model, bookings, nil, 3, decode.Refuse("no-such-repair")); err == nil || len(attempts) != 1 {
		t.Errorf("a bad option: got %v after %d attempts", err, len(attempts))
	}
}

func TestAskHonoursContext(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	model := func(context.Context, []decode.Message) (decode.Reply, error) {
		cancel()
		return decodetest.Finished(invalidBooking), nil
	}
	for _, want := range []int{1, 0} {
		if _, attempts, err := decode.Ask(ctx, model, bookings, nil, 3); !errors.Is(err, context.Canceled) || len(attempts) != want {
			t.Errorf("got %v after %d attempts, want %d", err, len(attempts), want)
		}
	}
}

func TestAskLeavesMessagesAlone(t *testing.T) {
	messages := make([]decode.Message, 8)
	model := func(_ context.Context, sent []decode.Message) (decode.Reply, error) {
		sent[0].Content = "changed"
		return decodetest.Finished(invalidBooking), nil
	}
	_, _, err := decode.Ask(t.Context(), model, bookings, messages[:1], 2)
	if !errors.Is(err, decode.ErrInvalid) || !slices.Equal(messages, make([]decode.Message, 8)) {
		t.Errorf("got %v and the messages %q", err, messages)
	}
}

func TestAskChecksArguments(t *testing.T) {
	model := decodetest.NewScript(t).Model
	_, _, noModel := decode.Ask(t.Context(), nil, bookings, nil, 1)
	_, _, noDecoder := decode.Ask[booking](t.Context(), model, nil, nil, 1)
	_, _, noAttempt := decode.Ask(t.Context(), model, bookings, nil, 0)
	for i, err := range []error{noModel, noDecoder, noAttempt} {
		if err == nil || !strings.Contains(err.Error(), "Ask") {
			t.Errorf("call %d: got %v", i, err)
		}
	}
}
