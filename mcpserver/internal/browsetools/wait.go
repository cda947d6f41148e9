package browsetools

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"strings"
	"time"

	"github.com/readback-mcp/readback/browser"
	"github.com/readback-mcp/readback/mcpserver/internal/tool"
)

type waitRequest struct {
	Text    string  `json:"text,omitempty"`
	Target  string  `json:"target,omitempty"`
	URL     string  `json:"url,omitempty" desc:"part of it"`
	Gone    bool    `json:"gone,omitempty" desc:"wait for the opposite"`
	Seconds float64 `json:"seconds,omitempty" min:"0.1" max:"40" help:"The longest wait; the default is 10. With no condition, the whole time is waited."`
}

type waitResult struct {
	// Already is true if the condition held from the start.
	Already bool    `json:"already,omitempty"`
	Seconds float64 `json:"seconds"`
	Report
}

func (e *Env) waitFor() tool.Tool {
	return tool.Define(tool.Spec{
		Name: "wait_for", Group: tool.Browse, Tab: tool.ReadsTab, ReadOnly: true,
		Description: "Wait for text, an element or a URL to come or go.",
		Help:        "All the conditions given must hold. With no argument it waits until the tab has loaded. Actions wait by themselves: this is for what takes longer than 3 s.",
		Positional:  []string{"text"}, Examples: []string{`{"text":"Export ready","seconds":30}`, `{"target":"css=.spinner","gone":true}`},
	}, e.runWait)
}

func (e *Env) runWait(ctx context.Context, call *tool.Call, req waitRequest) (r waitResult, err error) {
	tab, err := call.Tab(ctx)
	if err != nil {
		return r, err
	}
	limit := seconds(cmp.Or(req.Seconds, 10))
	sleeps := req.Seconds > 0 && req == waitRequest{Seconds: req.Seconds}
	start, checks := time.Now(), 0
	met, report, err := e.await(ctx, tab, limit, func(ctx context.Context) (bool, error) {
		if checks++; sleeps {
			return false, nil
		}
		return e.holds(ctx, tab, req)
	})
	if err == nil && !met && !sleeps {
		call.Note(report.Render)
		return r, tool.Errorf("timeout", "Wait again, or call snapshot to see the page", "it did not happen within %g s", limit.Seconds())
	}
	r = waitResult{Already: checks == 1 && met && report.Page == nil, Seconds: time.Since(start).Round(100 * time.Millisecond).Seconds(), Report: report}
	r.implied = !sleeps
	return r, err
}

func seconds(s float64) time.Duration { return time.Duration(s * float64(time.Second)) }

func (e *Env) holds(ctx context.Context, tab *browser.Tab, req waitRequest) (bool, error) {
	if req.URL != "" && strings.Contains(e.Secrets.Veil(tab.URL()), req.URL) == req.Gone {
		return false, nil
	}
	if req.Text != "" {
		if shown, err := tab.Shows(ctx, req.Text); err != nil || shown == req.Gone {
			return false, err
		}
	}
	if req.Target == "" {
		return true, nil
	}
	matches, err := tab.Matches(ctx, req.Target)
	if _, stale := errors.AsType[*browser.StaleRefError](err); stale && req.Gone {
		return true, nil
	}
	return err == nil && slices.ContainsFunc(matches, func(m browser.Match) bool { return m.Visible }) != req.Gone, err
}

// await polls a condition while the tab is not between pages, and reports what changed meanwhile.
func (e *Env) await(ctx context.Context, tab *browser.Tab, limit time.Duration, holds func(context.Context) (bool, error)) (met bool, report Report, err error) {
	watch, err := tab.Watch(ctx, browser.WatchOptions{})
	if err != nil {
		return false, report, err
	}
	defer watch.Close()
	limited, cancel := context.WithTimeout(ctx, limit)
	defer cancel()
	for !met && limited.Err() == nil && !errors.Is(tab.Err(), browser.ErrTabClosed) {
		if !tab.Loading() {
			met, err = holds(limited)
		}
		pageLeft := errors.Is(err, browser.ErrNavigated) || errors.Is(err, browser.ErrLoading) || errors.Is(err, browser.ErrTabClosed)
		if err != nil && limited.Err() == nil && !pageLeft {
			return false, report, err
		}
		if !met {
			select {
			case <-time.After(100 * time.Millisecond):
			case <-limited.Done():
			}
		}
	}
	changes, err := watch.Settle(ctx, time.Second)
	if err != nil {
		return false, report, err
	}
	report, err = e.report(ctx, tab, changes, nil)
	return met, report, err
}

func (r waitResult) Render(text *tool.Text) {
	if r.Already {
		text.Line("It was so already.")
	} else {
		text.Line("Waited %g s.", r.Seconds)
	}
	r.Report.Render(text)
}
