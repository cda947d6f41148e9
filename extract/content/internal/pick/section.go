package pick

import (
	"strings"
	"unicode"

	"github.com/readback-mcp/readback/extract/content/internal/block"
	"github.com/readback-mcp/readback/extract/content/internal/dom"
)

// minSections is how many kept sections show that a page is a document made of such.
const minSections = 2

// keepSections keeps all the sections of a document if it keeps some. A manual names each after its
// subject, so one on cookies or sharing looks like furniture, and a lost heading gives its text to the one above.
func (l *Layout) keepSections(keep []bool) {
	kept := sumOf(len(keep), func(i int) float32 { return flag(keep[i]) * l.texts[i].words })
	keptByStyle := map[uint64]int{}
	titled := make([]bool, len(l.page.Boxes))
	for _, box := range l.page.Boxes[1:] {
		if titled[box.Index] = l.isNamedByHeading(box); titled[box.Index] && kept.in(box) > l.words.in(box)/2 {
			keptByStyle[l.shape(box).style]++
		}
	}
	within := make([]bool, len(l.page.Boxes))
	for _, box := range l.page.Boxes[1:] {
		s := l.shape(box)
		opens := titled[box.Index] && keptByStyle[s.style] >= minSections
		aside := s.own != 0 && dom.Has(box.Node, "class") && l.declaresFurniture(box)
		within[box.Index] = !s.chrome && (opens || within[box.Parent.Index] && !aside)
	}
	for i, b := range l.blocks {
		text := isTechnical(b) || isProseTag(b) && (b.Kind == block.Heading || l.linkShare(i) < 1)
		keep[i] = keep[i] || within[b.Box.Index] && text && !l.isAppendage(i)
	}
}

// isNamedByHeading reports whether the box opens with a heading whose words end its id.
func (l *Layout) isNamedByHeading(box *block.Box) bool {
	id := dom.Attr(box.Node, "id")
	if id == "" || box.End-box.First < 2 || l.blocks[box.First].Kind != block.Heading {
		return false
	}
	title := lettersOf(l.blocks[box.First].Text)
	return title != "" && strings.HasSuffix(lettersOf(id), title)
}

func lettersOf(text string) string {
	return strings.Map(func(r rune) rune {
		if !unicode.IsLetter(r) {
			return -1
		}
		return unicode.ToLower(r)
	}, text)
}
