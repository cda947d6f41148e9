package acting

import (
	"slices"

	"github.com/readback-mcp/readback/browser"
	"github.com/readback-mcp/readback/forms"
	"github.com/readback-mcp/readback/workflow"
)

const (
	messageLength = 160
	maxListed     = 30 // fields of a next step
)

// Submit is the verdict on a submit.
type Submit struct {
	workflow.Judgement
	// Button is the name of the control that was pressed, and Formless is set if that submitted no form.
	Button   string `json:"button,omitempty"`
	Formless bool   `json:"formless,omitempty"`
	// URL is the page's address, if the submit changed it.
	URL string `json:"url,omitempty"`
	// Faults are the fields that kept the form from being sent.
	Faults []Fault `json:"faults,omitempty"`
	// Fields and Buttons are those of the next step.
	Fields  []Field        `json:"fields,omitempty"`
	Buttons []forms.Button `json:"buttons,omitempty"`

	page   string
	chosen bool   // the button was chosen for the caller
	lateIn string // the tab, if the write ended after its call
}

// Fault is a field that does not hold what was asked for.
type Fault struct {
	Field string `json:"field"`
	// Drifted is set if it held Was when it was read back.
	Drifted bool     `json:"drifted,omitempty"`
	Was     []string `json:"was,omitempty"`
	Now     []string `json:"now,omitempty"`
	Secret  bool     `json:"secret,omitempty"`
}

// Field is a field of the next step.
type Field struct {
	Label    string     `json:"label"`
	Kind     forms.Kind `json:"kind"`
	Required bool       `json:"required,omitempty"`
	Options  []string   `json:"options,omitempty"`
	// MoreOptions counts those that are not listed.
	MoreOptions int `json:"moreOptions,omitempty"`
}

// Refused is the verdict on a form that is not sent because a key went wrong.
func Refused() *Submit {
	return &Submit{Judgement: workflow.Judgement{Verdict: workflow.NotSubmitted, Reason: "not every key is right"}}
}

// Left is the verdict on a form that went away while it was filled.
func Left() *Submit {
	return &Submit{Judgement: workflow.Judgement{Verdict: workflow.Uncertain, Reason: "the form went on by itself while it was filled, so no button was pressed"}}
}

func newSubmit(s *forms.Submission) *Submit {
	const maxOptions = 8
	result := &Submit{Judgement: s.Judgement}
	if s.Intent != nil && s.Changes != nil {
		result.page, result.Button, result.Formless, result.chosen = s.Intent.Attempt.Page, s.Intent.Attempt.Button, s.Intent.Formless, s.Intent.Chosen
		if s.Changes.URL != result.page && slices.ContainsFunc(s.Changes.Navigations, func(n browser.Navigation) bool { return n.MainFrame }) {
			result.URL = s.Changes.URL
		}
	}
	for i := range s.Faults {
		f := &s.Faults[i]
		fault := Fault{Field: f.Title(), Drifted: !f.Wrong, Secret: f.Sensitive}
		if !f.Sensitive {
			fault.Was, fault.Now = f.Verified, f.Value
		}
		result.Faults = append(result.Faults, fault)
	}
	for i := range s.Next {
		f := &s.Next[i]
		field := Field{Label: f.Title(), Kind: f.Kind, Required: f.Required}
		for _, option := range f.Options {
			if option.Value != "" && !option.Disabled || f.Kind != forms.Select {
				field.Options = append(field.Options, option.Text)
			}
		}
		if len(field.Options) > maxOptions {
			field.Options, field.MoreOptions = field.Options[:maxOptions], f.OptionCount-maxOptions
		}
		result.Fields = append(result.Fields, field)
	}
	if len(s.Next) == 0 {
		result.Buttons = s.Buttons[:min(len(s.Buttons), maxOptions)]
	}
	return result
}

// Tells reports whether the verdict says all that matters of the page. After a
// search, a calculator or a write without a form, what the page shows matters too.
func (s *Submit) Tells() bool {
	if s == nil || s.Lookup || s.Formless {
		return false
	}
	return s.Request != nil || s.Verdict != workflow.NoEffect && s.Missing != workflow.PartSent
}
