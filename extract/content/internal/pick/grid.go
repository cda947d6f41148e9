package pick

import (
	"github.com/readback-mcp/readback/extract/content/internal/block"
)

const (
	// minCards is how many offers make a grid.
	minCards = 6
	// maxCardWords tells a card from a section that names a price.
	maxCardWords = 120
)

// keepGrid restores the offers that a shop's page lists. The model takes them for teasers if the page
// also has a text, but only an article or a product of its own makes them so.
func (l *Layout) keepGrid(keep []bool) {
	cards := l.largestGrid()
	if len(cards) < minCards || l.isArticle() || l.offersOneThing(keep, cards) {
		return
	}
	holders := map[*block.Box]bool{}
	for _, card := range cards {
		holders[card.Parent] = true
	}
	// A card that is marked as new or sold out has another style than its siblings.
	for _, box := range l.page.Boxes[1:] {
		for i := box.First; holders[box.Parent] && l.isOffer(box) && i < box.End; i++ {
			keep[i] = keep[i] || l.blocks[i].Control < l.blocks[i].Size
		}
	}
}

// largestGrid returns the most cards of one style that stand in like places.
func (l *Layout) largestGrid() (best []*block.Box) {
	grids := map[uint64][]*block.Box{}
	end := 0
	for _, box := range l.page.Boxes[1:] {
		if box.First < end || !l.isCard(box) {
			continue
		}
		path := l.shape(box).path
		if grids[path], end = append(grids[path], box), box.End; len(grids[path]) > len(best) {
			best = grids[path]
		}
	}
	return best
}

// isCard reports whether the box is an offer among several like it.
func (l *Layout) isCard(box *block.Box) bool {
	return l.shape(box).repeated == box && l.isOffer(box) && !l.holdsCards(box)
}

// isOffer believes <main> over a class name: a list that has a sidebar is often named after it.
func (l *Layout) isOffer(box *block.Box) bool {
	s := l.shape(box)
	misnamed := s.inherited.has(mainTag) && !s.chrome && !s.inherited.has(relatedName)
	placed := box.First > l.headline && (!s.furniture || misnamed)
	return placed && l.priced.in(box) > 0 && l.words.in(box) <= maxCardWords
}

// holdsCards reports whether the box is a row of a grid.
func (l *Layout) holdsCards(box *block.Box) bool {
	for _, inner := range l.page.Boxes[box.Index+1:] {
		if inner.First >= box.End {
			break
		}
		sameBlocks := inner.End-inner.First == box.End-box.First
		if s := l.shape(inner); s.repeated == inner && !sameBlocks && l.priced.in(inner) > 0 && l.priced.in(box) >= float32(s.twins) {
			return true
		}
	}
	return false
}

// offersOneThing reports whether the page is about one product: its content names a price before the
// cards, or it says so. Some shops say so of every page, but then a long grid has no heading of its own.
func (l *Layout) offersOneThing(keep []bool, cards []*block.Box) bool {
	const near, long = 6, 20 // blocks, cards
	grid := cards[0].First
	aside := len(cards) < long || l.headings.between(max(grid-near, l.headline+1), grid) > 0
	if aside && l.declares("product") && !l.declares("itemlist", "collection", "product.group", "searchresults") {
		return true
	}
	for i := max(l.headline, 0); i < grid; i++ {
		if keep[i] && l.priced.between(i, i+1) > 0 {
			return true
		}
	}
	return false
}
