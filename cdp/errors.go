package cdp

import (
	"context"
	"errors"
	"fmt"
	"sync/atomic"
)

// ErrClosed is the error of a call to a browser that has gone.
var ErrClosed = errors.New("the connection to the browser is closed")

// ErrInjected is the error of the call that [FailCall] picks.
var ErrInjected = errors.New("injected failure")

// Error says why no browser could be found, launched or attached to.
type Error struct {
	// Code is no_chrome, launch_failed, profile_in_use or attach_failed.
	Code string
	// Cause and Remedy are sentences without their final full stop.
	Cause, Remedy string
}

const (
	codeNoChrome     = "no_chrome"
	codeLaunchFailed = "launch_failed"
	codeProfileInUse = "profile_in_use"
	codeAttachFailed = "attach_failed"
)

func (e *Error) Error() string { return e.Cause + ". " + e.Remedy }

// FailCall returns an [Options.Intercept] function that fails the nth call,
// counted from 1, with [ErrInjected]. It is for fault tests.
func FailCall(n int) func(context.Context, string) error {
	var calls atomic.Int64
	return func(_ context.Context, method string) error {
		if calls.Add(1) == int64(n) {
			return fmt.Errorf("%s: %w", method, ErrInjected)
		}
		return nil
	}
}
