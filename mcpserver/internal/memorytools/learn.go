package memorytools

import (
	"cmp"
	"context"
	"errors"
	"slices"

	"github.com/readback-mcp/readback/forms"
	"github.com/readback-mcp/readback/mcpserver/internal/acting"
	"github.com/readback-mcp/readback/mcpserver/internal/tool"
	"github.com/readback-mcp/readback/memory"
	"github.com/readback-mcp/readback/workflow"
)

func valuesOf(form *forms.Form) (values []string) {
	for _, field := range form.Fields {
		if field.Kind != forms.Checkbox {
			values = append(values, field.Value...)
		}
	}
	return values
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
