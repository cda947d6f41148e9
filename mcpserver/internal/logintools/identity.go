package logintools

import (
	"cmp"
	"context"
	"regexp"
	"sync"

	"github.com/readback-mcp/readback/mcpserver/internal/tabs"
	"github.com/readback-mcp/readback/mcpserver/internal/tool"
)

type identityRequest struct {
	Name   string `json:"name,omitempty" help:"Switches to this identity. A new name starts with no cookies."`
	Import string `json:"import,omitempty" help:"A Playwright storage-state file in an --upload-dir folder, of 5 MB at most. Its cookies and localStorage are added."`
	Drop   string `json:"drop,omitempty" help:"Discards this identity, with its tabs and cookies."`
}

type identityResult struct {
	Identities []tabs.Identity `json:"identities"`
	Created    bool            `json:"created,omitempty"`
	Imported   *imported       `json:"imported,omitempty"`
}

var identityName = regexp.MustCompile(`^[\pL\pN][\pL\pN_.@ -]{0,39}$`)

// identities is the state behind the identity tool.
type identities struct {
	*Env
	tabs    *tabs.Set
	folders []string

	switching sync.Mutex
	current   string
	signIns   map[string]map[string]signedIn // of the others, by name
}

// IdentityTool returns the tool that switches between the users of a session. It imports files from the folders only.
func (e *Env) IdentityTool(set *tabs.Set, folders []string) tool.Tool {
	all := &identities{Env: e, tabs: set, folders: folders, current: tabs.FirstIdentity, signIns: map[string]map[string]signedIn{}}
	return tool.Define(tool.Spec{
		Name: "identity", Group: tool.Browse, Local: true,
		Description: "Switch between users with their own cookies, or import a storage state.",
		Help: `Each identity has its own cookies, storage, tabs, headers and emulation, and all later calls use the current one. The first is "default", ` +
			"and there can be 10. With no arguments it lists them.",
		Positional: []string{"name"},
		Examples:   []string{`{"name":"customer"}`, `{"name":"admin","import":"admin.json"}`},
	}, all.run)
}

func (all *identities) run(ctx context.Context, call *tool.Call, req identityRequest) (r identityResult, err error) {
	if req.Name != "" && !identityName.MatchString(req.Name) {
		return r, tool.Errorf("bad_argument", "Give up to 40 letters and digits", "%s is no name for an identity", req.Name)
	}
	var state *storageState
	if req.Import != "" {
		if state, err = readStorageState(req.Import, all.folders); err != nil {
			return r, err
		}
	}
	all.switching.Lock()
	defer all.switching.Unlock()
	if req.Name != "" || state != nil {
		if r.Created, err = all.become(ctx, call, cmp.Or(req.Name, all.current)); err != nil {
			return r, err
		}
	}
	if state != nil {
		open, err := all.tabs.Browser(ctx)
		if err != nil {
			return r, err
		}
		if r.Imported, err = all.load(ctx, open, state); err != nil {
			return r, err
		}
	}
	if req.Drop != "" {
		if err := all.tabs.Drop(ctx, req.Drop); err != nil {
			return r, err
		}
		delete(all.signIns, req.Drop)
	}
	r.Identities, err = all.tabs.Identities(ctx)
	return r, err
}

// become also exchanges the sign-ins that static reads use, or one user's token would go out for another.
func (all *identities) become(ctx context.Context, call *tool.Call, name string) (created bool, err error) {
	if created, err = all.tabs.Become(ctx, name, call.Note); err != nil {
		return false, err
	}
	all.mu.Lock()
	defer all.mu.Unlock()
	all.signIns[all.current] = all.active
	all.active, all.current = all.signIns[name], name
	return created, nil
}

func (r identityResult) Render(text *tool.Text) {
	for _, identity := range r.Identities {
		text.Line("%s", identity.Name)
		if identity.Current && r.Created {
			text.Add(" (current, new)")
		} else if identity.Current {
			text.Add(" (current)")
		}
		for _, id := range identity.Tabs {
			text.Add(" %s", tool.Own(id))
		}
	}
	if in := r.Imported; in != nil {
		text.Line("Imported cookies: %d; localStorage items: %d. Open a page to see whether they sign in.", in.Cookies, in.Items)
		if in.Lost > 0 {
			text.Add(" Expired or invalid cookies, left out: %d.", in.Lost)
		}
		if in.Databases {
			text.Add(" IndexedDB is not imported.")
		}
	}
}
