// Package snapshot reads a tab as a person sees it, in text: all of it, its point in brief, or the elements that match.
package snapshot

import (
	"context"
	"strings"
	"sync"
	"time"

	"github.com/readback-mcp/readback/browser"
	"github.com/readback-mcp/readback/browser/internal/js"
)

// frameViewLimit keeps one stuck advert from holding up the view of a page.
const frameViewLimit = 5 * time.Second

// Options narrow a snapshot.
type Options struct {
	// Target limits the snapshot to one element: a ref, a visible name, css=… or xpath=….
	Target string
	// Glance reads only the first 20,000 elements of each frame, which is enough for [Snapshot.Brief].
	Glance bool
}

// A Snapshot is what a person can see on a page, as an indented tree of text, roles, names, states and refs. It
// runs through frames and shadow roots, and never holds the value of a password or card field. All of it is the
// page's own text.
type Snapshot struct {
	URL, Title string
	// Hidden counts the pieces of text that were dropped because a person cannot see them.
	Hidden int
	// Cut reports that a frame has over 200,000 elements or is nested over 400 deep, and the excess is missing.
	Cut bool
	// Loading reports that the end of a document has yet to arrive.
	Loading bool

	lines []treeLine
}

// Take reads the page as it is now, in time linear in its size.
func Take(ctx context.Context, t *browser.Tab, options Options) (*Snapshot, error) {
	frame := t.Main()
	var root *browser.Element
	if options.Target != "" {
		var err error
		if root, err = t.Resolve(ctx, options.Target); err != nil {
			return nil, err
		}
		frame = root.Frame
	}
	snapshot, err := read(ctx, frame, root, options.Glance)
	if err != nil {
		return nil, err
	}
	snapshot.URL = t.URL()
	snapshot.lines = unwrapMain(snapshot.lines)
	return snapshot, nil
}

// unwrapMain lifts the content of the main landmark to the top level. What is not main content stands under a
// landmark of its own, and a level of indentation costs a token on most lines.
func unwrapMain(lines []treeLine) []treeLine {
	kept, inMain := lines[:0], false
	for _, line := range lines {
		if line.Depth == 0 {
			if inMain = line.isMain(); inMain {
				continue
			}
		} else if inMain {
			line.Depth, line.inMain = line.Depth-1, true
		}
		kept = append(kept, line)
	}
	return kept
}

// read reads the frame, or only root if that is not nil, with the frames inside it.
func read(ctx context.Context, f *browser.Frame, root *browser.Element, glance bool) (*Snapshot, error) {
	var taken struct {
		Title        string
		Lines        []treeLine
		Hidden       int
		Cut, Loading bool
	}
	if err := f.Call(ctx, js.SnapTake(root, glance), &taken); err != nil {
		return nil, err
	}
	s := &Snapshot{Title: taken.Title, Hidden: taken.Hidden, Cut: taken.Cut, Loading: taken.Loading}
	inner := readChildren(ctx, f, taken.Lines, glance)
	for _, line := range taken.Lines {
		s.lines = append(s.lines, line)
		for i, part := range line.Parts {
			if part.Role != "iframe" {
				continue
			}
			child := inner[part.Ref]
			if child == nil {
				line.Parts[i].States = []string{"unread"}
				continue
			}
			s.Hidden += child.Hidden
			s.Cut = s.Cut || child.Cut
			for _, nested := range child.lines {
				nested.Depth += line.Depth + 1
				s.lines = append(s.lines, nested)
			}
		}
	}
	return s, ctx.Err()
}

// readChildren reads the frames whose elements are among lines, by the element's ref. Those that do not answer are
// left out.
func readChildren(ctx context.Context, f *browser.Frame, lines []treeLine, glance bool) map[string]*Snapshot {
	shown := map[string]bool{}
	for _, line := range lines {
		for _, part := range line.Parts {
			if part.Role == "iframe" {
				shown[part.Ref] = true
			}
		}
	}
	if len(shown) == 0 {
		return nil
	}
	ctx, cancel := context.WithTimeout(ctx, frameViewLimit)
	defer cancel()
	var (
		mu      sync.Mutex
		readers sync.WaitGroup
		found   = map[string]*Snapshot{}
	)
	for _, child := range f.Children() {
		readers.Go(func() {
			owner, err := child.Owner(ctx)
			if err != nil || !shown[owner.Ref] {
				return
			}
			if s, err := read(ctx, child, nil, glance); err == nil {
				mu.Lock()
				defer mu.Unlock()
				found[owner.Ref] = s
			}
		})
	}
	readers.Wait()
	return found
}

// String is the whole tree with nothing shortened: every link has its address, and every list all its options.
func (s *Snapshot) String() string {
	return joinLines(s.lines, true)
}

// Compact is [Snapshot.String] without addresses, and with long values and lists of options shortened. The two have
// the same lines in the same order.
func (s *Snapshot) Compact() string {
	return joinLines(s.lines, false)
}

// Scrub passes every name, value, address and text through replace, before any view shortens it.
func (s *Snapshot) Scrub(replace func(string) string) {
	for _, line := range s.lines {
		for i := range line.Parts {
			p := &line.Parts[i]
			p.Text, p.Name, p.Value, p.URL = replace(p.Text), replace(p.Name), replace(p.Value), replace(p.URL)
			for j := range p.Options {
				p.Options[j] = replace(p.Options[j])
			}
		}
	}
}

// Interactive returns a snapshot of only what can be acted on, within its forms, dialogs and other groups. A row or
// list item keeps its first words, which tell its controls from those of the next.
func (s *Snapshot) Interactive() *Snapshot {
	keep := make([]bool, len(s.lines))
	parents := lineParents(s.lines)
	for i, line := range s.lines {
		for j := i; line.hasRef() && j >= 0 && !keep[j]; j = parents[j] {
			keep[j] = true
		}
	}
	narrowed := *s
	narrowed.lines = nil
	for i, line := range s.lines {
		if keep[i] {
			narrowed.lines = append(narrowed.lines, line.controls()...)
		}
	}
	return &narrowed
}

func joinLines(lines []treeLine, full bool) string {
	var b strings.Builder
	for i, line := range lines {
		if i > 0 {
			b.WriteByte('\n')
		}
		b.WriteString(line.format(full))
	}
	return b.String()
}

// lineParents gives the index of each line's parent, or -1.
func lineParents(lines []treeLine) []int {
	parents := make([]int, len(lines))
	for i, line := range lines {
		p := i - 1
		for p >= 0 && lines[p].Depth >= line.Depth {
			p = parents[p]
		}
		parents[i] = p
	}
	return parents
}
