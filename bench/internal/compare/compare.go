// Package compare gives Readback and its peers the same jobs, in turn and on the
// same Chrome, and measures them from outside.
package compare

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"

	"github.com/tiktoken-go/tokenizer/codec"

	"github.com/readback-mcp/readback/bench/internal/proctree"
	"github.com/readback-mcp/readback/fixtures"
	"github.com/readback-mcp/readback/fixtures/traps"
)

// The kinds of work.
const (
	// Pages are the jobs on Readback's own test pages.
	Pages = "pages"
	// Apps are five tasks in real apps, which are installed on first use.
	Apps = "apps"
)

// Options say what to compare.
type Options struct {
	// Readback is the binary, and Peers the folder in which the peers are installed.
	Readback, Peers string
	// Chrome is the browser for all. By default it is looked for on the PATH.
	Chrome string
	// Only holds some of [Names].
	Only []string
	// Work holds [Pages], [Apps] or both.
	Work []string
	// Rounds is how often each timing is taken.
	Rounds int
	// Progress gets a line for each run, and Transcript every call and reply.
	Progress, Transcript io.Writer
}

// Entry holds what was measured of one contestant.
type Entry struct {
	Name    string
	samples map[metric][]float64
	// Problems lists the jobs that it did not get right. They have no figures.
	Problems []string
}

// Run measures the contestants. They take turns within each round, so that a
// busy spell does not fall on one alone. It ends every descendant of this process.
func Run(ctx context.Context, options Options) ([]*Entry, error) {
	chosen, err := options.check()
	if err != nil {
		return nil, err
	}
	if err := proctree.Adopt(); err != nil {
		return nil, err
	}
	if slices.Contains(options.Only, ours) {
		if options.Readback, err = install(options.Readback); err != nil {
			return nil, err
		}
		defer os.RemoveAll(filepath.Dir(options.Readback))
	}
	g := ground{Options: options, traps: traps.NewSite(), codec: codec.NewO200kBase()}
	if g.sites, err = fixtures.Start("127.0.0.1:0"); err != nil {
		return nil, err
	}
	defer g.sites.Close()
	if g.extra, err = fixtures.Serve("127.0.0.1:0", extraSite(g.traps)); err != nil {
		return nil, err
	}
	defer g.extra.Close()

	var entries []*Entry
	for _, c := range chosen {
		entries = append(entries, &Entry{Name: c.name, samples: map[metric][]float64{}})
	}
	for round := range options.Rounds {
		for i, c := range chosen {
			fmt.Fprintf(options.Progress, "round %d of %d: %s\n", round+1, options.Rounds, c.name)
			if err := (run{g, c, entries[i]}).round(ctx, round == 0); ctx.Err() != nil {
				return nil, ctx.Err()
			} else if err != nil {
				entries[i].problem(err.Error())
			}
		}
	}
	return entries, nil
}

// check fills in the browser and returns the chosen contestants, all of which are installed.
func (o *Options) check() (chosen []contestant, err error) {
	if o.Rounds < 1 || len(o.Only) == 0 {
		return nil, errors.New("there is nothing to run. Give at least one round and one contestant")
	}
	if len(o.Work) == 0 || slices.ContainsFunc(o.Work, func(w string) bool { return w != Pages && w != Apps }) {
		return nil, fmt.Errorf("there is no work %q. Choose from %s, %s", strings.Join(o.Work, ","), Pages, Apps)
	}
	candidates := []string{"google-chrome", "google-chrome-stable", "chromium", "chromium-browser"}
	if o.Chrome != "" {
		candidates = []string{o.Chrome}
	}
	for _, name := range candidates {
		if o.Chrome, err = exec.LookPath(name); err == nil {
			break
		}
	}
	if err != nil {
		return nil, fmt.Errorf("no browser among %s. Name one with --chrome", strings.Join(candidates, ", "))
	}
	for _, name := range o.Only {
		at := slices.Index(Names(), name)
		if at < 0 {
			return nil, fmt.Errorf("there is no contestant %q. Choose from %s", name, strings.Join(Names(), ", "))
		}
		chosen = append(chosen, contestants()[at])
		if _, err := contestants()[at].server(stage{Options: *o, home: os.TempDir()}); err != nil {
			return nil, err
		}
	}
	return chosen, nil
}

func (e *Entry) note(m metric, value float64) { e.samples[m] = append(e.samples[m], value) }

func (e *Entry) problem(what string) {
	if !slices.Contains(e.Problems, what) {
		e.Problems = append(e.Problems, what)
	}
}

// figure returns the median of a metric, or the worst sample of a count of right answers.
func (e *Entry) figure(m metric) (value float64, measured bool) {
	samples := slices.Sorted(slices.Values(e.samples[m]))
	switch n := len(samples); {
	case n == 0:
		return 0, false
	case m == formsRight, m == tasksRight:
		return samples[0], true
	default:
		return (samples[(n-1)/2] + samples[n/2]) / 2, true
	}
}
