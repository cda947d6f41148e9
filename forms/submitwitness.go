package forms

import (
	"context"
	"slices"
	"strings"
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
	// reserve is kept back from the caller's deadline, to give the verdict in.
	reserve   = 3 * time.Second
	lookAgain = 100 * time.Millisecond
)

// witness follows one action, and judges it if it turns out to submit a form.
type witness struct {
	tab   *browser.Tab
	allow func(*Intent) error
	// insist makes any press a submit, of the chosen form if there is one.
	insist bool
	chosen *Form

	mu     sync.Mutex // the gate may be asked by the traps of several frames
	forms  []Form     // as they were before
	intent *Intent
	from   string
	before sight
	next   string // the key of the form that came up
}

func (w *witness) run(ctx context.Context, options browser.WatchOptions, action func(context.Context) error) (*browser.Changes, *Submission, error) {
	watch, err := w.tab.Watch(ctx, options)
	if err != nil {
		return nil, nil, err
	}
	defer watch.Close()
	if err := action(browser.WithGate(ctx, w.gate)); err != nil && (w.intent == nil || !gone(err)) {
		return nil, nil, err
	}
	started := time.Now()
	changes, err := watch.Settle(ctx, 0)
	if w.intent == nil {
		return changes, nil, err
	}
	var submission *Submission
	for err == nil {
		if submission, err = w.judge(ctx, changes); gone(err) && !changes.Closed && time.Since(started) < answerLimit {
			changes, err = watch.Settle(ctx, 0) // the page moved on while it was read
			continue
		} else if err != nil {
			break
		}
		// A search box that filters the page in place has nothing to send.
		if !w.intent.Certain && !submission.Carried || !w.insist && w.intent.Search && submission.Request == nil && !changes.Loading {
			w.finish(ctx, nil)
			return changes, nil, nil
		}
		left := patience(ctx, started, submission, changes)
		if left <= 0 {
			w.finish(ctx, submission)
			return changes, submission, nil
		}
		changes, err = wait(ctx, watch, submission, left)
	}
	return w.lost(changes, submission, err)
}

// lost gives the verdict on a submit whose outcome could not be followed. An
// error would invite the caller to send it again.
func (w *witness) lost(changes *browser.Changes, last *Submission, err error) (*browser.Changes, *Submission, error) {
	if last == nil && !w.intent.Certain {
		return nil, nil, err
	}
	if changes == nil {
		changes = &browser.Changes{URL: w.tab.URL()}
	}
	judgement := workflow.Judgement{Verdict: workflow.Uncertain, Reason: "the page stopped responding after the submit"}
	if last != nil {
		judgement.Request = last.Request
	}
	return changes, &Submission{Judgement: judgement, Intent: w.intent, Changes: changes}, nil
}

