//go:build unix

package memory

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"syscall"
	"testing"
	"time"
)

// scatter stands in for a model, whose own time is not measured here.
type scatter struct{ *rand.Rand }

func (scatter) ID() string   { return "scatter" }
func (scatter) Name() string { return "scatter" }
func (scatter) Close() error { return nil }

func (s scatter) Embed(_ context.Context, texts []string) (vectors [][]float32, err error) {
	for range texts {
		vector := make([]float32, 384)
		for i := range vector {
			vector[i] = float32(s.NormFloat64() / math.Sqrt(384))
		}
		vectors = append(vectors, vector)
	}
	return vectors, nil
}

// BenchmarkLargeStore times a store of 100,000 passages; a saved page has ten. The
// words follow Zipf's law, and so do those of the six-word queries.
func BenchmarkLargeStore(b *testing.B) {
	ctx, random := b.Context(), rand.New(rand.NewPCG(1, 2))
	zipf := rand.NewZipf(random, 1.05, 10, 200_000)
	words := func(n int) string {
		var text strings.Builder
		for range n {
			for id := zipf.Uint64() + 10_000; id > 0; id /= 20 {
				text.WriteByte("bacedifogukalemipotu"[id%20])
			}
			text.WriteString("er ")
		}
		return text.String()
	}
	pages := 0
	page := func(passages int) Source {
		var text strings.Builder
		for range passages {
			text.WriteString("It is the " + words(120) + "of it.\n\n")
		}
		pages++
		return Source{URL: fmt.Sprintf("https://site%d.example/%d", pages%300, pages), Text: text.String(), Fetched: time.Now()}
	}
	options := Options{Dir: b.TempDir()}
	open := func() *Memory {
		m, err := New(options)
		if err != nil {
			b.Fatal(err)
		}
		return m
	}
	lexical, hybrid := open(), open()
	defer lexical.Close()
	defer hybrid.Close()
	hybrid.embedder = scatter{random}
	s, err := hybrid.write(ctx)
	for stored := 0; err == nil && stored < 100_000; {
		passages, texts, failure := s.keep(ctx, page(500))
		stored, err = stored+len(passages), cmp.Or(failure, s.embed(ctx, passages, texts), s.store.SetVectors(ctx, s.tenant, passages))
	}
	if err != nil {
		b.Fatal(err)
	}
	recall := func(m *Memory) error {
		found, err := m.Recall(ctx, words(6), 3)
		if err == nil && (len(found.Passages) != 3 || found.Hybrid != (m == hybrid)) {
			err = fmt.Errorf("found %+v", found)
		}
		return err
	}
	for name, work := range map[string]func() error{
		"save":    func() error { return lexical.Keep(ctx, page(10)) },
		"lexical": func() error { return recall(lexical) },
		"hybrid":  func() error { return recall(hybrid) },
		"open and recall": func() error {
			m := open()
			defer m.Close()
			return recall(m)
		},
	} {
		b.Run(name, func(b *testing.B) {
			var times []float64
			before := cpuTime()
			for b.Loop() {
				start := time.Now()
				if err := work(); err != nil {
					b.Fatal(err)
				}
				times = append(times, time.Since(start).Seconds()*1000)
			}
			b.ReportMetric((cpuTime()-before).Seconds()*1000/float64(len(times)), "ms-cpu")
			slices.Sort(times)
			b.ReportMetric(times[len(times)/2], "ms-median")
			b.ReportMetric(times[len(times)*95/100], "ms-p95")
		})
	}
}

func cpuTime() time.Duration {
	var usage syscall.Rusage
	_ = syscall.Getrusage(syscall.RUSAGE_SELF, &usage) // it fails only for a bad argument
	return time.Duration(usage.Utime.Nano() + usage.Stime.Nano())
}
