package browsetools

import (
	"errors"
	"slices"
	"strings"

	"github.com/readback-mcp/readback/browser"
	"github.com/readback-mcp/readback/mcpserver/internal/tool"
	"github.com/readback-mcp/readback/research/netguard"
)

// Explain words the errors of package browser for a model. It returns nil for any other.
func Explain(err error) error {
	const reopen = "Call navigate to open the page again, and check whether the last action took effect"
	for _, state := range []struct {
		is         error
		code, next string
	}{
		{browser.ErrCrashed, "tab_crashed", reopen},
		{browser.ErrBrowserStalled, "browser_gone", "The next call starts another. " + reopen},
		{browser.ErrBrowserGone, "browser_gone", reopen},
		{browser.ErrUnresponsive, "unresponsive", "The script was stopped. " + reopen},
		{browser.ErrTabClosed, "tab_closed", "Call tabs to list the others"},
		{browser.ErrNavigated, "navigated", "Call snapshot to see where it is now"},
		{browser.ErrLoading, "loading", "Call wait_for to wait longer, or navigate to give up"},
		{browser.ErrNoHistory, "no_history", "Call navigate instead"},
		{browser.ErrNotAPage, "not_a_page", "Call navigate to download it"},
	} {
		if errors.Is(err, state.is) {
			return tool.Errorf(state.code, state.next, "%s", tool.Own(state.is.Error()))
		}
	}
	if e, ok := errors.AsType[*browser.NavigationError](err); ok {
		return explainNavigation(e)
	}
	if e, ok := errors.AsType[*browser.ScriptError](err); ok {
		return tool.Errorf("script", "Check the script against the page", "it threw %s", tool.Clip(e.Message, 600))
	}
	if e, ok := errors.AsType[*browser.KeyError](err); ok {
		return tool.Errorf("bad_key", "Give one key or chord, such as Enter, ArrowDown or Control+a; use type for text", "there is no key %s", e.Key)
	}
	return explainTarget(err)
}

func explainTarget(err error) error {
	if e, ok := errors.AsType[*browser.StaleRefError](err); ok {
		return tool.Errorf("stale_ref", "Call snapshot for new refs, or use a visible name", "%s", tool.Own(e.Error()))
	}
	if e, ok := errors.AsType[*browser.TargetError](err); ok {
		return tool.Errorf("bad_target", "Give a ref of this tab, a visible name, or a selector after css= or xpath=", "%s %s", e.Target, tool.Own(e.Reason))
	}
	if e, ok := errors.AsType[*browser.NotFoundError](err); ok {
		if len(e.Near) == 0 {
			return tool.Errorf("not_found", "Call snapshot to see what is there", "nothing matches %s", e.Target)
		}
		format, args := namedList(e.Near)
		return tool.Errorf("not_found", "Use one of these refs, or call snapshot", "nothing matches %s; similar: "+format, append([]any{e.Target}, args...)...)
	}
	if e, ok := errors.AsType[*browser.AmbiguousError](err); ok {
		format, args := namedList(e.Matches)
		next := "Use one of these refs"
		if e.Total > len(e.Matches) {
			next += ", or snapshot with a query for the others"
		}
		return tool.Errorf("ambiguous", next, "%d elements match %s: "+format, append([]any{e.Total, e.Target}, args...)...)
	}
	if e, ok := errors.AsType[*browser.NotActionableError](err); ok {
		format, args := named(e.Element)
		format, args = format+" is %s", append(args, tool.Own(e.Reason))
		if e.Obstacle != nil {
			by, more := named(*e.Obstacle)
			format, args = format+" by "+by, slices.Concat(args, more)
		}
		return tool.Errorf("not_actionable", remedy(e.Reason), format, args...)
	}
	return nil
}

func remedy(reason string) string {
	switch reason {
	case "covered":
		return "Close or answer what covers it first"
	case "hidden":
		return "Open the menu, tab or section that holds it first"
	case "disabled", "read-only":
		return "The page may need something else done first"
	case "not editable", "an option of a closed list":
		return "Use form_fill for fields other than text"
	}
	return "Call look to see the page"
}

func namedList(elements []browser.Description) (string, []any) {
	var formats []string
	var args []any
	for _, d := range elements {
		format, more := named(d)
		formats, args = append(formats, format), append(args, more...)
	}
	return strings.Join(formats, "; "), args
}

func explainNavigation(e *browser.NavigationError) error {
	if failed, ok := errors.AsType[*netguard.ConnError](netguard.CertificateError(e.URL, e.Reason)); ok {
		return tool.Errorf(failed.Code, failed.Remedy, "%s", failed.Cause)
	}
	code, next := "network", "Check the address and that the site is up"
	switch strings.TrimPrefix(e.Reason, "net::ERR_") {
	case "TIMED_OUT":
		code, next = "timeout", "The server sent nothing for 30 s: try again later"
	case "INVALID_URL":
		code, next = "bad_url", "Give a full address, such as https://example.com/"
	case "BLOCKED_BY_ADMINISTRATOR":
		code, next = "policy", "The policy URLBlocklist of this managed browser forbids the address: ask the administrator"
	case "UNSAFE_PORT":
		next = "Chrome refuses this port: serve the site on another"
	case "TOO_MANY_REDIRECTS":
		next = "The site redirects in a circle: try another of its addresses"
	case "SSL_PROTOCOL_ERROR":
		next = "The server may not speak HTTPS: try http://"
	case "INVALID_AUTH_CREDENTIALS":
		next = "The site asks for an HTTP password: call wait_for_human"
	case "CACHE_MISS":
		next = "That page answered a form, which is not sent again: call navigate"
	}
	return tool.Errorf(code, next, "%s did not load (%s)", e.URL, tool.Own(e.Reason))
}
