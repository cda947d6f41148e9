// Package suite runs test scripts, and reports on them to a person, as JUnit and as a web page.
package suite

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/readback-mcp/readback/mcpserver"
)

const extension = ".star"

// Test is one script, and in the end its outcome.
type Test struct {
	Path, Source string
	*mcpserver.TestReport
}

// Find reads the given files, and every script in the given folders. It skips hidden folders and node_modules.
func Find(paths []string) (tests []*Test, err error) {
	for _, root := range paths {
		count := 0
		// The last separator makes a walk follow a link to a folder.
		if info, err := os.Stat(root); err == nil && info.IsDir() {
			root += string(filepath.Separator)
		}
		err := filepath.WalkDir(root, func(path string, entry fs.DirEntry, err error) error {
			switch {
			case err != nil, path == root && entry.IsDir():
				return err
			case entry.IsDir() && (strings.HasPrefix(entry.Name(), ".") || entry.Name() == "node_modules"):
				return filepath.SkipDir
			case entry.IsDir(), path != root && filepath.Ext(path) != extension:
				return nil
			}
			source, err := os.ReadFile(path)
			if count++; !slices.ContainsFunc(tests, func(t *Test) bool { return t.Path == filepath.Clean(path) }) {
				tests = append(tests, &Test{Path: filepath.Clean(path), Source: string(source)})
			}
			return err
		})
		switch {
		case errors.Is(err, fs.ErrNotExist):
			return nil, fmt.Errorf("there is no file or folder %s. Give a script that the record tool wrote, or a folder of them", root)
		case err != nil:
			return nil, err
		case count == 0:
			return nil, fmt.Errorf("%s holds no %s file. The record tool writes one", filepath.Clean(root), extension)
		}
	}
	return tests, nil
}

// Repeat returns each test so many times.
func Repeat(tests []*Test, times int) (all []*Test) {
	for range times {
		for _, t := range tests {
			all = append(all, new(*t))
		}
	}
	return all
}

// Run runs the tests, so many at once, and prints each outcome as it comes.
func Run(ctx context.Context, host *mcpserver.Host, tests []*Test, options mcpserver.TestOptions, workers int, out io.Writer) {
	var mu sync.Mutex
	var running sync.WaitGroup
	start, done, slots := time.Now(), 0, make(chan struct{}, workers)
	for _, t := range tests {
		slots <- struct{}{}
		running.Go(func() {
			defer func() { <-slots }()
			own := options
			own.Source = t.Source
			t.TestReport = host.Test(ctx, own)
			mu.Lock()
			defer mu.Unlock()
			done++
			fmt.Fprintf(out, "[%d/%d] %s %s (%s)\n", done, len(tests), t.Status(), t.Path, seconds(t.Duration))
			for line := range strings.Lines(t.Details()) {
				fmt.Fprint(out, "  ", line)
			}
		})
	}
	running.Wait()
	fmt.Fprintf(out, "%s, in %s.\n", Count(tests), seconds(time.Since(start)))
}

func seconds(d time.Duration) string { return fmt.Sprintf("%.1f s", d.Seconds()) }

// Tally counts tests by their outcome.
type Tally struct{ Passed, Failed, Broken int }

// Count tallies tests that have run.
func Count(tests []*Test) (tally Tally) {
	for _, t := range tests {
		switch {
		case t.Passed():
			tally.Passed++
		case t.broken():
			tally.Broken++
		default:
			tally.Failed++
		}
	}
	return tally
}

func (t Tally) String() string {
	text := fmt.Sprintf("%d passed, %d failed", t.Passed, t.Failed)
	if t.Broken > 0 {
		text += fmt.Sprintf(", %d could not be run", t.Broken)
	}
	return text
}
