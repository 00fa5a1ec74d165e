package decode_test

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"os"

	"github.com/agentdecode/agentdecode/decode"
)

func ExampleAsk() {
	type Rating struct {
		Stars int `yaml:"stars" validate:"min=1,max=5"`
	}
	// A real model function calls a provider, and passes on its finish reason.
	model := func(_ context.Context, messages []decode.Message) (decode.Reply, error) {
		if len(messages) == 1 {
			return decode.Reply{Text: "stars: 11", FinishReason: "stop"}, nil
		}
		return decode.Reply{Text: "stars: 5", FinishReason: "stop"}, nil
	}

	messages := []decode.Message{{Role: decode.RoleUser, Content: "Rate the film."}}
	rating, attempts, err := decode.Ask(context.Background(), model, decode.Func[Rating](decode.Into[Rating]), messages, 3)
	fmt.Println(rating.Stars, err)
	for _, attempt := range attempts {
		fmt.Println(attempt.Reply.Text, "refused:", errors.Is(attempt.Err, decode.ErrInvalid))
	}
	// Output:
	// 5 <nil>
	// stars: 11 refused: true
	// stars: 5 refused: false
}

func ExampleStream() {
	type Trip struct {
		Stops []string `yaml:"stops"`
	}
	stream := decode.NewStream(decode.Func[Trip](decode.Into[Trip]))
	for _, chunk := range []string{"```yaml\nstops:\n  - Os", "lo\n  - Ber", "gen\n"} {
		if _, err := stream.WriteString(chunk); err != nil {
			break // the reply is too large, as Finish will say
		}
		fmt.Println(stream.Preview().Get("stops"))
	}

	trip, _, err := stream.Finish("stop")
	fmt.Println(trip.Stops, err)
	_, _, err = stream.Finish("") // had the provider given no finish reason
	fmt.Println(errors.Is(err, decode.ErrTruncated))
	// Output:
	// ["Os"]
	// ["Oslo","Ber"]
	// ["Oslo","Bergen"]
	// [Oslo Bergen] <nil>
	// true
}

func ExampleError_LogValue() {
	logger := slog.New(slog.NewTextHandler(os.Stdout, &slog.HandlerOptions{
		ReplaceAttr: func(_ []string, a slog.Attr) slog.Attr {
			if a.Key == slog.TimeKey {
				return slog.Attr{}
			}
			return a
		},
	}))

	type Login struct {
		PIN int `yaml:"pin"`
	}
	_, report, err := decode.Into[Login]("pin: hunter2")
	logger.Warn("refused", "repairs", report, "err", err)
	// Output:
	// level=WARN msg=refused repairs.count=0 err.count=1 err.0.kind=invalid err.0.code=wrong-type err.0.path=pin err.0.line=1 err.0.column=6
}
