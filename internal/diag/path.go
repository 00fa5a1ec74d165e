package diag

import (
	"slices"
	"strconv"
	"strings"
)

// A Step is one key or, if Index is not negative, one list index.
type Step struct {
	Key   string
	Index int
}

// A Path leads from the root of a value to a part of it.
type Path []Step

// Key returns a copy of p that goes on into a mapping.
func (p Path) Key(key string) Path { return append(slices.Clip(p), Step{Key: key, Index: -1}) }

// Index returns a copy of p that goes on into a list.
func (p Path) Index(i int) Path { return append(slices.Clip(p), Step{Index: i}) }

// PushKey steps into a mapping.
func (p *Path) PushKey(key string) { *p = append(*p, Step{Key: key, Index: -1}) }

// PushIndex steps into a list.
func (p *Path) PushIndex(i int) { *p = append(*p, Step{Index: i}) }

// Pop steps back out.
func (p *Path) Pop() { *p = (*p)[:len(*p)-1] }

// String writes the path as goals[2].goal, or labels["a.b"] for an odd key.
func (p Path) String() string {
	var b strings.Builder
	for _, step := range p {
		switch {
		case step.Index >= 0:
			b.WriteString("[" + strconv.Itoa(step.Index) + "]")
		case step.Key == "" || strings.ContainsAny(step.Key, `.[]"`) || Printable(Clip(step.Key)) != step.Key:
			b.WriteString("[" + Quote(step.Key) + "]")
		case b.Len() > 0:
			b.WriteString("." + step.Key)
		default:
			b.WriteString(step.Key)
		}
	}
	return b.String()
}

// ParsePath reads what Path.String writes, as a caller's rule gives it. It stops at anything else.
func ParsePath(text string) Path {
	var p Path
	for text != "" {
		rest, bracketed := strings.CutPrefix(text, "[")
		if !bracketed {
			text = strings.TrimPrefix(text, ".")
			end := strings.IndexAny(text+".", ".[")
			p.PushKey(text[:end])
			text = text[end:]
			continue
		}
		if quoted, err := strconv.QuotedPrefix(rest); err == nil {
			key, _ := strconv.Unquote(quoted) // QuotedPrefix has checked it
			p.PushKey(key)
			text = strings.TrimPrefix(rest[len(quoted):], "]")
			continue
		}
		digits, after, _ := strings.Cut(rest, "]")
		index, err := strconv.Atoi(digits)
		if err != nil || index < 0 {
			break
		}
		p.PushIndex(index)
		text = after
	}
	return p
}
