// Package sandbox runs a Starlark script in a process of its own: the running program, started again.
//
// The interpreter can count steps, but one step can take any amount of memory or time, as "x" * n does. A process can
// be ended in the middle of one, and takes its memory with it.
package sandbox

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"strings"
	"time"
)

const (
	maxSteps       = 5_000_000
	maxMemoryBytes = 128 << 20
	tooMuchMemory  = "the script needs more than 128 MB"
	maxCallBytes   = 8 << 20
	maxOutputBytes = 1 << 20
	// maxCompute is how long a script may go without making a call.
	maxCompute = 45 * time.Second

	// processName, in place of the program's name, makes it serve one script.
	processName = "readback-script"
)

// Program is a script, and what it may call beside Starlark's own functions.
type Program struct {
	Source    string
	Functions []string
	// ShowLast prints the value of the script's last expression, unless it is None.
	ShowLast bool
}

// Call is a script's call of one of its program's functions.
type Call struct {
	Function string
	Args     []json.RawMessage
	Named    map[string]json.RawMessage
	Line     int
}

// Value is what a call returns: a reply, a string, or else None.
type Value struct {
	Reply  *Reply
	String *string
}

// Kind is a way in which a script ends early.
type Kind int

// The kinds.
const (
	Failed    Kind = iota // it called fail, or an operation was not valid
	Invalid               // it does not compile, so nothing ran
	Limited               // it ran into a limit
	Cancelled             // its caller gave up
)

// Error is why a script did not reach its end. Its message can quote any of the script's values.
type Error struct {
	Kind Kind
	// Line is 0 if it is not known.
	Line    int
	Message string
}

func (e *Error) Error() string { return e.Message }

// An event is what the script's process sends. With no field set, the script has reached its end.
type event struct {
	Call    *Call
	Printed *string
	Error   *Error
}

// Run runs a program, and returns what it printed. An error of call ends the script, and is returned as it is.
func Run(ctx context.Context, program Program, call func(Call) (Value, error)) (string, error) {
	ctx, end := context.WithCancelCause(ctx)
	defer end(nil)
	child, err := start(ctx)
	if err != nil {
		return "", whyEnded(ctx, fmt.Errorf("the script's process could not be started: %w", err))
	}
	defer child.stop()
	computing := time.AfterFunc(maxCompute, func() { end(context.DeadlineExceeded) })
	defer computing.Stop()

	var output strings.Builder
	child.send(program)
	for {
		var next event
		switch err := child.events.Decode(&next); {
		case err != nil, ctx.Err() != nil:
			// Only its watch on memory, or the system's, ends the process without a word.
			return output.String(), whyEnded(ctx, &Error{Kind: Limited, Message: tooMuchMemory})
		case next.Error != nil:
			return output.String(), next.Error
		case next.Printed != nil:
			output.WriteString(*next.Printed + "\n")
		case next.Call != nil:
			computing.Stop()
			value, err := call(*next.Call)
			if err != nil {
				return output.String(), err
			}
			computing.Reset(maxCompute)
			child.send(value)
		default:
			return output.String(), nil
		}
	}
}

// whyEnded prefers the end of ctx, if it has ended, to any other reason.
func whyEnded(ctx context.Context, other error) error {
	switch {
	case errors.Is(context.Cause(ctx), context.DeadlineExceeded):
		return &Error{Kind: Limited, Message: "the script ran out of time"}
	case ctx.Err() != nil:
		return &Error{Kind: Cancelled, Message: "the script was cancelled"}
	}
	return other
}

type process struct {
	command *exec.Cmd
	input   *json.Encoder
	events  *json.Decoder
}

func start(ctx context.Context) (*process, error) {
	self, err := os.Executable()
	if err != nil {
		return nil, err
	}
	command := exec.CommandContext(ctx, self)
	command.Args = []string{processName}
	input, err := command.StdinPipe()
	if err != nil {
		return nil, err
	}
	events, err := command.StdoutPipe()
	if err != nil {
		return nil, err
	}
	return &process{command, json.NewEncoder(input), json.NewDecoder(events)}, command.Start()
}

func (p *process) send(message any) {
	_ = p.input.Encode(message) // if the process has ended, the next read says so
}

func (p *process) stop() {
	_ = p.command.Process.Kill() // it may have ended
	_ = p.command.Wait()         // its status says nothing new
}
