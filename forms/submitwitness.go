package forms

import (
	"context"
	"errors"
	"slices"
	"sync"
	"time"

	"github.com/readback-mcp/readback/browser"
	"github.com/readback-mcp/readback/workflow"
)

const (
	// answerLimit is the longest wait for a server, and busyLimit for a page that
	// shows it is working or has a timer running.
	answerLimit = 30 * time.Second
	busyLimit   = 8 * time.Second
	// grace is how long a page that shows nothing is given to show something.
	grace = 600 * time.Millisecond
	// signInGrace is that of an app that loads after a sign-in.
	signInGrace = 2 * time.Second
	// uploadGrace is how long a page that has taken files is given to start sending them.
	uploadGrace = 3 * time.Second
	// reserve is kept back from the caller's deadline, to give the verdict in.
	reserve   = 3 * time.Second
	lookAgain = 100 * time.Millisecond
)

// witness follows one action, and judges it if it turns out to write.
type witness struct {
	Care
	tab   *browser.Tab
	state *tabState
	// insist makes any press a submit, of the chosen form if there is one.
	insist  bool
	chosen  *Form
	opens   bool // the action opens a page
	chooses bool // its clicks choose and press nothing, so no gate sees them
	files   bool // it hands files over
	blind   bool // the page was not read before the action, so none of its text is known to be new
	typed   int  // how many texts had been typed before

	mu      sync.Mutex // the gate may be asked by the traps of several frames
	pressed bool
	intent  *Intent
	control *browser.Element
	account *accountWatch
	// How things stood before.
	from     string
	forms    []Form
	before   sight
	answers  []browser.Answer
	log      []browser.Request
	messages []browser.SocketMessage

	next        string // the key of the form that came up
	observation workflow.Observation
	readingBack
}

func newWitness(tab *browser.Tab, care Care) *witness {
	w := &witness{Care: care, tab: tab, state: stateOf(tab), typed: len(tab.Typed())}
	if w.Guard == nil {
		w.Guard = &w.state.guard
	}
	return w
}

func (w *witness) run(ctx context.Context, options browser.WatchOptions, action func(context.Context) error) (*Outcome, error) {
	already, err := w.alreadyTrue(ctx)
	if err != nil {
		return nil, err
	}
	watch, err := w.tab.Watch(ctx, options)
	if err != nil {
		return nil, err
	}
	defer watch.Close()
	if w.Confirm && !w.opens {
		w.tab.AnswerNextDialog(true, "")
		defer w.tab.AnswerNextDialog(false, "") // or a later question would get this yes
	}
	document := documentOf(w.tab.Log().Requests)
	if w.chooses {
		err = action(ctx)
	} else {
		err = w.tab.Gated(w.gate, func() error { return action(ctx) })
	}
	if stopped, ok := errors.AsType[stop](err); ok {
		return &Outcome{Submission: stopped.Submission}, nil
	}
	w.noteInput(document)
	outcome := new(Outcome)
	switch {
	case err == nil, w.intent != nil && gone(err):
		outcome.Changes, outcome.Submission, err = w.follow(ctx, watch)
	case w.pressed && ctx.Err() != nil: // the press may have gone out as the call was given up
		outcome.Changes, outcome.Submission, err = w.lost(nil, nil, err)
	}
	if err != nil {
		return nil, err
	}
	w.verify(ctx, outcome, already)
	w.conclude(ctx, outcome)
	return outcome, nil
}

// noteInput notes that the document was acted on, and what was typed there.
func (w *witness) noteInput(document int) {
	if w.opens {
		return
	}
	typed := w.tab.Typed()
	w.state.update(func() {
		if w.state.acted[document] = true; len(typed) > w.typed {
			w.state.enter(w.tab, typed[w.typed:]...)
		}
	})
}

// follow waits until the verdict will not change. That is nil if nothing was submitted or written.
func (w *witness) follow(ctx context.Context, watch *browser.Watch) (*browser.Changes, *Submission, error) {
	started := time.Now()
	changes, err := watch.Settle(ctx, 0)
	for err == nil && w.owesUpload(ctx, changes) && time.Since(started) < uploadGrace {
		changes, err = wait(ctx, watch, new(Submission), uploadGrace)
	}
	if w.intent == nil || err == nil && !w.intent.Certain && !mayHaveWritten(changes) {
		return changes, nil, err
	}
	var s *Submission
	for err == nil {
		var now *Submission
		if now, err = w.judge(ctx, changes); gone(err) && !changes.Closed && time.Since(started) < answerLimit {
			changes, err = watch.Settle(ctx, 0) // the page moved on while it was read
			continue
		} else if err != nil {
			break
		}
		if s = now; w.isNoWrite(s, changes) {
			return changes, nil, nil
		}
		left := patience(ctx, started, s, changes, w.account != nil)
		// A page that is busy will say more by itself, and a silent one need not be waited for.
		if left <= 0 || s.Awaits == "" && !s.Working && !changes.Loading {
			w.readBack(ctx, s, left <= 0)
		} else if s.Working && time.Since(started) > grace {
			w.peek(ctx, s)
		}
		if patience(ctx, started, s, changes, w.account != nil) <= 0 {
			return changes, s, nil
		}
		changes, err = wait(ctx, watch, s, left)
	}
	return w.lost(changes, s, err)
}

