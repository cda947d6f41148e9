package content

import (
	"cmp"
	"strconv"
	"strings"

	"github.com/readback-mcp/readback/extract"
	"github.com/readback-mcp/readback/extract/content/internal/block"
	"github.com/readback-mcp/readback/extract/content/internal/dom"
	"github.com/readback-mcp/readback/extract/content/internal/records"
)

// A Table is a data table, by tag or by role.
type Table struct {
	// Caption is the table's caption or label, or else the heading above it.
	Caption string
	// Headers is nil if the table has none. Stacked headers are joined by " / ".
	Headers []string
	// Rows is rectangular: a cell's text stands at every position that it spans.
	Rows [][]string
	// Total is the number of rows that the page says there are in all, or 0.
	Total int
}

// A List is a run of items of one shape, such as cards or search results, as records.
type List struct {
	// Heading is the heading above the items.
	Heading string
	// Columns names the fields: "title", "url" and "price" where found, then others as the page names them.
	Columns []string
	Rows    [][]string
	// Total is the number of items that the page says there are in all, or 0.
	Total int
}

func tablesOf(page *block.Page) []Table {
	var tables []Table
	for i, b := range page.Blocks {
		if b.Kind != block.Table || len(b.Cells.Rows) == 0 {
			continue
		}
		t := Table{Headers: b.Cells.Headers, Rows: b.Cells.Rows}
		t.Caption = own(cmp.Or(b.Cells.Caption, dom.Collapse(dom.Attr(b.Box.Node, "aria-label")), headingAbove(page, i)), maxMeta)
		t.Total = statedTotal(page, i, i+1, len(t.Rows), b.Cells.Caption)
		if count, err := strconv.Atoi(dom.Attr(b.Box.Node, "aria-rowcount")); err == nil && t.Total == 0 && count > len(t.Rows) {
			t.Total = count - min(len(t.Headers), 1)
		}
		tables = append(tables, t)
	}
	return tables
}

func listsOf(page *block.Page, main []*block.Block) []List {
	var lists []List
	for _, run := range records.Find(page, main) {
		first, last := run.Items[0], run.Items[len(run.Items)-1]
		l := List{Heading: own(headingAbove(page, first.First), maxMeta), Columns: run.Columns, Rows: run.Rows}
		l.Total = statedTotal(page, first.First, last.End, len(l.Rows), "")
		if count, err := strconv.Atoi(dom.Attr(first.Node, "aria-setsize")); err == nil && count >= len(l.Rows) {
			l.Total = count
		}
		lists = append(lists, l)
	}
	return lists
}

// nearby is how many blocks away a heading or a stated total may stand.
const nearby = 8

func headingAbove(page *block.Page, index int) string {
	for i := index - 1; i >= max(index-nearby, 0); i-- {
		if page.Blocks[i].Kind == block.Heading {
			return page.Blocks[i].Text
		}
	}
	return ""
}

// statedTotal reads the total from the short lines around Blocks[first:end].
func statedTotal(page *block.Page, first, end, seen int, caption string) int {
	text := caption
	// Beyond a heading, a total belongs to something else.
	for _, from := range [][2]int{{first - 1, -1}, {end, 1}} {
		i, step := from[0], from[1]
		for left := nearby; left > 0 && i >= 0 && i < len(page.Blocks); left, i = left-1, i+step {
			b := page.Blocks[i]
			if b.Kind == block.Table || b.Kind == block.Heading && step > 0 {
				break
			}
			if len(b.Text) <= 200 && b.Kind != block.Code && strings.ContainsAny(b.Text, "0123456789") {
				text += "\n" + b.Text
			}
			if b.Kind == block.Heading {
				break
			}
		}
	}
	if text == "" {
		return 0
	}
	return extract.Completeness(extract.Listing{Seen: seen, Text: text}).Total
}
