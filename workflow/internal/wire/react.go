package wire

import (
	"strings"
)

// flight reads the rows that a React server action answers with. Row 0 points
// at the action's result, and the other rows are the page, drawn again.
func (r *reader) flight(body string) bool {
	rows := map[string]string{}
	for line := range strings.Lines(body) {
		if id, row, ok := strings.Cut(strings.TrimSpace(line), ":"); ok && len(id) < 4 {
			rows[id] = row
		}
	}
	_, pointer, ok := strings.Cut(rows["0"], `"$@`)
	if !ok {
		return false
	}
	id, _, _ := strings.Cut(pointer, `"`)
	if strings.HasPrefix(rows[id], "E{") {
		r.take(Breaks)
	}
	for _, document := range Documents(rows[id]) {
		r.node(document, 0)
		r.records(document, 0)
	}
	return true
}
