// Package formtools holds the tools that inspect, fill and submit forms.
package formtools

import (
	"context"
	"errors"

	"github.com/readback-mcp/readback/forms"
	"github.com/readback-mcp/readback/mcpserver/internal/acting"
	"github.com/readback-mcp/readback/mcpserver/internal/memorytools"
	"github.com/readback-mcp/readback/mcpserver/internal/secrets"
	"github.com/readback-mcp/readback/mcpserver/internal/tool"
)

// Env is what the form tools need of a session.
type Env struct {
	// Vault replaces each {{secret:NAME}} in an entry, and binds the entry to its origin.
	Vault func(context.Context, *forms.Entry) error

	Actor   *acting.Actor
	Secrets *secrets.Set
	Memory  *memorytools.Env
	// UploadDirs are the only folders that files may be uploaded from.
	UploadDirs []string
}

// Tools declares the form tools.
func (e *Env) Tools() []tool.Tool {
	return []tool.Tool{e.fill(), e.submit(), e.inspect(), e.fillField()}
}

// Explain words the errors of package forms, and returns nil for others.
func Explain(err error) error {
	if several, ok := errors.AsType[*forms.ButtonsError](err); ok {
		var names []string
		for _, b := range several.Buttons {
			names = append(names, b.Name)
		}
		return tool.Refusal(tool.Ambiguous, "Nothing was sent. Call form_submit with one of them as button", "the form could be sent by %s", names)
	}
	switch {
	case errors.Is(err, forms.ErrNoForm):
		return tool.Errorf("no_form", "Open the page or dialog that has it; snapshot shows what is there", "the page shows no form")
	case errors.Is(err, forms.ErrTooLarge):
		return tool.Errorf("bad_argument", "Split it over several calls", "a call fills at most 1,000 fields, with values of up to 1 MiB")
	}
	return nil
}
