package pick

import (
	"strings"

	"golang.org/x/net/html/atom"

	"github.com/readback-mcp/readback/extract/content/internal/block"
	"github.com/readback-mcp/readback/extract/content/internal/dom"
)

// levels is the number of ever wider ancestors that describe a block.
const levels = 4

// Features returns a row of numbers for each block. None depends on the page's address or on
// words of a natural language. Changing them means training the model again.
func (l *Layout) Features() [][]float32 {
	l.votes = readabilityVotes(l.page)
	if l.votes == nil {
		l.votes = l.guessVotes()
	}
	l.voted = sumOf(len(l.blocks), func(i int) float32 { return l.texts[i].words * l.votes[i] })
	page := l.pageFeatures()
	title := wordSet(l.head.Title + " " + l.head.Meta("og:title"))
	description := wordSet(l.head.Meta("description", "og:description"))
	copies, seen := map[string]float32{}, map[string]float32{}
	for _, b := range l.blocks {
		copies[b.Text]++
	}
	kin, links := l.kinship(), l.surveyLinks()
	common := l.commonWithHeadline()
	rows := make([][]float32, len(l.blocks))
	width, lastHeading := 0, -1
	for i, b := range l.blocks {
		row := append(make([]float32, 0, width+contextWidth), page...)
		row = l.ownFeatures(row, i)
		inTitle, ofTitle := overlap(b.Text, title)
		inDescription, ofDescription := overlap(b.Text, description)
		row = append(row, inTitle, ofTitle, inDescription, ofDescription, copies[b.Text], seen[b.Text])
		seen[b.Text]++
		k := kin[l.kinKey(b)]
		row = append(row, k.count, ratio(k.words, k.count), ratio(k.words, l.words.total()), ratio(k.prose, l.prose.total()),
			ratio(k.linked, k.words), ratio(k.voted, k.words))
		shared := common[b.Box.Index]
		row = append(row, ratio(l.words.in(shared), l.words.total()), ratio(l.prose.in(shared), l.prose.total()), float32(b.Box.Depth-shared.Depth))
		if lastHeading >= 0 {
			row = append(row, float32(i-lastHeading), float32(l.blocks[lastHeading].Level), l.linkShare(lastHeading), l.texts[lastHeading].words)
		} else {
			row = append(row, -1, 0, 0, 0)
		}
		if b.Kind == block.Heading {
			lastHeading = i
		}
		row = links.features(row, l, i)
		row = l.placeFeatures(row, i)
		row = l.boxFeatures(row, b.Box)
		rows[i], width = row, len(row)
	}
	return rows
}

// guessVotes stands in for Readability on a page too large to ask it about.
func (l *Layout) guessVotes() []float32 {
	votes := make([]float32, len(l.blocks))
	for i, b := range l.blocks {
		votes[i] = flag(!l.isFurniture(b.Box) && l.prose.between(i-3, i+4) > 0 && l.linkShare(i) < 0.5)
	}
	return votes
}

func (l *Layout) pageFeatures() []float32 {
	declares := func(names ...string) float32 { return flag(l.declares(names...)) }
	words := l.words.total()
	row := []float32{
		words, l.prose.total(), ratio(l.linked.total(), words), ratio(l.voted.total(), words), l.voted.total(),
		ratio(l.priced.total(), float32(len(l.blocks))),
		declares("article", "blogposting"), declares("newsarticle"), declares("product"), declares("discussion", "qapage"),
		declares("collection", "itemlist"), flag(l.head.Meta("article:published_time") != ""),
	}
	for _, r := range []role{mainTag, articleTag, articleBody, commentName, forumName, productName, cardName, postName} {
		var inside float32
		for i, b := range l.blocks {
			inside += l.texts[i].words * flag(l.shape(b.Box).inherited.has(r))
		}
		row = append(row, ratio(inside, words))
	}
	return row
}

func (l *Layout) ownFeatures(row []float32, i int) []float32 {
	b, t := l.blocks[i], l.texts[i]
	size := float32(b.Size)
	holder := b.Box
	for !dom.IsBlock(holder.Node) && holder.Parent != nil {
		holder = holder.Parent
	}
	var local, outward float32
	for _, link := range b.Links {
		href := dom.Attr(link.Node, "href")
		local += flag(strings.HasPrefix(href, "#"))
		outward += flag(dom.Has(link.Node, "target") || dom.Has(link.Node, "rel"))
	}
	tag := holder.Node.Data
	return append(row, t.words, t.stops, t.commas, t.ending, ratio(t.stops+t.commas, t.words),
		ratio(t.digits, size), ratio(t.upper, size), ratio(t.symbols, size), flag(t.price), flag(t.copyright),
		l.linkShare(i), float32(len(b.Links)), local, outward, l.votes[i],
		ratio(float32(b.Strong), size), ratio(float32(b.Emphasized), size), ratio(float32(b.Monospace), size), ratio(float32(b.Control), size),
		float32(b.Kind), float32(b.Level), flag(tag == "p"), flag(tag == "li"), flag(tag == "div"), flag(tag == "td" || tag == "dd" || tag == "dt"),
		float32(b.Box.Depth-holder.Depth), flag(dom.Attr(holder.Node, "class") == ""), flag(dom.Has(holder.Node, "style")),
		float32(holder.Elements), float32(holder.Images), float32(l.shape(holder).twins), flag(l.shape(holder).chrome), flag(i == l.headline),
		flag(l.isFurniture(b.Box)), flag(l.isAppendage(i)), flag(followsPicture(b.Box)))
}

