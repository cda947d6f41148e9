package research

import (
	"cmp"
	"context"
	"encoding/base64"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"strings"
	"sync"
	"time"

	"github.com/readback-mcp/readback/extract"
	"github.com/readback-mcp/readback/extract/content"
	"github.com/readback-mcp/readback/research/internal/decode"
	"github.com/readback-mcp/readback/research/internal/fetch"
	"github.com/readback-mcp/readback/research/ledger"
)

// Limits on the style sheets of one page.
const (
	maxSheets     = 100
	maxSheetBytes = 4 << 20
	sheetsWait    = 8 * time.Second
)

// Cite is [ledger.Ledger.Cite] on what a reader sees; see [Reader.ApplyStyles].
func (r *Reader) Cite(ctx context.Context, url, quote string) ledger.Check {
	r.ApplyStyles(ctx, url)
	return r.options.Ledger.Cite(url, quote)
}

// Audit is [ledger.Ledger.Audit] on what a reader sees; see [Reader.ApplyStyles].
func (r *Reader) Audit(ctx context.Context, draft string) ledger.Audit {
	styled := map[string]bool{}
	for _, claim := range extract.Claims(draft) {
		for _, address := range claim.URLs {
			if s, ok := r.options.Ledger.Source(address); ok && !styled[s.URL] {
				styled[s.URL] = true
				r.ApplyStyles(ctx, s.URL)
			}
		}
	}
	for {
		// Only the audit knows on which page a quotation without a source stands.
		audit, before := r.options.Ledger.Audit(draft), len(styled)
		for _, sentence := range audit.Sentences {
			for _, basis := range sentence.Passages {
				if _, due := r.unstyled(basis.URL); due && !styled[basis.URL] {
					styled[basis.URL] = true
					r.ApplyStyles(ctx, basis.URL)
				}
			}
		}
		if len(styled) == before {
			return audit
		}
	}
}

// ApplyStyles fetches the outside style sheets of a page in the ledger, which a static read leaves
// alone. From then on, text that they hide or may hide is no evidence. While a sheet cannot be had,
// none of the page is, and the next call asks again.
func (r *Reader) ApplyStyles(ctx context.Context, url string) {
	if s, due := r.unstyled(url); due {
		r.options.Ledger.RecordStyled(s, r.stylesOf(ctx, s))
	}
}

func (r *Reader) unstyled(url string) (*ledger.Source, bool) {
	s, ok := r.options.Ledger.Unstyled(url)
	return s, ok && s.Mode == string(Static) && s.Response != nil
}

func (r *Reader) stylesOf(ctx context.Context, s *ledger.Source) ledger.Styles {
	styles := ledger.Styles{Text: s.Text, Markdown: s.Markdown, SureText: s.Text}
	from, source := htmlOf(s)
	if source == "" {
		return styles
	}
	inlined, gap := r.withSheets(ctx, from, source)
	seen, err := &content.Page{Visible: s.Text, Markdown: s.Markdown}, error(nil)
	if inlined != source {
		seen, err = content.Parse(inlined, s.URL)
	}
	sure := new(content.Page)
	if err == nil {
		sure.Visible, sure.Markdown, err = content.Certain(inlined, s.URL)
	}
	if err != nil {
		styles.Gap = "the page is too large with its style sheets"
		return styles
	}
	seen, sure = r.asRecorded(seen), r.asRecorded(sure)
	return ledger.Styles{Text: seen.Visible, Markdown: seen.Markdown, SureText: sure.Visible, SureMarkdown: sure.Markdown, Gap: gap}
}

// asRecorded treats a page's text as that of any reading is treated.
func (r *Reader) asRecorded(page *content.Page) *content.Page {
	if r.options.Scrub == nil {
		return page
	}
	return (&parsed{Page: page, format: HTML}).scrubbed(r.options.Scrub).Page
}

// htmlOf returns no source for a document in another format.
func htmlOf(s *ledger.Source) (from *url.URL, source string) {
	from, err := url.Parse(s.URL)
	if err != nil {
		return nil, ""
	}
	body, kind := s.Response.Bytes(), s.Response.Header.Get("Content-Type")
	if body, err = fetch.Gunzip(body, content.MaxBytes); err != nil {
		return nil, ""
	}
	if head := decode.Text(body[:min(len(body), 1024)], kind); formatOf(ConvertOptions{Name: from.Path, ContentType: kind}, head) != HTML {
		return nil, ""
	}
	return from, decode.Text(body, kind)
}

// withSheets writes a page's outside style sheets into its source. gap says why one is missing.
func (r *Reader) withSheets(ctx context.Context, from *url.URL, source string) (inlined, gap string) {
	// A page that is no longer known to be private is taken as public, which may not lead to loopback.
	doc, known := r.documents.get(from.String())
	ctx, cancel := context.WithTimeout(following(ctx, !known || doc.public), sheetsWait)
	defer cancel()

	sheets := sheetSet{found: map[string]content.StyleSheet{}, asked: map[string]bool{}}
	inlined, missing := content.InlineStyleSheets(source, from.String(), sheets.found)
	for sheets.fetch(missing, func(address string) (content.StyleSheet, error) { return r.sheet(ctx, from, address) }) {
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
