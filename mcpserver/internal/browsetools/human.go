package browsetools

import (
	"cmp"
	"context"
	"time"

	"github.com/readback-mcp/readback/browser"
	"github.com/readback-mcp/readback/mcpserver/internal/tool"
)

type humanRequest struct {
	Text    string  `json:"text,omitempty" desc:"shown when done"`
	URL     string  `json:"url,omitempty" desc:"part of the URL when done"`
	Seconds float64 `json:"seconds,omitempty" rare:"true" min:"0.1" max:"40" help:"The longest wait; the default is 40."`
}

type humanResult struct {
	// Saw is what ended the wait.
	Saw string `json:"saw"`
	Report
}

func (e *Env) waitForHuman() tool.Tool {
	return tool.Define(tool.Spec{
		Name: "wait_for_human", Group: tool.Browse, Tab: tool.WritesTab,
		Description: "Show the tab in a window and wait while the user solves a CAPTCHA or signs in.",
		Help: "Tell the user what to do first. A headless Chrome is reopened with a window, keeping sign-ins. " +
			"If that would lose something, such as a half-filled form, the first call only says so. " +
			"Without text or url, the wait ends when the challenge is gone or, if there was none, when the address changes.",
		Examples: []string{`{}`, `{"text":"Sign out"}`},
	}, e.runHuman)
}

func (e *Env) runHuman(ctx context.Context, call *tool.Call, req humanRequest) (r humanResult, err error) {
	deadline := time.Now().Add(42 * time.Second) // reopening Chrome comes out of the call's time
	stopped, err := e.Tabs.Show(ctx, call.Note)
	if err != nil {
		return r, err
	}
	tab, err := call.Tab(ctx)
	if err != nil {
		return r, err
	}
	challenge, err := tab.Challenge(ctx)
	if err != nil {
		return r, err
	}
	start := tab.URL()
	done := func(context.Context) (bool, error) { return tab.URL() != start, nil }
	switch r.Saw = "The address changed"; {
	case req.Text != "" || req.URL != "":
		r.Saw = "The page is as you described"
		done = func(ctx context.Context) (bool, error) {
			return e.holds(ctx, tab, waitRequest{Text: req.Text, URL: req.URL})
		}
	case challenge != "":
		r.Saw = "The challenge is gone"
		done = func(ctx context.Context) (bool, error) { return challengeGone(ctx, tab) }
	}
	end, err := tab.Attend(ctx)
	if err != nil {
		return r, err
	}
	defer end()
	met, secretFields := false, map[string]bool{}
	_, report, err := e.await(ctx, tab, min(seconds(cmp.Or(req.Seconds, 40)), time.Until(deadline)), func(ctx context.Context) (over bool, err error) {
		fields, _ := tab.SecretValues(ctx) // done meets the same obstacle
		for _, field := range fields {
			secretFields[field.Name] = true
		}
		met, err = done(ctx)
		return met || stopped(), err
	})
	// What the person typed there is known only once it has been sent, and the next page may repeat it.
	e.Secrets.AddSent(tab.Log().Requests, secretFields)
	switch {
	case err == nil && report.Closed:
		return r, tool.Errorf("tab_closed", "Ask the user whether to go on", "the window was closed")
	case err == nil && !met && stopped():
		return r, tool.Refusal(tool.NeedsConfirmation, "The window does not show this: tell the user, then call wait_for_human again",
			"the user has not finished, and a write from the window was stopped")
	case err == nil && !met:
		return r, tool.Errorf("timeout", "The window stays open: tell the user what to do there, and call wait_for_human again", "the user has not finished")
	}
	r.Report = report
	r.implied = true
	return r, err
}

// challengeGone lets the page settle before it believes that: one wall often leads to the next.
func challengeGone(ctx context.Context, tab *browser.Tab) (bool, error) {
	if challenge, err := tab.Challenge(ctx); err != nil || challenge != "" {
		return false, err
	}
	watch, err := tab.Watch(ctx, browser.WatchOptions{NoText: true})
	if err != nil {
		return false, err
	}
	defer watch.Close()
	if _, err := watch.Settle(ctx, 0); err != nil {
		return false, err
	}
	challenge, err := tab.Challenge(ctx)
	return err == nil && challenge == "", err
}

func (r humanResult) Render(text *tool.Text) {
	text.Line("%s.", tool.Own(r.Saw))
	r.Report.Render(text)
}
