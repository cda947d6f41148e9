package browser

import (
	"context"
	"fmt"
	"time"

	"github.com/readback-mcp/readback/browser/internal/monitor"
)

// ErrBrowserStalled is the [ErrBrowserGone] of a Chrome that was given up because it answered nothing at all.
var ErrBrowserStalled = fmt.Errorf("%w: Chrome stopped answering", ErrBrowserGone)

// checkPulse finds out, in the background, whether Chrome itself still answers.
// One that is suspended or deadlocked keeps its connection open, so calls would
// run out their time and the blame would fall on a page or a server.
func (b *Browser) checkPulse() {
	if !b.checkingPulse.CompareAndSwap(false, true) {
		return
	}
	go func() {
		ctx, answered := context.WithCancel(context.Background())
		defer answered()
		go func() {
			defer answered()
			_, _ = b.bus.Session("", nil).Call(ctx, "Browser.getVersion", nil)
		}()
		// Time is counted in pauses, so that a suspension of this process counts as one.
		for range 5 * b.options.HangLimit / (2 * probeAfter) {
			if monitor.Pause(ctx, probeAfter) != nil {
				time.AfterFunc(time.Second, func() { b.checkingPulse.Store(false) })
				return
			}
		}
		b.stalled.Store(true)
		if b.options.Stalled != nil {
			b.options.Stalled()
		}
		b.bus.Close()
	}()
}

// gone is the error for a connection that has ended.
func (b *Browser) gone() error {
	if b.stalled.Load() {
		return ErrBrowserStalled
	}
	return ErrBrowserGone
}
