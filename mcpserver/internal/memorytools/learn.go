package memorytools

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"strings"

	"github.com/readback-mcp/readback/forms"
	"github.com/readback-mcp/readback/mcpserver/internal/acting"
	"github.com/readback-mcp/readback/mcpserver/internal/tool"
	"github.com/readback-mcp/readback/memory"
	"github.com/readback-mcp/readback/workflow"
)

const (
	maxTabs    = 100
	maxEntered = 2000 // fields of one tab
	maxSteps   = 30   // of a wizard
)

// tabState is what memory knows of the visit that a tab is on.
type tabState struct {
	entered map[[2]string]entered // by form key and field identity
	steps   []step                // of a wizard that has not been accepted yet
	warned  string                // the page whose episodes have been shown
}

// entered is a value that a fill verified.
type entered struct {
	memory.Answer
	held []string
}

// standsIn reports whether the field was sent as the fill left it.
func (e entered) standsIn(field *forms.Field) bool {
	kept := field.Filled && !field.Wrong && !field.Drifted()
	return kept && (field.Part != "" || slices.Equal(field.Verified, e.held))
}

type step struct {
	sheet
	answers []memory.Answer
}

// replaces reports whether s is an earlier step sent again, or begins a form on another site.
func (s step) replaces(earlier step) bool {
	again := earlier.Key == s.Key && len(earlier.fields) > 0 && s.index(earlier.fields[0]) >= 0
	return again || earlier.Site != s.Site && len(s.Fields) > 0
}

// An event is an outcome to learn from.
type event struct {
	steps    []step
	episodes []memory.Episode
	values   []string // to keep out of the episodes
}

// state must be called with e.mu held.
func (e *Env) state(tab string) *tabState {
	if e.tabs[tab] == nil {
		if e.tabs == nil || len(e.tabs) >= maxTabs {
			e.tabs = map[string]*tabState{}
		}
		e.tabs[tab] = &tabState{entered: map[[2]string]entered{}}
	}
	return e.tabs[tab]
}

// endVisit drops what a tab entered, and so any unfinished wizard.
func (e *Env) endVisit(tab string) {
	e.mu.Lock()
	defer e.mu.Unlock()
	delete(e.tabs, tab)
}

func valuesOf(form *forms.Form) (values []string) {
	for _, field := range form.Fields {
		if field.Kind != forms.Checkbox {
			values = append(values, field.Value...)
		}
	}
	return values
}

// Conclude takes the fill's last report, and returns what memory did, or nil for nothing. It recalls what went wrong
// here before, and notes what was entered. Nothing is learned until the form has been accepted.
func (a *Adviser) Conclude(ctx context.Context, report *forms.Report) *Assistance {
	form := report.Form
	if form == nil || a.env.Memory == nil {
		return nil
	}
	ctx, cancel := context.WithTimeout(ctx, sideLimit)
	defer cancel()
	if a.did.Degraded == "" {
		var err error
		if a.did.Episodes, err = a.env.warnings(ctx, a.tab.ID(), form.Frame.URL(), a.request.Opened); err != nil {
			a.did.Degraded = err.Error()
		}
	}
	if a.env.Learn && !form.Search {
		a.noteResults(form, report.Results)
	}
	if a.did.isEmpty() {
		return nil
	}
	return &a.did
}

func (a *Adviser) noteResults(form *forms.Form, results []forms.Result) {
	e := a.env
	refused, failure := step{sheet: e.newSheet(form, form.Frame.URL())}, event{values: valuesOf(form)}
	e.mu.Lock()
	defer e.mu.Unlock()
	state := e.state(a.tab.ID())
	if len(state.entered) > maxEntered {
		clear(state.entered)
	}
	for i, result := range results {
		if result.Field == nil || result.Field.Sensitive || refused.index(result.Field) < 0 {
			continue
		}
		answer, place := a.answer(i), [2]string{form.Key, identity(result.Field)}
		delete(state.entered, place)
		failure.values = append(failure.values, answer.Value)
		switch {
		case result.Verdict.OK() && answer.Value != "" && !e.Secrets.Holds(answer.Value):
			state.entered[place] = entered{answer, result.Field.Value}
		case result.Verdict == forms.Mismatch || result.Verdict == forms.NoOption:
			answer.Field, answer.Rejected = refused.index(result.Field), true
			refused.answers = append(refused.answers, answer)
			message := strings.Join(append([]string{result.Reason}, result.Field.Errors...), " ")
			episode := e.episode(refused.Form, titleOf(result.Field), string(result.Verdict), message)
			episode.Fact = answer.Fact
			failure.episodes = append(failure.episodes, episode)
		}
	}
	if len(failure.episodes) > 0 {
		failure.steps = []step{refused}
		e.events = append(e.events, failure)
	}
}

