package pick

import (
	"hash/maphash"
	"math/bits"
	"strings"
	"unicode"

	"github.com/readback-mcp/readback/extract/content/internal/block"
	"github.com/readback-mcp/readback/extract/content/internal/dom"
	"github.com/readback-mcp/readback/extract/content/internal/head"
)

// A Layout is a page with the measurements from which features and rules are computed.
type Layout struct {
	page   *block.Page
	head   *head.Head
	blocks []*block.Block
	texts  []textShape
	boxes  []boxShape
	votes  []float32
	// headline is the index of the page's headline, or -1.
	headline  int
	types     string     // declared by the page
	appendage *block.Box // or nil

	// Sums over the blocks before each index.
	words, linked, prose, voted, headings, priced sums
}

// sums answers for any range of blocks in constant time.
type sums []float32

func sumOf(count int, value func(i int) float32) sums {
	s := make(sums, count+1)
	total := 0.0
	for i := range count {
		total += float64(value(i))
		s[i+1] = float32(total)
	}
	return s
}

func (s sums) between(first, end int) float32 {
	return s[min(max(end, 0), len(s)-1)] - s[min(max(first, 0), len(s)-1)]
}

func (s sums) in(box *block.Box) float32 { return s[box.End] - s[box.First] }

func (s sums) total() float32 { return s[len(s)-1] }

func ratio(a, b float32) float32 {
	if b <= 0 {
		return 0
	}
	return a / b
}

func flag(b bool) float32 {
	if b {
		return 1
	}
	return 0
}

// textShape describes a block's text in terms that hold in any script.
type textShape struct {
	words, stops, commas, digits, upper, symbols float32
	// ending is 1 for a full stop, 2 for a question, 3 for a colon, 4 for an ellipsis or arrow.
	ending           float32
	price, copyright bool
}

func shapeOf(text string) (s textShape) {
	inWord := false
	for _, r := range text {
		letter, ending := false, float32(0)
		switch {
		case 'a' <= r && r <= 'z':
			letter = true
		case strings.ContainsRune(` "”)’」`, r):
			ending = s.ending
		case r >= 0x2e80 && r < 0xac00 && unicode.IsLetter(r):
			s.words += 0.5 // Chinese and Japanese
		case r >= 0xe00 && r < 0x1100 || r >= 0x1780 && r < 0x1800:
			s.words += 0.2 // Thai and its neighbours
		case unicode.IsDigit(r):
			s.digits, letter = s.digits+1, true
		case unicode.IsLetter(r) || unicode.IsMark(r):
			s.upper, letter = s.upper+flag(unicode.IsUpper(r)), true
		case strings.ContainsRune(".!。！।۔", r):
			s.stops, ending = s.stops+1, 1+3*flag(s.ending == 1 || s.ending == 4)
		case strings.ContainsRune("?？؟", r):
			s.stops, ending = s.stops+1, 2
		case strings.ContainsRune(",;，、；،", r):
			s.commas++
		case r == ':' || r == '：':
			ending = 3
		case strings.ContainsRune("…»›→>]", r):
			ending = 4
		default:
			s.symbols++
			s.price = s.price || unicode.Is(unicode.Sc, r)
			s.copyright = s.copyright || r == '©'
		}
		s.words += flag(letter && !inWord)
		inWord, s.ending = letter, ending
	}
	return s
}

// boxShape describes an element in its surroundings.
type boxShape struct {
	own, inherited roleSet
	// nearest holds for each role the share of the page's words in the nearest element with it.
	// That tells a sidebar from a wrapper of the whole page named "layout-sidebar".
	nearest *[roles]float32
	// wider is the nearest ancestor that holds more blocks.
	wider *block.Box
	// style identifies tag and first class; path, those of the nearest ancestors too.
	style, path uint64
	twins       int // siblings of the same style
	// repeated is the nearest element around this one that has several blocks and twins.
	repeated *block.Box
	// chrome is declared by a landmark; furniture, by that or by a name.
	chrome, furniture bool
}

// Measure prepares a page for scoring.
func Measure(page *block.Page, h *head.Head) *Layout {
	count := len(page.Blocks)
	l := &Layout{page: page, head: h, blocks: page.Blocks, texts: make([]textShape, count)}
	for i, b := range l.blocks {
		l.texts[i] = shapeOf(b.Text)
	}
	l.words = sumOf(count, func(i int) float32 { return l.texts[i].words })
	l.linked = sumOf(count, func(i int) float32 { return l.texts[i].words * l.linkShare(i) })
	l.prose = sumOf(count, func(i int) float32 { return l.texts[i].words * flag(l.texts[i].words >= 15 && l.linkShare(i) < 0.5) })
	l.headings = sumOf(count, func(i int) float32 { return flag(l.blocks[i].Kind == block.Heading) })
	l.priced = sumOf(count, func(i int) float32 { return flag(l.texts[i].price && l.texts[i].words < 10) })
	l.measureBoxes()
	l.headline = l.findHeadline()
	l.types = strings.ToLower(strings.Join(h.Types(), " ") + " " + h.Meta("og:type"))
	l.appendage = l.findAppendage()
	return l
}

