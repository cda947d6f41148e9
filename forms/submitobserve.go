package forms

import (
	"cmp"
	"context"
	"slices"
	"strings"
	"time"

	"github.com/readback-mcp/readback/browser"
	"github.com/readback-mcp/readback/workflow"
)

// judge gathers the witnesses as they stand now.
func (w *witness) judge(ctx context.Context, changes *browser.Changes) (*Submission, error) {
	s, err := w.observe(ctx, changes)
	// A button near some fields has sent something else than them.
	if err == nil && w.intent.mayBeNoSubmit() && !s.Carried && w.pressed {
		w.intent = &Intent{Control: w.intent.Control, Attempt: &workflow.Attempt{Page: w.from, Button: w.intent.Attempt.Button}, Formless: true, frame: w.intent.frame}
		return w.observe(ctx, changes)
	}
	return s, err
}

func (w *witness) observe(ctx context.Context, changes *browser.Changes) (*Submission, error) {
	attempt := w.intent.Attempt
	o := workflow.Observation{Values: slices.Clone(attempt.Values), Button: attempt.Button, Action: attempt.Action, Formless: w.intent.Formless, Search: w.intent.Search}
	if form := w.intent.form; form != nil && o.Action == "" && form.Native {
		o.Action = form.Action
	}
	s := &Submission{Intent: w.intent, Changes: changes}
	tab, requests := w.tab, changes.Requests
	if popup := answeringPopup(changes); popup != nil {
		tab, requests = popup, slices.Concat(requests, popup.Log().Requests)
	}
	o.Page = workflow.Page{From: w.from, URL: w.from, Busy: changes.Loading, Unseen: true}
	for _, download := range changes.Downloads {
		o.Page.Download = download.Name
	}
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
	w.observeTraffic(ctx, &o, requests, shown)
	for _, m := range changes.Messages {
		o.Frames = append(o.Frames, workflow.Frame{URL: m.URL, Data: m.Data, Sent: m.Sent})
	}
	for _, m := range w.messages {
		if m.Sent && len(o.Frames) > 0 {
			o.Synced = append(o.Synced, workflow.Frame{URL: m.URL, Data: m.Data, Sent: true})
		}
	}
	w.observation = o
	w.rule(s)
	return s, nil
}

// rule judges the last observation, with what the server has been asked since.
func (w *witness) rule(s *Submission) {
	w.observation.Sources = w.sources
	s.Judgement = workflow.Judge(w.observation)
}

// observeTraffic adds the requests. shown lists the addresses of the documents that a person sees.
func (w *witness) observeTraffic(ctx context.Context, o *workflow.Observation, requests []browser.Request, shown []string) {
	arrived := time.Time{} // of the next page, whose own requests are not the action's
	for _, r := range requests {
		x, ok := exchangeOf(r)
		if isJSONP(r) {
			body, err := w.tab.ResponseBody(ctx, r.ID)
			x.Body, x.Cut, x.JSONP, ok = body, err != nil, true, true
		}
		x.Shown = x.Document && (r.MainFrame || slices.Contains(shown, r.FinalURL))
		x.Cut = x.Cut && !x.Shown
		routed := w.intent.Control.Link && r.MainFrame && !workflow.SamePage(r.Page, w.from)
		if !x.Document && (routed || !arrived.IsZero() && r.Started.After(arrived)) {
			x.Background = true
		}
		if isPage(r) {
			o.Page.Status, arrived = r.Status, cmp.Or(arrived, r.Answered)
		}
		if ok {
			o.Exchanges = append(o.Exchanges, x)
		}
	}
	document := documentOf(w.log)
	for _, r := range w.log {
		upload := isWrite(r) && (isBareFile(r) || strings.Contains(r.Payload, "filename"))
		if x, ok := exchangeOf(r); ok && upload && r.Seq > document {
			o.Earlier = append(o.Earlier, w.refreshed(x))
		}
	}
}

// refreshed returns an earlier request as it stands now: an upload may have ended since.
func (w *witness) refreshed(x workflow.Exchange) workflow.Exchange {
	for _, r := range w.tab.Log().Requests {
		if r.ID == x.ID && x.Pending {
			x, _ = exchangeOf(r)
		}
	}
	return x
}

func isWrite(r browser.Request) bool {
	return r.Method != "GET" && r.Method != "HEAD" && r.Method != "OPTIONS"
}

// isJSONP recognises the script by which an embedded sign-up form reaches another site.
func isJSONP(r browser.Request) bool {
	calls := slices.ContainsFunc([]string{"callback=", "jsonp", "&c=", "?c="}, func(mark string) bool { return strings.Contains(r.URL, mark) })
	return r.Type == "Script" && !r.Pending && r.Caused && calls
}

// answeringPopup returns the new tab in which a form with a target shows its answer.
func answeringPopup(changes *browser.Changes) *browser.Tab {
	wrote := slices.ContainsFunc(changes.Requests, func(r browser.Request) bool { return r.Method != "GET" && r.Caused && !r.Beacon })
	if len(changes.Popups) == 0 || wrote || changes.NewDocument {
		return nil
	}
	return changes.Popups[0]
}

var answerers = map[browser.Answerer]workflow.Answerer{
	browser.ByServiceWorker: workflow.ByServiceWorker, browser.ByCache: workflow.ByCache, browser.ByMock: workflow.ByMock,
}

// exchangeOf converts a request, and reports whether it is of a kind that could be part of a write.
func exchangeOf(r browser.Request) (workflow.Exchange, bool) {
	// A stream of events never ends, and nor does a body that the page leaves unread.
	arriving := isWrite(r) && r.MIME != "text/event-stream" && r.Duration < busyLimit && !r.Whole
	x := workflow.Exchange{
		ID: r.ID, Method: r.Method, URL: r.URL, ContentType: r.ContentType, Payload: r.Payload, FinalURL: r.FinalURL, Status: r.Status, Body: r.Body,
		Document: r.Type == "Document", Shown: isPage(r), Background: !r.Caused, Beacon: r.Type == "Ping" || r.Type == "Image", Failure: r.Failure,
		Pending: r.Pending && (r.Status == 0 || arriving), Cut: !r.Whole, Authorized: r.RequestHeader.Get("Authorization") != "",
	}
	if withheld := x.Cut && !x.Pending && !x.Document && r.Size == 0; withheld && !sameOrigin(r.URL, r.Page) {
		x.Cut, x.Opaque = false, true
	}
	if isWrite(r) && (r.Answerer != browser.ByCache || len(r.Redirects) == 0) {
		x.Answerer = answerers[r.Answerer]
	}
	if r.Refused != nil {
		x.Cause, _, _ = strings.Cut(r.Refused.Error(), ". ") // without the advice
	}
	for _, hop := range r.Redirects {
		x.Redirects = append(x.Redirects, hop.Status)
	}
	return x, slices.Contains([]string{"Document", "XHR", "Fetch", "Ping"}, r.Type)
}
