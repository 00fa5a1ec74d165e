// Package opaque lets a public type hold an internal value that this module's other
// packages can reach, and that neither its documentation nor its users can.
package opaque

// A Box holds a T. A public type embeds it under an unexported alias.
type Box[T any] struct{ content T }

func (b Box[T]) open() T         { return b.content }
func (b *Box[T]) fill(content T) { b.content = content }

// A Holder is a pointer to a type that embeds a Box.
type Holder[T any] interface {
	open() T
	fill(T)
}

// Open returns what a public value holds.
func Open[T any, V interface{ open() T }](public V) T { return public.open() }

// Fill puts content into a public value.
func Fill[T any](public Holder[T], content T) { public.fill(content) }

// New returns the public value of type V that holds content.
func New[V, T any, P interface {
	*V
	Holder[T]
}](content T) *V {
	public := new(V)
	P(public).fill(content)
	return public
}
