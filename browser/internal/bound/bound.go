// Package bound keeps what a page does from filling our memory.
package bound

import (
	"slices"
	"strings"
	"unicode/utf8"
)

// Bounds on what is kept of a page's doings.
const (
	Entries = 500       // of each kind, in a tab's log and in a watch
	Text    = 4000      // bytes of a message or URL
	Body    = 8 << 20   // bytes of a payload or response body, during a watch
	Kept    = 256 << 10 // and after it, or of a WebSocket message
)

// Clip cuts text to at most limit bytes, between characters.
func Clip(text string, limit int) string {
	if len(text) <= limit {
		return text
	}
	for limit > 0 && !utf8.RuneStart(text[limit]) {
		limit--
	}
	return strings.Clone(text[:limit])
}

// Append appends, dropping the oldest entry of a full list.
func Append[T any](list []T, entry T) []T {
	if len(list) >= Entries {
		list = slices.Delete(list, 0, 1)
	}
	return append(list, entry)
}
