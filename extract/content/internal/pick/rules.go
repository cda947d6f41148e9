package pick

import (
	"slices"
	"strings"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"github.com/readback-mcp/readback/extract/content/internal/block"
	"github.com/readback-mcp/readback/extract/content/internal/dom"
)

// maxPlainClasses is the number of class names up to which a page counts as written by hand.
// Pages from a site's template have hundreds.
const maxPlainClasses = 30

// isPlain reports whether the page's markup is simple enough to be taken at its word.
func (l *Layout) isPlain() bool {
	if l.isArticle() && l.head.Meta("og:title") != "" && l.prose.total() > 200 {
		return false
	}
	classes := map[string]bool{}
	for _, box := range l.page.Boxes {
		for class := range strings.FieldsSeq(dom.Attr(box.Node, "class")) {
			if classes[class] = true; len(classes) > maxPlainClasses {
				return false
			}
		}
	}
	return true
}

// isFurniture reports whether the markup says that the box is no part of the content.
func (l *Layout) isFurniture(box *block.Box) bool { return l.shape(box).furniture }

// declaresFurniture judges one element. No name counts on one that holds most of the page.
func (l *Layout) declaresFurniture(box *block.Box) bool {
	s := l.shape(box)
	words := l.words.in(box)
	if words > 0.7*l.words.total() || l.prose.in(box) > 0.7*l.prose.total() && words > 100 {
		return false
	}
	inContent := l.shape(box.Parent).inherited&setOf(mainTag, articleTag) != 0
	links := l.linked.in(box) > words/2
	// A section of a manual may be named after its subject: cookies, menus, sharing.
	headed := !dom.Has(box.Node, "class") && l.blocks[box.First].Kind == block.Heading
	section := inContent || box.Node.DataAtom == atom.Section || box.End-box.First == 1
	if headed && section && !links && !s.own.has(asideTag) {
		return false
	}
	switch {
	case s.own.has(embedName):
		return false
	case s.own&setOf(consentName, crumbName, shareName) != 0 && !dom.Is(atom.A, atom.Span, atom.Code, atom.Dt, atom.Dd, atom.Tr, atom.Td)(box.Node):
		return true
	case s.own.has(adName) || s.own.has(signupName) && box.Fields > 0:
		return box.Node.DataAtom != atom.Form && words < 80 && !s.own.has(heroName)
	case s.own&setOf(asideTag, sidebarName, footerName) != 0:
		belongs := inContent || s.own.has(noticeName) || s.own.has(referenceName)
		return links || !belongs && box.End-box.First < len(l.blocks)/2+2
	}
	return links && s.own&setOf(navName, relatedName, pagerName, headerName) != 0 && (!s.own.has(headerName) || !inContent)
}

// keepWhole keeps all that is not furniture. Where the page declares its main part, the scores
// decide about the rest.
func (l *Layout) keepWhole(keep []bool) {
	declared := slices.ContainsFunc(l.page.Boxes, func(box *block.Box) bool {
		return l.shape(box).own.has(mainTag) && l.words.in(box) > 0
	})
	for i, b := range l.blocks {
		s := l.shape(b.Box)
		switch {
		case s.furniture:
			keep[i] = !s.chrome && isTechnical(b) && l.linkShare(i) < 0.5
		case !declared || s.inherited.has(mainTag) || isTechnical(b) || s.inherited.has(referenceName):
			keep[i] = true
		}
	}
}

func isTechnical(b *block.Block) bool {
	return b.Kind == block.Code || b.Kind == block.Math || b.Kind == block.Table
}

// keepTechnical restores the listings, formulas and tables in the content's part of the page.
// A text with listings is also kept without holes, since a dropped "or:" changes its meaning.
func (l *Layout) keepTechnical(keep []bool, scores []float32) {
	kept := sumOf(len(keep), func(i int) float32 { return flag(keep[i]) * l.texts[i].words })
	core := l.smallestHolding(kept, 0.8)
	var listings float32
	for i, b := range l.blocks {
		inCore := core.First <= i && i < core.End
		near := kept.between(i-3, i+4) > 0
		switch {
		case !isTechnical(b) || l.shape(b.Box).chrome:
			listings += flag(keep[i] && b.Monospace > 0) / 3
		case b.Kind == block.Table:
			amidContent := inCore && near && !l.isFurniture(b.Box)
			keep[i] = keep[i] || amidContent && (l.linkShare(i) < 0.5 || scores[i] > 0.15)
		default:
			aside := l.shape(b.Box).inherited.has(commentName) || l.isFurniture(b.Box)
			keep[i] = keep[i] || inCore || near || !aside
			listings += flag(inCore)
		}
	}
	if listings < 1 {
		return
	}
	first, last := slices.Index(keep[core.First:], true)+core.First, core.End-1
	for last > 0 && !keep[last] {
		last--
	}
	discussion := setOf(commentName, forumName, authorName, tocName)
	for i := max(first, 0); i < core.End; i++ {
		b := l.blocks[i]
		s := l.shape(b.Box)
		inDiscussion := s.inherited&^l.shape(core).inherited&discussion != 0 && dom.Has(l.named(b.Box, discussion), "class")
		if s.furniture || inDiscussion || l.isAppendage(i) || b.Control == b.Size {
			continue
		}
		hole := i < last && (scores[i] > 0.1 || isProseTag(b))
		tail := isProseTag(b) && (scores[i] > 0.2 || core.Parent != nil && s.wider.First <= last)
		keep[i] = keep[i] || hole || tail
	}
}

