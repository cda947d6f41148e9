package records

import (
	"slices"
	"strconv"
	"strings"
	"unicode"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"github.com/readback-mcp/readback/extract/content/internal/block"
	"github.com/readback-mcp/readback/extract/content/internal/dom"
)

const (
	maxColumns = 16
	// rest is the column that takes whatever has none of its own, so that no text is lost.
	rest = "text"
)

type field struct{ name, value string }

// read fills in the run's columns and rows.
func (r *Run) read(page *block.Page) {
	records := make([][]field, len(r.Items))
	counts := map[string]int{}
	names := []string{"title", "url", "price"}
	for _, name := range names {
		counts[name] = 0
	}
	for i, item := range r.Items {
		records[i] = fieldsOf(item, page.Blocks[item.First:item.End])
		for _, f := range records[i] {
			if _, known := counts[f.name]; !known {
				names = append(names, f.name)
			}
			counts[f.name]++
		}
	}
	for i, name := range names {
		usual := counts[name] > 0 && (i < 3 || counts[name]*5 >= len(records))
		if name != rest && usual && len(r.Columns) < maxColumns-1 {
			r.Columns = append(r.Columns, name)
		}
	}
	width := len(r.Columns)
	for _, record := range records {
		row := make([]string, width+1)
		for _, f := range record {
			column := slices.Index(r.Columns[:width], f.name)
			if column < 0 {
				column = width
				r.Columns = append(r.Columns[:width], rest)
			}
			row[column] = strings.TrimSpace(row[column] + " " + f.value)
		}
		r.Rows = append(r.Rows, row)
	}
	for i := range r.Rows {
		r.Rows[i] = r.Rows[i][:len(r.Columns)]
	}
}

func fieldsOf(item *block.Box, blocks []*block.Block) []field {
	var fields []field
	title := titleOf(blocks)
	for i := 0; i < len(blocks); i++ {
		b := blocks[i]
		if b.Text == "" || b.Control == b.Size && b != title {
			continue
		}
		if b.Box.Node.DataAtom == atom.Dt && i+1 < len(blocks) && len(b.Text) <= 40 {
			i++
			fields = append(fields, field{strings.ToLower(strings.TrimSuffix(b.Text, ":")), dom.Collapse(blocks[i].Text)})
			continue
		}
		for j, f := range partsOf(item, b) {
			switch label, value, labelled := strings.Cut(f.value, ": "); {
			case b == title && j == 0:
				f.name = "title"
			case f.name == "title" || f.name == "url":
				f.name = "subtitle"
			case isPrice(f.value) && !isOtherAmount(f.name) && !slices.ContainsFunc(fields, func(g field) bool { return g.name == "price" }):
				f.name = "price"
				if labelled {
					f.value = value
				}
			case labelled && len(label) <= 20 && len(value) <= 60 && strings.Count(label, " ") <= 1:
				f = field{strings.ToLower(label), value}
			case f.name == "":
				f.name = rest
			}
			fields = append(fields, f)
		}
	}
	if address := addressOf(title, blocks); address != "" {
		fields = append(fields, field{"url", address})
	}
	return fields
}

// titleOf returns the item's first heading, else the first block named or linked like a title.
func titleOf(blocks []*block.Block) *block.Block {
	for _, test := range []func(*block.Block) bool{
		func(b *block.Block) bool { return b.Kind == block.Heading },
		func(b *block.Block) bool { return dom.Named(b.Box.Node, "title", "name") },
		func(b *block.Block) bool {
			return b.Linked*2 > b.Size && b.Size > 3 && b.Size*8 > blocks[0].Size && !isPrice(b.Text)
		},
		func(b *block.Block) bool { return !isPrice(b.Text) || len(b.Text) > 15 },
	} {
		for _, b := range blocks {
			if b.Text != "" && test(b) {
				return b
			}
		}
	}
	return nil
}

func addressOf(title *block.Block, blocks []*block.Block) string {
	if title != nil {
		blocks = append([]*block.Block{title}, blocks...)
	}
	for _, b := range blocks {
		for _, l := range b.Links {
			if l.URL != "" {
				return l.URL
			}
		}
	}
	return ""
}

