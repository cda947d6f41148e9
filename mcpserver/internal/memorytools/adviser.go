package memorytools

import (
	"context"
	"slices"

	"github.com/readback-mcp/readback/browser"
	"github.com/readback-mcp/readback/forms"
	"github.com/readback-mcp/readback/memory"
)

// maxAutoRounds bounds the chain of fields that appear once another is filled.
const maxAutoRounds = 3

// A Request describes a fill in which memory may have a part.
type Request struct {
	Entries []forms.Entry
	// Auto is "required", "all" or empty.
	Auto string
	// FormNamed is set if the caller said which form is meant, and Opened if the call has just opened the page.
	FormNamed, Opened bool
}

// An Adviser follows one fill. It reads the page and enters nothing.
type Adviser struct {
	env     *Env
	tab     *browser.Tab
	request Request
	facts   []string // for each entry, the fact that is its whole value
	rounds  int
	did     Assistance
}

// Advise begins to follow a fill. It returns the entries with facts in place of {{fact:KEY}}.
func (e *Env) Advise(ctx context.Context, tab *browser.Tab, req Request) (*Adviser, []forms.Entry, error) {
	if req.Opened {
		e.endVisit(tab.ID())
	}
	a := &Adviser{env: e, tab: tab, request: req}
	if err := a.expand(ctx); err != nil {
		return nil, nil, err
	}
	if req.Auto != "" {
		return a, a.request.Entries, e.need()
	}
	return a, a.request.Entries, nil
}

func (a *Adviser) expand(ctx context.Context) (err error) {
	entries := slices.Clone(a.request.Entries)
	a.request.Entries, a.facts = entries, make([]string, len(entries))
	for i := range entries {
		entry := &entries[i]
		if entry.Secret {
			continue
		}
		a.facts[i], entry.Values = soleFact(entry.Values), slices.Clone(entry.Values)
		for j, value := range entry.Values {
			if entry.Values[j], err = a.env.Expand(ctx, value); err != nil {
				return err
			}
		}
	}
	return nil
}

// A Pick is a fact for a field that the caller left empty.
type Pick struct {
	forms.Entry
	// Label names the field in a reply, where the entry's key may be a ref.
	Label string
}

// Picks looks for facts for the fields that are still open. If it finds any, it returns all its picks so far. Their
// results must follow those of the caller's entries in the next report.
func (a *Adviser) Picks(ctx context.Context, report *forms.Report) ([]Pick, error) {
	if a.request.Auto == "" || report.Form == nil {
		return nil, nil
	}
	before := len(a.did.Filled)
	err := a.choose(ctx, report)
	if err != nil && len(report.Results) > 0 { // what was entered must still be reported
		a.did.Degraded, err = err.Error(), nil
	}
	if len(a.did.Filled) == before {
		return nil, err
	}
	a.rounds++
	picks := make([]Pick, len(a.did.Filled))
	for i, o := range a.did.Filled {
		picks[i] = Pick{forms.Entry{Key: o.Field, Values: []string{o.Value}}, o.Field}
		if at := slices.IndexFunc(report.Form.Fields, func(field forms.Field) bool { return field.Key == o.identity }); at >= 0 {
			picks[i].Key, picks[i].Origin = report.Form.Fields[at].Ref, report.Form.Fields[at].Origin
		}
	}
	return picks, nil
}

func (a *Adviser) choose(ctx context.Context, report *forms.Report) error {
	s := a.env.newSheet(report.Form, report.Form.Frame.URL())
	if err := s.readAround(ctx, a.tab, report.Form); err != nil {
		return err
	}
	choices, err := a.env.Memory.Choose(ctx, s.Form)
	if err != nil {
		return err
	}
	a.did.Suggestions, a.did.Others = nil, nil
	for i, choice := range choices {
		field := s.fields[i]
		if !a.wants(field) || a.addressed(field, report) {
			continue
		}
		origin := Origin{titleOf(field), choice.Fact, choice.Value, string(choice.Basis), a.doubt(choice, field, report.Form), identity(field)}
		switch {
		case choice.Fact != "" && origin.Doubt == "":
			a.did.Filled = append(a.did.Filled, origin)
		case choice.Fact != "":
			a.did.Suggestions = append(a.did.Suggestions, origin)
		case choice.Other:
			a.did.Others = append(a.did.Others, origin.Field)
		}
	}
	return nil
}

// wants reports whether a field is open, and of those that the caller asked to have filled.
func (a *Adviser) wants(field *forms.Field) bool {
	open := field.Empty() && !field.Filled && !field.Disabled && !field.ReadOnly
	return open && (field.Required || a.request.Auto != "required")
}

func (a *Adviser) addressed(field *forms.Field, report *forms.Report) bool {
	return slices.ContainsFunc(a.did.Filled, func(o Origin) bool { return o.identity == identity(field) }) ||
		slices.ContainsFunc(report.Results, func(r forms.Result) bool { return r.Field != nil && identity(r.Field) == identity(field) })
}

// doubt says why a choice is only suggested, or is empty.
func (a *Adviser) doubt(choice memory.Choice, field *forms.Field, form *forms.Form) string {
	inOtherFrame := field.Origin != "" && field.Origin != form.Origin
	switch {
	case inOtherFrame, a.isForeign(form) && choice.Basis != memory.ByPlaybook:
		return "the field is in a frame of another site"
	case choice.Doubt == "" && a.rounds >= maxAutoRounds:
		return "the field appeared last"
	}
	return choice.Doubt
}

// isForeign reports whether the form is another site's, and nobody asked for it.
func (a *Adviser) isForeign(form *forms.Form) bool {
	site := memory.Site(form.Frame.URL())
	return !a.request.FormNamed && len(a.request.Entries) == 0 && site != "" && site != memory.Site(a.tab.URL())
}
