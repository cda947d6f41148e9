package research

import (
	"cmp"
	"context"
	"encoding/base64"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/readback-mcp/readback/extract/content"
	"github.com/readback-mcp/readback/extract/value"
	"github.com/readback-mcp/readback/research/internal/decode"
	"github.com/readback-mcp/readback/research/internal/fetch"
)

// Limits on the style sheets and scripts that one page links to.
const (
	maxSheets      = 100
	maxSheetBytes  = 4 << 20
	maxScripts     = 20
	maxScriptBytes = 256 << 10
	linkedWait     = 8 * time.Second
	scriptsWait    = 2 * time.Second
)

// ownScripts returns the text of those scripts that are on the page's own site, small and to be had.
// Larger ones are frameworks and bundles, which name no element plainly.
func (r *Reader) ownScripts(ctx context.Context, page *url.URL, addresses []string) []string {
	ctx, cancel := context.WithTimeout(ctx, scriptsWait)
	defer cancel()
	addresses = slices.DeleteFunc(addresses, func(address string) bool { return !value.SameSite(address, page.String()) })
	texts := make([]string, min(len(addresses), maxScripts))
	var group sync.WaitGroup
	for i := range texts {
		group.Go(func() {
			script, _ := r.linked(ctx, page, addresses[i], "*/*", maxScriptBytes)
			texts[i] = script.Text
		})
	}
	group.Wait()
	return texts
}

// withSheets writes a page's outside style sheets into its source. gap says why one is missing.
func (r *Reader) withSheets(ctx context.Context, from *url.URL, source string) (inlined, gap string) {
	sheets := sheetSet{found: map[string]content.StyleSheet{}, asked: map[string]bool{}}
	inlined, missing := content.InlineStyleSheets(source, from.String(), sheets.found)
	for sheets.fetch(missing, func(address string) (content.StyleSheet, error) {
		return r.linked(ctx, from, address, "text/css,*/*;q=0.1", maxSheetBytes)
	}) {
		inlined, missing = content.InlineStyleSheets(source, from.String(), sheets.found)
	}
	if len(missing) == 0 {
		return inlined, ""
	}
	return inlined, cmp.Or(sheets.gap, "the sheets are too large, or import each other too deeply")
}

// A sheetSet gathers the style sheets of one page.
type sheetSet struct {
	mu    sync.Mutex
	found map[string]content.StyleSheet
	asked map[string]bool
	gap   string
}

// fetch gets those of the sheets that were not asked for yet, all at once, and reports whether there were any.
func (s *sheetSet) fetch(addresses []string, get func(string) (content.StyleSheet, error)) bool {
	var group sync.WaitGroup
	before, tooMany := len(s.asked), false
	for _, address := range addresses {
		if s.asked[address] {
			continue
		}
		if tooMany = len(s.asked) == maxSheets; tooMany {
			break
		}
		s.asked[address] = true
		group.Go(func() {
			sheet, err := get(address)
			s.mu.Lock()
			defer s.mu.Unlock()
			if err != nil {
				s.gap = err.Error()
			} else {
				s.found[address] = sheet
			}
		})
	}
	if group.Wait(); tooMany {
		s.gap = fmt.Sprintf("the page has over %d", maxSheets)
	}
	return len(s.asked) > before
}

// linked fetches one style sheet or script of a page. Its error holds our words only.
func (r *Reader) linked(ctx context.Context, page *url.URL, address, accept string, maxBytes int) (content.StyleSheet, error) {
	if rest, ok := strings.CutPrefix(address, "data:"); ok {
		return dataSheet(rest)
	}
	way := &trail{site: siteOf(page)}
	resp, err := fetch.Get(ctx, r.options.Transport, fetch.Request{
		URL: address, Header: http.Header{"User-Agent": {r.UserAgent()}, "Accept": {accept}}, MaxBytes: maxBytes,
		Prepare: func(req *http.Request) error {
			// A page must not make us sign a request to another site.
			if !way.step(req.URL) {
				r.sign(req, false)
			}
			return nil
		},
	})
	switch {
	case err != nil:
		return content.StyleSheet{}, errors.New(Reason(public(address, err)))
	case resp.Status == http.StatusNotFound, resp.Status == http.StatusGone:
		return content.StyleSheet{URL: address}, nil // no reader has it either
	case resp.Status >= http.StatusMultipleChoices:
		return content.StyleSheet{}, fmt.Errorf("HTTP %d", resp.Status)
	case resp.Cut:
		return content.StyleSheet{}, errors.New("the response broke off")
	}
	return content.StyleSheet{URL: resp.URL.String(), Text: decode.Text(resp.Body, resp.Header.Get("Content-Type"))}, nil
}

func dataSheet(address string) (content.StyleSheet, error) {
	kind, text, _ := strings.Cut(address, ",")
	text, err := url.PathUnescape(text)
	if err == nil && strings.HasSuffix(kind, ";base64") {
		var data []byte
		data, err = base64.StdEncoding.DecodeString(text)
		text = string(data)
	}
	if err != nil {
		return content.StyleSheet{}, errors.New("its data: address is malformed")
	}
	return content.StyleSheet{Text: text}, nil
}
