package memorytools

import (
	"cmp"
	"context"
	"errors"
	"strings"

	"github.com/readback-mcp/readback/mcpserver/internal/tool"
	"github.com/readback-mcp/readback/memory"
	"github.com/readback-mcp/readback/research/ledger"
)

// keepSources saves the pages that were read since it last ran. Those that it
// does not get to are left for the next time.
func (e *Env) keepSources(ctx context.Context, call *tool.Call) {
	if !e.KeepSources {
		return
	}
	for _, s := range e.Ledger.Untouched() {
		e.mu.Lock()
		done := e.kept[s.URL] == s.Hash
		e.mu.Unlock()
		if done || memory.Site(s.URL) == "" || e.Secrets.Scrub(s.URL) != s.URL {
			continue
		}
		err := e.keep(ctx, s)
		if refusal, ok := errors.AsType[*memory.Error](err); ok && refusal.Code == "bad_argument" {
			call.Note(func(text *tool.Text) { text.Line("%s was not kept: %s.", s.URL, tool.Own(refusal.Cause)) })
		} else if err != nil {
			call.Note(func(text *tool.Text) { degraded(text, "not every page is kept yet", err.Error()) })
			return
		}
		e.mu.Lock()
		if e.kept == nil {
			e.kept = map[string]string{}
		}
		e.kept[s.URL] = s.Hash
		e.mu.Unlock()
	}
}

// keep saves what a reader sees of a page. A stored copy has no style sheets to ask later, so they are applied now.
func (e *Env) keep(ctx context.Context, s *ledger.Source) error {
	seen, gap := e.Reader.Seen(ctx, s.URL)
	if gap != "" {
		return cmp.Or(ctx.Err(), error(&memory.Error{Code: "bad_argument", Cause: "a style sheet, which may hide some of its text, could not be fetched"}))
	}
	if seen != nil && seen.Fetched.Equal(s.Fetched) {
		s = seen
	}
	ctx, cancel := context.WithTimeout(ctx, sideLimit)
	defer cancel()
	scrub := e.Secrets.Scrub
	return e.Memory.Keep(ctx, memory.Source{
		URL: s.URL, Title: scrub(s.Title), Fetched: s.Fetched.UTC(), Text: scrub(s.Text), Markdown: scrub(s.Markdown), PageOffsets: s.PageOffsets,
	})
}

// Restore puts the kept copy of a page into the ledger, so that it can be
// cited, unless the page was read in this session.
func (e *Env) Restore(ctx context.Context, call *tool.Call, address string) {
	if _, read := e.Ledger.Source(address); read || e.Memory == nil {
		return
	}
	if !strings.Contains(address, "://") {
		address = "https://" + address
	}
	ctx, cancel := context.WithTimeout(ctx, sideLimit)
	defer cancel()
	s, err := e.Memory.Source(ctx, address)
	if err != nil {
		call.Note(func(text *tool.Text) { degraded(text, "stored copies were not looked at", err.Error()) })
	} else if s != nil {
		e.Ledger.Restore(ledger.Page{
			URL: s.URL, Title: s.Title, Mode: "stored", Fetched: s.Fetched, Text: s.Text, Markdown: s.Markdown, PageOffsets: s.PageOffsets,
		})
	}
}