// patience is how much longer it is worth waiting for the verdict to change. It
// is none for a page that has answered, so an honest one costs no wait.
func patience(ctx context.Context, started time.Time, s *Submission, changes *browser.Changes) time.Duration {
	var limit time.Duration
	switch {
	case changes.Closed:
	case s.Awaits != "" && s.Verdict != workflow.Accepted, changes.Loading:
		limit = answerLimit
	case s.Awaits != "", s.Open && (s.Working || changes.Later > 0 || s.Request != nil && s.Request.Method == "WS"):
		limit = busyLimit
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

// judge gathers the three witnesses as they stand now.
func (w *witness) judge(ctx context.Context, changes *browser.Changes) (*Submission, error) {
	attempt := w.intent.Attempt
	o := workflow.Observation{Values: slices.Clone(attempt.Values), Button: attempt.Button, Action: attempt.Action}
	if form := w.intent.form; form != nil && o.Action == "" && form.Native {
		o.Action = form.Action
	}
	s := &Submission{Intent: w.intent, Changes: changes}
	tab, requests := w.tab, changes.Requests
	if popup := answeringPopup(changes); popup != nil {
		tab, requests = popup, slices.Concat(requests, popup.Log().Requests)
	}
	o.Page = workflow.Page{From: w.from, URL: w.from, Busy: changes.Loading, Downloaded: len(changes.Downloads) > 0}
	var shown []string
	if !changes.Loading && !changes.Closed {
		var err error
		if shown, err = w.testify(ctx, tab, changes, requests, &o, s); err != nil {
			return nil, err
		}
	}
	for _, dialog := range changes.Dialogs {
		if dialog.Type == "alert" {
			o.Page.Notices = append(o.Page.Notices, workflow.Notice{Text: dialog.Message, Mark: workflow.MarkLive})
		} else if !dialog.Accepted {
			o.Page.Declined = dialog.Message
		}
	}
	for _, r := range requests {
		if exchange, ok := w.exchange(ctx, r, shown); ok {
			o.Exchanges = append(o.Exchanges, exchange)
		}
	}
	for _, m := range changes.Messages {
		o.Frames = append(o.Frames, workflow.Frame{URL: m.URL, Data: m.Data, Sent: m.Sent})
	}
	s.Judgement = workflow.Judge(o)
	if s.Verdict != workflow.NextStep {
		s.Next, s.Buttons = nil, nil
	}
	return s, nil
}

// answeringPopup returns the new tab in which a form with a target shows its answer.
func answeringPopup(changes *browser.Changes) *browser.Tab {
	wrote := slices.ContainsFunc(changes.Requests, func(r browser.Request) bool { return r.Method != "GET" && r.Caused && !r.Beacon })
	if len(changes.Popups) == 0 || wrote || changes.NewDocument {
		return nil
	}
	return changes.Popups[0]
}

// exchange converts a request that could be part of a submit. shown lists the
// addresses of the documents that a person sees.
func (w *witness) exchange(ctx context.Context, r browser.Request, shown []string) (workflow.Exchange, bool) {
	x := workflow.Exchange{
		ID: r.ID, Method: r.Method, URL: r.URL, ContentType: r.ContentType, Payload: r.Payload, FinalURL: r.FinalURL, Status: r.Status, Body: r.Body,
		Document: r.Type == "Document", Background: !r.Caused, Beacon: r.Type == "Ping" || r.Type == "Image", Failure: r.Failure,
		// A stream of events never ends, and nor does a body that the page leaves unread.
		Pending: r.Pending && (r.Status == 0 || r.Method != "GET" && r.MIME != "text/event-stream" && r.Duration < busyLimit && r.Body == "" && r.Status != 204),
	}
	x.Shown = x.Document && (r.MainFrame || slices.Contains(shown, r.FinalURL))
	if r.Refused != nil {
		x.Failure += " " + r.Refused.Error()
	}
	for _, hop := range r.Redirects {
		x.Redirects = append(x.Redirects, hop.Status)
	}
	switch r.Type {
	case "Document", "XHR", "Fetch", "Ping":
		return x, true
	case "Script": // JSONP, by which embedded sign-up forms reach another site
		if !r.Pending && r.Caused && slices.ContainsFunc([]string{"callback=", "jsonp", "&c=", "?c="}, func(mark string) bool { return strings.Contains(r.URL, mark) }) {
			x.Body, _ = w.tab.ResponseBody(ctx, r.ID) // without it, the page alone must confirm
			return x, true
		}
	}
	return x, false
}

// finish tidies up in the page. A step that sent nothing leaves its values
// there, for the request of a later step to be checked against.
func (w *witness) finish(ctx context.Context, s *Submission) {
	if s != nil && (s.Changes.NewDocument || s.Changes.Loading || s.Changes.Closed) {
		return
	}
	// These fail only when the document has gone, and what they tidy with it.
	if form := w.intent.form; s != nil && form != nil && (s.Verdict == workflow.Accepted || s.Verdict == workflow.NextStep && w.next != "" && s.Request != nil) {
		_ = call(ctx, w.intent.frame, nil, "formForget", form.Key)
	}
	if s == nil || s.Verdict != workflow.NextStep && s.Verdict != workflow.Accepted {
		_ = call(ctx, w.intent.frame, nil, "submitEnd")
		return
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
	_ = call(ctx, w.intent.frame, nil, "submitFinish", carried, next, buttons)
}
