package a2a

import (
	"context"
	"encoding/json"
	"slices"

	protocol "github.com/a2aproject/a2a-go/v2/a2a"

	"github.com/readback-mcp/readback/forms"
	"github.com/readback-mcp/readback/workflow"
)

const answerHelp = `Answer with {"fields":[{"label":…,"value":…}]}, with {"confirm":true} to go on, or with {"confirm":false} to stop.`

// formTask is a form that is being filled, over several messages.
type formTask struct {
	url, form string
	submit    bool
	// keys are the verdicts on this step's fields so far, the latest for each.
	keys []filledKey
	// filled is the reply to the latest fill.
	filled Reply
	// warned is set while the caller has been shown why Readback held the submit back.
	warned bool
}

type filledKey struct {
	Key     string        `json:"key"`
	Ref     string        `json:"ref,omitempty"`
	Verdict forms.Verdict `json:"verdict"`
	Holds   []string      `json:"holds,omitempty"`
}

// formState is the data of a question, and of the final artifact.
type formState struct {
	// Needs is "fields" or "confirmation" while the task waits.
	Needs   string      `json:"needs,omitempty"`
	URL     string      `json:"url"`
	Fields  []filledKey `json:"fields,omitempty"`
	Missing []string    `json:"missing,omitempty"`
	Reply
}

func (f *formTask) start(ctx context.Context, s step, o order) ending {
	f.url, f.form, f.submit = o.URL, o.Form, o.Submit == nil || *o.Submit
	s.report("Opening the form.")
	reply := s.call(ctx, "navigate", map[string]any{"url": o.URL})
	if !reply.opened() {
		return f.finish(protocol.TaskStateFailed, reply)
	}
	if !o.fills() {
		return f.ask("fields", nil, reply)
	}
	return f.fill(ctx, s, o)
}

// resume takes the caller's answer. New values are always shown before they
// are sent, so a confirmation that comes with them does not count.
func (f *formTask) resume(ctx context.Context, s step, o order) ending {
	switch {
	case o.Confirm != nil && !*o.Confirm:
		return ending{state: protocol.TaskStateCanceled, text: "Stopped. This step was not submitted."}
	case o.fills():
		return f.fill(ctx, s, o)
	case o.Confirm != nil && f.submit:
		return f.send(ctx, s)
	case o.Confirm != nil && f.filled.filled() && !f.holdsWrongValue():
		return f.finish(protocol.TaskStateCompleted, f.filled)
	case o.Confirm != nil:
		return f.ask("fields", nil, Reply{Text: "This task only fills, and ends once its values are right."})
	}
	return ending{state: protocol.TaskStateInputRequired, text: "Nothing was done. " + answerHelp}
}

func (f *formTask) fill(ctx context.Context, s step, o order) ending {
	s.report("Filling the form.")
	f.warned = false
	reply := s.call(ctx, "form_fill", map[string]any{"fields": o.Fields, "values": o.Values, "form": f.form})
	var result struct {
		Filled, Total int
		Keys          []filledKey
		Missing       []string
		MovedTo       string
		Outcome       struct{ Submit *struct{ Formless bool } }
	}
	switch {
	case reply.Code == "bad_argument" || reply.Code == "no_fact":
		return f.ask("fields", nil, reply) // nothing was entered, and a wizard's earlier steps must not be lost
	case json.Unmarshal(reply.Result, &result) != nil:
		return f.finish(protocol.TaskStateFailed, reply)
	}
	f.filled = reply
	for _, key := range result.Keys {
		f.keys = append(slices.DeleteFunc(f.keys, func(old filledKey) bool {
			return old.Key == key.Key || old.Ref != "" && old.Ref == key.Ref
		}), key)
	}
	switch {
	case result.Outcome.Submit != nil && !result.Outcome.Submit.Formless: // a one-time code sent its form
		return f.judge(reply)
	case result.MovedTo != "":
		return f.finish(protocol.TaskStateFailed, reply)
	case result.Filled < result.Total || len(result.Missing) > 0:
		return f.ask("fields", result.Missing, reply)
	case f.submit:
		return f.ask("confirmation", nil, reply)
	case f.holdsWrongValue():
		return f.ask("fields", nil, reply) // no submit will catch a field that an earlier message got wrong
	}
	return f.finish(protocol.TaskStateCompleted, reply)
}

func (f *formTask) holdsWrongValue() bool {
	return slices.ContainsFunc(f.keys, filledKey.isWrong)
}

func (f *formTask) send(ctx context.Context, s step) ending {
	s.report("Submitting the form.")
	reply := s.call(ctx, "form_submit", map[string]any{"form": f.form, "confirm": f.warned})
	return f.judge(reply)
}

// judge says what becomes of the task after a submit.
func (f *formTask) judge(reply Reply) ending {
	f.warned, f.filled = false, Reply{}
	switch workflow.Verdict(reply.Verdict) {
	case workflow.Accepted:
		return f.finish(protocol.TaskStateCompleted, reply)
	case workflow.NeedsConfirmation, workflow.Duplicate:
		f.warned = true
		return f.ask("confirmation", nil, reply)
	case workflow.NextStep:
		f.keys, f.form = nil, ""
		return f.ask("fields", nil, reply)
	case workflow.NotAccepted, workflow.NotSubmitted:
		return f.ask("fields", nil, reply)
	}
	return f.finish(protocol.TaskStateFailed, reply)
}

func (f *formTask) ask(needs string, missing []string, reply Reply) ending {
	return ending{
		state: protocol.TaskStateInputRequired, text: reply.Text + "\nThe task needs " + needs + ". " + answerHelp,
		data: formState{Needs: needs, URL: f.url, Fields: f.keys, Missing: missing, Reply: reply},
	}
}

func (f *formTask) finish(state protocol.TaskState, reply Reply) ending {
	return ending{state: state, text: reply.Text, name: "form", data: formState{URL: f.url, Fields: f.keys, Reply: reply}}
}
