package browser

import (
	_ "embed"
)

// recent is a map that forgets what has not been used for thousands of entries.
// A beacon outlives its frame, so there is no event on which to forget one.
type recent[V any] struct{ young, old map[string]V }

func (r *recent[V]) put(key string, value V) {
	if r.young == nil || len(r.young) >= 10_000 {
		r.young, r.old = map[string]V{}, r.young
	}
	r.young[key] = value
}

func (r *recent[V]) get(key string) V {
	value, ok := r.young[key]
	if !ok {
		if value, ok = r.old[key]; ok {
			r.put(key, value)
		}
	}
	return value
}
