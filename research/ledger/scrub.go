package ledger

import (
	"bytes"

	"github.com/readback-mcp/readback/extract"
	"github.com/readback-mcp/readback/extract/value"
)

// A scrubber masks the secrets in what goes into a bundle.
type scrubber func(string) string

func (scrub scrubber) all(texts []string) []string {
	out := make([]string, len(texts))
	for i, text := range texts {
		out[i] = scrub(text)
	}
	return out
}

func (scrub scrubber) source(s *Source) *Source {
	p := s.Page
	p.URL, p.Title, p.Text, p.Markdown = scrub(p.URL), scrub(p.Title), scrub(p.Text), scrub(p.Markdown)
	if r := p.Response; r != nil {
		sent := r.Bytes()
		body := scrub(string(sent))
		if binary := len(p.PageOffsets) > 0 || bytes.IndexByte(sent, 0) >= 0; !binary {
			body = value.WithoutCredentials(body)
		}
		p.Response = &Response{Status: r.Status, Header: archivedHeader(r.Header, scrub), Body: []byte(body)}
	}
	if p.Text == s.Text && p.Markdown == s.Markdown {
		same := *s
		same.Page = p
		return &same
	}
	p.PageOffsets = nil
	return newSource(p)
}

func (scrub scrubber) citation(c Citation) Citation {
	c.URL, c.Title, c.Quote, c.Sentence, c.Link = scrub(c.URL), scrub(c.Title), scrub(c.Quote), scrub(c.Sentence), scrub(c.Link)
	c.Under, c.Omitted, c.Fetched = scrub(c.Under), scrub.all(c.Omitted), c.Fetched.UTC()
	return c
}

// audit scrubs in place.
func (scrub scrubber) audit(a Audit) Audit {
	for i := range a.Findings {
		f := &a.Findings[i]
		f.Subject, f.Instead, f.Sentence, f.Closest = scrub(f.Subject), scrub(f.Instead), scrub(f.Sentence), scrub(f.Closest)
	}
	for i := range a.Sentences {
		s := &a.Sentences[i]
		s.Text = scrub(s.Text)
		for j, b := range s.Passages {
			s.Passages[j] = Basis{Citation: b.Citation, URL: scrub(b.URL), Passage: extract.Passage{
				Text: scrub(b.Text), Headings: scrub.all(b.Headings), Terms: scrub.all(b.Terms), Columns: scrub.all(b.Columns), Lead: scrub(b.Lead),
			}}
		}
	}
	return a
}
