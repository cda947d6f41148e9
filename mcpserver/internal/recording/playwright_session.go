package recording

import (
	"slices"

	"github.com/readback-mcp/readback/mcpserver/internal/tool"
)

// pages tells which of a session's tabs the test's variable "page" stands for.
type pages struct {
	// tabbed is set if the flow uses several tabs, and switched once it has changed its identity.
	tabbed, switched bool
	// current is empty while the page's id is not known. known are the entries of the variable "tabs".
	current string
	known   []string
}

func usesTabs(a *action) bool { return a.spec.Name == "tabs" || a.text("tab") != "" }

// tab writes a tab's variable. One that is new is the page itself if that had no id yet, and otherwise a popup.
func (e *export) tab(id string) string {
	variable := "tabs[" + e.name(id) + "]"
	switch {
	case slices.Contains(e.known, id):
		return variable
	case e.current == "":
		e.add("%s = page;", variable)
		e.current = id
	default:
		e.add("%s = await popup(page, tabs);", variable)
	}
	e.known = append(e.known, id)
	return variable
}

func (e *export) turnTo(id string) {
	if !e.tabbed || id == "" {
		return
	}
	if variable := e.tab(id); id != e.current {
		e.add("page = %s;", variable)
		e.current = id
	}
}

func (e *export) tabs(a *action) {
	if e.turnTo(a.text("select")); a.text("close") != "" {
		e.add("await %s.close();", e.tab(a.text("close")))
	}
	if a.Opened != "" {
		e.add("page = tabs[%s] = await page.context().newPage();", e.name(a.Opened))
		e.add("await page.goto(%s);", e.text(e.address(a, "open"), "url"))
		e.current, e.known = a.Opened, append(e.known, a.Opened)
	}
}

// become leaves the rest to a person: an import's folder is not known, and Playwright's routes belong to one context.
func (e *export) become(a *action) {
	if len(a.args) > 1 || a.text("name") == "" || e.mocked {
		e.byHand("this call of identity")
		return
	}
	if !e.switched {
		e.add("const users = { default: page };")
	}
	e.switched, e.current = true, ""
	e.add("page = await become(users, %s);", e.name(a.text("name")))
}

// login covers a sign-in that worked with a password and no code.
func (e *export) login(a *action) {
	if a.want != tool.Accepted || !slices.Contains(a.Sent, "password") || slices.Contains(a.Sent, "code") {
		e.byHand("this call of login")
		return
	}
	if a.text("url") != "" {
		e.open(a)
	}
	username := `""`
	if slices.Contains(a.Sent, "username") {
		username = e.credential(a.text("name"), "username")
	}
	e.add("await signIn(page, %s, %s);", username, e.credential(a.text("name"), "password"))
}

// answerDialog sets the one answer to the next dialog.
func (e *export) answerDialog(answer string) {
	e.add("onDialog(page, (dialog) => dialog.%s);", answer)
}

// confirm accepts the dialog of a step that has confirm, and returns what ends that. No answer may be left for a later step.
func (e *export) confirm(a *action) (end func()) {
	answered, untold := e.answered, a.spec.Name == "form_fill" || a.spec.Name == "form_submit"
	if a.Dialogs > 0 || a.Submit != nil {
		e.answered = false
	}
	switch {
	case answered, !a.is("confirm"):
	case a.Dialogs > 0:
		e.answerDialog("accept()")
	case untold:
		e.answerDialog("accept()")
		return func() { e.add(`page.removeAllListeners("dialog");`) }
	}
	return func() {}
}
