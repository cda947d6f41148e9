package acting

import (
	"context"
	"errors"
	"net/http"
	"slices"
	"strings"
	"time"

	"github.com/readback-mcp/readback/browser"
	"github.com/readback-mcp/readback/forms"
	"github.com/readback-mcp/readback/mcpserver/internal/tool"
	"github.com/readback-mcp/readback/workflow"
)

const (
	// patience is how long a check of the page is given to come true.
	patience  = 2 * time.Second
	lookAgain = 100 * time.Millisecond
)

// Expectations are the outcomes of an action's checks.
type Expectations struct {
	Findings []workflow.Finding `json:"findings"`
}

// Render writes EXPECTED, or NOT AS EXPECTED with what was found instead.
func (e *Expectations) Render(text *tool.Text) {
	held := 0
	for _, f := range e.Findings {
		if f.Holds {
			held++
		}
	}
	if held == len(e.Findings) {
		text.Verdict(tool.Expected, "%d/%d", held, len(e.Findings))
	} else {
		text.Verdict(tool.NotAsExpected, "(%d/%d hold)", held, len(e.Findings))
	}
	RenderFindings(text, e.Findings)
}

// RenderFindings writes a line for each check that fails or proves nothing.
func RenderFindings(text *tool.Text, findings []workflow.Finding) {
	for _, f := range findings {
		switch {
		case f.Already:
			text.Line("- %s was already true before, so it proves nothing", f.Check)
		case !f.Holds && f.Actual != "":
			text.Line("- %s is false: %s", f.Check, tool.Clip(f.Actual, messageLength))
		case !f.Holds:
			text.Line("- %s is false", f.Check)
		}
	}
}

// ParseChecks reads expectations, and words the error if one cannot be read.
func ParseChecks(sources []string) ([]workflow.Check, error) {
	checks, err := workflow.ParseChecks(sources)
	if bad, ok := errors.AsType[*workflow.CheckError](err); ok {
		return nil, tool.Errorf("bad_argument", "Nothing was done. "+ExpectHelp, "the check %s %s", tool.Clip(bad.Source, 80), tool.Own(bad.Reason))
	}
	return checks, err
}

// expecting holds an action's checks, and which of them were true before it.
type expecting struct {
	checks  []workflow.Check
	already []bool
}

func expect(ctx context.Context, tab *browser.Tab, action Action) (*expecting, error) {
	checks, err := ParseChecks(action.Expect)
	if err != nil || len(checks) == 0 {
		return nil, err
	}
	e := &expecting{checks: checks, already: make([]bool, len(checks))}
	if action.Opens { // what the last page showed says nothing about this one
		return e, nil
	}
	facts, err := forms.Facts(ctx, tab, checks)
	facts = Veiled(ctx, facts)
	for i, c := range checks {
		e.already[i] = !c.OfEvents() && c.Test(facts).Holds
	}
	return e, err
}

func (e *expecting) verify(ctx context.Context, tab *browser.Tab, changes *browser.Changes, deed Deed) *Expectations {
	if e == nil {
		return nil
	}
	findings := Test(ctx, tab, e.checks, deed, changes)
	for i := range findings {
		findings[i].Already = findings[i].Holds && e.already[i]
	}
	return &Expectations{findings}
}

// Test checks the page and the deed. The changes, if there are any, add the
// text that came and went. Checks that ask for a reload are tested last.
func Test(ctx context.Context, tab *browser.Tab, checks []workflow.Check, deed Deed, changes *browser.Changes) []workflow.Finding {
	findings := make([]workflow.Finding, len(checks))
	var passing []string
	if changes != nil {
		passing = slices.Clone(changes.Transient)
		for _, dialog := range changes.Dialogs {
			passing = append(passing, dialog.Message)
		}
	}
	for _, reload := range []bool{false, true} {
		if !slices.ContainsFunc(checks, func(c workflow.Check) bool { return c.Reload == reload }) {
			continue
		}
		problem := ""
		if changes != nil && changes.Loading {
			problem = "the page is still loading"
		} else if reload {
			passing, problem = nil, reopen(ctx, tab)
		}
		for deadline := time.Now().Add(patience); ; {
			var facts workflow.Facts
			var err error
			if problem == "" {
				facts, err = forms.Facts(ctx, tab, checks)
			}
			facts.Requests, facts.Errors = deed.Requests, deed.Errors
			waiting := false
			for i, c := range checks {
				switch {
				case c.Reload != reload:
				case !c.OfEvents() && problem != "":
					findings[i] = workflow.Finding{Check: c.Source, Actual: problem}
				case !c.OfEvents() && err != nil:
					findings[i], waiting = workflow.Finding{Check: c.Source, Actual: err.Error()}, true
				default:
					seen := facts
					if !c.Not { // a toast that has gone did appear, and is absent now
						seen.Lines = slices.Concat(facts.Lines, passing)
					}
					findings[i] = c.Test(Veiled(ctx, seen))
					waiting = waiting || !findings[i].Holds && !c.OfEvents()
				}
			}
			if !waiting || time.Now().After(deadline) || !pause(ctx) {
				break
			}
		}
	}
	return findings
}

// reopen loads the page again by a GET: reloading the answer to a POST would
// send the form a second time.
func reopen(ctx context.Context, tab *browser.Tab) (problem string) {
	var err error
	if posted(tab) {

		_, err = tab.Navigate(ctx, withoutFragment(tab.URL()))
	} else {
		_, err = tab.Reload(ctx)
	}
	if err != nil {
		return "the page did not load again: " + err.Error()
	}
	return ""
}

// posted reports whether the tab's page may be the answer to a POST.
func posted(tab *browser.Tab) bool {
	for _, r := range slices.Backward(tab.Log().Requests) {
		if r.Type == "Document" && r.MainFrame && r.Status != http.StatusNoContent && !r.Canceled {
			return r.Method != http.MethodGet || r.FinalURL != withoutFragment(tab.URL()) && !strings.Contains(tab.URL(), "#")
		}
	}
	return true
}

func withoutFragment(address string) string {
	address, _, _ = strings.Cut(address, "#")
	return address
}

func pause(ctx context.Context) bool {
	select {
	case <-ctx.Done():
		return false
	case <-time.After(lookAgain):
		return true
	}
}