// followsPicture reports whether the box comes right after a picture, as a caption does.
func followsPicture(box *block.Box) bool {
	for level := 0; level < 3 && box.Parent != nil; level, box = level+1, box.Parent {
		if before := dom.Previous(box.Node); before != nil {
			text, small := dom.Label(before)
			return small && text == "" && (before.Data == "img" || dom.Find(before, 40, dom.Is(atom.Img)) != nil)
		}
	}
	return false
}

// placeFeatures describe where a block stands and what stands around it.
func (l *Layout) placeFeatures(row []float32, i int) []float32 {
	count := len(l.blocks)
	row = append(row, float32(i)/float32(count), ratio(l.words[i], l.words.total()), ratio(l.prose[i], l.prose.total()),
		ratio(l.voted[i], l.voted.total()), l.prose.between(i+1, count), l.voted.between(i+1, count))
	if l.headline >= 0 {
		row = append(row, float32(i-l.headline), l.prose[i]-l.prose[l.headline], l.headings[i]-l.headings[l.headline])
	} else {
		row = append(row, float32(i), l.prose[i], l.headings[i])
	}
	for _, j := range []int{i - 2, i - 1, i + 1, i + 2} {
		if j < 0 || j >= count {
			row = append(row, -1, -1, -1, -1)
			continue
		}
		row = append(row, l.texts[j].words, l.linkShare(j), float32(l.blocks[j].Kind), float32(distance(l.blocks[i].Box, l.blocks[j].Box)))
	}
	for _, w := range [][2]int{{i - 5, i}, {i + 1, i + 6}, {i - 15, i + 16}} {
		words := l.words.between(w[0], w[1])
		row = append(row, words, ratio(l.linked.between(w[0], w[1]), words), ratio(l.voted.between(w[0], w[1]), words))
	}
	return row
}

// distance counts the steps from one box to another through the tree, up to 30.
func distance(a, b *block.Box) (steps int) {
	for ; a != b && steps < 30; steps++ {
		if a.Depth >= b.Depth {
			a = a.Parent
		} else {
			b = b.Parent
		}
	}
	return steps
}

func (l *Layout) boxFeatures(row []float32, box *block.Box) []float32 {
	s := l.shape(box)
	row = append(row, s.nearest[:]...)
	around := box
	for range levels {
		around = l.shape(around).wider
		words, blocks := l.words.in(around), float32(around.End-around.First)
		row = append(row, blocks, ratio(words, l.words.total()), ratio(l.prose.in(around), l.prose.total()), ratio(words, blocks),
			ratio(l.linked.in(around), words), ratio(l.voted.in(around), words), ratio(float32(around.Elements), words),
			float32(around.Images)/blocks, float32(around.Fields)/blocks, float32(l.shape(around).twins))
	}
	wider := s.wider
	row = append(row, float32(box.Depth-wider.Depth), float32(box.First-wider.First), float32(wider.End-box.End))
	item := s.repeated
	if item == nil {
		return append(row, 0, 0, 0, 0, 0, 0, 0, 0)
	}
	words := l.words.in(item)
	return append(row, float32(l.shape(item).twins), float32(item.Ordinal), words, ratio(l.linked.in(item), words), float32(item.Images),
		l.priced.in(item), ratio(l.words.in(item.Parent), l.words.total()), float32(box.First-item.First))
}

// kinStats sum up the blocks that have the same path: one field of repeated items, or the
// paragraphs of one text.
type kinStats struct{ count, words, prose, linked, voted float32 }

func (l *Layout) kinKey(b *block.Block) uint64 {
	box := b.Box
	for !dom.IsBlock(box.Node) && box.Parent != nil {
		box = box.Parent
	}
	return l.shape(box).path
}

func (l *Layout) kinship() map[uint64]kinStats {
	kin := map[uint64]kinStats{}
	for i, b := range l.blocks {
		key := l.kinKey(b)
		k := kin[key]
		kin[key] = kinStats{k.count + 1, k.words + l.texts[i].words, k.prose + l.prose.between(i, i+1),
			k.linked + l.linked.between(i, i+1), k.voted + l.voted.between(i, i+1)}
	}
	return kin
}

// commonWithHeadline returns for each box the nearest one around it that holds the headline.
func (l *Layout) commonWithHeadline() []*block.Box {
	common := make([]*block.Box, len(l.page.Boxes))
	for i, box := range l.page.Boxes {
		if common[i] = box; i > 0 && (l.headline < box.First || l.headline >= box.End) {
			common[i] = common[box.Parent.Index]
		}
	}
	return common
}
