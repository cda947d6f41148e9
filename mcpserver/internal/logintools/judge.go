package logintools

import (
	"github.com/readback-mcp/readback/mcpserver/internal/acting"
	"github.com/readback-mcp/readback/mcpserver/internal/tool"
	"github.com/readback-mcp/readback/workflow"
)

// An attempt is what was seen around the last step of a sign-in.
type attempt struct {
	before, after *sight
	// submit is nil if the form sent itself.
	submit *acting.Submit
	// status is the worst answer to a request of the step.
	status int
	// token is set if a cookie, a stored value or a bearer token that may hold a sign-in is new.
	token    bool
	username string
}

// A ruling is a verdict with its reason, in our own words. Quote is the page's.
type ruling struct {
	verdict       tool.Verdict
	reason, quote string
}

// judge calls a sign-in good only on evidence that it is. That the form has
// gone is none: it also goes for a lock-out notice or a request to check one's e-mail.
func (a attempt) judge() ruling {
	after, said := a.after, a.after.message()
	var submitted workflow.Verdict
	if a.submit != nil {
		submitted = a.submit.Verdict
	}
	signOut := after.signOut && !a.before.signOut
	stayed := after.step != nil && after.step.password != nil || after.step != nil && after.step.asks() == a.before.step.asks()
	switch status := max(a.status, after.status); {
	case status >= 500 || submitted == workflow.Failed && (status < 400 || status == 404) && !signOut:
		return ruling{tool.Failed, "the server or the network failed", ""}
	case status >= 400 && (status != 404 || a.status == 404), submitted == workflow.NotAccepted && !signOut:
		return ruling{tool.NotAccepted, "the site refused the " + a.before.step.asks(), ""}
	case stayed && !signOut && a.token && submitted == workflow.Accepted && a.submit.Confirmation != "" && a.submit.URL == "":
		return ruling{tool.Accepted, "a session began, and the page says", a.submit.Confirmation}
	case stayed && !signOut && (a.submit == nil || submitted == workflow.NoEffect || submitted == workflow.Uncertain) && !refusalWords.in(said):
		return ruling{tool.Uncertain, "the sign-in form is still there", ""}
	case stayed && !signOut:
		return ruling{tool.NotAccepted, "the page asks for the " + after.step.asks() + " again", ""}
	case refusalWords.in(said) && !signOut:
		return ruling{tool.NotAccepted, "the page says", said}
	case pendingWords.in(after.headings) && (!signOut || authPath.in(after.path())), !signOut && pendingWords.in(said):
		return ruling{tool.NextStep, "the page says", said}
	case signOut && !refusalWords.in(after.headings):
		return ruling{tool.Accepted, "the page offers to sign out", ""}
	case after.signIn != "":
		return ruling{tool.Uncertain, "the page still offers", after.signIn}
	case after.notice() != "":
		return ruling{tool.Uncertain, "nothing shows a signed-in account, and the page says", after.notice()}
	}
	arrived := !authPath.in(after.path())
	named := after.names(a.username) && !a.before.names(a.username)
	switch {
	case named && (a.token || submitted == workflow.Accepted) && (arrived || a.token && after.url == a.before.url && submitted == workflow.Accepted):
		return ruling{tool.Accepted, "the page names the account", ""}
	case a.token && (arrived && after.url != a.before.url || after.menuSignOut && !a.before.menuSignOut):
		return ruling{tool.Accepted, "a session began, and the site moved on from its sign-in page", ""}
	case a.token && submitted == workflow.Accepted && a.submit.Confirmation != "":
		return ruling{tool.Accepted, "a session began, and the page says", a.submit.Confirmation}
	}
	return ruling{tool.Uncertain, "the form has gone, but nothing shows a signed-in account", ""}
}

// judgeRestored compares a page as it was without the saved session, and as it is with it.
func judgeRestored(without, with *sight, username string) ruling {
	switch {
	case with.status >= 500:
		return ruling{tool.Failed, "the server failed", ""}
	case with.signedOut():
		return ruling{tool.NotAccepted, "the site asks to sign in, so the saved session has ended", ""}
	case refusalWords.in(with.message()) && !with.signOut:
		return ruling{tool.NotAccepted, "the page says", with.message()}
	case with.status >= 400:
	case with.signOut:
		return ruling{tool.Accepted, "the page offers to sign out", ""}
	case pendingWords.in(with.message()):
		return ruling{tool.NextStep, "the page says", with.message()}
	case without.signedOut():
		return ruling{tool.Accepted, "the page no longer asks to sign in", ""}
	case with.names(username) && !without.names(username):
		return ruling{tool.Accepted, "the page names the account", ""}
	}
	return ruling{tool.Uncertain, "the session was restored, but nothing shows a signed-in account", ""}
}
