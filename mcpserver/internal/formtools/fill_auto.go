package formtools

import (
	"context"
	"slices"

	"github.com/readback-mcp/readback/browser"
	"github.com/readback-mcp/readback/forms"
	"github.com/readback-mcp/readback/mcpserver/internal/memorytools"
)

// fillWithFacts fills the entries, with facts in place of {{fact:KEY}}. With auto, it then fills what memory picks for
// the fields that they leave. Those get results after the entries'.
func (e *Env) fillWithFacts(ctx context.Context, tab *browser.Tab, entries []forms.Entry, req fillRequest) (*forms.Report, *memorytools.Assistance, error) {
	adviser, entries, err := e.Memory.Advise(ctx, tab, memorytools.Request{Entries: entries, Auto: req.Auto, FormNamed: req.Form != "", Opened: req.URL != ""})
	if err != nil {
		return nil, nil, err
	}
	options := forms.FillOptions{Form: req.Form, UploadDirs: e.UploadDirs, NoReadBack: e.Actor.NoReadBack, SubmitsNext: req.Submit && req.Auto == ""}
	var report *forms.Report
	if len(entries) > 0 {
		report, err = forms.Fill(ctx, tab, entries, options)
	} else {
		report, err = survey(ctx, tab, req.Form)
	}
	for err == nil {
		var picks []memorytools.Pick
		if picks, err = adviser.Picks(ctx, report); len(picks) == 0 {
			break
		}
		report, err = refill(ctx, tab, report, entries, picks, options)
	}
	if err != nil {
		return nil, nil, err
	}
	return report, adviser.Conclude(ctx, report), nil
}

// survey stands in for a fill of nothing.
func survey(ctx context.Context, tab *browser.Tab, name string) (*forms.Report, error) {
	all, err := forms.Inspect(ctx, tab)
	if err != nil {
		return nil, err
	}
	form, err := forms.Pick(all, name)
	if err != nil {
		return nil, err
	}
	return &forms.Report{Form: form, Missing: slices.DeleteFunc(slices.Clone(form.Fields), func(field forms.Field) bool {
		return !field.Required || !field.Empty() || field.Disabled
	})}, nil
}

// refill enters the caller's values together with memory's: one may depend on the other, or reset it. Files that are
// attached already are not sent twice.
func refill(ctx context.Context, tab *browser.Tab, last *forms.Report, own []forms.Entry, picks []memorytools.Pick, options forms.FillOptions) (*forms.Report, error) {
	results := make([]forms.Result, len(own)+len(picks))
	copy(results, last.Results)
	var entries []forms.Entry
	var places []int
	for i, entry := range own {
		if r := results[i]; !r.Verdict.OK() || r.Field != nil && r.Field.Kind != forms.File {
			entries, places = append(entries, entry), append(places, i)
		}
	}
	for i, pick := range picks {
		entries, places = append(entries, pick.Entry), append(places, len(own)+i)
	}
	options.Form = last.Form.Ref
	report, err := forms.Fill(ctx, tab, entries, options)
	if err != nil {
		return nil, err
	}
	for i, place := range places {
		if results[place] = report.Results[i]; place >= len(own) {
			results[place].Key = picks[place-len(own)].Label
		}
	}
	report.Results = results
	return report, nil
}
