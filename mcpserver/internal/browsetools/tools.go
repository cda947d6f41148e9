// Package browsetools holds the tools that move about in a page and act on it.
// The reply to an action is what it changed.
package browsetools

import (
	"context"
	"strings"

	"github.com/readback-mcp/readback/browser"
	"github.com/readback-mcp/readback/forms"
	"github.com/readback-mcp/readback/mcpserver/internal/acting"
	"github.com/readback-mcp/readback/mcpserver/internal/secrets"
	"github.com/readback-mcp/readback/mcpserver/internal/tabs"
	"github.com/readback-mcp/readback/mcpserver/internal/tool"
)

// Env is the part of a session that these tools use.
type Env struct {
	// Vault replaces each {{secret:NAME}} in an entry, and binds the entry to its origin.
	Vault func(context.Context, *forms.Entry) error

	Tabs       *tabs.Set
	Actor      *acting.Actor
	Secrets    *secrets.Set
	UploadDirs []string
	// Facts replaces each {{fact:KEY}} in a text.
	Facts func(ctx context.Context, text string) (string, error)
}

// Tools returns the tools, bound to one session.
func (e *Env) Tools() []tool.Tool {
	return []tool.Tool{
		e.navigate(), e.click(), e.typeText(), e.press(), e.tabs(), e.back(), e.scroll(), e.hover(), e.drag(),
		e.waitFor(), e.waitForHuman(), dialog(), e.eval(), e.pageTools(), contextNotes(),
	}
}

// act runs an action through the gate and the guards, and reports what it changed.
func (e *Env) act(ctx context.Context, tab *browser.Tab, action acting.Action, do func(context.Context) error) (Report, error) {
	outcome, err := e.Actor.Do(ctx, tab, action, do)
	if err != nil {
		return Report{}, err
	}
	return e.report(ctx, tab, outcome.Changes, outcome)
}

// find resolves a target and names it, which cannot be done once an action has removed it.
func find(ctx context.Context, tab *browser.Tab, target string) (*browser.Element, browser.Description, error) {
	el, err := tab.Resolve(ctx, target)
	if err != nil {
		return nil, browser.Description{}, err
	}
	described, err := el.Describe(ctx)
	return el, described, err
}

// named is the format of an element, and its arguments: `button "Save" [e3]`.
func named(d browser.Description) (format string, args []any) {
	format, args = "%s", []any{role(d.Role)}
	if d.Name != "" {
		format, args = format+" %s", append(args, tool.Clip(d.Name, 80))
	}
	format, args = format+" [%s]", append(args, tool.Own(d.Ref))
	if d.Within != "" {
		format, args = format+" near %s", append(args, tool.Clip(d.Within, 50))
	}
	return format, args
}

// role prints a role bare. A custom element's tag stands in for one, and that is the page's text.
func role(name string) any {
	for _, r := range name {
		if !strings.ContainsRune("abcdefghijklmnopqrstuvwxyz123456", r) || len(name) > len("menuitemcheckbox") {
			return tool.Clip(name, 40)
		}
	}
	return tool.Own(name)
}

func addElement(text *tool.Text, d browser.Description) {
	format, args := named(d)
	text.Add(format, args...)
}

// actionResult is the result of a tool that does one thing to at most one element.
type actionResult struct {
	verb    string
	Element *browser.Description `json:"element,omitempty"`
	State   browser.State        `json:"state,omitempty"` // of the element afterwards
	Report
}

func (r actionResult) Render(text *tool.Text) {
	text.Line("%s", tool.Own(r.verb))
	if r.Element != nil {
		text.Add(" ")
		addElement(text, *r.Element)
	}
	if r.State != "" {
		text.Add(": it is %s", tool.Own(r.State))
	}
	text.Add(".")
	r.Report.Render(text)
}
