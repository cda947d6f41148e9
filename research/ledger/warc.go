package ledger

import (
	"bytes"
	"compress/gzip"
	"errors"
	"fmt"
	"io"
	"net/http"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/nlnwa/gowarc/v3"

	"github.com/readback-mcp/readback/extract/value"
)

// The content types of the two conversion records that each source has.
const (
	textType     = "text/plain; charset=utf-8"
	markdownType = "text/markdown; charset=utf-8"
)

// maxArchive bounds a bundle's files, and the texts unpacked from its WARC.
const maxArchive = 1 << 30

// archivedHeader leaves out credentials, and what no longer describes a decoded body.
func archivedHeader(header http.Header, scrub scrubber) http.Header {
	kept := http.Header{}
	for name, values := range header {
		lower := strings.ToLower(name)
		private := value.IsCredentialName(name) || strings.Contains(lower, "authenticat")
		if !private && !slices.Contains([]string{"content-encoding", "transfer-encoding", "content-length"}, lower) {
			kept[name] = scrub.all(values)
		}
	}
	return kept
}

// writeWARC writes, for each source, the response or the rendered document,
// then its visible text and its main content as conversion records.
func writeWARC(sources []*Source, created time.Time) ([]byte, error) {
	var w warcWriter
	w.record(gowarc.Warcinfo, "", created, "application/warc-fields", "", []byte("software: Readback\r\nformat: WARC File Format 1.1\r\n"))
	for _, s := range sources {
		original := ""
		if r := s.Response; r != nil && r.Status == 0 {
			original = w.record(gowarc.Resource, s.URL, s.Fetched, "text/html; charset=utf-8", "", r.Body)
		} else if r != nil {
			original = w.record(gowarc.Response, s.URL, s.Fetched, "application/http; msgtype=response", "", httpMessage(r))
		}
		w.record(gowarc.Conversion, s.URL, s.Fetched, textType, original, []byte(s.Text))
		w.record(gowarc.Conversion, s.URL, s.Fetched, markdownType, original, []byte(s.Markdown))
	}
	return w.out.Bytes(), w.err
}

func httpMessage(r *Response) []byte {
	var b bytes.Buffer
	fmt.Fprintf(&b, "HTTP/1.1 %d %s\r\n", r.Status, http.StatusText(r.Status))
	_ = r.Header.Write(&b) // writes to memory
	b.WriteString("Content-Length: " + strconv.Itoa(len(r.Body)) + "\r\n\r\n")
	b.Write(r.Body)
	return b.Bytes()
}

// A warcWriter keeps its first error and does nothing after it.
type warcWriter struct {
	out bytes.Buffer
	zip *gzip.Writer
	err error
}

// record writes one record as a gzip member of its own, and returns its id.
func (w *warcWriter) record(kind gowarc.RecordType, target string, date time.Time, contentType, refersTo string, block []byte) string {
	if w.err != nil {
		return ""
	}
	// Validation stays on: without it gowarc writes the digest of an empty block.
	b := gowarc.NewRecordBuilder(kind, gowarc.WithBufferMaxMemBytes(maxArchive),
		gowarc.WithAddMissingRecordId(true), gowarc.WithAddMissingContentLength(true), gowarc.WithAddMissingDigest(true))
	b.AddWarcHeaderTime(gowarc.WarcDate, date.UTC())
	b.AddWarcHeader(gowarc.ContentType, contentType)
	if target != "" {
		b.AddWarcHeader(gowarc.WarcTargetURI, targetURI(target))
	}
	if refersTo != "" {
		b.AddWarcHeader(gowarc.WarcRefersTo, refersTo)
	}
	if _, w.err = b.Write(block); w.err != nil {
		return ""
	}
	record, _, err := b.Build()
	if w.err = err; err != nil {
		return ""
	}
	if w.zip == nil {
		w.zip = gzip.NewWriter(&w.out)
	}
	w.zip.Reset(&w.out)
	_, _, err = gowarc.NewMarshaler().Marshal(w.zip, record, 0)
	id := record.WarcHeader().Get(gowarc.WarcRecordID)
	w.err = errors.Join(err, w.zip.Close(), record.Close())
	return id
}

func targetURI(address string) string {
	return strings.NewReplacer(" ", "%20", "\r", "%0D", "\n", "%0A").Replace(strings.ToValidUTF8(address, "\uFFFD"))
}

// readWARC returns the text and the main content of each source, in order.
func readWARC(archive []byte) ([]Page, error) {
	// Unpacking here rather than in gowarc bounds what a forged archive can expand to.
	unpacked, err := gzip.NewReader(bytes.NewReader(archive))
	if err != nil {
		return nil, err
	}
	reader, err := gowarc.NewWarcFileReaderFromStream(io.LimitReader(unpacked, maxArchive), 0, gowarc.WithBufferMaxMemBytes(maxArchive))
	if err != nil {
		return nil, err
	}
	defer reader.Close()
	var pages []Page
	for record, err := range reader.Records() {
		if err != nil {
			return nil, err
		}
		target := record.WarcRecord.WarcHeader().Get(gowarc.WarcTargetURI)
		text, contentType, err := conversion(record.WarcRecord)
		if err = errors.Join(err, record.Close()); err != nil {
			return nil, err
		}
		if contentType == textType {
			pages = append(pages, Page{URL: target, Text: text})
		} else if contentType == markdownType && len(pages) > 0 {
			pages[len(pages)-1].Markdown = text
		}
	}
	return pages, nil
}

func conversion(record gowarc.WarcRecord) (text, contentType string, err error) {
	if record.Type() != gowarc.Conversion {
		return "", "", nil
	}
	block, err := record.Block().RawBytes()
	if err != nil {
		return "", "", err
	}
	data, err := io.ReadAll(block)
	return string(data), record.WarcHeader().Get(gowarc.ContentType), err
}
