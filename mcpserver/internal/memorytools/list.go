package memorytools

import (
	"context"

	"github.com/readback-mcp/readback/mcpserver/internal/tool"
	"github.com/readback-mcp/readback/memory"
)

type listRequest struct {
	Kind string `json:"kind,omitempty" enum:"facts,playbooks,episodes,sources" help:"The default is facts."`
}

type listResult struct {
	Counts    memory.Counts    `json:"counts"`
	Facts     []memory.Fact    `json:"facts,omitempty"`
	Playbooks []memory.Mapping `json:"playbooks,omitempty"`
	Episodes  []memory.Episode `json:"episodes,omitempty"`
	Sources   []memory.Source  `json:"sources,omitempty"`
}

func (e *Env) list() tool.Tool {
	return tool.Define(tool.Spec{
		Name: "memory_list", Group: tool.Memory, Local: true, ReadOnly: true,
		Description: "List the saved facts, or another kind of memory.",
		Positional:  []string{"kind"}, Examples: []string{`{}`, `{"kind":"sources"}`},
	}, func(ctx context.Context, _ *tool.Call, req listRequest) (r listResult, err error) {
		if err := e.need(); err != nil {
			return r, err
		}
		status, err := e.Memory.Status(ctx)
		if err != nil {
			return r, err
		}
		switch r.Counts = status.Counts; req.Kind {
		case "playbooks":
			r.Playbooks, err = e.Memory.Playbooks(ctx)
		case "episodes":
			r.Episodes, err = e.Memory.Episodes(ctx, "")
		case "sources":
			r.Sources, err = e.Memory.Sources(ctx)
		default:
			r.Facts, err = e.Memory.Facts(ctx)
		}
		return r, err
	})
}

func (r listResult) Render(text *tool.Text) {
	text.Line("Memory holds %s.", tool.Own(r.Counts.String()))
	for _, fact := range r.Facts {
		renderFact(text, fact, 200)
	}
	for i, m := range r.Playbooks {
		if i == 0 || m.Site != r.Playbooks[i-1].Site || m.Form != r.Playbooks[i-1].Form {
			text.Line("%s:", m.Site+pathOf(m.Form))
		}
		text.Line("- %s takes %s (won %d, lost %d)", m.Label, m.Fact, m.Wins, m.Losses)
	}
	for _, episode := range r.Episodes {
		renderEpisode(text, episode, true)
	}
	for _, source := range r.Sources {
		text.Line("- %s %s, read %s", tool.Clip(source.URL, 2000), tool.Clip(source.Title, 80), day(source.Fetched))
	}
}

func renderFact(text *tool.Text, fact memory.Fact, limit int) {
	text.Line("- %s = %s", fact.Key, tool.Clip(fact.Value, limit))
	if fact.LearnedOn != "" {
		text.Add(" (learned on %s)", fact.LearnedOn)
	}
}
