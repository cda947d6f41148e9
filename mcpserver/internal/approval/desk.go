package approval

import (
	"context"
	"net/http"
	"slices"
	"sync"
	"time"

	"github.com/readback-mcp/readback/browser"
)

const (
	// A request waits answerLimit for a person, which leaves a submit time for
	// its verdict, and no longer than until its call is askLimit old.
	answerLimit = 25 * time.Second
	askLimit    = 40 * time.Second
	checkEvery  = 25 * time.Millisecond

	maxHeld      = 50 // of one session
	maxQuestions = 8  // in one call
)

// Answer is what a person said.
type Answer int

// The answers.
const (
	Unanswered Answer = iota
	Yes
	No
)

// Ask puts a question to a person and waits. It may outlive its call.
type Ask func(ctx context.Context, question string) Answer

// Desk holds one session's writes. It is safe for concurrent use.
type Desk struct {
	office  *Office
	running func() *browser.Browser
	scrub   func(string) string
	life    context.Context
	end     context.CancelFunc

	mu      sync.Mutex
	held    []*held
	calls   []*Call
	actions []*Action
	waiting int       // requests that are paused for an answer
	called  time.Time // when the last call began
}

// held is a write that a person has yet to approve, or that has yet to be repeated.
type held struct {
	Write
	identity identity
	answer   Answer
	answered time.Time
	stopped  time.Time // when it was last aborted
	posted   bool      // `readback approve` can see it
	asking   func()    // withdraws the question, while one is open
	asker    *Call     // put that question
	told     bool      // a reply has named it
	spent    bool      // sent, void or expired
}

// isAsked reports whether a question about the write is open.
func (h *held) isAsked() bool { return h.answer == Unanswered && h.asking != nil && !h.spent }

// Close withdraws the session's questions and approvals.
func (d *Desk) Close() {
	if d == nil {
		return
	}
	d.end()
	d.office.seat(d, false)
	d.mu.Lock()
	defer d.mu.Unlock()
	d.drop(func(*held) bool { return true })
}

func (d *Desk) drop(unwanted func(*held) bool) {
	d.held = slices.DeleteFunc(d.held, func(h *held) bool {
		if h.spent = unwanted(h); h.spent {
			d.withdraw(h)
		}
		return h.spent
	})
}

func (d *Desk) withdraw(h *held) {
	d.office.Folder.remove(h.ID)
	if h.asking != nil {
		h.asking()
	}
}

func (d *Desk) admit(request *browser.Outgoing) bool {
	p := parse(request)
	d.mu.Lock()
	defer d.mu.Unlock()
	// A script may send a form by GET itself. It is known by the values of the form that is being submitted.
	submits := slices.ContainsFunc(d.actions, func(a *Action) bool { return a.sent == 0 && p.carries(a.typed) })
	if request.Method == http.MethodGet && !request.Form && (!submits || request.Beacon) {
		return true
	}
	if d.life.Err() != nil {
		return false
	}
	h, fresh := d.find(p, request.Beacon && !submits)
	if d.collect(h); h.answer != Yes {
		d.await(h, fresh)
	}
	if h.answer == Yes && !h.spent {
		d.drop(func(other *held) bool { return other == h })
		for _, a := range d.actions {
			a.sent++
		}
		for _, c := range d.calls {
			c.sent = append(c.sent, h.Write)
		}
		return true
	}
	h.stopped = time.Now()
	for _, a := range d.actions {
		if !slices.Contains(a.stopped, h) && len(a.stopped) < maxHeld {
			a.stopped = append(a.stopped, h)
		}
	}
	return false
}

// find returns the entry of a write, making one if it is new.
func (d *Desk) find(p payload, beacon bool) (h *held, fresh bool) {
	id, now := p.identity(), time.Now()
	d.drop(func(h *held) bool {
		// Writes of one call are a batch, not versions of each other.
		earlier := h.Held.Before(d.called) && h.stopped.Before(d.called)
		replaced, expired := earlier && id.replaces(h.identity), now.Sub(h.Held) > pendingFor
		if h.identity == id || replaced || expired {
			d.collect(h)
		}
		switch {
		case h.answer == Yes:
			return replaced || now.Sub(h.answered) > approvedFor
		case h.answer == No && h.identity == id:
			// Once the agent has heard the no, acting again asks again: the user may have changed their mind.
			return expired || earlier && h.stopped.After(h.answered) && len(d.actions) > 0
		}
		return expired || replaced && h.identity.destination == id.destination
	})
	if at := slices.IndexFunc(d.held, func(h *held) bool { return h.identity == id }); at >= 0 {
		return d.held[at], false
	}
	if len(d.held) >= maxHeld {
		oldest := d.held[max(0, slices.IndexFunc(d.held, func(h *held) bool { return h.Beacon }))]
		d.drop(func(h *held) bool { return h == oldest })
	}
	var hidden []string
	for _, a := range d.actions {
		hidden = append(hidden, a.hidden...)
	}
	h = &held{Write: p.show(d.scrub, hidden, now), identity: id}
	h.Beacon = beacon
	h.posted = d.office.Folder.post(h.Write) == nil
	d.held = append(d.held, h)
	return h, true
}

// collect takes in an answer that was given on a terminal.
func (d *Desk) collect(h *held) {
	if h.answer == Unanswered && h.posted {
		if h.answer, h.answered = d.office.Folder.collect(h.ID); h.answer != Unanswered {
			d.withdraw(h)
		}
	}
}

// await asks a person, if the write is worth it and one can be asked, and waits
// for the answer. It is called under the lock, and lets go of it meanwhile.
func (d *Desk) await(h *held, fresh bool) {
	at := slices.IndexFunc(d.calls, (*Call).mayAsk)
	pageRetries := !fresh && len(d.actions) == 0
	if at < 0 || h.answer == No || h.Beacon || pageRetries {
		return
	}
	call := d.calls[at]
	if h.asking == nil {
		d.ask(call, h)
	}
	limit := min(answerLimit, askLimit-time.Since(call.began))
	d.waiting++
	for since := time.Now(); h.isAsked() && call.ctx.Err() == nil && time.Since(since) < limit; d.collect(h) {
		d.mu.Unlock()
		time.Sleep(checkEvery)
		d.mu.Lock()
	}
	d.waiting--
}

func (d *Desk) ask(call *Call, h *held) {
	call.questions++
	ctx, cancel := context.WithDeadline(d.life, h.Held.Add(pendingFor))
	h.asking, h.asker = cancel, call
	go func() {
		defer cancel()
		answer := call.ask(ctx, "The browser is about to send this. Names and values come from the page.\n\n"+h.String()+"\n\nSay yes to send it once.")
		d.mu.Lock()
		defer d.mu.Unlock()
		if h.asking = nil; answer != Yes {
			call.questions = maxQuestions // whoever says no is not pressed further
		}
		if d.collect(h); answer != Unanswered && h.answer == Unanswered {
			h.answer, h.answered = answer, time.Now()
			d.withdraw(h)
		}
	}()
}

// Wait returns when no request is paused for an answer.
func (d *Desk) Wait(ctx context.Context) {
	for ctx.Err() == nil {
		d.mu.Lock()
		waiting := d.waiting
		d.mu.Unlock()
		if waiting == 0 {
			return
		}
		time.Sleep(checkEvery)
	}
}

// CanAsk reports whether a write that is made now might wait for an answer.
func (d *Desk) CanAsk() bool {
	if d == nil {
		return false
	}
	d.mu.Lock()
	defer d.mu.Unlock()
	return slices.ContainsFunc(d.calls, (*Call).mayAsk)
}
