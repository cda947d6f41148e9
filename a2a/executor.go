package a2a

import (
	"context"
	"encoding/json"
	"iter"
	"time"

	protocol "github.com/a2aproject/a2a-go/v2/a2a"
	"github.com/a2aproject/a2a-go/v2/a2asrv"
)

// stepLimit bounds the work that one message sets off.
const stepLimit = 5 * time.Minute

// ending is how a step leaves its task.
type ending struct {
	state protocol.TaskState
	text  string
	// data is what a waiting task needs, or the artifact of a finished one.
	data any
	name string
}

// step is the work that one message sets off.
type step struct {
	session Session
	// report streams a line of progress.
	report func(text string)
}

func (s step) call(ctx context.Context, tool string, args map[string]any) Reply {
	encoded, _ := json.Marshal(args) // all of it was decoded from JSON
	return s.session.Call(ctx, tool, encoded)
}

type executor struct{ contexts *contexts }

func (e executor) Execute(execution context.Context, task *a2asrv.ExecutorContext) iter.Seq2[protocol.Event, error] {
	return func(yield func(protocol.Event, error) bool) {
		ctx, stop := context.WithTimeout(execution, stepLimit)
		defer stop()
		listening := true
		emit := func(event protocol.Event) {
			if listening = listening && yield(event, nil); !listening {
				stop()
			}
		}
		if task.StoredTask == nil {
			emit(protocol.NewSubmittedTask(task, task.Message))
		}
		end := e.run(ctx, task, stop, func(text string) { emit(status(task, ending{state: protocol.TaskStateWorking, text: text})) })
		if end.state == protocol.TaskStateCanceled && ctx.Err() != nil {
			// Cancel has the last word, and the protocol's library ends the
			// execution once it has stored that.
			<-execution.Done()
			return
		}
		if end.name != "" {
			artifact := protocol.NewArtifactEvent(task, dataPart(end.data))
			artifact.Artifact.Name, artifact.LastChunk, end.data = end.name, true, nil
			emit(artifact)
		}
		emit(status(task, end))
	}
}

func (e executor) run(ctx context.Context, task *a2asrv.ExecutorContext, stop context.CancelFunc, report func(string)) (end ending) {
	resumed, skill := task.StoredTask != nil, fillSkill
	o, err := readOrder(task.Message)
	if err == nil && !resumed {
		skill, err = o.skill()
	}
	if err != nil && resumed {
		return ending{state: protocol.TaskStateInputRequired, text: "Nothing was done: " + err.Error() + ". " + answerHelp}
	} else if err != nil {
		return ending{state: protocol.TaskStateRejected, text: "Nothing was done: " + err.Error() + ". Send " + fillExample + " or " + quoteExample}
	}

	talk, err := e.contexts.begin(task.TaskInfo(), resumed, stop)
	if err != nil {
		return ending{state: protocol.TaskStateRejected, text: "Nothing was done: " + err.Error() + "."}
	}
	defer func() {
		if !e.contexts.holdsTask(task.TaskInfo()) {
			end = ending{state: protocol.TaskStateCanceled}
		}
		e.contexts.end(talk, end.state == protocol.TaskStateInputRequired)
	}()
	s := step{session: talk.session, report: report}
	switch {
	case skill == quoteSkill:
		return s.checkQuotes(ctx, o.Quotes)
	case resumed:
		return talk.form.resume(ctx, s, o)
	}
	talk.form = new(formTask)
	return talk.form.start(ctx, s, o)
}

func (e executor) Cancel(_ context.Context, task *a2asrv.ExecutorContext) iter.Seq2[protocol.Event, error] {
	return func(yield func(protocol.Event, error) bool) {
		end := ending{state: protocol.TaskStateCanceled, text: "Cancelled."}
		if task.StoredTask.Status.State != protocol.TaskStateInputRequired {
			end.text = "Cancelled while working. A submit that was under way may have happened: check before repeating it."
		}
		e.contexts.cancel(task.TaskInfo())
		yield(status(task, end), nil)
	}
}

func status(task *a2asrv.ExecutorContext, end ending) protocol.Event {
	parts := []*protocol.Part{protocol.NewTextPart(end.text)}
	if end.data != nil {
		parts = append(parts, dataPart(end.data))
	}
	return protocol.NewStatusUpdateEvent(task, end.state, protocol.NewMessageForTask(protocol.MessageRoleAgent, task, parts...))
}

// dataPart holds plain maps and lists, the only data that the task store copies.
func dataPart(data any) *protocol.Part {
	var plain map[string]any
	encoded, _ := json.Marshal(data) // our own types, which always encode to an object
	_ = json.Unmarshal(encoded, &plain)
	return protocol.NewDataPart(plain)
}
