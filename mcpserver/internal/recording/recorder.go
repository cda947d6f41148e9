// Package recording keeps what a session did, in memory, and is the record tool that writes it out as a test.
package recording

import (
	"context"
	"encoding/json"
	"sync"

	"github.com/readback-mcp/readback/forms"
	"github.com/readback-mcp/readback/mcpserver/internal/output"
	"github.com/readback-mcp/readback/mcpserver/internal/secrets"
	"github.com/readback-mcp/readback/mcpserver/internal/tool"
	"github.com/readback-mcp/readback/memory/vault"
)

// A session keeps its first maxActions, as long as their arguments fit in maxBytes.
const (
	maxActions = 2000
	maxBytes   = 16 << 20
)

// kept maps each tool that is recorded to the test that tells its deeds from its looks. Nil stands for all its calls.
var kept = map[string]func(*action) bool{
	"navigate": nil, "back": nil, "click": nil, "type": nil, "press": nil, "hover": nil, "drag": nil, "dialog": nil, "wait_for": nil,
	"form_fill": nil, "fill_field": nil, "form_submit": nil,
	"viewport": hasArguments, "tabs": hasArguments, "mock": hasArguments,
	"identity": hasArguments, "headers": hasArguments, "emulate": hasArguments,
	"page_tools": func(a *action) bool { return a.text("name") != "" },
	"scroll":     changed, "eval": changed,
	"login": func(a *action) bool { return a.want != "" && a.text("action") != "save" },
	"task":  func(a *action) bool { return a.text("action") != "status" },
}

func hasArguments(a *action) bool { return len(a.args) > 0 }
func changed(a *action) bool      { return a.Changed || a.Submit != nil }

// Recorder is one session's. It is safe for concurrent use.
type Recorder struct {
	Secrets *secrets.Set
	Vault   *vault.Vault
	Output  output.Folder

	mu      sync.Mutex
	actions []*action
	bytes   int
	full    bool
}

// Follow returns the tool with its calls recorded, if it is one that acts.
func (r *Recorder) Follow(t tool.Tool) tool.Tool {
	counts, ok := kept[t.Name]
	if !ok {
		return t
	}
	return t.Around(func(ctx context.Context, call *tool.Call, args json.RawMessage, run func() (tool.Result, error)) (tool.Result, error) {
		a := newAction(t.Spec, args)
		a.replaceRefs(ctx, call)
		signInPage := r.signInPage(ctx, call, a)
		hadFrames := a.aims() && a.text("url") == "" && hasFrames(ctx, call)
		result, err := run()
		if err != nil {
			return result, err
		}
		// A login with no arguments only lists, and must not start Chrome.
		if t.Tab != tool.NoTab && (counts == nil || hasArguments(a)) {
			if tab, err := call.Tab(ctx); err == nil {
				a.tab, a.page = tab.ID(), tab.URL()
			}
		}
		if a.conclude(result) && (counts == nil || counts(a)) {
			if signInPage != "" && len(a.Sent) > 0 {
				a.args["url"] = signInPage
			}
			a.framed = a.aims() && (hadFrames || hasFrames(ctx, call)) && !a.inMainFrame(ctx, call)
			r.add(a, len(args))
		}
		return result, nil
	})
}

// signInPage returns the address that a login will take from the vault, which a later run may not have.
func (r *Recorder) signInPage(ctx context.Context, call *tool.Call, a *action) string {
	if a.spec.Name != "login" || a.text("name") == "" || a.text("url") != "" {
		return ""
	}
	c, err := r.Vault.Get(ctx, a.text("name"))
	if err != nil {
		return ""
	}
	if tab, err := call.Tab(ctx); err == nil {
		if page, err := forms.ReadAccountPage(ctx, tab, c.Origin()); err == nil && page.HasForm(c.Origin()) {
			return ""
		}
	}
	return c.URL
}

func (r *Recorder) add(a *action, size int) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.bytes += size; r.bytes > maxBytes || len(r.actions) == maxActions {
		r.full = true
		return
	}
	if last := len(r.actions) - 1; last >= 0 {
		switch earlier := r.actions[last].clone(); {
		case a.repeats(earlier), a.retries(earlier) && !earlier.unsend():
			r.actions = r.actions[:last]
		default:
			r.actions[last] = earlier
		}
	}
	r.actions = append(r.actions, a)
}
