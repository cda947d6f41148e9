package acting

import (
	"net/url"
	"slices"
	"strings"

	"github.com/readback-mcp/readback/forms"
	"github.com/readback-mcp/readback/mcpserver/internal/tool"
	"github.com/readback-mcp/readback/workflow"
)

// Render writes the verdict and its evidence.
func (s *Submit) Render(text *tool.Text) {
	text.Verdict(tool.Verdict(s.Verdict), ":")
	if s.lateIn != "" {
		text.Add(" an earlier write in %s:", tool.Own(s.lateIn))
	}
	good, quoted := s.Verdict == workflow.Accepted || s.Verdict == workflow.NextStep, s.Confirmation != ""
	switch {
	case good && quoted:
		text.Add(" %s", tool.Clip(s.Confirmation, messageLength))
	case s.Verdict == workflow.Uncertain && quoted:
		text.Add(" the page says %s;", tool.Clip(s.Confirmation, 2*messageLength))
	}
	if s.Receipt != "" {
		text.Add(" receipt %s", s.Receipt)
	}
	if s.Reason != "" {
		text.Add(" %s", tool.Own(s.Reason))
	}
	s.renderRequest(text, good)
	if quoted && !good && s.Verdict != workflow.Uncertain {
		text.Add(". The page says %s", tool.Clip(s.Confirmation, messageLength))
	}
	if s.Button != "" && !s.Formless && s.chosen {
		text.Add(". Pressed %s", tool.Clip(s.Button, 40))
	}
	if s.URL != "" && !strings.HasPrefix(s.URL, "chrome-error:") && (s.Request == nil || withoutQuery(s.URL) != s.Request.URL) {
		text.Add(". Now at %s", tool.Clip(s.short(s.URL), 120))
	}
	if next := s.advice(); next != "" {
		text.Add(". %s.", tool.Own(next))
	}
	for _, n := range s.Messages {
		if n.Field != "" {
			text.Line("- %s: %s", tool.Clip(n.Field, 80), tool.Clip(n.Text, messageLength))
		} else {
			text.Line("- %s", tool.Clip(n.Text, 2*messageLength))
		}
	}
	s.renderValues(text)
	s.renderNext(text)
}

func (s *Submit) renderRequest(text *tool.Text, good bool) {
	r := s.Request
	if r == nil {
		if s.Verdict == workflow.NextStep {
			text.Add(" (nothing sent yet)")
		}
		return
	}
	method := "request" // a script may invent a method
	if slices.Contains([]string{"GET", "POST", "PUT", "PATCH", "DELETE", "WS"}, r.Method) {
		method = r.Method
	}
	opening, closing := "(", ")"
	if s.Reason == "" && s.Receipt == "" && (!good || s.Confirmation == "") {
		opening, closing = "", ""
	}
	text.Add(" %s%s %s", tool.Own(opening), tool.Own(method), tool.Clip(s.short(r.URL), 80))
	if r.Status != 0 {
		text.Add(" %d", r.Status)
	} else if r.Failure != "" {
		text.Add(" %s", tool.Clip(r.Failure, 100))
	}
	if s.Total > 0 && (good || s.Verdict == workflow.Uncertain) {
		text.Add(", %d/%d values seen", s.Seen, s.Total)
	}
	if s.Effect != "" {
		text.Add(", effect: %s", tool.Own(s.Effect))
	}
	text.Add("%s", tool.Own(closing))
}

func (s *Submit) advice() string {
	switch {
	case s.Verdict == workflow.Uncertain && len(s.Differences) > 0:
		return "Check what was saved before repeating"
	case s.Verdict == workflow.Uncertain && s.Request == nil, s.Lookup:
		return ""
	case s.Verdict == workflow.Uncertain, s.Partial && len(s.Saved) == 0:
		return "It may have happened: check before repeating"
	case s.Verdict == workflow.NeedsConfirmation:
		return "To answer yes, repeat the call with confirm: true"
	case len(s.Faults) > 0:
		return "Fill it again, then submit"
	}
	return ""
}

func (s *Submit) renderValues(text *tool.Text) {
	if len(s.Saved) > 0 {
		text.Line("Saved all the same: %s", s.Saved)
	}
	if len(s.Unchecked) > 0 && (s.Verdict == workflow.Accepted || s.Verdict == workflow.Uncertain) {
		text.Line("Could not be compared: %s", s.Unchecked)
	}
	for _, d := range s.Differences {
		switch {
		case d.Stage == workflow.Lost:
			text.Line("- the upload of %s to %s failed", d.Got, d.Field)
		case d.Stage == workflow.Omitted:
			text.Line("- %s is not in the request", d.Field)
		case d.Stage == workflow.Returned:
			text.Line("- %s came back as %s", d.Field, tool.Clip(d.Got, 80))
		case d.Got == "":
			text.Line("- %s was sent empty or changed", d.Field)
		default:
			text.Line("- %s was sent as %s", d.Field, tool.Clip(d.Got, 80))
		}
	}
	for _, f := range s.Faults {
		switch {
		case !f.Drifted:
			text.Line("- %s did not take its value", f.Field)
		case f.Secret:
			text.Line("- %s has changed since it was filled", f.Field)
		default:
			text.Line("- %s changed from %s to %s", f.Field, strings.Join(f.Was, ", "), strings.Join(f.Now, ", "))
		}
	}
}

func (s *Submit) renderNext(text *tool.Text) {
	for i, f := range s.Fields[:min(len(s.Fields), maxListed)] {
		if i == 0 {
			text.Line("Fields: %s", tool.Clip(f.Label, 80))
		} else {
			text.Add(", %s", tool.Clip(f.Label, 80))
		}
		if f.Required {
			text.Add("*")
		}
		switch {
		case f.MoreOptions > 0:
			text.Add(" (%s, +%d)", f.Options, f.MoreOptions)
		case len(f.Options) > 0:
			text.Add(" (%s)", f.Options)
		case f.Kind != forms.Text && f.Kind != forms.Textarea:
			text.Add(" (%s)", tool.Own(f.Kind))
		}
	}
	if more := len(s.Fields) - maxListed; more > 0 {
		text.Add(" and %d more: see form_inspect", more)
	}
	for i, b := range s.Buttons {
		if i == 0 {
			text.Line("Buttons:")
		}
		text.Add(" %s [%s]", tool.Clip(b.Name, 60), tool.Own(b.Ref))
	}
}

// short leaves out the origin that an address shares with the form's page.
func (s *Submit) short(address string) string {
	to, err := url.Parse(address)
	from, _ := url.Parse(s.page)
	if err != nil || from == nil || to.Host != from.Host {
		return address
	}
	to.Scheme, to.Host, to.User = "", "", nil
	return to.String()
}

func withoutQuery(address string) string {
	if at := strings.IndexAny(address, "?#"); at >= 0 {
		return address[:at]
	}
	return address
}