// named returns the nearest element around the box that has one of the roles, or the body.
func (l *Layout) named(box *block.Box, set roleSet) *html.Node {
	for l.shape(box).own&set == 0 && box.Parent != nil {
		box = box.Parent
	}
	return box.Node
}

// isProseTag reports whether the block is marked up as running text and not as a piece of interface.
func isProseTag(b *block.Block) bool {
	box := b.Box
	for !dom.IsBlock(box.Node) && box.Parent != nil {
		box = box.Parent
	}
	paragraph := dom.Is(atom.P, atom.Dt, atom.Dd, atom.Figcaption)(box.Node) || box.Node.DataAtom == atom.Li && !dom.Has(box.Node, "class")
	return paragraph || b.Kind == block.Heading || b.Kind == block.Label || b.Monospace > 0
}

// keepCompanions adds what belongs to kept blocks: their footnotes, the other items of their
// lists, the rest of their definitions, their other tabs, the headings, terms and labels above them and the pictures between them.
func (l *Layout) keepCompanions(keep []bool) {
	l.keepFootnotes(keep)
	l.keepWholeBoxes(keep)
	l.keepLeads(keep)
}

func (l *Layout) keepFootnotes(keep []bool) {
	done := map[string]bool{}
	for i, b := range l.blocks {
		for _, id := range b.Notes {
			if span, ok := l.page.Anchors[id]; ok && keep[i] && !done[id] && span[1]-span[0] <= 10 {
				done[id] = true
				fill(keep, span[0], span[1])
			}
		}
	}
}

// keepWholeBoxes completes the lists, definitions and sets of tabs that are partly kept.
func (l *Layout) keepWholeBoxes(keep []bool) {
	kept := sumOf(len(keep), func(i int) float32 { return flag(keep[i]) })
	for _, box := range l.page.Boxes[1:] {
		blocks := float32(box.End - box.First)
		simpleList := dom.Is(atom.Ul, atom.Ol)(box.Node) && box.Children == box.End-box.First
		shortDefinition := box.Node.DataAtom == atom.Dd && blocks <= 20
		if simpleList && kept.in(box) >= blocks*0.6 || shortDefinition && kept.in(box) >= blocks/2 {
			fill(keep, box.First, box.End)
		}
		if box.Node.DataAtom == atom.Dt && kept.between(box.End, box.End+1) > 0 && box.End < box.Parent.End {
			fill(keep, box.First, box.End)
		}
		if panel := box.Parent; dom.TabLabel.On(box.Node) && panel.Parent != nil && panel.End-panel.First <= 12 && kept.in(panel.Parent) > 0 {
			fill(keep, panel.First, panel.End)
		}
	}
}

// keepLeads keeps the headings and labels above what is kept, and the pictures between.
func (l *Layout) keepLeads(keep []bool) {
	next := -1 // the block after i, pictures aside
	for i := len(keep) - 1; i >= 0; i-- {
		b := l.blocks[i]
		if b.Kind == block.Image {
			continue
		}
		if next >= 0 && keep[next] && i != l.headline && !l.isFurniture(b.Box) {
			below := l.blocks[next]
			heads := b.Kind == block.Heading && (below.Kind != block.Heading || below.Level > b.Level) && next != l.headline
			keep[i] = keep[i] || heads || b.Kind == block.Label
		}
		if next > i+1 && next <= i+4 && keep[i] && keep[next] {
			fill(keep, i, next)
		}
		next = i
	}
}

func fill(keep []bool, first, end int) {
	for i := first; i < min(end, len(keep)); i++ {
		keep[i] = true
	}
}
