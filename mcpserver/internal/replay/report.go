package replay

import (
	"context"
	"fmt"
	"slices"
	"time"

	"github.com/readback-mcp/readback/browser"
	"github.com/readback-mcp/readback/browser/capture"
	"github.com/readback-mcp/readback/mcpserver/internal/script"
	"github.com/readback-mcp/readback/workflow"
)

// Report is the outcome of one test. Known secrets are masked in all of it, but its texts may come from a page.
type Report struct {
	// Failure is nil if the script ran to its end as it should.
	Failure *script.Failure
	Steps   []Step
	// Faults has an entry for each fault of each write, if they were asked for.
	Faults []Finding
	// Output is what the script printed.
	Output   string
	Requests []Request
	Console  []Message
	Duration time.Duration
}

// Passed reports whether the script ran as it should, and no page lied.
func (r *Report) Passed() bool {
	return r.Failure == nil && !slices.ContainsFunc(r.Faults, func(f Finding) bool { return f.Conduct == workflow.Lies })
}

// Step is one call of a script.
type Step struct {
	Line              int
	Tool, Args, Reply string
	Duration          time.Duration
	// Unproved is set if the step asserts only UNCERTAIN, which a lost write gives too.
	Unproved bool
	// Picture is a JPEG of the page after a write or a failure.
	Picture []byte
}

// NotTried stands in place of a conduct that could not be seen.
const NotTried workflow.Conduct = "NOT TRIED"

// Finding is how a page behaved under one fault.
type Finding struct {
	Line int
	// Request is the write's method and path, and Fault what became of it.
	Request, Fault string
	// Conduct is [NotTried] if the write could not be made to fail, or the page could not be read afterwards.
	Conduct workflow.Conduct
	// Quote is the text of the page that decided, and Note stands in its place when the page had no say.
	Quote, Note string
	// Lost names the fields whose input was gone.
	Lost    []string
	Picture []byte
}

// Request is one that a page made.
type Request struct {
	Method, URL, Outcome string
	Failed               bool
	Duration             time.Duration
}

// Message is a line of a page's console.
type Message struct{ Level, Text string }

// picture returns nil if the page cannot be seen.
func (r *runner) picture(ctx context.Context) []byte {
	const limit, side = 5 * time.Second, 960
	r.Secrets.Refresh(ctx)
	ctx, cancel := context.WithTimeout(ctx, limit)
	defer cancel()
	tab := r.tab(ctx, "")
	if tab == nil {
		return nil
	}
	taken, err := capture.Screenshot(ctx, tab, capture.Options{MaxSide: side, Secrets: r.Secrets.Values()})
	if err != nil {
		return nil
	}
	return taken.Data
}

// finish adds the tabs' logs, and masks once more: a secret may have become known after a text was noted.
func (r *runner) finish() {
	report, scrub := r.report, r.Secrets.Scrub
	for _, tab := range r.tabs() {
		log := tab.Log()
		for _, x := range log.Requests {
			line := Request{Method: scrub(x.Method), URL: scrub(x.URL), Outcome: outcomeOf(x), Failed: x.Status >= 400 || x.Failure != "", Duration: x.Duration}
			if line.Failed || x.Type == "Document" || x.Type == "XHR" || x.Type == "Fetch" {
				report.Requests = append(report.Requests, line)
			}
		}
		for _, entry := range log.Console {
			report.Console = append(report.Console, Message{entry.Level, scrub(entry.Text)})
		}
	}
	for i := range report.Steps {
		s := &report.Steps[i]
		s.Args, s.Reply = string(r.Secrets.ScrubArguments([]byte(s.Args))), scrub(s.Reply)
	}
	for i := range report.Faults {
		f := &report.Faults[i]
		f.Request, f.Quote = scrub(f.Request), scrub(f.Quote)
		for j, field := range f.Lost {
			f.Lost[j] = scrub(field)
		}
	}
	if report.Output = scrub(report.Output); report.Failure != nil {
		report.Failure.Expected, report.Failure.Happened = scrub(report.Failure.Expected), scrub(report.Failure.Happened)
	}
}

func outcomeOf(x browser.Request) (outcome string) {
	for _, hop := range x.Redirects {
		outcome += fmt.Sprint(hop.Status, " → ")
	}
	switch {
	case x.Failure != "":
		outcome += x.Failure
	case x.Status == 0:
		outcome += "no answer yet"
	default:
		outcome += fmt.Sprint(x.Status)
	}
	if x.Answerer == browser.ByMock {
		outcome += " (mocked)"
	}
	return outcome
}
