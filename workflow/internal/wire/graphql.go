package wire

import (
	"strings"

	"github.com/readback-mcp/readback/workflow/internal/words"
)

// graph reads a GraphQL answer whose one mutation came back empty, or with both
// a result and errors.
func (r *reader) graph(object map[string]any) {
	data, _ := object["data"].(map[string]any)
	alone := len(object) == 1 && len(data) == 1
	for key, result := range data {
		if empty := result == nil || result == false; alone && empty && !errorKeys.Is(words.Split(key)) {
			r.take(Doubts)
		}
		if record, _ := result.(map[string]any); len(object) == 2 && filled(object["errors"]) && record["id"] != nil {
			r.Stance = Doubts
		}
	}
}

// OnlyQueries reports whether a payload is GraphQL, and has no mutation.
func OnlyQueries(params []Param) bool {
	found := false
	for _, p := range params {
		text := strings.TrimSpace(p.Value)
		if p.Name == "query" && strings.Contains(text, "{") {
			if strings.Contains(text, "mutation") {
				return false
			}
			found = true
		}
	}
	return found
}
