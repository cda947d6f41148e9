package pick

import (
	"github.com/readback-mcp/readback/extract/content/internal/block"
	"github.com/readback-mcp/readback/extract/content/internal/dom"
)

// contextWidth is the room that a row keeps for AddContext.
const contextWidth = 56

// AddContext extends each block's row by what a first round of scores says about its
// surroundings, so that a second round can treat like blocks alike and find the content's edges.
func (l *Layout) AddContext(rows [][]float32, scores []float32) {
	count := len(l.blocks)
	mass := sumOf(count, func(i int) float32 { return scores[i] * l.texts[i].words })
	plain := sumOf(count, func(i int) float32 { return scores[i] })
	core, inner := l.smallestHolding(mass, 0.9), l.smallestHolding(mass, 0.6)
	kin := map[uint64][3]float32{}
	var leading uint64 // the path with the most content
	for i, b := range l.blocks {
		k := kin[l.kinKey(b)]
		kin[l.kinKey(b)] = [3]float32{k[0] + scores[i], k[1] + 1, k[2] + mass.between(i, i+1)}
		if kin[l.kinKey(b)][2] > kin[leading][2] {
			leading = l.kinKey(b)
		}
	}
	inLeading := func(b *block.Block) bool { return l.kinKey(b) == leading }
	led := sumOf(count, func(i int) float32 { return flag(inLeading(l.blocks[i])) })
	sure := func(i int) bool { return scores[i] > 0.7 && l.texts[i].words >= 8 }
	nextSure, nextHeading := make([]int, count+1), make([]int, count+1)
	nextSure[count], nextHeading[count] = -1, count
	for i := count - 1; i >= 0; i-- {
		nextSure[i], nextHeading[i] = nextSure[i+1], nextHeading[i+1]
		if sure(i) {
			nextSure[i] = i
		}
		if l.blocks[i].Kind == block.Heading {
			nextHeading[i] = i
		}
	}
	topic := l.topicality(scores)
	lastSure, section := -1, 0
	for i, b := range l.blocks {
		if b.Kind == block.Heading {
			section = i
		}
		k := kin[l.kinKey(b)]
		row := append(rows[i], scores[i], mass.total(), ratio(mass.total(), l.words.total()), ratio(mass[i], mass.total()),
			mass[i], mass.between(i+1, count), ratio(k[0], k[1]), topic[i],
			ratio(mass.between(section, nextHeading[i+1]), l.words.between(section, nextHeading[i+1])), scores[section])
		row = append(row, ratio(k[2], mass.total()), ratio(kin[leading][2], mass.total()), led[i], led.between(i+1, count),
			ratio(led.in(l.shape(b.Box).wider), led.total()))
		for _, box := range []*block.Box{core, inner} {
			row = append(row, flag(box.First <= i && i < box.End), float32(b.Box.Depth-box.Depth), ratio(mass.in(box), l.words.in(box)))
		}
		for _, j := range []int{i - 2, i - 1, i + 1, i + 2} {
			row = append(row, plain.between(j, j+1))
		}
		for _, w := range [][2]int{{i - 5, i}, {i + 1, i + 6}, {i - 15, i}, {i + 1, i + 16}} {
			row = append(row, ratio(mass.between(w[0], w[1]), l.words.between(w[0], w[1])))
		}
		for _, j := range []int{lastSure, nextSure[i+1]} {
			if j < 0 {
				row = append(row, 1000, 30)
			} else {
				row = append(row, float32(max(i-j, j-i)), float32(distance(b.Box, l.blocks[j].Box)))
			}
		}
		around := b.Box
		for range levels {
			around = l.shape(around).wider
			row = append(row, ratio(mass.in(around), l.words.in(around)), ratio(mass.in(around), mass.total()),
				ratio(plain.in(around), float32(around.End-around.First)))
		}
		if rows[i] = row; sure(i) {
			lastSure = i
		}
	}
}

// smallestHolding returns the innermost box with more than that share of the mass, share being over a half.
func (l *Layout) smallestHolding(mass sums, share float32) *block.Box {
	best := l.page.Boxes[0]
	for _, box := range l.page.Boxes {
		if box.End-box.First > 1 && mass.in(box) > share*mass.total() {
			best = box
		}
	}
	return best
}

// topicality returns for each block the share of its longer words that the likely content also uses elsewhere.
func (l *Layout) topicality(scores []float32) []float32 {
	type use struct {
		weight float32
		last   int
	}
	uses := map[string]*use{}
	terms := make([][]*use, len(l.blocks))
	for i, b := range l.blocks {
		eachTerm(dom.Clip(b.Text, 1000), func(term string) {
			if len(term) < 5 && term[0] < 0xe3 {
				return
			}
			u := uses[term]
			if u == nil {
				u = &use{last: -1}
				uses[term] = u
			}
			if u.last != i {
				u.weight, u.last = u.weight+scores[i], i
				terms[i] = append(terms[i], u)
			}
		})
	}
	shares := make([]float32, len(l.blocks))
	for i, list := range terms {
		for _, u := range list {
			shares[i] += min(1, u.weight-scores[i]) / float32(len(list))
		}
	}
	return shares
}