func (l *Layout) linkShare(i int) float32 {
	return ratio(float32(l.blocks[i].Linked), float32(l.blocks[i].Size))
}

func (l *Layout) shape(b *block.Box) *boxShape { return &l.boxes[b.Index] }

func (l *Layout) measureBoxes() {
	type family struct {
		parent *block.Box
		style  uint64
	}
	seed := maphash.MakeSeed()
	l.boxes = make([]boxShape, len(l.page.Boxes))
	l.boxes[0] = boxShape{nearest: new([roles]float32), wider: l.page.Boxes[0]}
	twins := map[family]int{}
	for _, box := range l.page.Boxes[1:] {
		s, parent := l.shape(box), l.shape(box.Parent)
		s.own = rolesOf(box.Node)
		s.inherited, s.nearest, s.wider = parent.inherited|s.own, parent.nearest, box.Parent
		s.chrome = parent.chrome || dom.IsChrome(box.Node) && (l.prose.in(box) <= l.prose.total()*0.7 || l.prose.in(box) < 100)
		s.furniture = s.chrome || parent.furniture || s.own != 0 && l.declaresFurniture(box)
		if box.End-box.First == box.Parent.End-box.Parent.First {
			s.wider = parent.wider
		}
		if s.own != 0 && len(l.blocks) <= maxScored {
			nearest := *parent.nearest
			for set := uint64(s.own); set != 0; set &= set - 1 {
				nearest[bits.TrailingZeros64(set)] = 0.001 + ratio(l.words.in(box), l.words.total())
			}
			s.nearest = &nearest
		}
		class, _, _ := strings.Cut(strings.TrimSpace(dom.Attr(box.Node, "class")), " ")
		if i := strings.IndexAny(class, "0123456789"); i >= 0 {
			class = class[:i]
		}
		s.style = maphash.Comparable(seed, [2]string{box.Node.Data, class})
		s.path = parent.path<<16 ^ s.style
		twins[family{box.Parent, s.style}]++
	}
	for _, box := range l.page.Boxes[1:] {
		s := l.shape(box)
		s.twins, s.repeated = twins[family{box.Parent, s.style}], l.shape(box.Parent).repeated
		if s.twins >= 3 && box.End-box.First > 1 {
			s.repeated = box
		}
	}
}

func wordSet(text string) map[string]bool {
	set := map[string]bool{}
	eachTerm(dom.Clip(text, 600), func(term string) { set[term] = true })
	return set
}

// eachTerm yields lower-case words, and single characters in scripts without spaces.
func eachTerm(text string, yield func(string)) {
	for word := range strings.FieldsFuncSeq(strings.ToLower(text), func(r rune) bool {
		return !unicode.IsLetter(r) && !unicode.IsDigit(r) && (r < 0x300 || !unicode.IsMark(r))
	}) {
		if word[0] < 0xe3 || word[0] > 0xe9 {
			yield(word)
			continue
		}
		for _, r := range word {
			yield(string(r))
		}
	}
}

// overlap returns the share of the text's first words that are in the set, and of the set that they cover.
func overlap(text string, set map[string]bool) (ofText, ofSet float32) {
	var shared, count float32
	eachTerm(dom.Clip(text, 300), func(term string) {
		shared, count = shared+flag(set[term]), count+1
	})
	return ratio(shared, count), min(1, ratio(shared, float32(len(set))))
}

// findHeadline returns the heading that is most like the title, preferring an <h1>.
func (l *Layout) findHeadline() int {
	title := wordSet(l.head.Title + " " + l.head.Meta("og:title"))
	best, bestScore := -1, float32(0.9)
	for i, b := range l.blocks {
		if b.Kind != block.Heading || b.Level > 3 {
			continue
		}
		ofText, ofTitle := overlap(b.Text, title)
		s := l.shape(b.Box)
		score := flag(b.Level == 1) + 1.5*ofText*ofTitle + 0.2*flag(s.inherited&setOf(mainTag, articleTag) != 0) -
			0.05*flag(s.chrome) - 0.3*flag(s.chrome)*l.linkShare(i)
		if score > bestScore {
			best, bestScore = i, score
		}
	}
	return best
}
