package training

import (
	"cmp"
	"math"
	"slices"
	"strings"
	"unicode"

	"github.com/readback-mcp/readback/extract/content/internal/block"
)

// run is the number of consecutive words by which a block is recognised in the wanted text.
const run = 3

func words(text string) []string {
	return strings.FieldsFunc(strings.ToLower(text), func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsNumber(r) })
}

// runs returns the runs of length words, or the one shorter run that is all of them.
func runs(words []string, length int) []string {
	length = min(length, len(words))
	var list []string
	for i := 0; length > 0 && i+length <= len(words); i++ {
		list = append(list, strings.Join(words[i:i+length], " "))
	}
	return list
}

// label returns for each block the share of it that is in the wanted text, and how much that matters.
// Each wanted word is given out once, first to the blocks nearest to those that surely match,
// so that a teaser or a menu entry with the same words does not count as content.
func label(blocks []*block.Block, want string) (labels, weights []float32) {
	wanted := words(want)
	places := map[string][]int{}
	for length := 1; length <= run; length++ {
		for i, r := range runs(wanted, length) {
			places[r] = append(places[r], i)
		}
	}
	texts := make([][]string, len(blocks))
	copies := map[string]int{}
	for i, b := range blocks {
		texts[i] = words(b.Text)
		copies[b.Text]++
	}
	distances := distancesToSure(len(blocks), func(i int) bool {
		all := runs(texts[i], run)
		found := 0
		for _, r := range all {
			found += min(len(places[r]), 1)
		}
		return len(texts[i]) >= 6 && copies[blocks[i].Text] == 1 && found*10 >= len(all)*8
	})
	order := make([]int, len(blocks))
	for i := range order {
		order[i] = i
	}
	slices.SortStableFunc(order, func(a, b int) int {
		return cmp.Or(cmp.Compare(min(len(texts[b]), 6), min(len(texts[a]), 6)), cmp.Compare(distances[a], distances[b]))
	})
	labels, weights = make([]float32, len(blocks)), make([]float32, len(blocks))
	taken := make([]bool, len(wanted))
	matched := 0.0
	for _, i := range order {
		if len(texts[i]) > 0 && (len(texts[i]) >= run || distances[i] < 40) {
			labels[i] = claim(texts[i], places, taken)
			matched += float64(labels[i]) * float64(len(texts[i]))
		}
	}
	// A page that lacks most of its wanted text teaches nothing.
	if matched < 0.4*float64(len(wanted)) {
		return labels, weights
	}
	for i, text := range texts {
		if len(text) > 0 {
			weights[i] = float32(min(0.3, float64(len(text)+1)/math.Pow(max(matched, 150), 0.8)/math.Pow(1000, 0.2))) * 10
		}
	}
	return labels, weights
}

// claim takes the text's words from the wanted text, if enough are there, and returns their share.
func claim(text []string, places map[string][]int, taken []bool) float32 {
	length := min(run, len(text))
	var mine []int
	expected, covered := -1, 0
	for i, r := range runs(text, run) {
		at := -1
		for _, place := range places[r] {
			free := !taken[place+length-1] && (place == expected || !taken[place])
			if free && (at < 0 || place == expected) {
				at = place
			}
		}
		if expected = -1; at < 0 {
			continue
		}
		for k := max(covered-i, 0); k < length; k++ {
			taken[at+k] = true
			mine = append(mine, at+k)
		}
		expected, covered = at+1, i+length
	}
	share := float32(len(mine)) / float32(len(text))
	if share < 0.4 {
		for _, place := range mine {
			taken[place] = false
		}
		return 0
	}
	return share
}

func distancesToSure(count int, sure func(int) bool) []int {
	distances := make([]int, count)
	last := -count
	for i := range distances {
		if sure(i) {
			last = i
		}
		distances[i] = i - last
	}
	for i := count - 2; i >= 0; i-- {
		distances[i] = min(distances[i], distances[i+1]+1)
	}
	return distances
}
