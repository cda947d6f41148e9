package recording

import (
	"context"
	"slices"

	"github.com/readback-mcp/readback/mcpserver/internal/tool"
)

// aims reports whether the action is one whose elements the export can look for in frames.
func (a *action) aims() bool {
	return slices.Contains([]string{"click", "hover", "type", "form_fill", "form_submit"}, a.spec.Name)
}

func hasFrames(ctx context.Context, call *tool.Call) bool {
	tab, err := call.Tab(ctx)
	return err == nil && len(tab.Frames()) > 1
}

// inMainFrame reports whether all that the action acted on is still there, and in no frame.
func (a *action) inMainFrame(ctx context.Context, call *tool.Call) bool {
	var refs []string
	if a.Element != nil {
		refs = append(refs, a.Element.Ref)
	}
	for _, f := range a.fields {
		if f.found != nil {
			refs = append(refs, f.found.Ref)
		}
	}
	tab, err := call.Tab(ctx)
	return err == nil && refs != nil && !slices.ContainsFunc(refs, func(ref string) bool {
		matches, _ := tab.Matches(ctx, ref) // none if it is gone
		return len(matches) == 0 || matches[0].Element.Frame.Parent() != nil
	})
}