func (a *Adviser) answer(i int) memory.Answer {
	entries := a.request.Entries
	if i >= len(entries) {
		o := a.did.Filled[i-len(entries)]
		return memory.Answer{Value: o.Value, Fact: o.Fact, Chosen: true}
	}
	if values := entries[i].Values; len(values) == 1 {
		return memory.Answer{Value: values[0], Fact: a.facts[i]}
	}
	return memory.Answer{}
}

// isLesson reports whether a deed is a judged submit, and no search.
func isLesson(deed acting.Deed) bool {
	return deed.Judgement != nil && deed.Page != "" && (deed.Sent == nil || !deed.Sent.Search)
}

// Observe notes a submit, whichever tool made it.
func (e *Env) Observe(deed acting.Deed) {
	if !e.Learn || e.Memory == nil || !isLesson(deed) {
		return
	}
	e.mu.Lock()
	defer e.mu.Unlock()
	state, form := e.state(deed.Tab), deed.Sent
	if form == nil { // the "Confirm" of a review page
		form = &forms.Form{}
	}
	current := step{sheet: e.newSheet(form, deed.Page)}
	for i, field := range current.fields {
		was, ok := state.entered[[2]string{form.Key, identity(field)}]
		if ok && was.standsIn(field) {
			was.Field = i
			current.answers = append(current.answers, was.Answer)
		}
	}
	steps := slices.DeleteFunc(slices.Clone(state.steps), current.replaces)
	steps = append(steps[max(0, len(steps)+1-maxSteps):], current)
	switch verdict := deed.Judgement.Verdict; verdict {
	case workflow.NextStep:
		state.steps = steps
	case workflow.Accepted:
		state.steps, e.events = nil, append(e.events, event{steps: steps})
	case workflow.NotAccepted, workflow.Failed, workflow.Uncertain, workflow.NoEffect:
		e.events = append(e.events, e.failure(current, deed.Judgement, valuesOf(form)))
	}
}

func (e *Env) failure(s step, judgement *workflow.Judgement, values []string) event {
	result, verdict, answers := event{values: values}, string(judgement.Verdict), s.answers
	s.answers = nil
	for _, answer := range answers {
		result.values = append(result.values, answer.Value)
		field := s.fields[answer.Field]
		if judgement.Verdict == workflow.NotAccepted && slices.ContainsFunc(judgement.Messages, func(n workflow.Notice) bool { return n.Field != "" && n.Field == field.Title() }) {
			answer.Rejected = true
			s.answers = append(s.answers, answer)
		}
	}
	for _, notice := range judgement.Messages[:min(len(judgement.Messages), maxWarnings)] {
		episode := e.episode(s.Form, notice.Field, verdict, notice.Text)
		if at := slices.IndexFunc(s.answers, func(a memory.Answer) bool { return s.fields[a.Field].Title() == notice.Field }); at >= 0 {
			episode.Fact = s.answers[at].Fact
		}
		result.episodes = append(result.episodes, episode)
	}
	if len(result.episodes) == 0 {
		result.episodes = []memory.Episode{e.episode(s.Form, "", verdict, judgement.Reason)}
	}
	result.steps = []step{s}
	return result
}

// learn saves what the outcomes since the last call have to teach.
func (e *Env) learn(ctx context.Context, call *tool.Call) {
	e.mu.Lock()
	events := e.events
	e.events = nil
	e.mu.Unlock()
	var sum memory.Lesson
	var errs []error
	for _, event := range events {
		for _, s := range event.steps {
			if len(s.answers) > 0 {
				lesson, err := e.Memory.Learn(ctx, s.Form, s.answers)
				sum = memory.Lesson{Learned: sum.Learned + lesson.Learned, Dropped: sum.Dropped + lesson.Dropped, Facts: append(sum.Facts, lesson.Facts...)}
				errs = append(errs, err)
			}
		}
		errs = append(errs, e.Memory.Record(ctx, event.episodes, event.values))
	}
	call.Note(func(text *tool.Text) {
		if errors.Join(errs...) != nil {
			degraded(text, "nothing was learned", cmp.Or(errs...).Error())
			return
		}
		if sum.Learned > 0 {
			text.Line("Playbook lines learned: %d.", sum.Learned)
		}
		if len(sum.Facts) > 0 {
			text.Add(" Facts learned for this site: %s.", sum.Facts)
		}
		if sum.Dropped > 0 {
			text.Line("Playbook lines dropped: %d.", sum.Dropped)
		}
	})
}
