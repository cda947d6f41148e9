package forms

import (
	"context"
	"regexp"
	"slices"
	"time"

	"github.com/readback-mcp/readback/browser"
	"github.com/readback-mcp/readback/workflow"
)

// The most that reading back may cost one verdict.
const (
	maxRereads  = 3
	rereadLimit = 2 * time.Second
)

// readingBack is what a witness has asked the server.
type readingBack struct {
	sources []workflow.Source
	origins []browser.Answer // one for each source
	made    int
	spent   time.Duration
}

// readBack repeats the page's GETs for as long as the judge asks for them.
// Unless this is the last chance, one is kept for a server that stores late.
func (w *witness) readBack(ctx context.Context, s *Submission, last bool) {
	if w.NoReadBack || !s.Checkable {
		return
	}
	limit := maxRereads
	if !last {
		limit--
	}
	w.gatherSources(ctx)
	for w.rule(s); s.Rereads && w.made < limit && w.spent < rereadLimit; w.rule(s) {
		w.reread(ctx, s.Reread)
	}
}

// peek asks once while the page only looks busy. An answer that proves nothing is forgotten, as it may have been too early.
func (w *witness) peek(ctx context.Context, s *Submission) {
	if w.NoReadBack || !s.Checkable || w.made > 0 {
		return
	}
	w.gatherSources(ctx)
	if w.rule(s); !s.Rereads {
		return
	}
	at := s.Reread
	w.reread(ctx, at)
	if w.rule(s); s.Verdict != workflow.Accepted {
		w.sources[at].Again = nil
		w.rule(s)
	}
}

func (w *witness) reread(ctx context.Context, at int) {
	started := time.Now()
	ctx, cancel := context.WithTimeout(ctx, rereadLimit-w.spent)
	defer cancel()
	status, body, _ := w.tab.Reread(ctx, w.origins[at]) // a failure has the status 0, and shows nothing
	w.sources[at].Again = &workflow.Reread{Status: status, Body: body}
	w.made, w.spent = w.made+1, w.spent+time.Since(started)
}

// gatherSources lists the answers from before the action, and those that have come since.
func (w *witness) gatherSources(ctx context.Context) {
	add := func(a browser.Answer) *workflow.Source {
		at := slices.IndexFunc(w.sources, func(s workflow.Source) bool { return uncached(s.URL) == uncached(a.URL) })
		if at < 0 {
			at, w.sources, w.origins = len(w.sources), append(w.sources, workflow.Source{URL: a.URL, Document: a.Document}), append(w.origins, a)
		}
		w.origins[at] = a
		return &w.sources[at]
	}
	if len(w.sources) == 0 {
		for _, a := range w.answers {
			source := add(a)
			source.OfPage = a.Seq >= documentOf(w.log)
			source.Before, source.Known, source.Since = a.Body, true, w.writtenSince(a.Seq)
		}
	}
	log := w.tab.Log().Requests
	for _, a := range w.tab.Answers(ctx) {
		if a.Seq > lastSeq(w.log) && !slices.ContainsFunc(w.answers, func(old browser.Answer) bool { return old.Seq == a.Seq }) {
			source := add(a)
			if source.Fresh = true; !a.Document && fromServer(log, a) {
				source.Latest = a.Body
			}
		}
	}
}

// cacheBuster is the time in milliseconds that some pages end each address with.
var cacheBuster = regexp.MustCompile(`[?&](\w{1,12}=)?1\d{12}$`)

func uncached(address string) string { return cacheBuster.ReplaceAllString(address, "") }

// fromServer reports whether no cache, service worker or mock gave an answer.
func fromServer(log []browser.Request, a browser.Answer) bool {
	return slices.ContainsFunc(log, func(r browser.Request) bool { return r.Seq == a.Seq && r.Answerer == browser.ByServer })
}

// writtenSince returns the writes before the action that may have changed what an answer would be.
func (w *witness) writtenSince(seq int) (writes []workflow.Exchange) {
	for _, r := range w.log {
		if x, ok := exchangeOf(r); ok && r.Seq > seq && isWrite(r) {
			writes = append(writes, x)
		}
	}
	return writes
}
