package bench

import (
	"fmt"
	"strconv"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/agentdecode/agentdecode/decode"
)

// An order is a flat record with many fields.
type order struct {
	ID        string  `json:"id" validate:"required"`
	Customer  string  `json:"customer" validate:"required"`
	Email     string  `json:"email"`
	Phone     string  `json:"phone"`
	Street    string  `json:"street"`
	City      string  `json:"city"`
	Region    string  `json:"region"`
	Country   string  `json:"country"`
	Currency  string  `json:"currency"`
	Note      *string `json:"note"`
	Net       float64 `json:"net" validate:"gte=0"`
	Tax       float64 `json:"tax"`
	Discount  float64 `json:"discount"`
	Items     int     `json:"items" validate:"min=1"`
	Parcels   int     `json:"parcels"`
	Balance   int     `json:"balance"`
	Paid      bool    `json:"paid"`
	Shipped   bool    `json:"shipped"`
	Gift      bool    `json:"gift"`
	Returning bool    `json:"returning"`
}

func (g generator) order() order {
	word := func() string { return g.pick(plainWords...) }
	return order{
		ID: word(), Customer: word(), Email: word(), Phone: word(), Street: word(), City: word(), Region: word(), Country: word(),
		Currency: word(), Net: float64(g.IntN(1e5)) / 100, Items: 1 + g.IntN(9), Balance: g.IntN(200) - 100, Paid: g.IntN(2) == 0,
	}
}

// A holder gives the validator the struct that it needs.
type holder[T any] struct {
	Data T `json:"data"`
}

type orders struct {
	Orders []order `json:"orders" validate:"dive"`
}

// layout compares the decoding of JSON as a T, and as any.
func layout[T any](b *testing.B, input string, write func(generator) string) {
	compare(b, input, func(g generator) []side {
		text := write(g)
		return []side{ours(decode.Into[T], text), then(withJSON, text, func(v *T) (any, error) { return v, validate.Struct(v) })}
	})
	compare(b, input+"-untyped", func(g generator) []side {
		text := write(g)
		return []side{ours(decode.Into[any], text), decoded[any](withJSON, text)}
	})
}

// several returns n of what next makes.
func several[T any](n int, next func() T) []T {
	list := make([]T, n)
	for i := range list {
		list[i] = next()
	}
	return list
}

// asASCII escapes the characters of JSON that are outside ASCII, as Python does. It drops those past \uffff.
func asASCII(text string) string {
	var b strings.Builder
	for _, r := range text {
		if r < utf8.RuneSelf {
			b.WriteRune(r)
		} else if r <= '\uffff' {
			fmt.Fprintf(&b, `\u%04x`, r)
		}
	}
	return b.String()
}

// BenchmarkLayout times JSON that is laid out unlike a review.
func BenchmarkLayout(b *testing.B) {
	layout[holder[int]](b, "one-key", func(g generator) string { return g.json(holder[int]{g.IntN(1000)}) })
	layout[order](b, "wide-small", func(g generator) string { return g.json(g.order()) })
	layout[orders](b, "wide-large", func(g generator) string { return g.json(orders{several(100, g.order)}) })
	layout[holder[[][]int]](b, "grid", func(g generator) string {
		return asJSON(holder[[][]int]{several(500, func() []int { return several(10, func() int { return g.IntN(100) - 20 }) })})
	})
	layout[holder[map[string]string]](b, "map", func(g generator) string {
		entries := map[string]string{}
		for i := range 1000 {
			entries[g.pick(plainWords...)+strconv.Itoa(i)] = g.pick(plainWords...)
		}
		return g.json(holder[map[string]string]{entries})
	})
	layout[holder[string]](b, "code", func(g generator) string {
		lines := several(1000, func() string { return "\t" + g.pick(plainWords...) + "(" + strconv.Quote(g.sentence()) + ")" })
		return g.json(holder[string]{strings.Join(lines, "\n")})
	})
	layout[holder[[]string]](b, "escaped", func(g generator) string {
		return asASCII(g.json(holder[[]string]{several(500, func() string { return strings.Repeat(g.pick("ошибка ", "東京の天気"), 3) })}))
	})
}
