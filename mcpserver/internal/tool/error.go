package tool

import (
	"errors"
	"slices"
	"strings"
)

// Error is a failure that is ready to be shown: a cause and the next step.
type Error struct {
	verdict    Verdict
	code, next string
	format     string
	args       []any
}

// Errorf returns an error shown as "ERROR code: cause. next.". The cause is
// formatted as [Text] formats a line; next is printed bare, so it must hold no
// page text.
func Errorf(code, next, format string, args ...any) error {
	return &Error{verdict: errorVerdict, code: code, next: next, format: format, args: args}
}

// Refusal returns an error shown as "VERDICT: cause. next.", for a call that
// was understood and turned down.
func Refusal(verdict Verdict, next, format string, args ...any) error {
	code := strings.ReplaceAll(strings.ToLower(string(verdict)), " ", "_")
	return &Error{verdict: verdict, code: code, next: next, format: format, args: args}
}

// Code names the kind of failure.
func (e *Error) Code() string { return e.code }

func (e *Error) Error() string {
	return e.code + ": " + NewText(nil).sprint(e.format, e.args)
}

// Render writes the error's line.
func (e *Error) Render(text *Text) {
	failure := &Failure{
		Code:  e.code,
		Cause: strings.TrimSuffix(text.sprint(e.format, e.args), "."),
		Next:  strings.TrimSuffix(oneLine(text.scrub(e.next)), "."),
	}
	text.failure = failure
	if e.verdict == errorVerdict {
		text.Verdict(e.verdict, "%s", Own(e.code))
	} else {
		text.Verdict(e.verdict, "")
	}
	text.Add(": %s.", Own(failure.Cause))
	if failure.Next != "" {
		text.Add(" %s.", Own(failure.Next))
	}
}

func argumentError(spec Spec, err error) error {
	if ready := new(Error); errors.As(err, &ready) {
		if ready.next == "" {
			ready.next = `Call tool {"name":"` + spec.Name + `"} to see its arguments`
			if i := slices.IndexFunc(spec.Examples, func(example string) bool { return example != "{}" }); i >= 0 {
				ready.next = "Write it like " + spec.Examples[i] + ". " + ready.next
			}
		}
		return ready
	}
	return argumentError(spec, badArgument("%s", err))
}

func badArgument(format string, args ...any) error {
	return Errorf("bad_argument", "", format, args...)
}
