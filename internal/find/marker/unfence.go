package marker

import "strings"

// Unfence returns what stands within the fence if text is one closed code block, and
// otherwise text.
func Unfence(text string) string {
	block := strings.TrimSpace(text)
	fence, ok := ScanFence(block)
	if !ok {
		return text
	}
	if content, closed := strings.CutSuffix(block[fence.Length:], fence.Marker); closed {
		return content
	}
	return text
}
