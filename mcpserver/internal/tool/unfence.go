package tool

import "strings"

// Unfence drops the fence's own lines, which no page can forge, from a reply that is fenced again or that no model reads.
func Unfence(text string) string {
	return strings.ReplaceAll(strings.ReplaceAll(text, fenceOpen+"\n", ""), "\n"+fenceClose, "")
}
