package memory_test

import (
	"context"
	"fmt"
	"strings"
	"testing"
)

func TestAnUnfinishedReindexLocksNothing(t *testing.T) {
	options := embedded(t)
	options.Model = topics(t, "one")
	before := open(t, options)
	for i := range 40 {
		must(before.Remember(t.Context(), fmt.Sprint("car ", i), "red"))
	}

	options.Model = topics(t, "another")
	m := open(t, options)
	ctx, interrupt := context.WithCancel(t.Context())
	defer interrupt()
	if _, err := m.Reindex(ctx, func(int, int) { interrupt() }); err == nil {
		t.Fatal("the reindex was not interrupted")
	}
	must(m.Remember(t.Context(), "dog", "Rex"))
	keep(t, m, "https://dog.example/", "A red dog.")
	if got := must(m.Recall(t.Context(), "dog", 3)); got.Hybrid || len(got.Facts) != 1 || !strings.Contains(got.Degraded, "reindex") {
		t.Errorf("%+v", got)
	}
	equal(t, must(m.Reindex(t.Context(), nil)), 42)
	equal(t, found(t, m, "puppy"), []string{"https://dog.example/"})
}
