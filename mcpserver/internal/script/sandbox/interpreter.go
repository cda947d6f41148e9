package sandbox

import (
	"encoding/json"
	"errors"
	"fmt"

	starjson "go.starlark.net/lib/json"
	"go.starlark.net/resolve"
	"go.starlark.net/starlark"
	"go.starlark.net/syntax"
)

const (
	fileName = "script"
	// lastValue is the global that gets the last expression's value. No script can spell it.
	lastValue = "$last"
)

// An interpreter is the script's side of the conversation.
type interpreter struct {
	events  *json.Encoder
	values  chan Value
	memory  *memory
	printed int
	// exceeded is the limit that the script ran into. Starlark passes on only its text.
	exceeded string
}

func (i *interpreter) send(e event) {
	_ = i.events.Encode(e) // if the parent has ended, so has the input
}

func (i *interpreter) run(program Program) *Error {
	globals := starlark.StringDict{}
	for _, name := range program.Functions {
		globals[name] = starlark.NewBuiltin(name, i.call)
	}
	compiled, err := compile(program, globals)
	if err != nil {
		return i.explain(err)
	}
	thread := &starlark.Thread{Print: i.print, OnMaxSteps: i.beforeStep}
	thread.SetMaxExecutionSteps(1)
	// Init, unlike ExecFile, does not freeze the globals, which takes exponential time on tuples that share parts.
	ended, err := compiled.Init(thread, globals)
	if last := ended[lastValue]; last != nil && last != starlark.None {
		_, err = starlark.Call(thread, starlark.Universe["print"], starlark.Tuple{last}, nil)
	}
	return i.explain(err)
}

func compile(program Program, globals starlark.StringDict) (*starlark.Program, error) {
	options := syntax.FileOptions{Set: true, While: true, TopLevelControl: true, GlobalReassign: true}
	file, err := options.Parse(fileName, program.Source, 0)
	if err != nil {
		return nil, err
	}
	if at := len(file.Stmts) - 1; at >= 0 && program.ShowLast {
		if last, ok := file.Stmts[at].(*syntax.ExprStmt); ok {
			start := syntax.Start(last)
			file.Stmts[at] = &syntax.AssignStmt{OpPos: start, Op: syntax.EQ, LHS: &syntax.Ident{NamePos: start, Name: lastValue}, RHS: last.X}
		}
	}
	return starlark.FileProgram(file, globals.Has)
}

// call has the parent make a call. With one bare argument, a function of Starlark's own keeps its meaning, as type(x) does.
func (i *interpreter) call(thread *starlark.Thread, function *starlark.Builtin, args starlark.Tuple, kwargs []starlark.Tuple) (starlark.Value, error) {
	if own := starlark.Universe[function.Name()]; own != nil && len(args) == 1 && len(kwargs) == 0 {
		return starlark.Call(thread, own, args, nil)
	}
	named := starlark.NewDict(len(kwargs))
	for _, pair := range kwargs {
		if _, given, _ := named.Get(pair[0]); given {
			return nil, fmt.Errorf("%s got %s twice", function.Name(), pair[0])
		}
		_ = named.SetKey(pair[0], pair[1]) // the key is a string
	}
	encoded, err := starlark.Call(thread, starjson.Module.Members["encode"], starlark.Tuple{starlark.Tuple{args, named}}, nil)
	if err != nil {
		return nil, err
	}
	text, _ := starlark.AsString(encoded)
	if len(text) > maxCallBytes {
		i.exceed(thread, fmt.Sprintf("the arguments of a call exceed %d MB", maxCallBytes>>20))
		return nil, errors.New(i.exceeded)
	}
	call := Call{Function: function.Name(), Line: lineOf(thread.CallStack())}
	if err := json.Unmarshal([]byte(text), &[]any{&call.Args, &call.Named}); err != nil {
		return nil, err
	}
	i.send(event{Call: &call})
	switch value := <-i.values; {
	case value.Reply != nil:
		return newReply(thread, *value.Reply)
	case value.String != nil:
		return starlark.String(*value.String), nil
	}
	return starlark.None, nil
}

func (i *interpreter) beforeStep(thread *starlark.Thread) {
	switch {
	case thread.Steps > maxSteps:
		i.exceed(thread, fmt.Sprintf("the script took more than %d million steps", maxSteps/1_000_000))
	case i.memory.exceeded():
		i.exceed(thread, tooMuchMemory)
	}
}

func (i *interpreter) print(thread *starlark.Thread, message string) {
	if i.printed += len(message) + 1; i.printed > maxOutputBytes {
		i.exceed(thread, fmt.Sprintf("the script printed more than %d MB", maxOutputBytes>>20))
	} else {
		i.send(event{Printed: &message})
	}
}

func (i *interpreter) exceed(thread *starlark.Thread, limit string) {
	i.exceeded = limit
	thread.Cancel(limit)
}

// explain returns nil for a script that ran to its end.
func (i *interpreter) explain(err error) *Error {
	if bad, ok := errors.AsType[syntax.Error](err); ok {
		return &Error{Invalid, int(bad.Pos.Line), bad.Msg}
	}
	if bad, ok := errors.AsType[resolve.ErrorList](err); ok {
		return &Error{Invalid, int(bad[0].Pos.Line), bad[0].Msg}
	}
	line := 0
	if failed, ok := errors.AsType[*starlark.EvalError](err); ok {
		line = lineOf(failed.CallStack)
	}
	switch {
	case i.exceeded != "":
		return &Error{Limited, line, i.exceeded}
	case err != nil:
		return &Error{Failed, line, fmt.Sprintf("%.*s", maxOutputBytes/4, err)}
	}
	return nil
}

// lineOf is the line of the script that is running.
func lineOf(stack starlark.CallStack) int {
	for i := range stack {
		if position := stack.At(i).Pos; position.Filename() == fileName {
			return int(position.Line)
		}
	}
	return 0
}
