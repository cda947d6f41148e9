package browsetools

import (
	"errors"

	"github.com/readback-mcp/readback/mcpserver/internal/tool"
	"github.com/readback-mcp/readback/research/netguard"
)

func (r Report) renderEvents(text *tool.Text) {
	for _, d := range r.Dialogs[max(0, len(r.Dialogs)-maxListed):] {
		switch {
		case d.Type == "beforeunload":
			text.Line("The page warned of unsaved changes, and was left.")
		case d.Type == "alert":
			text.Line("Alert: %s", d.Message)
		case d.Accepted:
			text.Line("Accepted the %s dialog %s", tool.Own(d.Type), d.Message)
		default:
			text.Line(`Dismissed the %s dialog %s. To accept it, call dialog {"accept":true} and repeat the action.`, tool.Own(d.Type), d.Message)
		}
	}
	for _, popup := range r.Popups[:min(len(r.Popups), maxListed)] {
		if failure := r.unreached[popup.ID]; failure != nil {
			text.Line("New tab %s did not load %s.", tool.Own(popup.ID), popup.URL)
			renderUnreached(text, failure)
		} else {
			text.Line("New tab %s: %s. Pass it as tab to use it.", tool.Own(popup.ID), popup.URL)
		}
	}
	for _, d := range r.Downloads {
		switch {
		case d.WebPage:
			text.Verdict(tool.Failed, ": the download is not %s but a web page, such as a sign-in or an error. It is in %s.", d.Name, tool.Clip(d.Path, 1000))
		case d.State == "completed":
			text.Line("Downloaded %s (%d bytes)", tool.Clip(d.Path, 1000), d.Size)
		case d.State == "canceled":
			text.Verdict(tool.Failed, ": the download of %s broke off or was refused.", d.Name)
		default:
			text.Line("Downloading %s: %d bytes so far. A later reply tells when it ends.", d.Name, d.Size)
		}
	}
	if r.Copied != "" {
		text.Line("Copied to the clipboard: %s", tool.Clip(r.Copied, 1000))
	}
	if r.WantsFiles {
		text.Line("A file chooser opened: repeat the click with files.")
	}
}

// renderUnreached tells why a popup did not load. The action itself was done, so this is no error of the call's.
func renderUnreached(text *tool.Text, failure error) {
	if failed, ok := errors.AsType[*netguard.ConnError](failure); ok {
		text.Verdict(tool.Failed, ": %s.", failed.Cause)
		return
	}
	renderFailure(text, failure)
}

func (r Report) renderRequests(text *tool.Text) {
	for _, request := range r.Requests[:min(len(r.Requests), maxListed)] {
		text.Line("%s %s", method(request.Method), tool.Clip(request.URL, 120))
		blocked, _ := errors.AsType[*netguard.Blocked](request.refused)
		broken, _ := errors.AsType[*netguard.ConnError](request.refused)
		switch {
		case blocked != nil && request.redirected:
			text.Add(" was redirected to %s, which is blocked: %s", blocked.Target, tool.Own(blocked.Rule))
		case broken != nil:
			text.Add(" failed: %s", broken.Cause)
		case blocked != nil:
			text.Add(" was blocked: %s", tool.Own(blocked.Rule))
		case request.Failure != "":
			text.Add(" failed: %s", tool.Own(request.Failure))
		case request.Pending:
			text.Add(" has no answer yet")
		case request.failed():
			text.Add(" failed: HTTP %d", request.Status)
		default:
			text.Add(" got HTTP %d", request.Status)
		}
	}
	if more := len(r.Requests) - maxListed; more > 0 {
		text.Add(", and %d more requests (see diagnostics)", more)
	}
}

// method prints the usual methods bare. A script may make up any other, such as ACCEPTED.
func method(name string) any {
	switch name {
	case "GET", "POST", "PUT", "PATCH", "DELETE", "HEAD":
		return tool.Own(name)
	}
	return tool.Clip(name, 20)
}
