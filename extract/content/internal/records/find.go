// Package records finds runs of repeated items, such as cards and search results, and reads
// each item as a record.
package records

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"github.com/readback-mcp/readback/extract/content/internal/block"
	"github.com/readback-mcp/readback/extract/content/internal/dom"
)

const (
	maxRuns       = 5
	maxItemBlocks = 60
)

// A Run is a series of items of one shape.
type Run struct {
	Items   []*block.Box
	Columns []string
	Rows    [][]string
	score   float64
}

// Find returns the page's best runs, the best first. No run lies inside another.
func Find(page *block.Page, main []*block.Block) []*Run {
	sums := sum(page, main)
	var runs []*Run
	for _, items := range group(page) {
		if score := sums.score(items); score > 0 {
			runs = append(runs, &Run{Items: items, score: score})
		}
	}
	slices.SortStableFunc(runs, func(a, b *Run) int { return cmp.Compare(b.score, a.score) })
	var best []*Run
	for _, run := range runs {
		if len(best) == maxRuns || run.score < runs[0].score/30 {
			break
		}
		if !slices.ContainsFunc(best, run.overlaps) {
			run.read(page)
			best = append(best, run)
		}
	}
	return best
}

func (r *Run) overlaps(other *Run) bool {
	return r.Items[0].First < other.Items[len(other.Items)-1].End && other.Items[0].First < r.Items[len(r.Items)-1].End
}

// group returns the boxes that have the same shape and the same parent. Cousins join too where
// their parents are the like rows of a grid.
func group(page *block.Page) [][]*block.Box {
	type key struct {
		holder     *block.Box
		via, shape string
	}
	shapes := make([]string, len(page.Boxes))
	classes := map[key]int{}
	for _, box := range page.Boxes[1:] {
		for class := range strings.FieldsSeq(dom.Attr(box.Node, "class")) {
			classes[key{holder: box.Parent, shape: class}]++
		}
	}
	index := map[key]int{}
	var groups [][]*block.Box
	for _, box := range page.Boxes[1:] {
		// The class most common among its siblings ignores states such as "featured" and "odd".
		common, most := "", 0
		for class := range strings.FieldsSeq(dom.Attr(box.Node, "class")) {
			if count := classes[key{holder: box.Parent, shape: class}]; count > most {
				common, most = class, count
			}
		}
		if box.Node.DataAtom == atom.Li || box.Node.DataAtom == atom.Article {
			common = ""
		}
		shapes[box.Index] = box.Node.Data + "." + common
		if box.End-box.First > maxItemBlocks || !canBeItem(box.Node) {
			continue
		}
		k := key{holder: box.Parent, shape: shapes[box.Index]}
		if parent := box.Parent; parent.Parent != nil && most == parent.Children && isRow(parent.Node) {
			k.holder, k.via = parent.Parent, shapes[parent.Index]
		}
		i, ok := index[k]
		if !ok {
			i, index[k] = len(groups), len(groups)
			groups = append(groups, nil)
		}
		groups[i] = append(groups[i], box)
	}
	return groups
}

func isRow(n *html.Node) bool {
	return n.DataAtom == atom.Div && dom.HasClass(n, "row", "columns", "grid-row")
}

func canBeItem(n *html.Node) bool {
	return n.DataAtom == 0 || dom.Is(atom.Li, atom.Div, atom.Article, atom.Section, atom.A, atom.Tr, atom.Figure, atom.Dl, atom.Details, atom.Blockquote)(n)
}

// totals are counts over the blocks before an index.
type totals struct{ size, main, linked, links, headings, prices, chrome int }

type sums []totals

func sum(page *block.Page, main []*block.Block) sums {
	inChrome := make([]bool, len(page.Boxes))
	for _, box := range page.Boxes[1:] {
		inChrome[box.Index] = inChrome[box.Parent.Index] || dom.IsChrome(box.Node)
	}
	s := make(sums, len(page.Blocks)+1)
	for i, b := range page.Blocks {
		t := s[i]
		t.size += b.Size
		t.linked += b.Linked
		t.links += len(b.Links)
		if len(main) > 0 && main[0] == b {
			t.main, main = t.main+b.Size, main[1:]
		} else if inChrome[b.Box.Index] {
			t.chrome += b.Size
		}
		if b.Kind == block.Heading {
			t.headings++
		}
		if isPrice(b.Text) {
			t.prices++
		}
		s[i+1] = t
	}
	return s
}

// score favours many items that are alike, have several fields and stand in the main content.
func (s sums) score(items []*block.Box) float64 {
	if len(items) < 2 {
		return 0
	}
	var score float64
	lengths := map[int]int{}
	alike := 0
	for _, item := range items {
		from, to := s[item.First], s[item.End]
		size, blocks := to.size-from.size, item.End-item.First
		if size == 0 || to.chrome-from.chrome > size/2 {
			continue
		}
		value := math.Sqrt(float64(min(size, 200))) * (1 + 3*float64(to.main-from.main)/float64(size))
		switch links := to.links - from.links; {
		case blocks == 1 && item.Node.DataAtom != atom.Li && item.Elements < 2:
			continue
		case blocks == 1 && item.Elements < 2:
			value /= 3
		case links > 3 && to.linked-from.linked > size*9/10:
			value /= 4 // a menu's column
		case to.headings-from.headings > 2:
			value /= 4 // a section that holds items itself
		case links > 0 || to.headings > from.headings:
			value *= 1.5
		}
		if to.prices > from.prices {
			value *= 2
		}
		score += value
		lengths[blocks]++
		alike = max(alike, lengths[blocks]+lengths[blocks-1], lengths[blocks]+lengths[blocks+1])
	}
	if alike < 2 {
		return 0
	}
	return score * float64(alike) / float64(len(items)) * float64(min(len(items), 4))
}
