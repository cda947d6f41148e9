package research

import (
	"strings"

	"github.com/readback-mcp/readback/extract"
	"github.com/readback-mcp/readback/extract/content"
	"github.com/yuin/goldmark"
	gfm "github.com/yuin/goldmark/extension"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/util"
)

// Markdown past these bounds is taken as text; see affordable.
const (
	maxMarkdown   = 2 << 20
	maxInlineWork = 300_000_000
	maxTableCells = 500_000
)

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
