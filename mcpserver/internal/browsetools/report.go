package browsetools

import (
	"cmp"
	"context"
	"errors"
	"net/http"
	"slices"
	"strings"

	"github.com/readback-mcp/readback/browser"
	"github.com/readback-mcp/readback/browser/snapshot"
	"github.com/readback-mcp/readback/mcpserver/internal/acting"
	"github.com/readback-mcp/readback/workflow"
)

const (
	viewChars = 700 // of the first look at a new page
	maxListed = 3   // requests, errors and dialogs in a reply
)

// Report is what an action changed.
type Report struct {
	Tab string `json:"tab"`
	// Page is set when the tab has arrived somewhere else.
	Page      *Page                 `json:"page,omitempty"`
	Added     []string              `json:"added,omitempty"`
	Removed   []string              `json:"removed,omitempty"`
	Transient []string              `json:"transient,omitempty"`
	Repeated  []string              `json:"repeated,omitempty"`
	Reordered []string              `json:"reordered,omitempty"`
	Fields    []browser.FieldChange `json:"fields,omitempty"`
	NewFields []browser.Description `json:"new_fields,omitempty"`
	Requests  []Request             `json:"requests,omitempty"`
	Errors    []string              `json:"errors,omitempty"`
	Dialogs   []browser.Dialog      `json:"dialogs,omitempty"`
	Popups    []TabInfo             `json:"popups,omitempty"`
	Downloads []browser.Download    `json:"downloads,omitempty"`
	Challenge browser.Challenge     `json:"challenge,omitempty"`
	// Copied is what the page put on the clipboard.
	Copied string `json:"copied,omitempty"`
	// WantsFiles is true if the page opened a file chooser.
	WantsFiles bool            `json:"wants_files,omitempty"`
	Closed     bool            `json:"closed,omitempty"`
	Mutated    bool            `json:"mutated,omitempty"`
	Unsettled  string          `json:"unsettled,omitempty"`
	Outcome    *acting.Outcome `json:"outcome,omitempty"`

	away    bool    // the document is gone, or calls to it would block
	later   float64 // seconds until a timer of the action's is due
	failure error   // why the page that the action led to did not load
	// The lines that came and went beyond those that were collected.
	moreAdded, moreRemoved int
	// Likewise the fields that changed and that came.
	moreFields, moreNewFields int
	// unreached says, by tab id, why a popup did not load.
	unreached map[string]error
	// implied is true if the tool's own line tells of a change, so that "nothing changed" would be wrong.
	implied bool
}

// Page is where a tab has arrived.
type Page struct {
	URL    string `json:"url"`
	Title  string `json:"title,omitempty"`
	Status int    `json:"status,omitempty"`
	View   string `json:"view,omitempty"`

	asked  string // the address that the call gave
	stayed bool   // only the address changed, not the document
}

// address returns as much of the page's address as the caller does not know.
func (p *Page) address() string {
	if p.stayed {
		return shortURL(p.URL, p.URL)
	}
	return shortURL(p.URL, p.asked)
}

// Request is a write, or a request that failed or is still pending.
type Request struct {
	Method  string `json:"method"`
	URL     string `json:"url"`
	Status  int    `json:"status,omitempty"`
	Failure string `json:"failure,omitempty"`
	Pending bool   `json:"pending,omitempty"`

	refused    error
	redirected bool
}

func (r Request) failed() bool { return r.Status >= 400 || r.Failure != "" }

