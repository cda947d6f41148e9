package research

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"strings"

	"github.com/readback-mcp/readback/research/internal/fetch"
	"github.com/readback-mcp/readback/research/internal/pace"
	"github.com/readback-mcp/readback/research/internal/pdf"
	"github.com/readback-mcp/readback/research/netguard"
)

// NotReadError says why a page gave no content. Refusals by the network guard
// and failed connections are [netguard.Blocked] and [netguard.ConnError] instead.
type NotReadError struct {
	URL string
	// Reason and Next, the step to take, are our own words.
	Reason, Next string
	Status       int // zero if no response came
	Wall         Wall
	// Excerpt is the start of an error page: untrusted text.
	Excerpt string

	paused bool // the host asked for a pause that is not over
}

func (e *NotReadError) Error() string { return e.URL + " was not read: " + e.Reason }

// URLError is an address that cannot be fetched.
type URLError struct{ URL, Reason string }

func (e *URLError) Error() string { return fmt.Sprintf("%q %s", e.URL, e.Reason) }

const otherSource = "Use another source"

// Reason puts any error from a [Reader] in a few words that hold no page text.
func Reason(err error) string {
	if e, ok := errors.AsType[*NotReadError](err); ok {
		return e.Reason
	}
	if _, ok := errors.AsType[*netguard.Blocked](err); ok {
		return "blocked by the network policy"
	}
	if e, ok := errors.AsType[*netguard.ConnError](err); ok {
		return "connection failed (" + e.Code + ")"
	}
	if _, ok := errors.AsType[*URLError](err); ok {
		return "not a valid http or https URL"
	}
	if _, ok := errors.AsType[renderError](err); ok {
		return "the browser could not render it"
	}
	if errors.Is(err, context.DeadlineExceeded) {
		return "out of time"
	}
	if errors.Is(err, context.Canceled) {
		return "canceled"
	}
	return "the request failed"
}

type renderError struct{ error }

func (e renderError) Unwrap() error { return e.error }

// public translates the errors of our internal packages.
func public(address string, err error) error {
	if refusal, ok := errors.AsType[fetch.Refusal](err); ok {
		e := &NotReadError{URL: address, Reason: string(refusal), Next: otherSource}
		if refusal == errScan || refusal == errTextless {
			e.Next = "See a page with picture: true, and #page=N after the URL"
		}
		return e
	}
	if past, ok := errors.AsType[pdf.NoPageError](err); ok {
		return &NotReadError{URL: address, Reason: past.Error(), Next: "Ask for an earlier page"}
	}
	if busy, ok := errors.AsType[*pace.Busy](err); ok {
		return &NotReadError{URL: address, Reason: busy.Error(), Next: "Read it after that, or use another source", paused: true}
	}
	if errors.Is(err, fetch.ErrNoAnswer) {
		return &netguard.ConnError{Code: "timeout", Cause: err.Error(), Remedy: "Try again later, or use another source"}
	}
	return err
}

func statusError(address string, status int, header http.Header, text string) *NotReadError {
	e := &NotReadError{URL: address, Status: status, Next: otherSource, Excerpt: excerpt(text)}
	e.Reason = strings.TrimSpace(fmt.Sprintf("HTTP %d %s", status, http.StatusText(status)))
	wait, asked := pace.RetryAfter(header)
	switch {
	case asked:
		e.Next = fmt.Sprintf("The site asks for a pause of %s: read it after that", wait)
	case status == http.StatusNotFound, status == http.StatusGone:
		e.Next, e.Excerpt = "Check the URL, or find the page with links or search", ""
	case status == http.StatusForbidden:
		e.Next = "If you have an account there, sign in with navigate and read again"
	case status == http.StatusTooManyRequests, status >= http.StatusInternalServerError:
		e.Next = "Try again later, or use another source"
	}
	return e
}

func wallError(address string, status int, wall Wall) *NotReadError {
	e := &NotReadError{URL: address, Status: status, Wall: wall, Reason: wall.reason(), Next: otherSource}
	if status >= http.StatusBadRequest {
		e.Reason += fmt.Sprintf(" (HTTP %d)", status)
	}
	switch wall {
	case Challenge:
		e.Next = "Use another source, or hand it to a person: navigate, wait_for_human, then read with no url"
	case Login:
		e.Next = "Sign in with navigate, then read again"
	}
	return e
}

func excerpt(text string) string {
	const most = 400
	if text = strings.TrimSpace(text); len(text) <= most {
		return text
	}
	return strings.ToValidUTF8(text[:most], "") + "…"
}
