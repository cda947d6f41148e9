package acting

import (
	"cmp"
	"context"
	"slices"

	"github.com/readback-mcp/readback/browser"
	"github.com/readback-mcp/readback/forms"
	"github.com/readback-mcp/readback/mcpserver/internal/approval"
	"github.com/readback-mcp/readback/workflow"
)

// holding makes a write that was stopped for approval the outcome of its action.
// To the page it was a network failure, which must be neither judged nor recorded.
func (a *Actor) holding(ctx context.Context, care forms.Care, do func(forms.Care) (*forms.Outcome, error)) (*forms.Outcome, error) {
	if a.Desk == nil {
		return do(care)
	}
	action := a.Desk.Act()
	care.Allow = func(intent *forms.Intent) error {
		if intent.Attempt != nil {
			action.Submits(entered(intent))
		}
		return a.hideSecrets(intent)
	}
	done, err := do(care)
	seen := cmp.Or(done, new(forms.Outcome))
	if refusal := action.End(ctx, func(w approval.Write, sent int) bool { return decides(w, sent, seen.Changes, seen.Submission) }); refusal != nil {
		if s := seen.Submission; s != nil && s.Intent != nil && s.Changes != nil {
			a.guard.Forget(*s.Intent.Attempt)
		}
		return nil, refusal
	}
	return done, err
}

// entered returns the text of a form that is certainly being submitted, and the secrets of any.
func entered(intent *forms.Intent) (typed, hidden []string) {
	for _, v := range intent.Attempt.Values {
		if v.Kind == workflow.Typed && intent.Certain {
			typed = append(typed, v.Shown...)
		}
		if v.Secret {
			hidden = slices.Concat(hidden, v.Shown, v.Codes)
		}
	}
	return typed, hidden
}

// decides reports whether a stopped write is what the action was about, rather
// than analytics, a poll, or what the next page does as it loads.
func decides(w approval.Write, sent int, changes *browser.Changes, s *forms.Submission) bool {
	if s != nil {
		if went := s.Verdict == workflow.Accepted || s.Verdict == workflow.NextStep; went && s.Request != nil && (sent > 0 || s.Request.Method == "WS") {
			return false
		}
		if s.Request != nil && s.Request.Status == 0 && s.Request.Method == w.Method && s.Request.URL == w.URL {
			return true
		}
	}
	if w.Beacon || changes == nil {
		return !w.Beacon
	}
	polled := false
	for _, r := range changes.Requests {
		if r.Method == w.Method && withoutQuery(r.URL) == w.URL {
			if r.Caused && (s != nil || r.Type == "Document" || !changes.NewDocument) {
				return true
			}
			polled = true
		}
	}
	return !polled
}

// patient lets an action last until a person has answered for its writes, so
// that what they bring about is part of its changes.
func (a *Actor) patient(tab *browser.Tab, act func(context.Context) error) func(context.Context) error {
	if !a.Desk.CanAsk() {
		return act
	}
	return func(ctx context.Context) error {
		watch, err := tab.Watch(ctx, browser.WatchOptions{NoText: true})
		if err != nil {
			return err
		}
		defer watch.Close()
		if err := act(ctx); err != nil {
			return err
		}
		_, _ = watch.Settle(ctx, 0) // the action's own watch meets the same failure
		a.Desk.Wait(ctx)
		return nil
	}
}

// Filling runs a fill, which returns the submit that a choice set off, if any.
// The error is the refusal of that submit's write, if it was stopped for approval.
func (a *Actor) Filling(ctx context.Context, fill func() *forms.Submission) error {
	if a.Desk == nil {
		fill()
		return nil
	}
	action := a.Desk.Act()
	s := fill()
	return action.End(ctx, func(w approval.Write, sent int) bool { return s != nil && decides(w, sent, s.Changes, s) })
}
