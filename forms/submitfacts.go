package forms

import (
	"context"
	"errors"
	"slices"

	"github.com/readback-mcp/readback/browser"
	"github.com/readback-mcp/readback/extract/value"
	"github.com/readback-mcp/readback/workflow"
)

// Facts reads from the page what it takes to test the checks.
func Facts(ctx context.Context, tab *browser.Tab, checks []workflow.Check) (workflow.Facts, error) {
	const maxMatches = 10
	facts := workflow.Facts{URL: tab.URL(), Elements: map[string][]workflow.Element{}, Gap: unsound(tab)}
	if slices.ContainsFunc(checks, func(c workflow.Check) bool {
		return c.Subject == workflow.AboutText || c.Subject == workflow.AboutTitle
	}) {
		for _, frame := range tab.Frames() {
			var text struct {
				Title string
				Lines []string
			}
			if err := frame.Call(ctx, js.submitFactsText(), &text); err != nil && (frame == tab.Main() || !gone(err)) {
				return facts, err
			} else if err != nil {
				facts.Gap = "a frame could not be read"
			}
			if facts.Lines = append(facts.Lines, text.Lines...); frame == tab.Main() {
				facts.Title = text.Title
			}
		}
	}
	for _, c := range checks {
		if _, done := facts.Elements[c.Text]; done || c.Subject != workflow.AboutElement {
			continue
		}
		matches, err := tab.Matches(ctx, c.Text)
		if err != nil && !vanished(err) {
			return facts, err
		}
		facts.Elements[c.Text] = nil
		for _, match := range matches[:min(len(matches), maxMatches)] {
			var element workflow.Element
			if err := match.Element.Frame.Call(ctx, js.submitFactsElement(match.Element), &element); err == nil {
				facts.Elements[c.Text] = append(facts.Elements[c.Text], element)
			} else if !vanished(err) {
				return facts, err
			}
		}
	}
	return facts, nil
}

// unsound says why what a page lacks means nothing, or returns "".
func unsound(tab *browser.Tab) string {
	for _, r := range slices.Backward(tab.Log().Requests) {
		data := (r.Type == "XHR" || r.Type == "Fetch") && !isWrite(r) && !r.Beacon
		broke := r.Status >= 500 || r.Failure != "" && !r.Canceled
		switch {
		case r.Type == "Document" && r.MainFrame && (broke || r.Status >= 400):
			return "the page failed to load"
		case isPage(r):
			return ""
		case data && r.Caused && broke && value.SameSite(r.URL, tab.URL()):
			return "a request for the page's data failed"
		}
	}
	return ""
}

// vanished reports whether err only says that an element is not there.
func vanished(err error) bool {
	_, stale := errors.AsType[*browser.StaleRefError](err)
	_, missing := errors.AsType[*browser.NotFoundError](err)
	return stale || missing
}
