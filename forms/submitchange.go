package forms

import (
	"context"
	"slices"
	"strconv"

	"github.com/readback-mcp/readback/browser"
	"github.com/readback-mcp/readback/workflow"
)

// maxWatched is the most entries of a fill whose choices are each watched for a
// submit, which costs a reading of the page before and after.
const maxWatched = 5

// witnessing drives a step. A choice in a form without a button may be all it
// takes to send that form, so what follows it is judged as a submit.
func (f *filler) witnessing(ctx context.Context, s *step, drive func(context.Context) error) error {
	form, at := f.buttonless(s)
	if form == nil || len(f.jobs) > maxWatched || f.sent != nil && f.sent.Verdict != workflow.Accepted {
		return drive(ctx)
	}
	values := valuesOf(form, nil)
	for i := range values { // a page may send each choice alone
		values[i].Verified = false
	}
	w := &witness{tab: f.tab, forms: f.all}
	if err := w.expectUnpressed(ctx, form, values); err != nil {
		return err
	}
	var driven error
	// The driver keeps its own context: its clicks choose, and press nothing.
	changes, submission, err := w.run(ctx, browser.WatchOptions{NoText: true}, func(context.Context) error {
		driven = drive(ctx)
		s.describe(&values[at])
		return nil
	})
	if err == nil && submission == nil && changes.NewDocument { // by a GET, as a filter does
		submission, err = w.judge(ctx, changes)
	}
	if err == nil && submission != nil && telling(submission) {
		f.sent, s.attempts = submission, s.maxAttempts() // another try would send it again
	}
	return driven // a page that could not be judged is still read back
}

// buttonless returns the form of a choice, and its place there, if no button sends that form.
func (f *filler) buttonless(s *step) (*Form, int) {
	if !slices.Contains([]Kind{Select, Radios, Checkbox, Combobox}, s.field.Kind) || s.field.typed() {
		return nil, 0
	}
	for i := range f.all {
		form := &f.all[i]
		at := slices.IndexFunc(form.Fields, func(other Field) bool { return other.frame == s.field.frame && other.id() == s.field.id() })
		if at >= 0 && !slices.ContainsFunc(form.Buttons, func(b Button) bool { return b.Submits }) {
			return form, at
		}
	}
	return nil, 0
}

// describe makes v the value that the step gave its field.
func (s *step) describe(v *workflow.Value) {
	v.Verified, v.Optional = true, false
	if v.Kind == workflow.Ticked { // only a box that is the wrong way round is driven
		v.Shown = []string{strconv.FormatBool(single(v.Shown) != "true")}
		return
	}
	others := slices.Concat(v.Others, v.Shown, v.Codes)
	v.Shown, v.Codes = nil, nil
	for _, option := range s.chosen {
		if v.Shown = append(v.Shown, option.Text); option.Value != "" {
			v.Codes = append(v.Codes, option.Value)
		}
	}
	v.Others = slices.DeleteFunc(others, func(text string) bool { return slices.Contains(v.Shown, text) || slices.Contains(v.Codes, text) })
}

// telling reports whether a choice evidently sent its form. One that only
// fetches the options of the next field makes a request too, and shows nothing.
func telling(s *Submission) bool {
	switch {
	case s.Request == nil:
		return false
	case s.Changes.NewDocument || s.Changes.Loading:
		return s.Verdict != workflow.NoEffect
	case s.Verdict == workflow.Accepted:
		return s.Confirmation != ""
	case s.Verdict == workflow.Uncertain:
		return !s.Open || s.Awaits != ""
	}
	return s.Verdict == workflow.Failed || s.Verdict == workflow.NotAccepted
}
