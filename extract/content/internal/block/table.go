package block

import (
	"slices"
	"strings"

	"golang.org/x/net/html"

	"github.com/readback-mcp/readback/extract/content/internal/dom"
	"github.com/readback-mcp/readback/extract/content/internal/grid"
)

// maxRepeated is the longest text that a cell repeats at each position it spans.
const maxRepeated = 300

type cell struct{ text, markdown string }

// table reads a data table as one block, and reports false for any other table.
func (s *splitter) table(n *html.Node) bool {
	g := grid.Read(n)
	if g == nil {
		return false
	}
	box := s.box
	b := &Block{Kind: Table, Cells: &Cells{}}
	s.oneLine = true
	var text, markdown strings.Builder
	if g.Caption != nil {
		if caption := s.cell(g.Caption, b); caption.text != "" {
			b.Cells.Caption = caption.text
			text.WriteString(caption.text + "\n")
			markdown.WriteString(caption.markdown + "\n\n")
		}
	}
	rows := make([][]cell, len(g.Rows))
	ids := make([][]string, len(g.Rows))
	for y, nodes := range g.Rows {
		s.cellIDs = nil
		rows[y] = make([]cell, len(nodes))
		var own []string
		for x, node := range nodes {
			switch {
			case node == nil:
			case x > 0 && nodes[x-1] == node:
				rows[y][x] = rows[y][x-1].repeated()
			case y > 0 && g.Rows[y-1][x] == node:
				rows[y][x] = rows[y-1][x].repeated()
			default:
				s.name(node.Parent, len(s.page.Blocks))
				rows[y][x] = s.cell(node, b)
				own = append(own, rows[y][x].text)
			}
		}
		ids[y] = s.cellIDs
		if line := strings.Trim(strings.Join(own, "\t"), "\t"); line != "" {
			text.WriteString(line + "\n")
		}
	}
	s.oneLine, s.holder = false, box
	if b.Size == 0 {
		s.holder = nil
		return true
	}
	headers := joinHeaders(rows[:g.HeaderRows], len(rows[0]))
	if names := writeRow(&markdown, headers); g.HeaderRows > 0 {
		b.Cells.Headers = names
	}
	markdown.WriteString(strings.Repeat("| --- ", len(headers)) + "|\n")
	firstLine := strings.Count(markdown.String(), "\n")
	for y, row := range rows[g.HeaderRows:] {
		if slices.ContainsFunc(row, func(c cell) bool { return c.text != "" }) {
			for _, id := range ids[g.HeaderRows+y] {
				s.page.Rows[id] = firstLine + len(b.Cells.Rows)
			}
			b.Cells.Rows = append(b.Cells.Rows, writeRow(&markdown, row))
			b.Cells.Places = append(b.Cells.Places, g.Rows[g.HeaderRows+y])
		}
	}
	b.Text, b.Markdown = strings.TrimSuffix(text.String(), "\n"), strings.TrimSuffix(markdown.String(), "\n")
	s.add(b)
	return true
}

func (c cell) repeated() cell {
	switch {
	case len(c.text) > maxRepeated:
		return cell{"〃", "〃"}
	case len(c.markdown) > 2*maxRepeated:
		return cell{c.text, "〃"}
	}
	return c
}

// cell reads one cell and adds its counts to the table's.
func (s *splitter) cell(n *html.Node, table *Block) cell {
	s.element(n)
	if len(s.line.text) == 0 {
		// A tick or a cross is often a picture with a name.
		if icon := dom.Find(n, 10, func(c *html.Node) bool { return iconName(c) != "" }); icon != nil {
			s.line.task = ""
			s.line.write(iconName(icon))
		}
	}
	b := s.line.take()
	if b == nil {
		return cell{}
	}
	table.Size += b.Size
	table.Linked += b.Linked
	table.Strong += b.Strong
	table.Monospace += b.Monospace
	table.Control += b.Control
	table.Nodes = append(table.Nodes, b.Nodes...)
	table.Links = append(table.Links, b.Links...)
	table.Notes = append(table.Notes, b.Notes...)
	// Nothing in a cell can begin a list or a heading.
	markdown := b.Markdown
	if first, _, _ := strings.Cut(b.Text, " "); first != "" && first[0] != '*' {
		if i := blockOpener(first); i >= 0 && strings.HasPrefix(markdown, first[:i]+`\`) {
			markdown = markdown[:i] + markdown[i+1:]
		}
	}
	markdown = strings.ReplaceAll(strings.ReplaceAll(markdown, "  \n", "<br>"), "|", `\|`)
	return cell{strings.ReplaceAll(b.Text, "\n", " "), markdown}
}

func iconName(n *html.Node) string {
	if n.Data == "input" {
		// A box that can be changed is a form's value, and no part of the text.
		if dom.Attr(n, "type") == "checkbox" && dom.Has(n, "disabled") {
			return map[bool]string{true: "☑", false: "☐"}[dom.Has(n, "checked")]
		}
		return ""
	}
	for _, key := range []string{"alt", "aria-label", "title"} {
		if name := dom.Attr(n, key); name != "" && len(name) <= 40 {
			return name
		}
	}
	return ""
}

// joinHeaders makes one row of stacked headers: "2024 / Q1".
func joinHeaders(rows [][]cell, width int) []cell {
	headers := make([]cell, width)
	for x := range headers {
		var texts, markdowns []string
		for y, row := range rows {
			if c := row[x]; c.text != "" && (y == 0 || c != rows[y-1][x]) {
				texts, markdowns = append(texts, c.text), append(markdowns, c.markdown)
			}
		}
		headers[x] = cell{strings.Join(texts, " / "), strings.Join(markdowns, " / ")}
	}
	return headers
}

// writeRow writes the row's Markdown and returns its texts.
func writeRow(markdown *strings.Builder, row []cell) []string {
	texts := make([]string, len(row))
	for x, c := range row {
		texts[x] = c.text
		markdown.WriteString("| " + c.markdown + " ")
	}
	markdown.WriteString("|\n")
	return texts
}
