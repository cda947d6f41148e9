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
	// PromptAfterInput is how soon after an input a page has made the request that it asked for.
	PromptAfterInput = 1500 * time.Millisecond
	// callerWindow is how long after the caller's own input a request might still be the effect of that.
	callerWindow = 15 * time.Second
	// personDelay is how far word of a person's input may lag behind the request that it caused.
	personDelay = 300 * time.Millisecond
)

// A Person notices the keys and clicks of someone at a Browser's windows.
type Person struct {
	browser *Browser
	mu      sync.Mutex
	tabs    []*Tab      // that are listened to
	last    PersonInput // guarded by the Browser's lock
}

// PersonInput says when a person last used a page. Its times are zero if they have not.
type PersonInput struct {
	// Any is their last key or click, and Pressed their last click or Enter.
	Any, Pressed time.Time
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
		heard := cdp.On(p.note)
		world := b.secret + "-person"
		_ = client{ctx: ctx, session: b.bus.Session(id, nil, heard)}.pipeline(
			proto.RuntimeEnable{}, proto.PageEnable{},
			proto.RuntimeAddBinding{Name: "readbackPerson", ExecutionContextName: world},
			proto.PageAddScriptToEvaluateOnNewDocument{Source: "(" + personSource + ")()", WorldName: world, RunImmediately: true})
	}
	p.tabs = open
}

func (p *Person) note(input *proto.RuntimeBindingCalled) {
	p.browser.update(func() {
		if p.last.Any = time.Now(); input.Payload == "press" {
			p.last.Pressed = p.last.Any
		}
	})
}

// LastInput returns the input that a request made now could follow from. There is none if the caller has given input
// lately or left script in a page, since that cannot be told from a person's.
func (p *Person) LastInput(ctx context.Context) PersonInput {
	b := p.browser
	_ = b.awaitFor(ctx, personDelay, func() bool { return time.Since(p.last.Pressed) < PromptAfterInput }) // there may be none to hear of
	callerMayAct := func(t *Tab) bool { return len(t.family.evaluated) > 0 || p.last.Any.Sub(t.inputAt) < callerWindow }
	return locked(b, func() PersonInput {
		if slices.ContainsFunc(b.tabs, callerMayAct) {
			return PersonInput{}
		}
		return p.last
	})
}

//go:embed person.js
var personSource string
