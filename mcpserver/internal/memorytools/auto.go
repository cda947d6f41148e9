package memorytools

import (
	"context"
	"slices"

	"github.com/readback-mcp/readback/browser"
	"github.com/readback-mcp/readback/forms"
	"github.com/readback-mcp/readback/mcpserver/internal/tool"
	"github.com/readback-mcp/readback/memory"
)

// maxAutoRounds bounds the chain of fields that appear once another is filled.
const maxAutoRounds = 3

// Assistance is what memory did for a fill.
type Assistance struct {
	Filled      []Origin `json:"filled,omitempty"`
	Suggestions []Origin `json:"suggestions,omitempty"`
	// Others are the fields that were left because they are about someone else.
	Others   []string         `json:"others,omitempty"`
	Episodes []memory.Episode `json:"episodes,omitempty"`
	// Degraded is why memory could not be used.
	Degraded string `json:"degraded,omitempty"`
}

// An Origin says which fact goes in a field, and on what basis.
type Origin struct {
	Field string `json:"field"`
	Fact  string `json:"fact"`
	Value string `json:"value"`
	Basis string `json:"basis"`
	Doubt string `json:"doubt,omitempty"`

	identity string
}

// Failed reports whether memory could not be used. It is safe on nil.
func (a *Assistance) Failed() bool { return a != nil && a.Degraded != "" }

// Render is safe on nil.
func (a *Assistance) Render(text *tool.Text) {
	if a == nil {
		return
	}
	for i, o := range a.Filled {
		if i == 0 {
			text.Line("From memory:")
		}
		text.Line("- %s = %s (fact %s, by %s)", o.Field, tool.Clip(o.Value, 60), o.Fact, tool.Own(o.Basis))
	}
	for i, o := range a.Suggestions {
		if i == 0 {
			text.Line("Suggested, not filled:")
		}
		text.Line("- %s: %s (%s)", o.Field, "{{fact:"+o.Fact+"}}", tool.Own(o.Doubt))
	}
	if len(a.Others) > 0 {
		text.Line("Not filled, as they are about someone else: %s", a.Others)
	}
	warn(text, a.Episodes)
	if a.Degraded != "" {
		degraded(text, "it had no part in this", a.Degraded)
	}
}

// A Request is a fill in which memory may have a part.
type Request struct {
	Entries []forms.Entry
	Options forms.FillOptions
	// Auto is "required", "all" or empty.
	Auto string
	// Opened is set if the call has just opened the page.
	Opened bool
}

// Fill is [forms.Fill] with facts in place of {{fact:KEY}} and, with Auto, in
// the empty fields that the entries leave. Those get results after the entries'.
func (e *Env) Fill(ctx context.Context, tab *browser.Tab, req Request) (*forms.Report, *Assistance, error) {
	if req.Opened {
		e.endVisit(tab.ID())
	}
	f := &filling{Env: e, Request: req, tab: tab}
	if err := f.expand(ctx); err != nil {
		return nil, nil, err
	}
	if req.Auto != "" {
		if err := e.need(); err != nil {
			return nil, nil, err
		}
	}
	var err error
	if len(req.Entries) > 0 {
		f.report, err = forms.Fill(ctx, tab, f.Entries, req.Options)
	} else {
		err = f.survey(ctx)
	}
	for round := 0; err == nil && req.Auto != "" && f.report.Form != nil; round++ {
		var more bool
		if more, err = f.choose(ctx, round < maxAutoRounds); err != nil && len(f.report.Results) > 0 {
			f.Degraded, err = err.Error(), nil
		}
		if !more {
			break
		}
		err = f.refill(ctx)
	}
	if err != nil {
		return nil, nil, err
	}
	if e.Memory != nil {
		f.conclude(ctx)
	}
	if len(f.Filled)+len(f.Suggestions)+len(f.Others)+len(f.Episodes) == 0 && f.Degraded == "" {
		return f.report, nil, nil
	}
	return f.report, &f.Assistance, nil
}

type filling struct {
	*Env
	Request
	Assistance
	tab    *browser.Tab
	facts  []string // for each entry, the fact that is its whole value
	report *forms.Report
}

