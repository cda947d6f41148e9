package ledger

import (
	"bytes"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"time"

	"github.com/readback-mcp/readback/extract"
)

// The files of a bundle.
const (
	bundleVersion = 1
	citationsFile = "citations.json"
	reportFile    = "report.html"
	warcFile      = "sources.warc.gz"
	sumsFile      = "SHA256SUMS"
)

// summedFiles are the files that sumsFile covers, in its order.
var summedFiles = []string{citationsFile, reportFile, warcFile}

// A Bundle describes a folder of evidence that was written or verified.
type Bundle struct {
	Dir string `json:"dir"`
	// Digest is the SHA-256 of the bundle's SHA256SUMS, and so stands for all of it.
	Digest    string `json:"digest"`
	Sources   int    `json:"sources"`
	Citations int    `json:"citations"`
	// Stale citations are listed in a bundle, but it does not back them.
	Stale int `json:"stale"`
}

// contents is the form of citationsFile.
type contents struct {
	Version int             `json:"version"`
	Created time.Time       `json:"created"`
	Sources []bundledSource `json:"sources"`
	Report
}

type bundledSource struct {
	URL     string    `json:"url"`
	Title   string    `json:"title,omitempty"`
	Mode    string    `json:"mode"`
	Fetched time.Time `json:"fetched"`
	Stored  bool      `json:"stored,omitempty"`
	Hash    string    `json:"hash"`
	// PageOffsets is left out where scrubbing has moved the text.
	PageOffsets []int `json:"page_offsets,omitempty"`
}

// Export writes a bundle into dir, which must not exist yet: a WARC of every
// page held, the citations, an HTML report, and their checksums. All text
// passes through scrub, which may be nil, and cookies are left out. A citation
// that scrubbing breaks is listed as stale.
func (l *Ledger) Export(dir string, scrub func(string) string) (Bundle, error) {
	if scrub == nil {
		scrub = func(s string) string { return s }
	}
	l.mu.Lock()
	report := l.report()
	var sources []*Source
	for _, e := range l.entries {
		if onWeb(e.current.URL) {
			sources = append(sources, e.current)
		}
	}
	l.mu.Unlock()

	c := contents{Version: bundleVersion, Created: l.options.Now().UTC(), Sources: []bundledSource{}}
	byHash := map[[2]string]*Source{}
	for i, original := range sources {
		s := scrubbed(original, scrub)
		sources[i], byHash[[2]string{canonical(original.URL), original.Hash}] = s, s
		c.Sources = append(c.Sources, bundledSource{s.URL, s.Title, s.Mode, s.Fetched.UTC(), s.Stored, s.Hash, s.PageOffsets})
	}
	c.Report = Report{Citations: []Citation{}, Stale: []Citation{}, Uncited: scrubAll(report.Uncited, scrub), Gaps: []Gap{}}
	var exhibits []exhibit
	for _, original := range append(report.Citations, report.Stale...) {
		citation := original.scrubbed(scrub)
		if s := byHash[[2]string{canonical(original.URL), original.Hash}]; s != nil && !citation.Stale {
			if m, document := s.check(citation.Quote); m.Verdict == extract.Verified {
				citation.URL, citation.Hash = s.URL, s.Hash
				if s.Hash != original.Hash && citation.Page == 0 {
					citation.Link = m.Link(s.URL) // the old link may spell out a secret
				}
				c.Citations, exhibits = append(c.Citations, citation), append(exhibits, newExhibit(citation, document.Text(), m))
				continue
			}
		}
		citation.Stale, citation.Link = true, citation.URL
		c.Stale = append(c.Stale, citation)
	}
	for _, gap := range report.Gaps {
		c.Gaps = append(c.Gaps, Gap{scrub(gap.URL), scrub(gap.Reason)})
	}

	files := map[string][]byte{}
	var err error
	if files[citationsFile], err = json.MarshalIndent(c, "", "  "); err != nil {
		return Bundle{}, fmt.Errorf("encode the citations: %w", err)
	}
	if files[reportFile], err = renderReport(c, exhibits); err != nil {
		return Bundle{}, fmt.Errorf("write the report: %w", err)
	}
	if files[warcFile], err = writeWARC(sources, c.Created); err != nil {
		return Bundle{}, fmt.Errorf("write the WARC: %w", err)
	}
	files[sumsFile] = checksums(files)
	if err := writeFolder(dir, files); err != nil {
		return Bundle{}, err
	}
	return c.describe(dir, files[sumsFile]), nil
}

func (c contents) describe(dir string, sums []byte) Bundle {
	return Bundle{dir, digest(sums), len(c.Sources), len(c.Citations), len(c.Stale)}
}

// checksums is in the format of sha256sum, so that a bundle can be checked without this program.
func checksums(files map[string][]byte) []byte {
	var sums bytes.Buffer
	for _, name := range summedFiles {
		sums.WriteString(digest(files[name]) + "  " + name + "\n")
	}
	return sums.Bytes()
}

// writeFolder keeps the bundle private, since pages may have been read behind a login.
func writeFolder(dir string, files map[string][]byte) error {
	if err := os.MkdirAll(filepath.Dir(filepath.Clean(dir)), 0o700); err != nil {
		return err
	}
	if err := os.Mkdir(dir, 0o700); err != nil {
		return err
	}
	for name, data := range files {
		if err := os.WriteFile(filepath.Join(dir, name), data, 0o600); err != nil {
			_ = os.RemoveAll(dir) // half a bundle is of no use, and the first error is the one to report
			return err
		}
	}
	return nil
}

func scrubbed(s *Source, scrub func(string) string) *Source {
	p := s.Page
	p.URL, p.Title, p.Text, p.Markdown = scrub(p.URL), scrub(p.Title), scrub(p.Text), scrub(p.Markdown)
	if r := p.Response; r != nil {
		p.Response = &Response{Status: r.Status, Header: archivedHeader(r.Header, scrub), Body: []byte(scrub(string(r.Bytes())))}
	}
	if p.Text == s.Text && p.Markdown == s.Markdown {
		return &Source{p, s.Hash, s.prepared}
	}
	p.PageOffsets = nil
	return newSource(p)
}

func (c Citation) scrubbed(scrub func(string) string) Citation {
	c.URL, c.Title, c.Quote, c.Sentence, c.Link = scrub(c.URL), scrub(c.Title), scrub(c.Quote), scrub(c.Sentence), scrub(c.Link)
	c.Omitted, c.Fetched = scrubAll(c.Omitted, scrub), c.Fetched.UTC()
	return c
}

func scrubAll(texts []string, scrub func(string) string) []string {
	out := make([]string, len(texts))
	for i, text := range texts {
		out[i] = scrub(text)
	}
	return out
}
