package memorytools

import (
	"context"
	"strings"

	"github.com/readback-mcp/readback/forms"
	"github.com/readback-mcp/readback/memory"
)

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
