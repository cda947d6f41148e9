package research

import (
	"context"
	"encoding/base64"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"strings"
	"sync"
	"time"

	"github.com/readback-mcp/readback/extract/content"
	"github.com/readback-mcp/readback/research/internal/decode"
	"github.com/readback-mcp/readback/research/internal/fetch"
	"github.com/readback-mcp/readback/research/ledger"
)

// Limits on the style sheets of one page.
const (
	maxSheets     = 40
	maxSheetBytes = 4 << 20
	sheetsWait    = 8 * time.Second
)

// Cite is [ledger.Ledger.Cite] on what a reader sees. A static read leaves a page's outside
// style sheets alone, so the first quote from it fetches them, and what they hide is no evidence.
func (r *Reader) Cite(ctx context.Context, url, quote string) ledger.Check {
	r.style(ctx, url)
	return r.options.Ledger.Cite(url, quote)
}

// Audit is [ledger.Ledger.Audit] on what a reader sees; see [Reader.Cite].
func (r *Reader) Audit(ctx context.Context, draft string) ledger.Audit {
	for {
		// Only the audit knows on which page a quotation without a source stands.
		audit, again := r.options.Ledger.Audit(draft), false
		for _, sentence := range audit.Sentences {
			for _, basis := range sentence.Passages {
				again = r.style(ctx, basis.URL) || again
			}
		}
		if !again {
			return audit
		}
	}
}

// style applies the outside style sheets of a page, once for each reading. It reports whether they hide anything.
func (r *Reader) style(ctx context.Context, address string) bool {
	s, ok := r.options.Ledger.Unstyled(address)
	if !ok || s.Mode != string(Static) || s.Response == nil {
		return false
	}
	text, markdown := s.Text, s.Markdown
	page, gap := r.styled(ctx, s)
	if page != nil {
		text, markdown = page.Visible, page.Markdown
	}
	r.options.Ledger.RecordStyled(s, text, markdown, gap)
	return text != s.Text
}

// styled parses a page again with its style sheets, or returns nil if it has none. gap says why one is missing.
func (r *Reader) styled(ctx context.Context, s *ledger.Source) (page *parsed, gap string) {
	from, err := url.Parse(s.URL)
	if err != nil {
		return nil, ""
	}
	body, kind := s.Response.Bytes(), s.Response.Header.Get("Content-Type")
	if body, err = fetch.Gunzip(body, content.MaxBytes); err != nil {
		return nil, ""
	}
	if head := decode.Text(body[:min(len(body), 1024)], kind, false); formatOf(ConvertOptions{Name: from.Path, ContentType: kind}, head) != HTML {
		return nil, ""
	}
	// A page that is no longer known to be private is taken as public, which may not lead to loopback.
	doc, known := r.documents.get(s.URL)
	ctx, cancel := context.WithTimeout(following(ctx, !known || doc.public), sheetsWait)
	defer cancel()

	source, sheets := decode.Text(body, kind, true), sheetSet{found: map[string]content.StyleSheet{}, asked: map[string]bool{}}
	inlined, missing := content.InlineStyleSheets(source, s.URL, sheets.found)
	for sheets.fetch(missing, func(address string) (content.StyleSheet, error) { return r.sheet(ctx, from, address) }) {
		inlined, missing = content.InlineStyleSheets(source, s.URL, sheets.found)
	}
	if len(sheets.found) == 0 {
		return nil, sheets.gap
	}
	seen, err := content.Parse(inlined, s.URL)
	if err != nil {
		return nil, "the page is too large with its style sheets"
	}
	page = inspect(&parsed{Page: seen, format: HTML})
	if r.options.Scrub != nil {
		page = page.scrubbed(r.options.Scrub)
	}
	return page, sheets.gap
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

// sheet fetches one style sheet of a page. Its error holds our words only.
func (r *Reader) sheet(ctx context.Context, page *url.URL, address string) (content.StyleSheet, error) {
	if rest, ok := strings.CutPrefix(address, "data:"); ok {
		return dataSheet(rest)
	}
	way := &trail{site: siteOf(page)}
	resp, err := fetch.Get(ctx, r.options.Transport, fetch.Request{
		URL: address, Header: http.Header{"User-Agent": {r.UserAgent()}, "Accept": {"text/css,*/*;q=0.1"}}, MaxBytes: maxSheetBytes,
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
	return content.StyleSheet{URL: resp.URL.String(), Text: decode.Text(resp.Body, resp.Header.Get("Content-Type"), false)}, nil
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
