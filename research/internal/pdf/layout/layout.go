// Package layout finds the paragraphs, listings and tables among the words of
// a printed page. It is pure geometry: lengths are in points, and y grows downwards.
package layout

import "strings"

// A Box is an upright rectangle.
type Box struct{ Left, Top, Right, Bottom float64 }

// Width is the extent along a line.
func (b Box) Width() float64 { return b.Right - b.Left }

// Height is the extent across a line. That of a word is about its font's size.
func (b Box) Height() float64 { return b.Bottom - b.Top }

func (b Box) middle() float64 { return (b.Top + b.Bottom) / 2 }

// Union returns the smallest box around both.
func (b Box) Union(c Box) Box {
	return Box{min(b.Left, c.Left), min(b.Top, c.Top), max(b.Right, c.Right), max(b.Bottom, c.Bottom)}
}

// Gap is the horizontal distance between two boxes, negative where they overlap.
func (b Box) Gap(c Box) float64 { return max(c.Left-b.Right, b.Left-c.Right) }

func (b Box) sharedHeight(c Box) float64 { return min(b.Bottom, c.Bottom) - max(b.Top, c.Top) }

// Overlaps reports whether the boxes share any area.
func (b Box) Overlaps(c Box) bool { return b.Gap(c) < 0 && b.sharedHeight(c) > 0 }

// Level reports whether two boxes stand on one line, a superscript included.
func (b Box) Level(c Box) bool {
	shared := b.sharedHeight(c)
	return shared > 0.6*min(b.Height(), c.Height()) && shared > 0.3*max(b.Height(), c.Height())
}

// A Word is a run of characters without a space.
type Word struct {
	Box
	// Text ends in [SoftHyphen] if the word goes on in the next line.
	Text string
	// Glyphs counts what was drawn, which Text may spell out at more length.
	Glyphs int
	// Break is set where the PDF engine sees a new line begin.
	Break  bool
	struck bool
}

// A Block is a paragraph, a listing or a table.
type Block struct {
	// First is where its first line stands.
	First Box
	Text  string
	Code  bool
	// Rows is set for a table, and is rectangular. Headed says that its first row names the columns.
	Rows   [][]string
	Headed bool
}

// Blocks lays out a page from its words, in the order that the file draws
// them, and its rules: the horizontal and vertical lines.
func Blocks(words []Word, rules []Box) []Block {
	r := sortRules(rules)
	words = withoutLineNumbers(withoutLeaders(words))
	for i := range words {
		words[i].struck = r.strike(words[i].Box)
	}
	lines := linesOf(words, r)
	markCode(lines)
	var blocks []Block
	prose := 0 // where the lines begin that no block has yet
	for i := 0; i < len(lines); {
		block, n := gridAt(lines[i:], r)
		if n == 0 {
			block, n = tableAt(lines[i:], r)
		}
		if n == 0 {
			block, n = codeAt(lines[i:])
		}
		if n == 0 {
			i++
			continue
		}
		block.First = lines[i].Box
		blocks = append(append(blocks, paragraphs(lines[prose:i])...), block)
		i += n
		prose = i
	}
	return append(blocks, paragraphs(lines[prose:])...)
}

// spell joins words as they are spaced, and marks those that are struck out.
func spell(words []Word) string {
	var out strings.Builder
	for i, w := range words {
		if i > 0 && !touches(words[i-1], w) {
			out.WriteByte(' ')
		}
		out.WriteString(marked(words, i))
	}
	return out.String()
}

// touches reports that a raised or lowered part of a word was taken for a new line.
func touches(a, b Word) bool { return b.Break && a.Level(b.Box) && a.Gap(b.Box) < 0.1*a.Height() }

func marked(words []Word, i int) string {
	text := words[i].Text
	if !words[i].struck {
		return text
	}
	if i == 0 || !words[i-1].struck {
		text = "~~" + text
	}
	if i == len(words)-1 || !words[i+1].struck {
		text += "~~"
	}
	return text
}