// partsOf returns a block as one field, or as several where it is only a row of elements:
// <a>Lamp</a> – <span class=price>$20</span>.
func partsOf(item *block.Box, b *block.Block) []field {
	whole := []field{{nameOf(b.Box.Node, item.Node), dom.Collapse(b.Text)}}
	if b.Kind != block.Paragraph || len(b.Nodes) < 2 || len(b.Nodes) > 30 || !plain(b) {
		return whole
	}
	var parts []field
	var last *html.Node
	for _, text := range b.Nodes {
		top := text
		for top.Parent != nil && top.Parent != b.Box.Node {
			top = top.Parent
		}
		switch {
		case top == last:
		case top == text && strings.Trim(text.Data, " \n\t\u00a0-–—·•|,:()") != "":
			return whole
		case top != text && top.DataAtom != atom.Button:
			parts = append(parts, field{nameOf(top, b.Box.Node), dom.Text(top)})
		}
		last = top
	}
	for _, part := range parts {
		// "$", "19" and ".99" are one value, and so are a label and what follows it.
		if !strings.ContainsFunc(part.value, isAlphanumeric) || strings.HasSuffix(part.value, ":") || isPrice(b.Text) && len(b.Text) < 12 {
			return whole
		}
	}
	if len(parts) < 2 {
		return whole
	}
	return parts
}

// plain reports whether the block's text is its text nodes with no notation added.
func plain(b *block.Block) bool {
	var joined strings.Builder
	for _, n := range b.Nodes {
		joined.WriteString(n.Data)
	}
	return strings.Join(strings.Fields(joined.String()), "") == strings.Join(strings.Fields(b.Text), "")
}

func isAlphanumeric(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) }

func isOtherAmount(name string) bool {
	return slices.Contains([]string{"shipping", "delivery", "old", "was", "compare", "original", "discount", "saving", "savings", "tax", "fee", "salary", "revenue"}, name)
}

func isPrice(text string) bool {
	if len(text) > 40 || !strings.ContainsAny(text, "0123456789") {
		return false
	}
	if strings.ContainsFunc(text, func(r rune) bool { return unicode.Is(unicode.Sc, r) || r == '円' || r == '元' }) {
		return true
	}
	return slices.ContainsFunc(strings.Fields(text), func(word string) bool {
		return slices.Contains([]string{"USD", "EUR", "GBP", "CHF", "kr", "zł", "Kč"}, word)
	})
}

// nameOf returns what the page calls an element or a wrapper of it inside the item.
func nameOf(n, item *html.Node) string {
	for level := 0; n != nil && n != item && level < 3; n, level = n.Parent, level+1 {
		for _, key := range []string{"itemprop", "data-field", "data-label"} {
			if name := dom.Attr(n, key); name != "" {
				return strings.ToLower(dom.Collapse(dom.Clip(name, 30)))
			}
		}
		if n.DataAtom == atom.Time {
			return "date"
		}
		if n.DataAtom == atom.Td && n.Parent == item {
			return "column " + strconv.Itoa(slices.Index(dom.Children(item), n)+1)
		}
		if name := className(n); name != "" {
			return name
		}
	}
	return ""
}

// className returns the last word of the first class, unless that describes looks.
func className(n *html.Node) string {
	class, _, _ := strings.Cut(strings.TrimSpace(dom.Attr(n, "class")), " ")
	class, _, _ = strings.Cut(class, "--")
	if strings.ContainsAny(class, "0123456789:") || strings.HasPrefix(class, "text-") || strings.HasPrefix(class, "font-") {
		return ""
	}
	name := ""
	for word := range dom.Words(class) {
		switch word {
		case "text", "wrapper", "container", "content", "inner", "body", "item", "flex", "row", "col", "block", "value", "link", "card", "left", "right", "small", "muted",
			"clearfix", "relative", "absolute", "fill", "light", "medium", "large", "bold", "grid", "truncate", "notranslate":
		default:
			name = word
		}
	}
	if len(name) < 3 || len(name) > 20 {
		return ""
	}
	return name
}
