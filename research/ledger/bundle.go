package ledger

import (
	"bytes"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"time"

	"github.com/readback-mcp/readback/extract"
	"github.com/readback-mcp/readback/extract/value"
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
	Version int       `json:"version"`
	Created time.Time `json:"created"`
	// Answer is the audit of the last draft, if there was one.
	Answer  *Audit          `json:"answer,omitempty"`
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
// page held, the citations, an HTML report that opens with the draft audited
// last, and their checksums. All text passes through scrub, which may be nil,
// and cookies, tokens in addresses and the values of secret fields are left
// out. A citation that scrubbing breaks is listed as stale.
func (l *Ledger) Export(dir string, scrub func(string) string) (Bundle, error) {
	clean := scrubber(value.WithoutTokens)
	if scrub != nil {
		clean = func(s string) string { return value.WithoutTokens(scrub(s)) }
	}
	c := contents{Version: bundleVersion, Created: l.options.Now().UTC(), Sources: []bundledSource{}}
	var sources []*Source
	byHash := map[[2]string]int{}
	l.mu.Lock()
	report := l.report()
	for _, e := range l.entries {
		if onWeb(e.current.URL) {
			byHash[[2]string{canonical(e.current.URL), e.current.Hash}] = len(sources)
			sources = append(sources, e.seen())
		}
	}
	if l.answer != "" {
		c.Answer = new(clean.audit(l.audit(extract.Claims(l.answer)))) // a page may have changed since
	}
	l.mu.Unlock()

	for i, original := range sources {
		s := clean.source(original)
		sources[i] = s
		c.Sources = append(c.Sources, bundledSource{s.URL, s.Title, s.Mode, s.Fetched.UTC(), s.Stored, s.Hash, s.PageOffsets})
	}
	c.Report = Report{Citations: []Citation{}, Stale: []Citation{}, Uncited: clean.all(report.Uncited), Gaps: []Gap{}}
	var exhibits []exhibit
	for _, original := range append(report.Citations, report.Stale...) {
		citation := clean.citation(original)
		var places []place
		at, held := byHash[[2]string{canonical(original.URL), original.Hash}]
		if held && !citation.Stale {
			places = sources[at].places(citation.Quote)
		}
		if len(places) == 0 {
			citation.Stale, citation.Link = true, citation.URL
			c.Stale = append(c.Stale, citation)
			continue
		}
		s, p := sources[at], places[min(max(citation.Place, 1), len(places))-1]
		citation.URL, citation.Hash = s.URL, s.Hash
		if s.Hash != original.Hash && citation.Page == 0 {
			citation.Link = p.Link(s.URL) // the old link may spell out a secret
		}
		c.Citations, exhibits = append(c.Citations, citation), append(exhibits, newExhibit(citation, p.passage()))
	}
	for _, gap := range report.Gaps {
		c.Gaps = append(c.Gaps, Gap{clean(gap.URL), clean(gap.Reason)})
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
