package memorytools

import (
	"context"
	"slices"
	"strings"

	"github.com/readback-mcp/readback/mcpserver/internal/tool"
	"github.com/readback-mcp/readback/memory"
)

const maxWarnings = 3

func (e *Env) episode(form memory.Form, field, verdict, message string) memory.Episode {
	return memory.Episode{Site: form.Site, Form: form.Key, Field: e.Secrets.Scrub(field), Verdict: verdict, Message: e.Secrets.Scrub(message)}
}

// warnings returns the latest episodes of a page, once a visit.
func (e *Env) warnings(ctx context.Context, tab, address string, newVisit bool) ([]memory.Episode, error) {
	site, path := memory.Site(address), pageKey(address)
	e.mu.Lock()
	state := e.state(tab)
	shown := state.warned == site+path && !newVisit
	state.warned = site + path
	e.mu.Unlock()
	if shown || site == "" {
		return nil, nil
	}
	episodes, err := e.Memory.Episodes(ctx, site)
	episodes = slices.DeleteFunc(episodes, func(episode memory.Episode) bool { return pathOf(episode.Form) != path })
	return episodes[:min(len(episodes), maxWarnings)], err
}

// arrive warns of what went wrong on the tab's page. Opening a page also ends a wizard.
func (e *Env) arrive(ctx context.Context, call *tool.Call, opened bool) {
	tab, err := call.Tab(ctx)
	if err != nil {
		return
	}
	if opened {
		e.endVisit(tab.ID())
	}
	episodes, err := e.warnings(ctx, tab.ID(), tab.URL(), opened)
	call.Note(func(text *tool.Text) {
		if warn(text, episodes); err != nil {
			degraded(text, "it cannot warn of earlier trouble", err.Error())
		}
	})
}

func warn(text *tool.Text, episodes []memory.Episode) {
	for i, episode := range episodes {
		if i == 0 {
			text.Line("On an earlier visit:")
		}
		renderEpisode(text, episode, false)
	}
}

// renderEpisode quotes the verdict too: it is an old one, not this call's.
func renderEpisode(text *tool.Text, e memory.Episode, withPage bool) {
	text.Line("- %s %s", day(e.Last), strings.ToLower(e.Verdict))
	if withPage {
		text.Add(" on %s", e.Site+pathOf(e.Form))
	}
	if e.Field != "" {
		text.Add(" at %s", e.Field)
	}
	if e.Message != "" {
		text.Add(": %s", e.Message)
	}
	if e.Count > 1 {
		text.Add(" (%d times)", e.Count)
	}
}
