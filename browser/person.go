package browser

import (
	"context"
	_ "embed"
	"slices"
	"sync"
	"time"

	"github.com/go-rod/rod/lib/proto"

	"github.com/readback-mcp/readback/browser/internal/monitor"
	"github.com/readback-mcp/readback/cdp"
)

const (
	// personWindow is how long after a person's key or click a request counts as its effect. A sign-in makes several in turn.
	personWindow = 10 * time.Second
	// callerWindow is how long after the caller's own input a request might still be the effect of that.
	callerWindow = 15 * time.Second
	// personDelay is how far word of a person's input may lag behind the request that it caused.
	personDelay = 300 * time.Millisecond
)

// A Person notices the keys and clicks of someone at a Browser's windows.
type Person struct {
	browser *Browser
	mu      sync.Mutex
	tabs    []*Tab    // that are listened to
	actedAt time.Time // guarded by the Browser's lock
}

// WatchPerson starts to notice a person's input, in the open tabs and in later ones, until the Browser is closed.
// Frames of other sites are not heard.
func (b *Browser) WatchPerson(ctx context.Context) *Person {
	p := &Person{browser: b}
	p.listen(ctx)
	go func() {
		for seen := b.counters.tabs.Load(); b.await(context.Background(), func() bool { return b.counters.tabs.Load() != seen }) == nil; {
			seen = b.counters.tabs.Load()
			monitor.Background(p.listen)
		}
	}()
	return p
}

// listen has each new tab report, over a session of its own. A tab that cannot is not heard, and its writes stay held.
func (p *Person) listen(ctx context.Context) {
	p.mu.Lock()
	defer p.mu.Unlock()
	b, open := p.browser, p.browser.Tabs()
	for _, t := range open {
		if slices.Contains(p.tabs, t) {
			continue
		}
		id, err := attachUnlessForbidden(client{ctx: ctx, session: b.bus.Session("", nil)}, t.target)
		if err != nil {
			continue
		}
		heard := cdp.On(func(*proto.RuntimeBindingCalled) { b.update(func() { p.actedAt = time.Now() }) })
		world := b.secret + "-person"
		_ = client{ctx: ctx, session: b.bus.Session(id, nil, heard)}.pipeline(
			proto.RuntimeEnable{}, proto.PageEnable{},
			proto.RuntimeAddBinding{Name: "readbackPerson", ExecutionContextName: world},
			proto.PageAddScriptToEvaluateOnNewDocument{Source: "(" + personSource + ")()", WorldName: world, RunImmediately: true})
	}
	p.tabs = open
}

// Acted reports whether a request that is made now is the person's doing. They have just pressed a key or a button,
// and the caller has neither given input lately nor left script in a page. It is safe on nil.
func (p *Person) Acted(ctx context.Context) bool {
	if p == nil {
		return false
	}
	b := p.browser
	recent := func() bool { return time.Since(p.actedAt) < personWindow }
	callerMayAct := func(t *Tab) bool { return len(t.family.evaluated) > 0 || p.actedAt.Sub(t.inputAt) < callerWindow }
	return b.awaitFor(ctx, personDelay, recent) == nil && locked(b, func() bool { return recent() && !slices.ContainsFunc(b.tabs, callerMayAct) })
}

//go:embed person.js
var personSource string
