package browsetools

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/readback-mcp/readback/browser"
	"github.com/readback-mcp/readback/mcpserver/internal/tool"
	"github.com/readback-mcp/readback/research/netguard"
	"github.com/readback-mcp/readback/workflow"
)

const (
	maxLines     = 12 // of new text in a reply
	lineChars    = 200
	maxNewFields = 6
	shortMessage = 100 // a verdict quotes a message of this length whole
)

// Render writes the report after the tool's own first line.
func (r Report) Render(text *tool.Text) {
	r.dropEchoes()
	r.Outcome.Render(text)
	judged := r.judged()
	mark := len(text.String())
	switch {
	case r.Closed:
		text.Line("The page closed its tab, %s.", tool.Own(r.Tab))
	case r.failure != nil && r.verdict() == "":
		renderFailure(text, r.failure)
	case r.Page != nil && !judged && r.failure == nil:
		r.Page.render(text, r.Tab)
	}
	if lines := r.textChanges(); lines != "" {
		text.Page(lines)
	}
	r.renderFields(text)
	r.renderEvents(text)
	if r.verdict() == "" {
		r.renderRequests(text)
	}
	if len(r.Errors) > 0 {
		text.Line("Console error: %s", tool.Clip(r.Errors[0], lineChars))
		if more := len(r.Errors) - 1; more > 0 {
			text.Add(" and %d more (see diagnostics)", more)
		}
	}
	if r.Challenge != "" && r.verdict() != workflow.Accepted {
		what := map[browser.Challenge]tool.Own{browser.Captcha: "the page has a CAPTCHA", browser.Wall: "the site asks for proof of a person instead of showing the page"}
		text.Verdict(tool.Challenge, ": %s. Call wait_for_human to have the user do it.", what[r.Challenge])
	}
	switch {
	case r.verdict() != "":
	case r.Unsettled != "":
		text.Line("Not settled: %s. Use wait_for if you need more.", tool.Own(r.Unsettled))
	case len(text.String()) > mark || r.implied:
	case r.later > 0:
		text.Line("Nothing changed yet; the page set a timer that is due in %.1f s.", r.later)
	case r.Mutated:
		text.Line("No text changed, only markup or styling.")
	default:
		text.Line("Nothing changed.")
	}
}

// dropEchoes leaves out what other lines say already: the message that the verdict quotes,
// the labels of the new fields, and that those are empty.
func (r *Report) dropEchoes() {
	if r.verdict() == workflow.Accepted {
		quoted := func(line string) bool { return line == r.Outcome.Submit.Confirmation && len(line) <= shortMessage }
		r.Added, r.Repeated = slices.DeleteFunc(slices.Clone(r.Added), quoted), nil
	}
	for _, field := range r.NewFields[:min(len(r.NewFields), maxNewFields)] {
		if i := slices.Index(r.Added, field.Name); i >= 0 {
			r.Added = slices.Delete(slices.Clone(r.Added), i, i+1)
		}
		r.Fields = slices.DeleteFunc(slices.Clone(r.Fields), func(f browser.FieldChange) bool { return f.Ref == field.Ref && f.Value == "" && !f.Secret })
	}
}

func renderFailure(text *tool.Text, failure error) {
	if blocked, ok := errors.AsType[*netguard.Blocked](failure); ok {
		text.Verdict(tool.Blocked, ": %s: %s.", blocked.Target, tool.Own(blocked.Rule))
		if blocked.Flag != "" {
			text.Add(" The user can lift this with %s.", blocked.Flag)
		}
		return
	}
	explained := Explain(failure)
	if failed, ok := errors.AsType[*netguard.ConnError](failure); ok {
		explained = tool.Errorf(failed.Code, failed.Remedy, "%s", failed.Cause)
	}
	if ready, ok := errors.AsType[*tool.Error](explained); ok {
		ready.Render(text)
	} else {
		text.Verdict(tool.Failed, ": the page did not load: %s.", failure)
	}
}

func (p *Page) render(text *tool.Text, tab string) {
	text.Line("%s %s", tool.Own(tab), p.address())
	if p.Title != "" && !strings.Contains(p.View, p.Title) {
		text.Add(" %s", tool.Clip(p.Title, 100))
	}
	if p.Status >= 400 {
		text.Verdict(tool.Failed, ": the server answered HTTP %d.", p.Status)
	}
	if p.View != "" {
		text.Page(p.View)
	}
}

// textChanges lists lines that came (+), went (-), or came and went.
func (r Report) textChanges() string {
	var lines []string
	add := func(format string, changed []string, limit, uncollected int) {
		for ; limit > 0 && len(changed) > 0; limit-- {
			line, times := changed[0], 1
			for times < len(changed) && changed[times] == line {
				times++
			}
			if line, changed = tool.Shorten(line, lineChars), changed[times:]; times > 1 {
				line += fmt.Sprintf(" (%d times)", times)
			}
			lines = append(lines, fmt.Sprintf(format, line))
		}
		if more := len(changed) + uncollected; more > 0 {
			lines = append(lines, fmt.Sprintf(format, fmt.Sprintf("… %d more lines", more)))
		}
	}
	add("+ %s", r.Added, maxLines, r.moreAdded)
	add("- %s", r.Removed, maxListed, r.moreRemoved)
	add("new order: %s", r.Reordered, maxLines/2, 0)
	add("shown briefly: %s", r.Transient, maxListed, 0)
	// An error that is shown for the second time is news too.
	if len(lines) == 0 && len(r.Repeated) <= maxListed {
		add("drawn again: %s", r.Repeated, maxListed, 0)
	}
	return strings.Join(lines, "\n")
}

func (r Report) renderFields(text *tool.Text) {
	if shown := min(len(r.NewFields), maxNewFields); shown > 0 {
		format, args := namedList(r.NewFields[:shown])
		text.Line("New fields: "+format, args...)
		if more := len(r.NewFields) - shown + r.moreNewFields; more > 0 {
			text.Add(", and %d more", more)
		}
	}
	for _, field := range r.Fields[:min(len(r.Fields), maxListed)] {
		text.Line("The ")
		addElement(text, field.Description)
		if field.Secret {
			text.Add(" has changed")
		} else {
			text.Add(" is now %s", tool.Clip(field.Value, 100))
		}
	}
	if more := len(r.Fields) - maxListed + r.moreFields; more > 0 {
		text.Add(", and %d more fields changed", more)
	}
}
