package forms

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/readback-mcp/readback/browser"
)

const (
	maxEntries   = 1000
	maxValueSize = 1 << 20
	// maxRounds bounds the chain of fields that each wait for the one before.
	maxRounds = 12
	// slowRounds is how many more times a busy page is waited for when a field,
	// or its option, has yet to appear.
	slowRounds = 2
	// longestTimer is the longest timer of the page's that read-back waits for.
	longestTimer = 2 * time.Second
	// briefTimer is that for a plain form which is about to be sent.
	briefTimer = 500 * time.Millisecond
	// readBackTime is kept free before the deadline, so that every key gets a verdict.
	readBackTime = 6 * time.Second
	// actionPatience is how long a click waits for an obstacle to go away.
	actionPatience = 2 * time.Second
)

// A filler is the state of one Fill.
type filler struct {
	tab     *browser.Tab
	options FillOptions
	watch   *browser.Watch
	changes *browser.Changes
	jobs    []*job
	sent    *Submission // by a choice, without a button

	all       []Form // as last read
	handovers []*handover
	breadth   breadth
	main      place
	claimed   map[place]claim
	frames    []*browser.Frame // those that were given input
	focus     *browser.Frame
	last      *step // the last to be given input
	inputs    int   // how many times a field was given input
	entered   int   // how many of those entered a value
	settled   int   // inputs, when the page last came to rest
}

// Fill gives fields their values, in the order of the page, and reads all of
// them back once the page has settled. A value that a field refuses, alters or
// loses is a verdict, not an error. Fields that depend on others are waited
// for, and a value that another field reset is entered once more.
//
// It takes at most 1,000 entries, and values of up to 1 MiB.
func Fill(ctx context.Context, tab *browser.Tab, entries []Entry, options FillOptions) (*Report, error) {
	f := &filler{tab: tab, options: options, claimed: map[place]claim{}, changes: new(browser.Changes)}
	if len(entries) > maxEntries {
		return nil, fmt.Errorf("%w: more than %d entries", ErrTooLarge, maxEntries)
	}
	for _, e := range entries {
		if slices.ContainsFunc(e.Values, func(v string) bool { return len(v) > maxValueSize }) {
			return nil, fmt.Errorf("%w: a value of over 1 MiB", ErrTooLarge)
		}
		f.jobs = append(f.jobs, &job{Entry: e})
	}
	var err error
	if err = f.awaitFields(ctx); err != nil {
		return nil, err
	}
	if len(f.all) == 0 && len(options.UploadDirs) == 0 {
		return nil, ErrNoForm
	}
	if options.Form != "" {
		form, err := Pick(f.all, options.Form)
		if err != nil {
			return nil, err
		}
		f.main = form.place()
	}
	if f.watch, err = tab.Watch(ctx, browser.WatchOptions{NoText: true, Timers: longestTimer}); err != nil {
		return nil, err
	}
	defer f.watch.Close()
	err = f.rounds(ctx)
	var report *Report
	if err == nil {
		report = f.report(ctx)
		report.Sent = f.sent
	}
	f.remember(ctx, report)
	return report, err
}

// ErrTooLarge is the error for input beyond the limits of Fill.
var ErrTooLarge = errors.New("too much to fill")

// rounds alternates between entering what is not yet right and reading back.
func (f *filler) rounds(ctx context.Context) error {
	work := ctx
	if deadline, ok := ctx.Deadline(); ok {
		var cancel context.CancelFunc
		work, cancel = context.WithDeadline(ctx, deadline.Add(-min(readBackTime, time.Until(deadline)/3)))
		defer cancel()
	}
	for round, waited, slow := 0, false, 0; round < maxRounds && work.Err() == nil; round++ {
		f.resolve(round == 0)
		before := f.inputs
		for _, s := range f.due() {
			if err := f.attempt(work, s); err != nil {
				return err
			}
		}
		if f.inputs == before && round > 0 {
			if err := f.uploadByButtons(work); err != nil {
				return err
			}
		}
		open := slices.ContainsFunc(f.jobs, func(j *job) bool { return !j.decided })
		switch {
		case f.inputs > before:
			waited = false
		case open && round == 0:
			continue
		case slow < slowRounds && f.busy() && (open || f.waiting()):
			slow++
			f.entered++ // what is still on its way may change any answer
		case !open && !f.lost(), waited, !f.reveal(work):
			return nil
		default:
			waited = true
		}
		if err := f.readBack(ctx); err != nil {
			return err
		}
	}
	return nil
}

