package doctor

import (
	"context"
	"fmt"

	"github.com/readback-mcp/readback/mcpserver"
)

// checkMemory opens the store with the key and tries the model. It saves nothing.
func checkMemory(ctx context.Context, config mcpserver.Config) Finding {
	m, err := config.OpenMemory()
	if err != nil {
		return Finding{Broken, "memory", err.Error()}
	}
	if m == nil {
		return Finding{Note, "memory", "off"}
	}
	defer m.Close()
	status, err := m.Status(ctx)
	if err != nil {
		return Finding{Broken, "memory", err.Error()}
	}
	model, err := m.CheckModel(ctx)
	if err != nil {
		return Finding{Broken, "memory", err.Error()}
	}
	search := "search is lexical until you run `readback memory model`"
	if model != "" {
		search = "search is hybrid, with " + model
	}
	return Finding{Works, "memory", fmt.Sprintf("%s in %s; %s", status.Counts, status.Store, search)}
}
