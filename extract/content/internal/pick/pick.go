// Package pick chooses the blocks that are a page's main content. Boosted trees score each
// block from its structure and from go-readability's opinion; rules then restore what must
// never be lost.
package pick

import (
	"cmp"
	"slices"

	"github.com/readback-mcp/readback/extract/content/internal/block"
	"github.com/readback-mcp/readback/extract/content/internal/head"
)

// maxScored is the number of blocks beyond which a page is taken whole, less its furniture.
// Such a page is a manual or a data dump, and scoring it would take seconds.
const maxScored = 10_000

// A Choice is the main content, in page order.
type Choice struct {
	Blocks []*block.Block
	// Body is Blocks without an article's headline.
	Body     []*block.Block
	Headline *block.Block
}

// Main returns the main content. It is empty only if the page has no text.
func Main(page *block.Page, h *head.Head) Choice {
	l := Measure(page, h)
	if len(l.blocks) > maxScored {
		return l.Choose(nil)
	}
	return l.Choose(builtIn().score(l))
}

// Choose turns the blocks' scores, if there are any, into a choice.
func (l *Layout) Choose(scores []float32) Choice {
	keep := make([]bool, len(l.blocks))
	if scores != nil {
		l.keepBest(keep, scores)
		l.trimArticle(keep, scores)
	}
	if scores == nil || l.isPlain() {
		l.keepWhole(keep)
	} else {
		l.keepTechnical(keep, scores)
		l.keepGrid(keep)
	}
	l.keepSections(keep)
	if !l.keepsText(keep) {
		fill(keep, 0, len(keep))
	}
	l.keepCompanions(keep)

	kept := sumOf(len(keep), func(i int) float32 { return flag(keep[i]) * l.texts[i].words }).total()
	var c Choice
	if l.headline >= 0 {
		c.Headline = l.blocks[l.headline]
	}
	for i, b := range l.blocks {
		if keep[i] && (i != l.headline || !l.isArticle() || kept < 50+l.texts[i].words) {
			c.Body = append(c.Body, b)
		}
		if keep[i] || i == l.headline && (l.linkShare(i) < 1 || !l.shape(b.Box).chrome) {
			c.Blocks = append(c.Blocks, b)
		}
	}
	return c
}

func (l *Layout) keepsText(keep []bool) bool {
	for i, b := range l.blocks {
		if keep[i] && b.Text != "" {
			return true
		}
	}
	return false
}

// keepBest keeps blocks in order of score for as long as the expected F1 of their words grows.
func (l *Layout) keepBest(keep []bool, scores []float32) {
	order := make([]int, 0, len(scores))
	var expected, found, taken float32
	for i, score := range scores {
		if l.blocks[i].Text != "" && !l.isAppendage(i) {
			order = append(order, i)
			expected += score * l.texts[i].words
		}
	}
	slices.SortStableFunc(order, func(a, b int) int { return cmp.Compare(scores[b], scores[a]) })
	for _, i := range order {
		if scores[i] < ratio(found, taken+expected) {
			return
		}
		keep[i] = true
		found, taken = found+scores[i]*l.texts[i].words, taken+l.texts[i].words
	}
}