// busy reports whether the page had not come to rest at the last reading.
func (f *filler) busy() bool { return f.changes.Unsettled != "" && !f.changes.Loading }

// due returns the steps that need an attempt, in page order.
func (f *filler) due() []*step {
	position := map[place]int{}
	for _, form := range f.all {
		for _, field := range form.Fields {
			position[field.place()] = len(position)
		}
	}
	due := slices.DeleteFunc(f.steps(), func(s *step) bool {
		switch {
		case s.gone || s.attempts >= s.maxAttempts():
			return true
		case s.codeWasTaken() && f.wrote():
			return true // a code that sent itself was refused; more tries could lock the account
		case s.refusal != nil:
			return !s.refusal.passing || s.triedAt == f.entered && s.rested
		case s.files != nil && len(f.uploadsOf(s.files, s.files.names[0])) > 0:
			return true // the page has sent them
		case s.field.Kind == Code && s.field.Partial:
			return s.attempts > 0 // entering it again would not make it readable
		}
		return s.judge().OK()
	})
	slices.SortStableFunc(due, func(a, b *step) int {
		return cmp.Compare(position[a.field.place()], position[b.field.place()])
	})
	return due
}

// codeWasTaken reports whether the page has emptied a field since a one-time code was entered.
func (s *step) codeWasTaken() bool {
	return s.secret && s.field.Type != "password" && s.attempts > 0 && s.field.Empty()
}

// wrote reports whether the input so far made the page send something.
func (f *filler) wrote() bool {
	return slices.ContainsFunc(f.changes.Requests, func(r browser.Request) bool { return r.Caused && !r.Beacon && r.Method != "GET" })
}

// steps returns every step once; two keys may share one.
func (f *filler) steps() []*step {
	var all []*step
	seen := map[*step]bool{}
	for _, j := range f.jobs {
		for _, s := range j.steps {
			if !seen[s] {
				seen[s], all = true, append(all, s)
			}
		}
	}
	return all
}

// attempt drives one field. Only the loss of the tab is an error.
func (f *filler) attempt(ctx context.Context, s *step) error {
	d := f.driverFor(s)
	s.refusal, s.rested = nil, f.settled == f.inputs
	err := ctx.Err()
	if err == nil {
		err = f.witnessing(ctx, s, d.drive)
	}
	if d.touched {
		s.attempts++
		f.inputs++
		f.last = s
	}
	if d.touched && err == nil {
		f.entered++
	}
	s.triedAt = f.entered
	if no, ok := errors.AsType[*refusal](err); ok {
		s.refusal = no
	} else if secret, ok := errors.AsType[*browser.SecretError](err); ok && secret.Rule == browser.SecretTooLong {
		s.refusal = unfit(secret)
	} else if blocked, ok := errors.AsType[*browser.NotActionableError](err); ok {
		s.refusal = &refusal{verdict: NotEditable, reason: "it is " + blocked.Reason, passing: true}
		if blocked.Obstacle != nil {
			s.refusal.reason, s.refusal.candidates = s.refusal.reason+" by", []string{blocked.Obstacle.String()}
		}
	} else if err != nil && ctx.Err() != nil {
		s.refusal = &refusal{verdict: Mismatch, reason: "time ran out; fill it in another call"}
	} else if replaced(err) {
		if !d.touched {
			s.attempts++
			f.inputs++ // so that the page is read again
		}
	} else {
		return err
	}
	return nil
}

// replaced reports whether err means that the page changed under a driver.
func replaced(err error) bool {
	_, stale := errors.AsType[*browser.StaleRefError](err)
	return stale || errors.Is(err, errChanged) || errors.Is(err, browser.ErrNavigated) || errors.Is(err, browser.ErrLoading)
}
