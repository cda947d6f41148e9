package mcpserver

import (
	"slices"
	"sync"

	"github.com/readback-mcp/readback/browser"
	"github.com/readback-mcp/readback/mcpserver/internal/dispatch"
	"github.com/readback-mcp/readback/research/ledger"
)

// reportTyping tells the ledger after each call what was entered on which
// site, so that a comment the agent posted cannot be cited from a plain read.
func (w *wiring) reportTyping(sources *ledger.Ledger) {
	var mu sync.Mutex
	var reported map[*browser.Tab][]string
	w.observe(func(dispatch.Record) {
		running := w.tabs.Running()
		if running == nil {
			return
		}
		mu.Lock()
		defer mu.Unlock()
		now := map[*browser.Tab][]string{}
		for _, tab := range running.Tabs() {
			before := reported[tab]
			now[tab] = tab.Typed()
			for i, text := range now[tab] {
				// A full history shifts rather than grows.
				if i >= len(before) || text != before[i] && !slices.Contains(before, text) {
					sources.RecordTyped(tab.URL(), text)
				}
			}
		}
		reported = now
	})
}
