package research

import (
	"bytes"
	"context"
	"errors"
	"net/http"
	"path"
	"slices"
	"strings"

	"github.com/readback-mcp/readback/extract"
	"github.com/readback-mcp/readback/extract/content"
	"github.com/readback-mcp/readback/research/internal/decode"
	"github.com/readback-mcp/readback/research/internal/fetch"
)

const errBinary = fetch.Refusal("not HTML, PDF or text")

// ConvertOptions says what is known about the bytes given to [Convert]. All of it is optional.
type ConvertOptions struct {
	// Name and ContentType hint at the format and charset.
	Name, ContentType string
	// URL is the base for relative links.
	URL string
	// CacheDir keeps the compiled PDF engine between runs.
	CacheDir string
}

// Convert extracts a document from data, which may be gzipped, just as
// [Reader.Read] would. partial says why some of it is missing, if any is.
func Convert(ctx context.Context, data []byte, options ConvertOptions) (page *content.Page, partial string, err error) {
	if len(data) > content.MaxBytes {
		return nil, "", fetch.TooLarge(content.MaxBytes)
	}
	p, err := parse(ctx, data, options)
	if err != nil {
		return nil, "", err
	}
	return p.Page, p.partial, nil
}

// parsed is all that follows from a document's bytes alone.
type parsed struct {
	*content.Page
	format           Format
	pageOffsets      []int
	partial          string
	injections       []extract.Injection
	hiddenInjections int
}

func (p *parsed) empty() bool { return strings.TrimSpace(p.Visible) == "" }

func (p *parsed) size() int { return len(p.Markdown) + len(p.Text) + len(p.Whole) + len(p.Visible) }

// inspect readies a parse for an agent.
func inspect(p *parsed) *parsed {
	if strings.TrimSpace(p.Markdown) == "" {
		p.Markdown = p.Whole
	}
	p.injections = extract.Injections(p.Visible)
	p.hiddenInjections = len(extract.Injections(strings.Join(p.Hidden, "\n")))
	return p
}

func parse(ctx context.Context, data []byte, options ConvertOptions) (*parsed, error) {
	data, err := fetch.Gunzip(data, content.MaxBytes)
	if err != nil {
		return nil, err
	}
	head := data[:min(len(data), 1024)]
	if at := bytes.Index(head, []byte("%PDF-")); at == 0 || at > 0 && (extension(options.Name) == ".pdf" || mediaType(options.ContentType) == "application/pdf") {
		return parsePDF(ctx, data, options)
	}
	if isBinary(head) {
		return nil, errBinary
	}
	format := formatOf(options, decode.Text(head, options.ContentType, false))
	text := decode.Text(data, options.ContentType, format == HTML || bytes.HasPrefix(head, []byte("<?xml")))
	switch format {
	case HTML:
		page, err := content.Parse(text, options.URL)
		if errors.Is(err, content.ErrTooLarge) || errors.Is(err, content.ErrTooDeep) {
			err = fetch.Refusal(err.Error())
		}
		return &parsed{Page: page, format: HTML}, err
	case PDF:
		return nil, fetch.Refusal("not a PDF, though it is named one")
	case Markdown:
		return parseMarkdown(text, options.URL), nil
	case JSON:
		return parseJSON(text), nil
	}
	return parseText(text), nil
}

func parseText(text string) *parsed {
	text = strings.TrimRight(strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(text), " \t\n")
	return &parsed{Page: &content.Page{Markdown: text, Text: text, Whole: text, Visible: text}, format: Text}
}

func isBinary(head []byte) bool {
	if decode.Wide(head) {
		return false
	}
	controls := 0
	for _, b := range head {
		if b < '\t' || b > '\r' && b < ' ' && b != 0x1b {
			controls++
		}
	}
	return controls*20 > len(head) || controls > 0 && !strings.HasPrefix(http.DetectContentType(head), "text/") &&
		http.DetectContentType(head) != "application/octet-stream"
}

// formatOf goes by the media type, then by the name, then by how the text begins.
func formatOf(options ConvertOptions, head string) Format {
	kind, ext := mediaType(options.ContentType), extension(options.Name)
	head = strings.ToLower(strings.TrimSpace(head))
	hasTag := func(tag string) bool { return strings.Contains(head, tag) }
	switch {
	case kind == "text/html", kind == "application/xhtml+xml":
		return HTML
	case kind == "text/markdown", kind == "text/x-markdown":
		return Markdown
	case strings.HasSuffix(kind, "json"):
		return JSON
	case ext == ".md", ext == ".mdx", ext == ".markdown", strings.HasPrefix(path.Base(options.Name), "llms") && ext == ".txt":
		return Markdown
	case ext == ".json":
		return JSON
	case strings.HasSuffix(kind, "xml") && hasTag("<html"):
		return HTML
	case strings.HasPrefix(kind, "text/"), strings.HasSuffix(kind, "xml"), strings.HasSuffix(kind, "script"), ext == ".txt":
		return Text
	case ext == ".html", ext == ".htm", ext == ".xhtml":
		return HTML
	case strings.HasPrefix(head, "<?xml") && !hasTag("<html"):
		return Text
	case strings.HasPrefix(head, "<"), slices.ContainsFunc([]string{"<!doctype html", "<html", "<body", "</p>", "</div>"}, hasTag):
		return HTML
	case kind == "application/pdf", ext == ".pdf":
		return PDF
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
