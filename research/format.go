package research

import (
	"bytes"
	"net/http"
	"path"
	"slices"
	"strings"

	"github.com/readback-mcp/readback/research/internal/fetch"
)

const (
	errBinary    = fetch.Refusal("not HTML, PDF or text")
	errOldOffice = fetch.Refusal("an encrypted Office file, or one in the old doc, xls or ppt format")

	// headBytes is how much of a file shows its format.
	headBytes      = 1024
	pdfMagic       = "%PDF-"
	zipMagic       = "PK\x03\x04"
	oldOfficeMagic = "\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1"
)

// isPDF allows other bytes before the mark only in a file that is said to be a PDF.
func isPDF(head []byte, options ConvertOptions) bool {
	at := bytes.Index(head, []byte(pdfMagic))
	return at == 0 || at > 0 && (extension(options.Name) == ".pdf" || mediaType(options.ContentType) == "application/pdf")
}

func isBinary(head []byte) bool {
	if bytes.HasPrefix(head, []byte("\xff\xfe")) || bytes.HasPrefix(head, []byte("\xfe\xff")) { // UTF-16, where zero bytes are normal
		return false
	}
	controls := 0
	for _, b := range head {
		if b < ' ' && !strings.ContainsRune("\t\n\v\f\r\x1b", rune(b)) {
			controls++
		}
	}
	kind := http.DetectContentType(head)
	known := !strings.HasPrefix(kind, "text/") && kind != "application/octet-stream"
	return controls*20 > len(head) || controls > 0 && known
}

// formatOf goes by the media type, then by the name, then by how the text begins.
func formatOf(options ConvertOptions, head string) Format {
	kind, ext := mediaType(options.ContentType), extension(options.Name)
	head = strings.ToLower(strings.TrimSpace(head))
	hasTag := func(tags ...string) bool {
		return slices.ContainsFunc(tags, func(tag string) bool { return strings.Contains(head, tag) })
	}
	named := func(extensions ...string) bool { return slices.Contains(extensions, ext) }
	switch {
	case strings.HasPrefix(head, "<") && hasTag("<rss", "<feed", "<rdf:rdf") && !hasTag("<html", "<!doctype html"):
		return Feed
	case kind == "text/html", kind == "application/xhtml+xml":
		return HTML
	case kind == "text/markdown", kind == "text/x-markdown":
		return Markdown
	case strings.HasSuffix(kind, "json"), strings.HasSuffix(kind, "/jsonl"):
		return JSON
	case strings.HasSuffix(kind, "csv"), strings.HasSuffix(kind, "-separated-values"), named(".csv", ".tsv"):
		return CSV
	case named(".md", ".mdx", ".markdown"), strings.HasPrefix(path.Base(options.Name), "llms") && ext == ".txt":
		return Markdown
	case named(".json", ".jsonl", ".ndjson", ".geojson", ".ipynb"):
		return JSON
	case strings.HasSuffix(kind, "xml") && hasTag("<html"):
		return HTML
	case strings.HasPrefix(kind, "text/"), strings.HasSuffix(kind, "xml"), strings.HasSuffix(kind, "script"), ext == ".txt":
		return Text
	case named(".html", ".htm", ".xhtml"):
		return HTML
	case strings.HasPrefix(head, "<?xml") && !hasTag("<html"):
		return Text
	case strings.HasPrefix(head, "<"), hasTag("<!doctype html", "<html", "<body", "</p>", "</div>"):
		return HTML
	case kind == "application/pdf", ext == ".pdf":
		return PDF
	case strings.HasPrefix(head, "{"), strings.HasPrefix(head, "["):
		return JSON
	}
	return Text
}

func extension(name string) string {
	return path.Ext(strings.TrimSuffix(strings.ToLower(name), ".gz"))
}

func mediaType(contentType string) string {
	kind, _, _ := strings.Cut(contentType, ";")
	return strings.ToLower(strings.TrimSpace(kind))
}

// readable refuses, before it is downloaded, a response that cannot hold a document.
func readable(resp *http.Response) error {
	kind := mediaType(resp.Header.Get("Content-Type"))
	family, _, _ := strings.Cut(kind, "/")
	switch {
	case resp.StatusCode >= http.StatusMultipleChoices, strings.HasSuffix(kind, "xml"):
		return nil
	case kind == "text/event-stream", kind == "multipart/x-mixed-replace":
		return fetch.Refusal("an endless stream, not a page")
	case family == "image", family == "audio", family == "video", family == "font":
		return fetch.Refusal(string(errBinary) + " (" + family + ")")
	}
	return nil
}
