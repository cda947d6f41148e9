package browser

import (
	"context"
	"time"

	"github.com/go-rod/rod/lib/proto"

	"github.com/readback-mcp/readback/browser/internal/monitor"
)

const (
	// probeAfter is when a call counts as slow, and how often it is looked at then.
	probeAfter = 250 * time.Millisecond
	// loadingLimit is how long a call waits behind a navigation.
	loadingLimit = 10 * time.Second
)

// diagnose watches over a slow call and returns when it finds why the call cannot end.
func (c client) diagnose(ctx context.Context) error {
	t, b := c.tab, c.tab.browser
	for began := time.Now(); ctx.Err() == nil; _ = monitor.Pause(ctx, probeAfter) {
		b.checkPulse()
		// Chrome holds back every call to a page while its navigation awaits the server.
		if locked(b, func() bool { return t.frames.awaitsServer(c.session) }) {
			if time.Since(began) > loadingLimit && !c.navigates {
				return ErrLoading
			}
		} else if c.stuck(ctx) {
			b.update(func() { t.hung = t.hung || c.session == t.session })
			monitor.Background(func(ctx context.Context) { _, _ = c.session.Call(ctx, "Runtime.terminateExecution", nil) })
			return ErrUnresponsive
		}
	}
	return nil
}

// stuck reports whether the page leaves a trivial call unanswered for too long.
// A script that burns the processor gets the least time, a page that is blocked
// or starved more, and Chrome's own parsing and layout the most.
func (c client) stuck(ctx context.Context) bool {
	t, b := c.tab, c.tab.browser
	ctx, answered := context.WithCancel(ctx)
	defer answered()
	go func() {
		defer answered()
		_, _ = c.session.Call(ctx, "Runtime.evaluate", proto.RuntimeEvaluate{Expression: "0"})
	}()
	excuses := func() int { return t.stalls + t.ownWork }
	began, excused := time.Now(), locked(b, excuses)
	if monitor.Pause(ctx, probeAfter) != nil {
		return false
	}
	limit, before := b.options.HangLimit, b.rendererTimes(ctx)
	var scripted time.Duration
	for ctx.Err() == nil {
		scripted += c.scriptTime(ctx)
		if locked(b, func() bool { return t.frames.awaitsServer(c.session) || excuses() != excused }) {
			return false
		}
		waited := time.Since(began)
		if waited < limit {
			continue
		}
		burning := false
		for id, now := range b.rendererTimes(ctx) {
			was, known := before[id]
			burning = burning || known && now-was > limit.Seconds()/2
		}
		if looping, blocked := burning && scripted > limit/2, !burning && waited > 4*limit; looping || blocked || waited > 10*limit {
			return ctx.Err() == nil
		}
	}
	return false
}

// scriptTime waits for probeAfter, and returns that time if a script was running in it.
// Chrome answers this one command by interrupting a script, and so not during layout.
func (c client) scriptTime(ctx context.Context) time.Duration {
	ctx, cancel := context.WithTimeout(ctx, probeAfter)
	defer cancel()
	_, _ = c.session.Call(ctx, "Performance.getMetrics", nil)
	if ctx.Err() != nil {
		return 0
	}
	<-ctx.Done()
	return probeAfter
}

// rendererTimes returns the processor seconds of each renderer; none if Chrome
// does not say. The protocol does not tell which of them runs a given page.
func (b *Browser) rendererTimes(ctx context.Context) map[int]float64 {
	got, err := proto.SystemInfoGetProcessInfo{}.Call(b.client(ctx))
	if err != nil {
		return nil
	}
	times := map[int]float64{}
	for _, process := range got.ProcessInfo {
		if process.Type == "renderer" {
			times[process.ID] = process.CPUTime
		}
	}
	return times
}
