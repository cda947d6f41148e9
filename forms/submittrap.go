package forms

import (
	"context"
	"errors"
	"strings"
	"sync"
	"time"

	"github.com/readback-mcp/readback/browser"
	"github.com/readback-mcp/readback/workflow"
)

// trapLimit is when a trap lifts itself, should nobody come back to lift it.
const trapLimit = time.Minute

// trapping runs a script with its submits and risky clicks held back. Each is
// put to the gate while the script goes on, and done if the gate allows it.
func (w *witness) trapping(ctx context.Context, script func(context.Context) error) error {
	var frames []*browser.Frame
	for _, frame := range w.tab.Frames() {
		if !reachable(frame, w.tab.Main()) {
			continue
		}
		if err := arm(ctx, frame); err == nil {
			frames = append(frames, frame)
		} else if frame == w.tab.Main() && !gone(err) {
			return err
		}
	}
	// A refusal ends the script, which may be waiting for what was refused.
	running, refuse := context.WithCancel(ctx)
	defer refuse()
	lifted, abandon := context.WithCancel(ctx)
	defer abandon()
	refusals := make([]error, len(frames))
	var serving sync.WaitGroup
	for i, frame := range frames {
		serving.Go(func() {
			if refusals[i] = w.serveTrap(lifted, frame); refusals[i] != nil {
				refuse()
			}
		})
	}
	err := script(running)
	for _, frame := range frames {
		// A document that is gone has taken its trap along.
		if err := frame.Call(ctx, js.submitTrapLift(), nil); err != nil && !gone(err) && frame.Call(ctx, js.submitTrapLift(), nil) != nil {
			abandon()
		}
	}
	serving.Wait()
	for _, refusal := range refusals {
		if refusal != nil {
			return refusal
		}
	}
	return err
}

// reachable reports whether a script in main can touch the frame's elements.
func reachable(frame, main *browser.Frame) bool {
	return sameOrigin(frame.URL(), main.URL()) || strings.HasPrefix(frame.URL(), "about:")
}

func sameOrigin(a, b string) bool {
	origin := func(address string) string {
		parts := strings.SplitN(address, "/", 4)
		return strings.Join(parts[:min(len(parts), 3)], "/")
	}
	return origin(a) == origin(b)
}

func arm(ctx context.Context, frame *browser.Frame) error {
	var controls []workflow.Control
	if err := frame.Call(ctx, js.submitTrapControls(), &controls); err != nil {
		return err
	}
	var risky []int
	risks := map[workflow.Control]workflow.Risk{}
	for i, control := range controls {
		if _, known := risks[control]; !known {
			risks[control] = workflow.Assess(control)
		}
		if risks[control] != workflow.NoRisk {
			risky = append(risky, i)
		}
	}
	return frame.Call(ctx, js.submitTrapArm(risky, trapLimit.Milliseconds()), nil)
}

// serveTrap answers for what the frame's trap holds, until it is lifted. It
// returns the gate's refusal, if there is one.
func (w *witness) serveTrap(ctx context.Context, frame *browser.Frame) error {
	for {
		var ref string
		if err := frame.Call(ctx, js.submitTrapNext(), &ref); err != nil || ref == "" {
			return nil
		}
		var stale *browser.StaleRefError
		if err := w.gate(ctx, browser.Activation{Element: frame.Element(ref)}); errors.As(err, &stale) || gone(err) {
			continue
		} else if err != nil {
			return err
		}
		if frame.Call(ctx, js.submitTrapRelease(), nil) != nil {
			return nil
		}
	}
}