func (f *filling) expand(ctx context.Context) (err error) {
	f.Entries, f.facts = slices.Clone(f.Entries), make([]string, len(f.Entries))
	for i := range f.Entries {
		entry := &f.Entries[i]
		if entry.Secret {
			continue
		}
		f.facts[i], entry.Values = soleFact(entry.Values), slices.Clone(entry.Values)
		for j, value := range entry.Values {
			if entry.Values[j], err = f.Expand(ctx, value); err != nil {
				return err
			}
		}
	}
	return nil
}

// survey stands in for a fill of nothing.
func (f *filling) survey(ctx context.Context) error {
	all, err := forms.Inspect(ctx, f.tab)
	if err != nil {
		return err
	}
	form, err := forms.Pick(all, f.Options.Form)
	if err != nil {
		return err
	}
	f.report = &forms.Report{Form: form, Missing: slices.DeleteFunc(slices.Clone(form.Fields), func(field forms.Field) bool {
		return !field.Required || !field.Empty() || field.Disabled
	})}
	return nil
}

// choose finds facts for the fields that are still open, and reports whether
// there is more to fill.
func (f *filling) choose(ctx context.Context, mayFill bool) (more bool, err error) {
	s := f.newSheet(f.report.Form, f.report.Form.Frame.URL())
	if err := s.readAround(ctx, f.tab, f.report.Form); err != nil {
		return false, err
	}
	choices, err := f.Memory.Choose(ctx, s.Form)
	if err != nil {
		return false, err
	}
	f.Suggestions, f.Others = nil, nil
	for i, choice := range choices {
		field := s.fields[i]
		if !field.Empty() || field.Filled || field.Disabled || field.ReadOnly || f.Auto == "required" && !field.Required || f.addressed(field) {
			continue
		}
		origin := Origin{titleOf(field), choice.Fact, choice.Value, string(choice.Basis), choice.Doubt, identity(field)}
		if field.Origin != "" && field.Origin != f.report.Form.Origin || f.foreign() && origin.Basis != "playbook" {
			origin.Doubt = "the field is in a frame of another site"
		} else if !mayFill && origin.Doubt == "" {
			origin.Doubt = "the field appeared last"
		}
		switch {
		case choice.Fact != "" && origin.Doubt == "":
			f.Filled, more = append(f.Filled, origin), true
		case choice.Fact != "":
			f.Suggestions = append(f.Suggestions, origin)
		case choice.Other:
			f.Others = append(f.Others, origin.Field)
		}
	}
	return more, nil
}

// foreign reports whether the form is another site's, and nobody asked for it.
func (f *filling) foreign() bool {
	site := memory.Site(f.report.Form.Frame.URL())
	return f.Options.Form == "" && len(f.Entries) == 0 && site != "" && site != memory.Site(f.tab.URL())
}

func (f *filling) addressed(field *forms.Field) bool {
	return slices.ContainsFunc(f.Filled, func(o Origin) bool { return o.identity == identity(field) }) ||
		slices.ContainsFunc(f.report.Results, func(r forms.Result) bool { return r.Field != nil && identity(r.Field) == identity(field) })
}

// refill enters the caller's values together with memory's: one may depend on
// the other, or reset it. Files that are attached already are not sent twice.
func (f *filling) refill(ctx context.Context) error {
	form, results := f.report.Form, make([]forms.Result, len(f.Entries)+len(f.Filled))
	copy(results, f.report.Results)
	var entries []forms.Entry
	var places []int
	for i, entry := range f.Entries {
		if r := results[i]; !r.Verdict.OK() || r.Field != nil && r.Field.Kind != forms.File {
			entries, places = append(entries, entry), append(places, i)
		}
	}
	for i, o := range f.Filled {
		entry := forms.Entry{Key: o.Field, Values: []string{o.Value}}
		if at := slices.IndexFunc(form.Fields, func(field forms.Field) bool { return field.Key == o.identity }); at >= 0 {
			entry.Key, entry.Origin = form.Fields[at].Ref, form.Fields[at].Origin
		}
		entries, places = append(entries, entry), append(places, len(f.Entries)+i)
	}
	options := f.Options
	options.Form = form.Ref
	report, err := forms.Fill(ctx, f.tab, entries, options)
	if err != nil {
		return err
	}
	for i, place := range places {
		if results[place] = report.Results[i]; place >= len(f.Entries) {
			results[place].Key = f.Filled[place-len(f.Entries)].Field
		}
	}
	report.Results, f.report = results, report
	return nil
}
