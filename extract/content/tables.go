package content

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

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
	// Footer holds the rows that are no records: totals, and notes across the table.
	Footer [][]string
	// Total is the number of rows that the page says there are in all, or 0.
	Total int
	// More is set if a control after the rows offers more of them.
	More bool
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
	// More is set if a control after the items offers more of them.
	More bool
}

func tablesOf(page *block.Page) []Table {
	var tables []Table
	for i, b := range page.Blocks {
		if b.Kind != block.Table || len(b.Cells.Rows) == 0 || isPager(b) {
			continue
		}
		t := recordsOf(b.Cells)
		t.Caption = own(cmp.Or(b.Cells.Caption, dom.Collapse(dom.Attr(b.Box.Node, "aria-label")), headingAbove(page, i)), maxMeta)
		t.Total, t.More = extentOf(page, i, i+1, len(t.Rows), b.Cells.Caption)
		if count, err := strconv.Atoi(dom.Attr(b.Box.Node, "aria-rowcount")); err == nil && t.Total == 0 && count > len(t.Rows) {
			t.Total = count - min(len(t.Headers), 1)
		}
		tables = append(tables, t)
	}
	return tables
}

// isPager holds for the bar of Prev, Up and Next that generated manuals set as a table.
func isPager(b *block.Block) bool {
	return len(b.Cells.Rows) <= 2 && slices.ContainsFunc(b.Links, func(l block.Link) bool {
		leads := dom.Has(l.Node, "accesskey") || dom.HasToken(l.Node, "rel", "prev", "next", "up") || saysNext(strings.ToLower(strings.Trim(l.Text, arrows)))
		return leads && !inFooter(l.Node)
	})
}

func inFooter(n *html.Node) bool {
	for a := range n.Ancestors() {
		if a.DataAtom == atom.Tfoot || a.DataAtom == atom.Table {
			return a.DataAtom == atom.Tfoot
		}
	}
	return false
}

// recordsOf keeps as rows only those that are records. Repeated headings go. If
// the table opens with one cell across it, such cells title groups and become a column.
func recordsOf(cells *block.Cells) Table {
	t := Table{Headers: cells.Headers}
	across := func(y int) bool {
		places := cells.Places[y]
		return len(places) > 1 && places[0] == places[len(places)-1] && places[0] != nil
	}
	grouped, group := across(0), ""
	for y, row := range cells.Rows {
		switch first := cmp.Or(cells.Places[y]...); {
		case repeatsHeaders(row, cells.Headers):
		case across(y) && grouped && !inFooter(first):
			group = row[0]
		case across(y):
			t.Footer = append(t.Footer, row[:1])
		case inFooter(first):
			t.Footer = append(t.Footer, row)
		case grouped:
			t.Rows = append(t.Rows, append(slices.Clip(row), group))
		default:
			t.Rows = append(t.Rows, row)
		}
	}
	if len(t.Rows) == 0 {
		return Table{Headers: cells.Headers, Rows: cells.Rows}
	}
	if grouped && t.Headers != nil {
		t.Headers = append(slices.Clip(t.Headers), "group")
	}
	return t
}

// repeatsHeaders also holds for a row with only the last of stacked headers.
func repeatsHeaders(row, headers []string) bool {
	return slices.EqualFunc(row, headers, func(cell, header string) bool { return cell == header || strings.HasSuffix(header, " / "+cell) })
}

func listsOf(page *block.Page, main []*block.Block) []List {
	var lists []List
	for _, run := range records.Find(page, main) {
		first, last := run.Items[0], run.Items[len(run.Items)-1]
		l := List{Heading: own(headingAbove(page, first.First), maxMeta), Columns: run.Columns, Rows: run.Rows}
		l.Total, l.More = extentOf(page, first.First, last.End, len(l.Rows), "")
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
