package decode

import (
	"errors"
	"log/slog"
	"strconv"

	"github.com/agentdecode/agentdecode/internal/diag"
)

// maxLogged is how many repairs or problems one log value lists.
const maxLogged = 10

// LogValue implements [slog.LogValuer]: the count of repairs, and the code and place
// of the first ten. It holds no text of the reply.
func (r Report) LogValue() slog.Value {
	return logList(r.Repairs, r.Omitted, func(repair Repair) []slog.Attr {
		return append([]slog.Attr{slog.String("code", repair.Code)}, logPlace(repair.Span)...)
	})
}

// LogValue implements [slog.LogValuer]: the count of problems, and the kind, code,
// path and place of the first ten. Of the reply it holds only the keys in those paths,
// whereas [Error.Error] quotes values.
func (e *Error) LogValue() slog.Value {
	if e == nil {
		return slog.GroupValue()
	}
	return logList(e.Problems, e.Omitted, func(p Problem) []slog.Attr {
		attrs := []slog.Attr{slog.String("kind", string(p.Kind)), slog.String("code", p.Code)}
		if p.Path != "" {
			attrs = append(attrs, slog.String("path", diag.Clip(p.Path)))
		}
		return append(attrs, logPlace(p.Span)...)
	})
}

// LogValue implements [slog.LogValuer]: the size and finish reason of the reply but
// not its text, then the repairs and the error.
func (a Attempt) LogValue() slog.Value {
	attrs := []slog.Attr{
		slog.Int("bytes", len(a.Reply.Text)),
		slog.String("finish_reason", diag.Clip(a.Reply.FinishReason)),
		slog.Any("repairs", a.Report),
	}
	if refusal := (*Error)(nil); errors.As(a.Err, &refusal) {
		attrs = append(attrs, slog.Any("problems", refusal))
	} else if a.Err != nil {
		attrs = append(attrs, slog.Any("error", a.Err))
	}
	return slog.GroupValue(attrs...)
}

// logList returns a count and the first items. As slog has no lists, each item is a
// group under its index.
func logList[T any](items []T, omitted int, describe func(T) []slog.Attr) slog.Value {
	attrs := []slog.Attr{slog.Int("count", len(items)+omitted)}
	for i, item := range items[:min(len(items), maxLogged)] {
		attrs = append(attrs, slog.Attr{Key: strconv.Itoa(i), Value: slog.GroupValue(describe(item)...)})
	}
	return slog.GroupValue(attrs...)
}

func logPlace(span Span) []slog.Attr {
	if span.Line == 0 {
		return nil
	}
	return []slog.Attr{slog.Int("line", span.Line), slog.Int("column", span.Column)}
}
