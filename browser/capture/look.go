package capture

import (
	"context"
	"math"

	"github.com/readback-mcp/readback/browser"
	"github.com/readback-mcp/readback/browser/internal/js"
	"github.com/readback-mcp/readback/browser/snapshot"
)

// maxMarks is how many targets a picture can label and stay readable.
const maxMarks = 150

// A Look is a picture of the viewport in which each target that a click can reach is labelled with its ref.
type Look struct {
	Picture *Picture
	Targets []snapshot.Found
	// Unmarked counts reachable targets beyond the first 150, and Covered those under something else.
	Unmarked, Covered int
	// Overlay is what lies on top of the page, or nil.
	Overlay *Overlay
}

// An Overlay lies on top of the page.
type Overlay struct {
	// Kind is "cookie wall", "modal", "dialog" or "overlay".
	Kind string
	Ref  string
	// Text is its name or its first words.
	Text string
}

// LookAt takes a labelled picture of the viewport, with secrets painted over as in [Screenshot].
func LookAt(ctx context.Context, t *browser.Tab, secrets []string) (*Look, error) {
	look := &Look{}
	marks, err := look.survey(ctx, t.Main(), region{Width: math.MaxInt32, Height: math.MaxInt32})
	if err != nil {
		return nil, err
	}
	if look.Picture, err = shoot(ctx, t, Options{Secrets: secrets}, marks); err != nil {
		return nil, err
	}
	return look, nil
}

// survey adds the targets of a frame and of the frames in it. window is the part of the tab's viewport that shows it.
func (l *Look) survey(ctx context.Context, f *browser.Frame, window region) ([]mark, error) {
	handled, err := f.ClickHandlers(ctx)
	if err != nil {
		return nil, err
	}
	var seen struct {
		Targets []struct {
			Part snapshot.Found
			Box  region
		}
		Frames []struct {
			Ref string
			Box region
		}
		Total, Covered int
		Overlay        *Overlay
	}
	if err := f.Call(ctx, js.ViewTargets(handled, maxMarks-len(l.Targets)), &seen); err != nil {
		return nil, err
	}
	toTab, err := projection(ctx, f)
	if err != nil {
		return nil, err
	}
	l.Unmarked += seen.Total - len(seen.Targets)
	l.Covered += seen.Covered
	if l.Overlay == nil {
		l.Overlay = seen.Overlay
	}
	var marks []mark
	for _, target := range seen.Targets {
		if box := toTab(target.Box).intersect(window); !box.empty() {
			l.Targets = append(l.Targets, target.Part)
			marks = append(marks, mark{label: target.Part.Ref, box: box})
		}
	}
	for _, child := range f.Children() {
		owner, err := child.Owner(ctx)
		for _, frame := range seen.Frames {
			if err != nil || frame.Ref != owner.Ref {
				continue
			}
			inner, cancel := context.WithTimeout(ctx, frameViewLimit)
			more, _ := l.survey(inner, child, toTab(frame.Box).intersect(window)) // a frame that stalls is pictured unlabelled
			cancel()
			marks = append(marks, more...)
		}
	}
	return marks, ctx.Err()
}
