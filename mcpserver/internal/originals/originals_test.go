package originals

import (
	"strings"
	"testing"
)

func TestOldTextsGoAndTheirHandlesWithThem(t *testing.T) {
	var store Store
	first := store.Put("first")
	if text, ok := store.Get(first); !ok || text.Text != "first" {
		t.Fatalf("got %q, %v", text.Text, ok)
	}
	huge := store.Put(strings.Repeat("x", maxBytes+1))
	if _, ok := store.Get(huge); !ok {
		t.Error("the newest text was dropped")
	}
	for _, handle := range []string{first, "", "r", "r0", "r-1", "r3", "x2"} {
		if _, ok := store.Get(handle); ok {
			t.Errorf("%q gives a text", handle)
		}
	}
}
