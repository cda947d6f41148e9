package replay

import (
	"context"
	"net/http"
	"net/url"
	"slices"
	"strings"
	"sync/atomic"
	"time"

	"github.com/readback-mcp/readback/browser"
	"github.com/readback-mcp/readback/forms"
	"github.com/readback-mcp/readback/mcpserver/internal/step"
	"github.com/readback-mcp/readback/mcpserver/internal/tool"
	"github.com/readback-mcp/readback/workflow"
)

// timerLimit is the longest timer that a page is given to show its reaction.
const timerLimit = 3 * time.Second

type fault struct {
	name string
	mock browser.Mock
}

var faults = []fault{
	{"500", browser.Mock{Status: http.StatusInternalServerError, ContentType: "text/plain", Body: "Internal Server Error"}},
	{"422", browser.Mock{Status: http.StatusUnprocessableEntity, ContentType: "application/json", Body: `{"error":"The data is invalid.","message":"The data is invalid."}`}},
	{"dropped connection", browser.Mock{Failure: browser.Dropped}},
	{"time-out", browser.Mock{Failure: browser.TimedOut, Delay: time.Second}},
}

// A trial is what one attempt at a step came to.
type trial struct {
	fault string
	// met is set if the fault befell any request, wrote if the step made a write, and escaped if that got past the fault.
	met, wrote, escaped bool
	// errorPage is set if the failure took the place of the page.
	errorPage bool
	// note says why there is nothing to judge.
	note     string
	reaction workflow.Reaction
	lost     []string
	picture  []byte
}

// attempt makes a step under a fault, which may be nil, and watches the page's reaction.
func (r *runner) attempt(ctx context.Context, c command, f *fault) (t trial, reply tool.Reply, err error) {
	tab := r.tab(ctx, c.text("tab"))
	if tab == nil {
		return t, r.do(ctx, c), nil
	}
	before, entered := visible(ctx, tab), atStake(ctx, tab, c)
	watch, err := tab.Watch(ctx, browser.WatchOptions{Timers: timerLimit})
	if err != nil {
		return t, reply, err
	}
	defer watch.Close()
	var met atomic.Bool
	if f != nil {
		t.fault = f.name
		if err := r.Mocks.Inject(ctx, f.befall(tab.URL(), entered, &met)); err != nil {
			return t, reply, err
		}
	}
	reply = r.do(ctx, c)
	submit := step.Read(reply.Result).Submit
	if t.wrote = submit.Wrote(); t.wrote {
		t.observe(ctx, tab, watch, before, r.suffix)
		t.reaction.Message, t.reaction.Button = strings.ReplaceAll(submit.Confirmation, r.suffix, ""), submit.Button
		for _, in := range entered {
			t.reaction.Entered = append(t.reaction.Entered, strings.ReplaceAll(in.text, r.suffix, ""))
		}
		t.picture = r.picture(ctx)
	}
	if t.met = met.Load(); f == nil {
		return t, reply, nil
	}
	if t.escaped = t.wrote && (!t.met || submit.Request.Answerer == "" && submit.Request.Status != 0); t.wrote && !t.errorPage {
		t.lost = lost(ctx, tab, entered, r.Secrets.Holds)
	}
	// A page that sends again by itself must not get through before it has been left.
	if t.met && !t.escaped {
		return t, reply, nil
	}
	return t, reply, r.Mocks.Inject(ctx, nil)
}

func (f *fault) befall(page string, entered []input, met *atomic.Bool) func(*browser.Outgoing) *browser.Mock {
	return func(o *browser.Outgoing) *browser.Mock {
		if !mayWrite(o, page, entered) {
			return nil
		}
		met.Store(true)
		return &f.mock
	}
}

