package research

import (
	"context"
	"errors"
	"fmt"
	"strconv"
	"strings"

	"github.com/readback-mcp/readback/extract/content"
	"github.com/readback-mcp/readback/research/internal/fetch"
	"github.com/readback-mcp/readback/research/internal/pdf"
)

func parsePDF(ctx context.Context, data []byte, options ConvertOptions) (*parsed, error) {
	doc, err := pdf.Read(ctx, data, options.CacheDir)
	if errors.Is(err, pdf.ErrEncrypted) || errors.Is(err, pdf.ErrDamaged) || errors.Is(err, pdf.ErrSlow) {
		return nil, fetch.Refusal(err.Error())
	}
	if err != nil {
		return nil, err
	}
	if len(doc.Unread) > 0 && (len(doc.Unread) == len(doc.Pages) || strings.Join(doc.Pages, "") == "") {
		return nil, fetch.Refusal("a scanned PDF with no text layer")
	}
	p := &parsed{Page: &content.Page{Title: doc.Title}, format: PDF}
	var text, markdown strings.Builder
	for i, page := range doc.Pages {
		p.pageOffsets = append(p.pageOffsets, text.Len())
		if page == "" {
			continue
		}
		text.WriteString(page + "\n")
		if doc.Total > 1 {
			fmt.Fprintf(&markdown, "## Page %d\n\n", i+1)
		}
		for line := range strings.SplitSeq(page, "\n") {
			// A line must not pass for one of our page headings, or hide them in a code block.
			if strings.HasPrefix(line, "#") || strings.HasPrefix(line, "```") || strings.HasPrefix(line, "~~~") {
				markdown.WriteByte('\\')
			}
			markdown.WriteString(line + "\n")
		}
		markdown.WriteByte('\n')
	}
	p.Text, p.Markdown = strings.TrimRight(text.String(), "\n"), strings.TrimRight(markdown.String(), "\n")
	p.Visible, p.Whole = p.Text, p.Markdown
	var missing []string
	if len(doc.Unread) > 0 {
		missing = append(missing, fmt.Sprintf("%d of %d PDF pages are scanned or have no text (%s)", len(doc.Unread), doc.Total, pageList(doc.Unread)))
	}
	if len(doc.Pages) < doc.Total {
		missing = append(missing, fmt.Sprintf("only the first %d of %d PDF pages fit the limits", len(doc.Pages), doc.Total))
	}
	p.partial = strings.Join(missing, "; ")
	return p, nil
}

func pageList(pages []int) string {
	const shown = 8
	var names []string
	for _, page := range pages[:min(len(pages), shown)] {
		names = append(names, strconv.Itoa(page))
	}
	if len(pages) > shown {
		names = append(names, "…")
	}
	return "p. " + strings.Join(names, ", ")
}
