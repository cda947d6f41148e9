package research

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"strconv"
	"strings"

	"github.com/readback-mcp/readback/extract"
	"github.com/readback-mcp/readback/extract/content"
	"github.com/readback-mcp/readback/research/internal/fetch"
	"github.com/readback-mcp/readback/research/internal/pdf"
	"github.com/yuin/goldmark"
	gfm "github.com/yuin/goldmark/extension"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/util"
)

const (
	// Markdown past these bounds is taken as text; see affordable.
	maxMarkdown   = 2 << 20
	maxInlineWork = 300_000_000
	maxTableCells = 500_000
	// JSON nested deeper is not indented, which would multiply its size.
	maxJSONDepth = 24
)

func parseText(text string) *parsed {
	text = strings.TrimRight(strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(text), " \t\n")
	return &parsed{Page: &content.Page{Markdown: text, Text: text, Whole: text, Visible: text}, format: Text}
}

// parseMarkdown keeps the source for the agent, and renders it for the text,
// links and tables. HTML in it stays text, as it does in the agent's copy.
func parseMarkdown(source, pageURL string) *parsed {
	p := parseText(source)
	p.format, source = Markdown, p.Markdown
	p.Title = markdownTitle(source)
	if !affordable(source) {
		return p
	}
	blocks := []util.PrioritizedValue{
		util.Prioritized(parser.NewSetextHeadingParser(), 100), util.Prioritized(parser.NewThematicBreakParser(), 200),
		util.Prioritized(parser.NewListParser(), 300), util.Prioritized(parser.NewListItemParser(), 400),
		util.Prioritized(parser.NewCodeBlockParser(), 500), util.Prioritized(parser.NewATXHeadingParser(), 600),
		util.Prioritized(parser.NewFencedCodeBlockParser(), 700), util.Prioritized(parser.NewBlockquoteParser(), 800),
		util.Prioritized(parser.NewParagraphParser(), 1000),
	}
	inlines := []util.PrioritizedValue{
		util.Prioritized(parser.NewCodeSpanParser(), 100), util.Prioritized(parser.NewLinkParser(), 200),
		util.Prioritized(parser.NewAutoLinkParser(), 300), util.Prioritized(parser.NewEmphasisParser(), 500),
	}
	markdown := goldmark.New(
		goldmark.WithParser(parser.NewParser(parser.WithBlockParsers(blocks...), parser.WithInlineParsers(inlines...),
			parser.WithParagraphTransformers(parser.DefaultParagraphTransformers()...))),
		goldmark.WithExtensions(gfm.Table))
	var html strings.Builder
	if err := markdown.Convert([]byte(source), &html); err != nil {
		return p
	}
	if page, err := content.Parse("<main>"+html.String()+"</main>", pageURL); err == nil {
		p.Text, p.Visible, p.Links, p.Tables, p.Lists = page.Visible, page.Visible, page.Links, page.Tables, page.Lists
	}
	return p
}

// affordable bounds the parser's work. Within one block it takes time in
// proportion to markup characters times length, and pads every table row to
// the width of the header.
func affordable(source string) bool {
	var work, cells, marks, length, width int64
	for line := range strings.Lines(source) {
		if text := strings.TrimSpace(line); text == "" || len(text) > 2 && (strings.HasPrefix(line, "- ") || strings.HasPrefix(line, "* ")) {
			marks, length, width = 0, 0, 0
		}
		work -= marks * length
		for _, mark := range []string{"*", "_", "[", "]", "`"} {
			marks += int64(strings.Count(line, mark))
		}
		length, width = length+int64(len(line)), max(width, int64(strings.Count(line, "|")))
		work, cells = work+marks*length, cells+width
	}
	return len(source) <= maxMarkdown && work <= maxInlineWork && cells <= maxTableCells
}

func markdownTitle(source string) string {
	if rest, ok := strings.CutPrefix(source, "---"); ok {
		matter, _, _ := strings.Cut(rest, "\n---")
		if _, title, ok := strings.Cut(matter, "\ntitle:"); ok {
			title, _, _ = strings.Cut(title, "\n")
			return strings.Trim(title, ` "'`)
		}
	}
	if headings := extract.Outline(source[:min(len(source), 4096)]); len(headings) > 0 {
		return headings[0].Text
	}
	return ""
}

// parseJSON gives minified JSON lines, by which it is paged and searched, and
// spells out escaped letters so that they can be quoted.
func parseJSON(text string) *parsed {
	text = strings.TrimSpace(text)
	plain, depth := unescapeJSON(text)
	if !json.Valid([]byte(plain)) {
		return parseText(text)
	}
	const oneLine = 200
	var indented bytes.Buffer
	if len(plain) > oneLine && depth <= maxJSONDepth && !strings.Contains(plain, "\n") && json.Indent(&indented, []byte(plain), "", " ") == nil {
		plain = indented.String()
	}
	p := parseText(plain)
	p.format = JSON
	return p
}

func unescapeJSON(text string) (plain string, deepest int) {
	var out strings.Builder
	depth, quoted := 0, false
	for i := 0; i < len(text); i++ {
		switch c := text[i]; {
		case c == '\\' && i+1 < len(text):
			if r, _, _, err := strconv.UnquoteChar(text[i:], '"'); err == nil && text[i+1] == 'u' && r != '"' && r != '\\' && strconv.IsPrint(r) {
				out.WriteRune(r)
				i += len("u0000")
				continue
			}
			out.WriteByte(c)
			i++
		case c == '"':
			quoted = !quoted
		case !quoted && (c == '[' || c == '{'):
			depth++
			deepest = max(deepest, depth)
		case !quoted && (c == ']' || c == '}'):
			depth--
		}
		out.WriteByte(text[i])
	}
	return out.String(), deepest
}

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
