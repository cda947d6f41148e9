package mcpserver

import (
	"slices"

	"github.com/readback-mcp/readback/mcpserver/internal/acting"
	"github.com/readback-mcp/readback/mcpserver/internal/approval"
	"github.com/readback-mcp/readback/mcpserver/internal/dispatch"
	"github.com/readback-mcp/readback/mcpserver/internal/logintools"
	"github.com/readback-mcp/readback/mcpserver/internal/memorytools"
	"github.com/readback-mcp/readback/mcpserver/internal/metatools"
	"github.com/readback-mcp/readback/mcpserver/internal/mocking"
	"github.com/readback-mcp/readback/mcpserver/internal/originals"
	"github.com/readback-mcp/readback/mcpserver/internal/secrets"
	"github.com/readback-mcp/readback/mcpserver/internal/tabs"
	"github.com/readback-mcp/readback/mcpserver/internal/tool"
	"github.com/readback-mcp/readback/memory/seal"
	"github.com/readback-mcp/readback/research/netguard"
)

// wiring exists while a session is put together. Each group of tools takes from
// it only what it needs, and no tool ever sees it. Wiring does no I/O, so that
// a session costs nothing until it is used.
type wiring struct {
	config    Config
	guard     *netguard.Guard
	tabs      *tabs.Set
	originals *originals.Store
	secrets   *secrets.Set
	keys      *seal.Keeper
	memory    *memorytools.Env
	desk      *approval.Desk // nil unless writes need approval

	// What each group offers to those wired after it.
	actor *acting.Actor
	login *logintools.Env
	mocks *mocking.Mocks

	dispatcher *dispatch.Dispatcher
	closers    []func()
}

func wire(h *Host) *wiring {
	known := new(secrets.Set)
	w := &wiring{
		config: h.config, guard: h.guard, keys: h.keys, memory: &memorytools.Env{Memory: h.memory},
		tabs: tabs.NewSet(h.chrome, known), originals: new(originals.Store), secrets: known,
	}
	w.dispatcher = &dispatch.Dispatcher{Tabs: w.tabs, Secrets: w.secrets, Originals: w.originals, Log: h.config.Log}
	w.onClose(w.tabs.Close)
	w.desk = h.office.Open(w.tabs.Running, w.secrets.ScrubRequest)
	w.onClose(w.desk.Close)
	w.explain(explainLaunch)
	w.explain(explainNetwork)
	if h.config.ProfileDir != "" && h.config.CDPURL == "" {
		w.explain(tabs.ExplainBypass)
	}

	tools := slices.Concat(
		w.wireWorkflow(),
		w.wireLogin(),
		w.wireResearch(),
		w.wireMemory(),
		w.wireForms(),
		w.wireBrowse(),
		w.wireView(),
		w.wireIdentity(),
		w.wireScript(),
	)
	tools = w.wireTesting(tools)
	tool.Sort(tools)
	w.dispatcher.Tools = append(tools, metatools.Tool(tools, toolSets[h.config.Tools]))
	return w
}

// onClose runs closer when the session ends, last added first.
func (w *wiring) onClose(closer func()) {
	w.closers = append(w.closers, closer)
}

// explain words a library's errors for every tool. It returns nil for others.
func (w *wiring) explain(explainer func(error) error) {
	w.dispatcher.Explainers = append(w.dispatcher.Explainers, explainer)
}

// observe shows every finished call to observer.
func (w *wiring) observe(observer func(dispatch.Record)) {
	w.dispatcher.Observers = append(w.dispatcher.Observers, observer)
}
