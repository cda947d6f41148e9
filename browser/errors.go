package browser

import (
	"errors"
	"fmt"

	"github.com/readback-mcp/readback/browser/internal/input"
)

// Errors about the state of a tab or of the browser.
var (
	ErrNavigated    = errors.New("the page navigated during the call")
	ErrLoading      = errors.New("the tab is still waiting for a server's reply")
	ErrTabClosed    = errors.New("the tab is closed")
	ErrCrashed      = errors.New("the tab crashed")
	ErrUnresponsive = errors.New("the page's script does not let it respond")
	ErrBrowserGone  = errors.New("the browser is gone")
	ErrNotAPage     = errors.New("the address gives a download or an empty reply, not a page")
	ErrNoHistory    = errors.New("the tab has no earlier page")
)

// StaleRefError reports a ref whose element or document is gone, or that no longer means what it did.
type StaleRefError struct {
	Ref string
	// Rewritten is set if the element is still there, in a row or card that now shows another record.
	Rewritten bool
}

func (e *StaleRefError) Error() string {
	if e.Rewritten {
		return e.Ref + " is in a row that now shows another record"
	}
	return e.Ref + " is no longer on the page"
}

// NotFoundError reports a target that matched nothing.
type NotFoundError struct {
	Target string
	Near   []Description // elements with a similar name
}

func (e *NotFoundError) Error() string { return fmt.Sprintf("nothing matches %q", e.Target) }

// AmbiguousError reports a target that matched several elements equally well.
type AmbiguousError struct {
	Target  string
	Matches []Description // the first few
	Total   int
}

func (e *AmbiguousError) Error() string {
	return fmt.Sprintf("%d elements match %q: %v", e.Total, e.Target, e.Matches)
}

// TargetError reports a target that cannot be used as it is written.
type TargetError struct{ Target, Reason string }

func (e *TargetError) Error() string { return fmt.Sprintf("target %q %s", e.Target, e.Reason) }

// NotActionableError reports an element that could not take the input in time.
type NotActionableError struct {
	Element  Description
	Reason   string       // completes "it is ...": hidden, disabled, covered, moving, read-only, not editable
	Obstacle *Description // what covers it
}

func (e *NotActionableError) Error() string {
	if e.Obstacle != nil {
		return fmt.Sprintf("%v is %s by %v", e.Element, e.Reason, *e.Obstacle)
	}
	return fmt.Sprintf("%v is %s", e.Element, e.Reason)
}

// NavigationError reports a page that did not load.
type NavigationError struct {
	URL    string
	Reason string // Chrome's name for the failure, such as net::ERR_CONNECTION_REFUSED
}

func (e *NavigationError) Error() string { return fmt.Sprintf("%s did not load: %s", e.URL, e.Reason) }

// ScriptError reports an exception thrown by evaluated code.
type ScriptError struct{ Message string }

func (e *ScriptError) Error() string { return "script failed: " + e.Message }

// fatal reports whether err means that the tab cannot be used as it is.
func fatal(err error) bool {
	return errors.Is(err, ErrTabClosed) || errors.Is(err, ErrCrashed) || errors.Is(err, ErrUnresponsive) || errors.Is(err, ErrBrowserGone)
}

// KeyError reports a key or modifier name that is not known.
type KeyError = input.KeyError

// betweenPages reports whether a call failed only because the tab is on its way to another document.
func betweenPages(err error) bool { return errors.Is(err, ErrNavigated) || errors.Is(err, ErrLoading) }
