package research

import (
	"context"
	"net/url"

	"github.com/readback-mcp/readback/extract"
	"github.com/readback-mcp/readback/extract/content"
	"github.com/readback-mcp/readback/research/internal/decode"
	"github.com/readback-mcp/readback/research/internal/fetch"
	"github.com/readback-mcp/readback/research/ledger"
)

// Cite is [ledger.Ledger.Cite] on what a reader sees; see [Reader.Seen].
func (r *Reader) Cite(ctx context.Context, url, quote string) ledger.Check {
	r.Seen(ctx, url)
	return r.options.Ledger.Cite(url, quote)
}

// Audit is [ledger.Ledger.Audit] on what a reader sees; see [Reader.Seen].
func (r *Reader) Audit(ctx context.Context, draft string) ledger.Audit {
	styled := map[string]bool{}
	for _, claim := range extract.Claims(draft) {
		for _, address := range claim.URLs {
			if s, ok := r.options.Ledger.Source(address); ok && !styled[s.URL] {
				styled[s.URL] = true
				r.Seen(ctx, s.URL)
			}
		}
	}
	for {
		// Only the audit knows on which page a quotation without a source stands.
		audit, before := r.options.Ledger.Audit(draft), len(styled)
		for _, sentence := range audit.Sentences {
			for _, basis := range sentence.Passages {
				if !styled[basis.URL] {
					styled[basis.URL] = true
					r.Seen(ctx, basis.URL)
				}
			}
		}
		if len(styled) == before {
			return audit
		}
	}
}

// Seen returns the ledger's last reading of a page without the text that is or may be hidden, or nil. It fetches
// the style sheets and scripts that a static read leaves alone, and from then on such text is no evidence. While a
// sheet cannot be had, none of the page is: the gap says why, and the next call asks again.
func (r *Reader) Seen(ctx context.Context, url string) (seen *ledger.Source, gap string) {
	return r.options.Ledger.Styled(url, func(s *ledger.Source) ledger.Styles { return r.stylesOf(ctx, s) })
}

func (r *Reader) stylesOf(ctx context.Context, s *ledger.Source) ledger.Styles {
	styles := ledger.Styles{Text: s.Text, Markdown: s.Markdown, SureText: s.Text}
	if s.Mode != string(Static) || s.Response == nil {
		return styles
	}
	from, source := htmlOf(s)
	if source == "" {
		return styles
	}
	// A page that is no longer known to be private is taken as public, which may not lead to loopback.
	doc, known := r.documents.get(from.String())
	ctx, cancel := context.WithTimeout(following(ctx, !known || doc.public), linkedWait)
	defer cancel()

	inlined, gap := r.withSheets(ctx, from, source)
	seen, err := &content.Page{Visible: s.Text, Markdown: s.Markdown}, error(nil)
	if inlined != source {
		seen, err = content.Parse(inlined, s.URL)
	}
	sure := new(content.Page)
	if err == nil {
		sure.Visible, sure.Markdown, err = content.Certain(inlined, s.URL, func(addresses []string) []string { return r.ownScripts(ctx, from, addresses) })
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
