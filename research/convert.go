package research

import (
	"bytes"
	"context"
	"errors"
	"strings"

	"github.com/readback-mcp/readback/extract"
	"github.com/readback-mcp/readback/extract/content"
	"github.com/readback-mcp/readback/research/internal/compose"
	"github.com/readback-mcp/readback/research/internal/decode"
	"github.com/readback-mcp/readback/research/internal/fetch"
	"github.com/readback-mcp/readback/research/internal/office"
	"github.com/readback-mcp/readback/research/internal/pdf"
	"github.com/readback-mcp/readback/research/internal/sheet"
)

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
	p, err := parse(ctx, data, options, pageRange{})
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
	pdf              *pdf.Document
	partial          string
	noRows           string // see Document.NoRows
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

func parse(ctx context.Context, data []byte, options ConvertOptions, pages pageRange) (*parsed, error) {
	data, err := fetch.Gunzip(data, content.MaxBytes)
	if err != nil {
		return nil, err
	}
	head := data[:min(len(data), headBytes)]
	switch {
	case bytes.HasPrefix(head, []byte(zipMagic)):
		return parseArchive(ctx, data)
	case isPDF(head, options):
		return parsePDF(ctx, data, pages, options.CacheDir)
	case bytes.HasPrefix(head, []byte(oldOfficeMagic)):
		return nil, errOldOffice
	case isBinary(head):
		return nil, errBinary
	}
	format := formatOf(options, decode.Text(head, options.ContentType))
	p, err := parseAs(format, decode.Text(data, options.ContentType), options)
	if err == nil && decode.Unlabelled(data, options.ContentType) {
		p.partial = "it is not UTF-8 and names no charset, so it was read as Windows-1252: letters outside ASCII may be wrong"
	}
	return p, err
}

func parseAs(format Format, text string, options ConvertOptions) (*parsed, error) {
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
		return parseJSON(text, options), nil
	case CSV:
		return parseCSV(text), nil
	case Feed:
		if p := parseFeed(text, options.URL); p != nil {
			return p, nil
		}
	}
	return parseText(text), nil
}

func parseText(text string) *parsed {
	text = strings.TrimRight(withLineFeeds(text), " \t\n")
	return &parsed{Page: &content.Page{Markdown: text, Text: text, Whole: text, Visible: text}, format: Text}
}

func withLineFeeds(text string) string {
	return strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(text)
}

func parseArchive(ctx context.Context, data []byte) (*parsed, error) {
	page, format, err := office.Read(ctx, data)
	if ctx.Err() != nil {
		return nil, context.Cause(ctx)
	}
	if err != nil {
		return nil, fetch.Refusal(err.Error())
	}
	return &parsed{Page: page, format: Format(format)}, nil
}

func parseCSV(text string) *parsed {
	var w compose.Writer
	rows, err := sheet.ReadCSV(withLineFeeds(text))
	if err == nil {
		err = sheet.Write(&w, "", rows, 0)
	}
	if err != nil {
		p := parseText(text)
		p.noRows = "it is " + err.Error()
		return p
	}
	return &parsed{Page: w.Page(""), format: CSV}
}
