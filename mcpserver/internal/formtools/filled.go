package formtools

import "github.com/readback-mcp/readback/forms"

// Taken maps each key that took its value, or may have, to its field. That is nil for a field that has gone.
func (r *fillResult) Taken() map[string]*forms.Field {
	taken := map[string]*forms.Field{}
	for _, key := range r.Keys {
		if key.Verdict.OK() || key.pending || r.MovedTo != "" {
			taken[key.Key] = key.field
		}
	}
	return taken
}
