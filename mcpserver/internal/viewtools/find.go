package viewtools

import (
	"cmp"
	"context"
	"errors"
	"strings"

	"github.com/readback-mcp/readback/browser"
	"github.com/readback-mcp/readback/browser/snapshot"
	"github.com/readback-mcp/readback/mcpserver/internal/secrets"
	"github.com/readback-mcp/readback/mcpserver/internal/tool"
)

const defaultFindLimit = 50

type findRequest struct {
	Pattern string `json:"pattern,omitempty" desc:"Text, label, css=… or xpath=…"`
	Target  string `json:"target,omitempty" rare:"true" help:"The same as pattern."`
	Limit   int    `json:"limit,omitempty" min:"1" max:"1000" help:"How many to list. The default is 50."`
}

type findResult struct {
	Total        int       `json:"total"`
	Elements     []element `json:"elements"`
	UnreadFrames int       `json:"unread_frames,omitempty"`
}

// element is the typed form of a line that find or look lists.
type element struct {
	Ref    string   `json:"ref"`
	Role   string   `json:"role"`
	Name   string   `json:"name"`
	Value  string   `json:"value,omitempty"`
	URL    string   `json:"url,omitempty"`
	States []string `json:"states,omitempty"`
}

func findTool(known *secrets.Set) tool.Tool {
	return tool.Define(tool.Spec{
		Name:        "find",
		Description: "List matching elements with refs; with no pattern, everything clickable.",
		Help: "Searches all frames and shadow roots, and does not wait. Words match any part of a visible text, name or label. " +
			"A selector also finds hidden elements, which are listed without their text. " +
			"Clickable includes plain elements with a script's click handler.",
		Group: tool.Browse, ReadOnly: true, Tab: tool.ReadsTab,
		Positional: []string{"pattern"},
		Examples:   []string{`{"pattern":"Add to cart"}`, `{"pattern":"css=.result a"}`},
	}, func(ctx context.Context, call *tool.Call, request findRequest) (*findResult, error) {
		tab, err := call.Tab(ctx)
		if err != nil {
			return nil, err
		}
		pattern := strings.TrimSpace(cmp.Or(request.Pattern, request.Target))
		pattern = strings.TrimPrefix(strings.TrimPrefix(pattern, "text="), "label=")
		limit := cmp.Or(request.Limit, defaultFindLimit)
		found, err := snapshot.Find(ctx, tab, pattern, limit)
		if selector := asSelector(pattern); err == nil && found.Total == 0 && selector != "" {
			found, err = snapshot.Find(ctx, tab, selector, limit)
			if invalid := new(browser.TargetError); errors.As(err, &invalid) {
				err = nil // they were words after all
			}
		}
		return &findResult{Total: found.Total, Elements: elements(found.Elements, known), UnreadFrames: found.UnreadFrames}, err
	})
}

// asSelector adds the prefix to what looks like a selector without one, and otherwise returns "".
func asSelector(pattern string) string {
	switch {
	case strings.HasPrefix(pattern, "css="), strings.HasPrefix(pattern, "xpath="):
		return ""
	case strings.HasPrefix(pattern, "//"):
		return "xpath=" + pattern
	case strings.ContainsAny(pattern, "#.[>"):
		return "css=" + pattern
	}
	return ""
}

// elements scrubs before a line is shortened: half of a secret would slip past the dispatcher.
func elements(found []snapshot.Found, known *secrets.Set) []element {
	all := make([]element, len(found))
	for i, f := range found {
		f.Name, f.Value = known.Scrub(f.Name), known.Scrub(f.Value)
		all[i] = element(f)
	}
	return all
}

func listElements(all []element) string {
	lines := make([]string, len(all))
	for i, e := range all {
		lines[i] = snapshot.Found(e).String()
	}
	return strings.Join(lines, "\n")
}

func (r *findResult) Render(text *tool.Text) {
	if r.UnreadFrames > 0 {
		text.Verdict(tool.Partial, ": %d frames did not answer.", r.UnreadFrames)
	}
	if r.Total == 0 {
		text.Line("Found nothing. Try fewer words, css=…, or snapshot.")
		return
	}
	text.Line("Found %d", r.Total)
	if len(r.Elements) < r.Total {
		text.Add("; the first %d follow. Narrow the pattern or raise limit", len(r.Elements))
	}
	text.Add(".")
	text.Page(listElements(r.Elements))
}
