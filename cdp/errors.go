package cdp

import "errors"

// ErrClosed is the error of a call to a browser that has gone.
var ErrClosed = errors.New("the connection to the browser is closed")

// Error says why no browser could be found, launched or attached to.
type Error struct {
	// Code is no_chrome, launch_failed, profile_in_use, attach_failed or policy.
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
