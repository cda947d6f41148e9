package browser

import (
	"context"
	"maps"
	"slices"
	"strings"

	"github.com/go-rod/rod/lib/proto"

	"github.com/readback-mcp/readback/browser/internal/js"
	"github.com/readback-mcp/readback/extract/value"
)

func (s *Saved) loseIf(lost bool, what string) {
	if lost {
		s.Partial, s.Losses = true, append(s.Losses, what)
	}
}

// noteTabLosses names what opening each tab's address again would not bring back.
func (s *Saved) noteTabLosses(ctx context.Context) error {
	for _, entry := range s.tabs {
		t := entry.tab
		if t.Err() != nil {
			continue
		}
		var edited, touched, posted bool
		t.browser.update(func() {
			edited, touched, posted = t.main.doc.edited, t.main.doc.touched, t.main.loaded != nil && t.main.loaded.LastMethod != "GET"
		})
		_, changed, err := askFrames(ctx, t, func(ctx context.Context, f *Frame) (changed bool, err error) {
			err = f.Call(ctx, js.StorageFieldsChanged(), &changed)
			return changed, err
		})
		if err != nil {
			return err
		}
		entered := edited || slices.Contains(changed, true)
		s.loseIf(entered, "what was entered in "+t.ID())
		// A page keeps a wizard's step or a basket in its script, where nobody can see it.
		s.loseIf(touched && !entered, "what was done in "+t.ID()+" since it loaded")
		s.loseIf(posted, "the answer to a form that "+t.ID()+" shows")
		s.loseIf(value.HasToken(entry.url), "the page in "+t.ID()+", whose address may work only once")
		s.loseIf(s.lacksBearer(entry), "a sign-in that only the page in "+t.ID()+" holds")
	}
	return nil
}

// lacksBearer reports whether the tab's page has signed a request with a token that is in no cookie and no storage.
func (s *Saved) lacksBearer(entry savedTab) bool {
	t := entry.tab
	began := locked(t.browser, func() *document { return t.main.doc }).began
	for _, r := range slices.Backward(t.Log().Requests) {
		if _, token, ok := strings.Cut(r.RequestHeader.Get("Authorization"), " "); ok && r.Started.After(began) {
			stored := slices.Concat(append(slices.Collect(maps.Values(s.local)), entry.session)...)
			return !slices.ContainsFunc(stored, func(item [2]string) bool { return strings.Contains(item[1], token) }) &&
				!slices.ContainsFunc(s.cookies, func(c *proto.NetworkCookie) bool { return strings.Contains(c.Value, token) })
		}
	}
	return false
}