// report gathers the reply to an action that has settled. The outcome may be nil.
func (e *Env) report(ctx context.Context, tab *browser.Tab, c *browser.Changes, outcome *acting.Outcome) (Report, error) {
	if c == nil { // it was stopped before anything was pressed
		return Report{Tab: tab.ID(), Outcome: outcome, away: true}, nil
	}
	unseen := tab.TakeUnseen()
	r := Report{
		Tab: tab.ID(), Outcome: outcome, Closed: c.Closed, Mutated: c.Mutated, Unsettled: c.Unsettled, later: c.Later.Seconds(),
		Dialogs: append(unseen.Dialogs, c.Dialogs...), Downloads: append(unseen.Downloads, c.Downloads...),
		WantsFiles: c.FileChooser != nil, Requests: notable(c), away: c.Closed || c.Loading || c.NewDocument,
	}
	if r.Copied = tab.TakeCopied(ctx); r.Copied != "" && !r.away {
		e.Secrets.AddFields(ctx, tab) // it may be a secret field's value
	}
	for _, entry := range c.Errors {
		if first, _, _ := strings.Cut(entry.Text, "\n"); !slices.Contains(r.Errors, first) {
			r.Errors = append(r.Errors, first)
		}
	}
	r.unreached = map[string]error{}
	for _, popup := range c.Popups {
		r.Popups, r.unreached[popup.ID()] = append(r.Popups, describeTab(ctx, popup)), popup.Unreached()
	}
	for _, navigation := range c.Navigations {
		if navigation.MainFrame {
			r.Page = cmp.Or(r.Page, &Page{URL: c.URL, Title: c.Title, stayed: !c.NewDocument})
			if !navigation.SameDocument {
				r.Page.Status, r.failure = navigation.Status, navigation.Err
			}
		}
	}
	if c.Closed || c.Loading || r.failure != nil {
		return r, nil
	}
	// A submit's verdict quotes the page already. Of a page that was mostly redrawn, a view says more than a list of lines.
	judged := r.judged()
	arrived := c.NewDocument || r.Page != nil && len(c.Added) > maxLines
	if !arrived && !judged {
		r.moreAdded, r.moreRemoved, r.moreFields, r.moreNewFields = c.MoreAdded, c.MoreRemoved, c.MoreFields, c.MoreNewFields
		r.Added, r.Removed, r.Transient, r.Repeated = e.scrub(c.Added), e.scrub(c.Removed), e.scrub(c.Transient), e.scrub(c.Repeated)
		r.Reordered, r.Fields, r.NewFields = e.scrub(c.Reordered), c.Fields, c.NewFields
	}
	var err error
	if arrived && !judged {
		r.Page = cmp.Or(r.Page, &Page{URL: c.URL, Title: c.Title})
		r.Page.View, err = e.view(ctx, tab)
	}
	if err == nil && (c.NewDocument || len(c.Navigations) > 0 || len(c.Added) > 0) {
		r.Challenge, err = tab.Challenge(ctx)
	}
	if r.verdict() != "" {
		return r, nil // whatever became of the page, the verdict must reach the caller
	}
	if errors.Is(err, browser.ErrNavigated) {
		r.Unsettled, err = "the page is moving on", nil
	}
	return r, err
}

// scrub masks secrets before lines are shortened: half a secret would not be recognised later.
func (e *Env) scrub(lines []string) (scrubbed []string) {
	for _, line := range lines {
		scrubbed = append(scrubbed, e.Secrets.Scrub(line))
	}
	return scrubbed
}

func (e *Env) view(ctx context.Context, tab *browser.Tab) (string, error) {
	view, err := snapshot.Take(ctx, tab, snapshot.Options{Glance: true})
	if err != nil {
		return "", err
	}
	view.Scrub(e.Secrets.Scrub)
	return view.Brief(viewChars), nil
}

// notable picks the requests worth a line, failures first.
func notable(c *browser.Changes) []Request {
	var failed, others []Request
	for _, r := range c.Requests {
		scripted := r.Type == "XHR" || r.Type == "Fetch"
		page := r.Type == "Document" && r.MainFrame
		if r.Beacon || !r.Caused || !scripted && !slices.Contains([]string{"Document", "Script", "Stylesheet"}, r.Type) {
			continue
		}
		line := Request{Method: r.Method, URL: shortURL(r.URL, c.URL), Status: r.Status, Failure: r.Failure, Pending: r.Pending && r.Status == 0, refused: r.Refused}
		if line.redirected = len(r.Redirects) > 0; r.Refused != nil {
			line.Failure = r.Refused.Error() // Chrome's name for it tells only how the guard's proxy hung up
		}
		write := r.Method != http.MethodGet
		switch {
		case page && r.Canceled && !strings.HasPrefix(r.URL, "http"):
			line.Failure = "it is an address for another program"
			others = append(others, line)
		case page && c.NewDocument, r.Canceled && !write: // the first is told as the page
		case line.failed():
			if !slices.ContainsFunc(failed, func(other Request) bool { return other.URL == line.URL && other.Status == line.Status }) {
				failed = append(failed, line)
			}
		case write && !c.NewDocument, line.Pending && (scripted || page), page && len(c.Downloads) == 0:
			others = append(others, line)
		}
	}
	return append(failed, others...)
}

// shortURL leaves out the origin of an address on the page's own site.
func shortURL(address, page string) string {
	if parts := strings.SplitN(page, "/", 4); len(parts) >= 3 {
		if path, ok := strings.CutPrefix(address, strings.Join(parts[:3], "/")+"/"); ok {
			return "/" + path
		}
	}
	return address
}

// judged reports whether the action sent a form whose verdict tells the outcome.
// The results of a search form are shown like any other page.
func (r Report) judged() bool {
	return r.Outcome != nil && r.Outcome.Submit.Tells()
}

// verdict returns that of the action's write, if it made one.
func (r Report) verdict() workflow.Verdict {
	if r.Outcome == nil || r.Outcome.Submit == nil {
		return ""
	}
	return r.Outcome.Submit.Verdict
}

// leaveOut drops the change of a field that the tool's own line tells of.
func (r *Report) leaveOut(ref string) {
	r.Fields = slices.DeleteFunc(r.Fields, func(f browser.FieldChange) bool { return f.Ref == ref })
}
