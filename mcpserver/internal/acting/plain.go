// Package acting runs an action under a watch.
package acting

import (
	"context"

	"github.com/readback-mcp/readback/browser"
	"github.com/readback-mcp/readback/mcpserver/internal/tool"
)

// Actor runs one session's actions.
type Actor struct{}

// Action describes an action.
type Action struct {
	Expect                         []string
	Confirm, Script, Opens, NoText bool
}

// Submit is the verdict on a submitted form.
type Submit struct{}

// Lookup reports whether the form only looked something up.
func (*Submit) Lookup() bool { return false }

// Outcome is what an action did.
type Outcome struct {
	Changes *browser.Changes `json:"-"`
	Submit  *Submit          `json:"submit,omitempty"`
}

// Render writes the verdicts.
func (*Outcome) Render(*tool.Text) {}

// Opened notes that a page was opened.
func (*Actor) Opened(*browser.Tab) {}

// Do runs act and settles.
func (*Actor) Do(ctx context.Context, tab *browser.Tab, action Action, act func(context.Context) error) (*Outcome, error) {
	if len(action.Expect) > 0 {
		return nil, tool.Errorf("bad_argument", "Leave it out", "expect is not available")
	}
	watch, err := tab.Watch(ctx, browser.WatchOptions{NoText: action.NoText})
	if err != nil {
		return nil, err
	}
	defer watch.Close()
	if err := act(ctx); err != nil {
		return nil, err
	}
	changes, err := watch.Settle(ctx, 0)
	return &Outcome{Changes: changes}, err
}
