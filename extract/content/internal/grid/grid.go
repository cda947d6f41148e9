// Package grid reads a table's cells into a rectangle, with spans resolved.
package grid

import (
	"slices"
	"strconv"
	"strings"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"github.com/readback-mcp/readback/extract/content/internal/dom"
)

const maxColumns = 1000

// A Grid is a data table.
type Grid struct {
	Caption *html.Node
	// Rows is rectangular. A cell stands at every position that it spans; nil fills gaps.
	Rows [][]*html.Node
	// HeaderRows is the number of leading rows that are headers.
	HeaderRows int
}

// IsTable reports whether n is a table by tag or by role.
func IsTable(n *html.Node) bool {
	role := dom.Attr(n, "role")
	return n.DataAtom == atom.Table || role == "table" || role == "grid" || role == "treegrid"
}

// Read returns the grid of a data table, and nil for a table that only lays out the page or
// whose spans would make it many times larger than its markup.
func Read(table *html.Node) *Grid {
	if dom.HasToken(table, "role", "presentation", "none") {
		return nil
	}
	g := &Grid{}
	var rows [][]*html.Node
	stray := false
	dom.Walk(table, func(n *html.Node) bool {
		switch {
		case n.Type == html.TextNode:
			stray = stray || strings.TrimSpace(n.Data) != ""
		case n.DataAtom == atom.Caption:
			g.Caption = n
		case IsTable(n):
			stray = true
		case n.DataAtom == atom.Tr || dom.Attr(n, "role") == "row":
			if cells := dom.Children(n); len(cells) > 0 {
				rows = append(rows, cells)
			}
		default:
			return true
		}
		return false
	})
	if stray || !holdsData(rows) || !g.place(rows) {
		return nil
	}
	for g.HeaderRows < len(rows)-1 && isHeaderRow(rows[g.HeaderRows]) {
		// Below the headers, one cell across the table titles a group of rows.
		if g.HeaderRows > 0 && len(rows[g.HeaderRows]) == 1 && rows[g.HeaderRows][0].Parent.Parent.DataAtom != atom.Thead {
			break
		}
		g.HeaderRows++
	}
	return g
}

func isHeader(cell *html.Node) bool {
	return cell.DataAtom == atom.Th || dom.Attr(cell, "role") == "columnheader"
}

func isHeaderRow(cells []*html.Node) bool {
	if cells[0].Parent.Parent.DataAtom == atom.Thead {
		return true
	}
	for i, cell := range cells {
		if !isHeader(cell) && (i > 0 || len(cells) == 1 || cell.FirstChild != nil) {
			return false
		}
	}
	return true
}

func holdsData(rows [][]*html.Node) bool {
	headed, columns := false, 0
	for _, cells := range rows {
		headed = headed || slices.ContainsFunc(cells, isHeader)
		columns = max(columns, len(cells))
	}
	if len(rows) == 0 || !headed && (columns < 2 || len(rows) < 2) {
		return false
	}
	for _, cells := range rows {
		for _, cell := range cells {
			if holdsLayout(cell, headed) {
				return false
			}
		}
	}
	return true
}

// holdsLayout reports whether a cell holds what one line of a table cannot.
func holdsLayout(cell *html.Node, headed bool) bool {
	size, blocks := 0, 0
	for n := range cell.Descendants() {
		switch {
		case n.Type == html.TextNode:
			size += len(strings.TrimSpace(n.Data))
		case IsTable(n), n.DataAtom == atom.H1, dom.Code.On(n) && strings.Contains(n.FirstChild.Data, "\n"):
			return true
		case dom.IsBlock(n) || n.DataAtom == atom.Br:
			blocks++
		}
		if !headed && (size > 1000 || blocks > 10) || size > 10000 {
			return true
		}
	}
	return false
}

func (g *Grid) place(rows [][]*html.Node) bool {
	allowance := 200
	for _, cells := range rows {
		allowance += 8 * len(cells)
	}
	g.Rows = make([][]*html.Node, len(rows))
	width := 0
	for y, cells := range rows {
		x := 0
		for _, cell := range cells {
			for x < len(g.Rows[y]) && g.Rows[y][x] != nil {
				x++
			}
			across, down := max(span(cell, "colspan"), 1), span(cell, "rowspan")
			if down == 0 {
				down = len(rows)
			}
			// A span ends with its row group.
			for row := y; row < min(y+down, len(rows)) && rows[row][0].Parent.Parent == cell.Parent.Parent; row++ {
				if allowance -= across; allowance < 0 || x+across > maxColumns {
					return false
				}
				g.occupy(row, x, x+across, cell)
			}
			// Columns in which no cell begins come from a span meant as "all the rest".
			width = max(width, x+1)
			if len(cells) > 1 && across <= 10 {
				width = max(width, x+across)
			}
			x += across
		}
	}
	for y, row := range g.Rows {
		if allowance -= max(width-len(row), 0); allowance < 0 {
			return false
		}
		g.Rows[y] = append(row, make([]*html.Node, max(width-len(row), 0))...)[:width]
	}
	return true
}

func span(cell *html.Node, key string) int {
	value, ok := dom.Lookup(cell, key)
	if !ok {
		value = dom.Attr(cell, "aria-"+key)
	}
	if n, err := strconv.Atoi(strings.TrimSpace(value)); err == nil && n >= 0 {
		if key == "colspan" {
			return min(n, 50)
		}
		return min(n, 65534)
	}
	return 1
}

// occupy puts a cell in columns from..to-1 of a row.
func (g *Grid) occupy(row, from, to int, cell *html.Node) {
	for len(g.Rows[row]) < to {
		g.Rows[row] = append(g.Rows[row], nil)
	}
	for column := from; column < to; column++ {
		g.Rows[row][column] = cell
	}
}
