package netguard

import (
	"context"
	"errors"
	"fmt"
	"net"
	"syscall"
)

// refusedOnWindows is WSAECONNREFUSED, which package syscall does not map to ECONNREFUSED.
const refusedOnWindows = syscall.Errno(10061)

// Blocked is the error of a request that the policy refuses. Nothing was sent.
type Blocked struct {
	// Target is the host and port, or the scheme, that was refused.
	Target string
	// Rule is the reason, as a clause: "it is a private address".
	Rule string
	// Flag is the command-line flag that lifts the rule, or "" if none does.
	Flag string
}

func (e *Blocked) Error() string {
	text := e.Target + " is blocked: " + e.Rule
	if e.Flag != "" {
		text += " (" + e.Flag + " lifts this)"
	}
	return text
}

// ConnError says why a connection that the policy allows could not be made or
// kept. It never holds a proxy's credentials.
type ConnError struct {
	// Code is dns, refused, timeout, certificate, proxy or network.
	Code string
	// Cause and Remedy are sentences without their final full stop.
	Cause, Remedy string

	err error
}

func (e *ConnError) Error() string { return e.Cause + ". " + e.Remedy }

// Unwrap returns the system's own error, if there is one.
func (e *ConnError) Unwrap() error { return e.err }

// explain turns the failure to reach t into a [*ConnError]. Errors that already
// say what they should, and cancellation, pass through.
func explain(t target, err error) error {
	_, blocked := errors.AsType[*Blocked](err)
	_, explained := errors.AsType[*ConnError](err)
	if err == nil || blocked || explained || errors.Is(err, context.Canceled) {
		return err
	}
	if fault := certificateFault(t, err); fault != nil {
		return fault
	}
	if dns, ok := errors.AsType[*net.DNSError](err); ok {
		if dns.IsNotFound {
			return &ConnError{"dns", "the name " + t.host + " was not found", "Check its spelling", err}
		}
		return &ConnError{"dns", "the name " + t.host + " could not be looked up", "Check the network connection, or set HTTPS_PROXY if this network needs a proxy", err}
	}
	if timeout, ok := errors.AsType[net.Error](err); ok && timeout.Timeout() {
		return &ConnError{"timeout", t.String() + " did not answer in time", "Check the address, or try again later", err}
	}
	if errors.Is(err, syscall.ECONNREFUSED) || errors.Is(err, refusedOnWindows) {
		return &ConnError{"refused", t.String() + " refused the connection", "Check that the server is running and that the port is right", err}
	}
	return &ConnError{"network", fmt.Sprintf("the connection to %s failed (%s)", t, brief(err)), "Check the address and the network, then try again", err}
}

// brief drops the addresses that net repeats in its errors.
func brief(err error) string {
	if op, ok := errors.AsType[*net.OpError](err); ok {
		err = op.Err
	}
	return fmt.Sprintf("%.200s", err.Error())
}
