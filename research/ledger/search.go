package ledger

import (
	"context"
	"sync"

	"github.com/readback-mcp/readback/extract"
	"github.com/readback-mcp/readback/extract/rank"
)

// A searchIndex holds the chunks of all sources. It catches up with the ledger
// when it is searched, so reading pays nothing for it.
type searchIndex struct {
	mu    sync.Mutex
	index *rank.Index
	pages map[*prepared]int // their numbers in index
}

// Search answers a query from the pages held for which within is true. sources
// has the source of each passage, under the passage's Page.
func (l *Ledger) Search(ctx context.Context, query rank.Query, within func(*Source) bool) (result rank.Result, sources map[int]*Source) {
	x := &l.index
	x.mu.Lock()
	defer x.mu.Unlock()
	held := l.Sources()
	x.forget(held)
	var added []rank.Page
	sources = map[int]*Source{}
	for _, s := range held {
		if !within(s) {
			continue
		}
		if _, ok := x.pages[s.prepared]; !ok {
			x.pages[s.prepared] = len(x.pages)
			added = append(added, rank.Page{Title: s.Title, Chunks: extract.Chunks(s.Markdown)})
		}
		sources[x.pages[s.prepared]] = s
	}
	x.index.Add(added...)
	query.Within = func(page int) bool { return sources[page] != nil }
	return x.index.Find(ctx, query), sources
}

// forget starts anew once a quarter of the indexed pages are no longer held.
func (x *searchIndex) forget(held []*Source) {
	live := 0
	for _, s := range held {
		if _, ok := x.pages[s.prepared]; ok {
			live++
		}
	}
	if x.index == nil || 4*live < 3*len(x.pages) {
		x.index, x.pages = new(rank.Index), map[*prepared]int{}
	}
}

// Search answers a query from the main content.
func (s *Source) Search(ctx context.Context, query rank.Query) rank.Result {
	return s.index().Find(ctx, query)
}
