package forms

import (
	"context"
	"slices"
	"strconv"

	"github.com/readback-mcp/readback/browser"
	"github.com/readback-mcp/readback/extract/value"
	"github.com/readback-mcp/readback/workflow"
)

// maxWatched is the most entries of a fill whose choices are each watched for a
// submit, which costs a reading of the page before and after.
const maxWatched = 5

// witnessing drives a step. A choice in a form without a button may be all it
// takes to send that form, and a file may go up by itself, so what follows is judged.
func (f *filler) witnessing(ctx context.Context, s *step, drive func(context.Context) error) error {
	w := newWitness(f.tab, Care{NoReadBack: f.options.NoReadBack})
	w.chooses = true
	w.noteEntry(ctx, s)
	form, at := f.selfSending(s)
	if form == nil && len(f.jobs) == 1 && s.field.Kind == Checkbox {
		return f.toggling(ctx, w, s, drive)
	}
	if form == nil || len(f.jobs) > maxWatched || f.sent != nil && f.sent.Verdict != workflow.Accepted {
		return drive(ctx)
	}
	values := w.valuesOf(form)
	for i := range values { // a page may send each choice alone
		values[i].Verified = false
	}
	var box *browser.Element
	if s.field.Kind == Checkbox { // its write may name only its record, as a click's does
		box, w.pressed = s.field.frame.Element(s.field.Ref), true
	}
	w.forms = f.all
	if err := w.expectUnpressed(ctx, form, values, box); err != nil {
		return err
	}
	var driven error
	outcome, err := w.run(ctx, browser.WatchOptions{NoText: true}, func(context.Context) error {
		driven = drive(ctx)
		s.describe(&values[at])
		return nil
	})
	if err != nil {
		return driven // a page that could not be judged is still read back
	}
	submission := outcome.Submission
	if submission == nil && outcome.Changes.NewDocument { // by a GET, as a filter does
		submission, _ = w.judge(ctx, outcome.Changes)
	}
	// A file is sent to be kept, and so is a switch that brings up no fields.
	kept := s.field.Kind == File || s.field.Kind == Checkbox && w.observation.Page.NewFields == 0
	wrote := submission != nil && submission.Request != nil && !submission.Lookup
	if kept && wrote || submission != nil && telling(submission) {
		submission.Intent.Formless = submission.Intent.Formless || s.field.Kind == File && !outcome.Changes.NewDocument
		f.sent, s.attempts = submission, s.maxAttempts() // another try would send it again
	}
	return driven
}

// toggling drives a lone switch as a click on it, since it may write by itself whatever form it stands in.
func (f *filler) toggling(ctx context.Context, w *witness, s *step, drive func(context.Context) error) (driven error) {
	options := ActOptions{Subject: s.field.frame.Element(s.field.Ref), Watch: browser.WatchOptions{NoText: true}}
	outcome, err := w.act(ctx, options, func(context.Context) error {
		driven = drive(ctx)
		return nil
	})
	if err != nil {
		return err
	}
	if outcome.Submission != nil && telling(outcome.Submission) {
		f.sent, s.attempts = outcome.Submission, s.maxAttempts()
	}
	return driven
}

// noteEntry remembers what a step is about to enter.
func (w *witness) noteEntry(ctx context.Context, s *step) {
	answers := w.tab.Answers(ctx)
	w.state.update(func() {
		e := w.state.enter(w.tab)
		if !s.secret && !s.field.Sensitive {
			e.texts = append(e.texts, s.values...)
		}
		if !e.open {
			e.open, e.since, e.answers = true, lastSeq(w.tab.Log().Requests), answers
		}
		delete(e.days, s.field.id())
		if day, err := value.ParseDate(single(s.values)); err == nil && day.Day > 0 {
			e.days[s.field.id()] = day.String()
		}
	})
}

// selfSending returns the form of a file, or that of a choice if no button sends it, and the field's place there.
func (f *filler) selfSending(s *step) (*Form, int) {
	if !slices.Contains([]Kind{Select, Radios, Checkbox, Combobox, File}, s.field.Kind) || s.field.typed() {
		return nil, 0
	}
	for i := range f.all {
		form := &f.all[i]
		at := slices.IndexFunc(form.Fields, func(other Field) bool { return other.frame == s.field.frame && other.id() == s.field.id() })
		if at >= 0 && (s.field.Kind == File || !form.HasButton()) {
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
	if v.Kind == workflow.Attached {
		v.Shown, v.Codes = baseNames(s.values), nil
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
		return !s.Lookup
	case s.Verdict == workflow.Uncertain:
		return !s.Open || s.Awaits != "" || s.Confirmation != "" || s.Request.Method != "POST"
	}
	return s.Verdict == workflow.Failed || s.Verdict == workflow.NotAccepted
}