// mayWrite decides before a request leaves. A name such as /events speaks for telemetry only if nothing else speaks for a write.
func mayWrite(o *browser.Outgoing, page string, entered []input) bool {
	switch o.Method {
	case http.MethodGet, http.MethodHead, http.MethodOptions:
		return false
	case http.MethodPost:
		x := workflow.Exchange{Method: o.Method, URL: o.URL, ContentType: o.Header.Get("Content-Type"), Payload: string(o.Body), Document: o.Document}
		return workflow.MayWrite(x, page) || slices.ContainsFunc(entered, func(in input) bool { return in.within(x.Payload) })
	}
	return true
}

// observe reads what the page has shown since before. What differs between runs by design is left out.
func (t *trial) observe(ctx context.Context, tab *browser.Tab, watch *browser.Watch, before []string, suffix string) {
	changes, err := watch.Settle(ctx, timerLimit)
	if err != nil || changes.Loading {
		t.note = "the page could not be read afterwards"
		return
	}
	// The answer to a form of the browser's own is a page, in this tab or a new one.
	requests := changes.Requests
	for _, popup := range changes.Popups {
		requests = slices.Concat(requests, popup.Log().Requests)
	}
	t.errorPage = slices.ContainsFunc(requests, func(x browser.Request) bool {
		return x.Type == "Document" && x.Answerer == browser.ByMock && x.MainFrame
	})
	fresh := func(lines []string) (kept []string) {
		for _, line := range lines {
			if !slices.Contains(before, line) && !slices.Contains(changes.Routine, line) {
				kept = append(kept, strings.ReplaceAll(line, suffix, ""))
			}
		}
		return kept
	}
	t.reaction.Standing, t.reaction.Passing = fresh(visible(ctx, tab)), fresh(changes.Transient)
	for _, dialog := range changes.Dialogs {
		if dialog.Type == "alert" {
			t.reaction.Standing = append(t.reaction.Standing, dialog.Message)
		}
	}
}

// visible returns the lines of a page, or none if it cannot be read.
func visible(ctx context.Context, tab *browser.Tab) []string {
	facts, _ := forms.Facts(ctx, tab, []workflow.Check{{Subject: workflow.AboutText}})
	return facts.Lines
}

// input is a text that was typed into a field.
type input struct{ field, text string }

// within reports whether a request's body has the text, as it is or as a form encodes it. A very short one could be there by chance.
func (in input) within(body string) bool {
	decoded, _ := url.QueryUnescape(body) // empty if it is no form
	return len(in.text) >= 3 && (strings.Contains(body, in.text) || strings.Contains(decoded, in.text))
}

// texts returns what a page's text fields hold. A page is right to clear a password.
func texts(ctx context.Context, tab *browser.Tab, wanted func(*forms.Field) bool) (held []input) {
	all, _ := forms.Inspect(ctx, tab) // a page that cannot be read holds nothing
	for _, form := range all {
		for _, f := range form.Fields {
			free := slices.Contains([]forms.Kind{forms.Text, forms.Textarea, forms.Number, forms.Date, forms.RichText, forms.Code}, f.Kind)
			if free && !f.Sensitive && !f.Empty() && wanted(&f) {
				held = append(held, input{f.Title(), f.Value[0]})
			}
		}
	}
	return held
}

// atStake returns the input that is at stake in a step.
func atStake(ctx context.Context, tab *browser.Tab, c command) []input {
	typed := tab.Typed()
	held := texts(ctx, tab, func(f *forms.Field) bool { return f.Changed || slices.Contains(typed, f.Value[0]) })
	if text := c.text("text"); c.Tool == "type" && text != "" && !strings.Contains(text, "{{") {
		held = append(held, input{c.text("target"), text})
	}
	return held
}

func lost(ctx context.Context, tab *browser.Tab, entered []input, secret func(string) bool) (fields []string) {
	if len(entered) == 0 {
		return nil
	}
	held := texts(ctx, tab, func(*forms.Field) bool { return true })
	for _, in := range entered {
		if !secret(in.text) && !slices.ContainsFunc(held, func(now input) bool { return now.text == in.text }) {
			fields = append(fields, in.field)
		}
	}
	return fields
}