// owesUpload reports whether a script has taken the files, as against a form that holds them for its submit.
func (w *witness) owesUpload(ctx context.Context, changes *browser.Changes) bool {
	if !w.files || w.intent == nil || changes.NewDocument || mayHaveWritten(changes) {
		return false
	}
	var held bool
	return w.intent.frame.Call(ctx, js.submitHoldsFiles(), &held) == nil && !held
}

func mayHaveWritten(changes *browser.Changes) bool {
	return slices.ContainsFunc(changes.Requests, func(r browser.Request) bool {
		x, _ := exchangeOf(r)
		return r.Caused && x.Writes()
	}) ||
		slices.ContainsFunc(changes.Messages, func(m browser.SocketMessage) bool { return m.Sent })
}

func (w *witness) isNoWrite(s *Submission, changes *browser.Changes) bool {
	// A search box that filters the page in place has nothing to send.
	filters := !w.insist && w.intent.Search && s.Request == nil && !changes.Loading
	return s.Verdict == "" || filters || w.intent.mayBeNoSubmit() && !s.Carried
}

// lost gives the verdict on a write whose outcome could not be followed. An
// error would invite the caller to send it again.
func (w *witness) lost(changes *browser.Changes, last *Submission, err error) (*browser.Changes, *Submission, error) {
	if last == nil && !w.intent.Certain {
		return nil, nil, err
	}
	if changes == nil {
		changes = &browser.Changes{URL: w.tab.URL()}
	}
	judgement := workflow.Judgement{Verdict: workflow.Uncertain, Missing: workflow.PartAnswered, Reason: "the outcome of the submit could not be followed"}
	if last != nil {
		judgement.Request = last.Request
	}
	return changes, &Submission{Judgement: judgement, Intent: w.intent, Changes: changes}, nil
}

// underWay reports whether something shows that the page has more to say.
func (s *Submission) underWay(changes *browser.Changes) bool {
	owedReply := s.Request != nil && s.Request.Method == "WS" && s.Missing == workflow.PartAnswered
	// Once the page has spoken, its timer is most likely the one that takes the message away.
	mayYetSpeak := changes.Later > 0 && (s.Confirmation == "" || s.Request == nil)
	return s.Working || !s.Intent.Formless && (mayYetSpeak || owedReply)
}

// patience is how much longer it is worth waiting for the verdict to change. It
// is none for a page that has answered, so an honest one costs no wait.
func patience(ctx context.Context, started time.Time, s *Submission, changes *browser.Changes, signingIn bool) time.Duration {
	var limit time.Duration
	switch {
	case changes.Closed:
	case s.Awaits != "" && s.Verdict != workflow.Accepted, changes.Loading:
		limit = answerLimit
	case s.Awaits != "", s.Open && s.underWay(changes):
		limit = busyLimit
	case signingIn && s.Verdict == workflow.Uncertain:
		limit = signInGrace
	case s.Open:
		limit = grace
	}
	left := limit - time.Since(started)
	if deadline, ok := ctx.Deadline(); ok {
		left = min(left, time.Until(deadline)-reserve)
	}
	return left
}

func wait(ctx context.Context, watch *browser.Watch, s *Submission, left time.Duration) (*browser.Changes, error) {
	if s.Awaits != "" {
		return watch.Await(ctx, s.Awaits, left)
	}
	select {
	case <-ctx.Done():
		return nil, ctx.Err()
	case <-time.After(min(left, lookAgain)):
		return watch.Settle(ctx, min(left, time.Second))
	}
}

// conclude remembers a verdict, and tidies up in the page.
func (w *witness) conclude(ctx context.Context, outcome *Outcome) {
	s := outcome.Submission
	if s != nil {
		if s.Findings = outcome.Findings; s.Verdict != workflow.NextStep {
			s.Next, s.Buttons = nil, nil
		}
		w.state.covered(w.tab, s)
		w.state.noteStored(s, w.observation.Values)
		if !s.Intent.Formless {
			w.Guard.Record(*s.Intent.Attempt, s.Judgement, time.Now())
		}
	}
	if changes := outcome.Changes; w.intent != nil && !changes.NewDocument && !changes.Loading && !changes.Closed {
		w.finish(ctx, s)
	}
}

// finish tidies up in the page. A step that sent nothing leaves its values
// there, for the request of a later step to be checked against.
func (w *witness) finish(ctx context.Context, s *Submission) {
	// These fail only when the document has gone, and what they tidy with it.
	if s == nil || s.Verdict != workflow.NextStep && s.Verdict != workflow.Accepted {
		_ = w.intent.frame.Call(ctx, js.submitEnd(), nil)
		return
	}
	if form := w.intent.form; form != nil && (s.Verdict == workflow.Accepted || w.next != "" && s.Request != nil) {
		_ = w.intent.frame.Call(ctx, js.formForget(form.Key), nil)
	}
	var carried []workflow.Value
	var next string
	var buttons []string
	if s.Verdict == workflow.NextStep {
		for _, v := range w.intent.Attempt.Values {
			if v.Optional = v.Optional || v.Kind != workflow.Typed; v.Verified && s.Seen == 0 {
				carried = append(carried, v)
			}
		}
		for _, b := range s.Buttons {
			buttons = append(buttons, b.Ref)
		}
		next = w.next
	}
	_ = w.intent.frame.Call(ctx, js.submitFinish(carried, next, buttons), nil)
}
