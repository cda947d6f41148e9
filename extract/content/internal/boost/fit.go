package boost

import (
	"math/rand/v2"
	"slices"
)

const (
	bins         = 32
	depth        = 6
	rate         = 0.07
	rowShare     = 0.5
	featureShare = 0.25
	// Weights are scaled so that these amount to a few pages' worth.
	ridge     = 5.0
	minWeight = 1.0
)

// An Example is a row of features with its label, from 0 to 1.
type Example struct {
	Row           []float32
	Label, Weight float32
}

type fitter struct {
	edges    [][]float32 // by feature: the upper edge of each bin but the last
	columns  [][]uint8   // by feature: each example's bin
	slopes   []slope
	features []int // those offered to the current tree
	forest   Forest
}

// slope is the gradient and curvature of the loss.
type slope struct{ g, h float32 }

type histogram [][bins]slope

// Fit minimises weighted log loss. The same examples give the same forest.
func Fit(examples []Example, trees int) *Forest {
	f := &fitter{slopes: make([]slope, len(examples))}
	f.bin(examples)
	random := rand.New(rand.NewPCG(1, 2))
	scores := make([]float32, len(examples))
	var rows []int32
	for range trees {
		rows = rows[:0]
		for i, e := range examples {
			if random.Float32() < rowShare {
				p := sigmoid(scores[i])
				f.slopes[i] = slope{e.Weight * (p - e.Label), e.Weight * p * (1 - p)}
				rows = append(rows, int32(i))
			}
		}
		f.features = random.Perm(len(f.columns))[:max(1, int(featureShare*float64(len(f.columns))))]
		root := len(f.forest.nodes)
		f.forest.roots = append(f.forest.roots, int32(root))
		f.grow(rows, f.count(rows), 0)
		for i, e := range examples {
			scores[i] += f.forest.leafOf(int32(root), e.Row)
		}
	}
	return &f.forest
}

func (f *fitter) bin(examples []Example) {
	for feature := range examples[0].Row {
		var sample []float32
		for i := 0; i < len(examples); i += 1 + len(examples)/8000 {
			sample = append(sample, examples[i].Row[feature])
		}
		slices.Sort(sample)
		// Many features are mostly at their least value, which must not use up the bins.
		sample = sample[max(0, slices.IndexFunc(sample, func(v float32) bool { return v > sample[0] })-1):]
		var edges []float32
		for b := range bins - 1 {
			edges = append(edges, sample[b*len(sample)/(bins-1)])
		}
		f.edges = append(f.edges, slices.Compact(edges))
		f.columns = append(f.columns, make([]uint8, len(examples)))
	}
	for i, e := range examples {
		for feature, value := range e.Row {
			b, _ := slices.BinarySearch(f.edges[feature], value)
			f.columns[feature][i] = uint8(b)
		}
	}
}

func (f *fitter) count(rows []int32) histogram {
	slopes := make([]slope, len(rows))
	for i, row := range rows {
		slopes[i] = f.slopes[row]
	}
	h := make(histogram, len(f.features))
	for k, feature := range f.features {
		column, counts := f.columns[feature], &h[k]
		for i, row := range rows {
			bin := &counts[column[row]%bins]
			bin.g += slopes[i].g
			bin.h += slopes[i].h
		}
	}
	return h
}

func (s slope) gain() float32 { return s.g * s.g / (s.h + ridge) }

func (f *fitter) grow(rows []int32, h histogram, level int) {
	var total slope
	for _, s := range h[0] {
		total = slope{total.g + s.g, total.h + s.h}
	}
	best, feature, edge := total.gain(), -1, 0
	for k := 0; k < len(h) && level < depth; k++ {
		var left slope
		for b := range f.edges[f.features[k]] {
			left = slope{left.g + h[k][b].g, left.h + h[k][b].h}
			right := slope{total.g - left.g, total.h - left.h}
			if gain := left.gain() + right.gain(); gain > best && left.h >= minWeight && right.h >= minWeight {
				best, feature, edge = gain, f.features[k], b
			}
		}
	}
	if feature < 0 {
		f.forest.nodes = append(f.forest.nodes, node{Feature: leaf, Value: -rate * total.g / (total.h + ridge)})
		return
	}
	var left, right []int32
	for _, row := range rows {
		if int(f.columns[feature][row]) <= edge {
			left = append(left, row)
		} else {
			right = append(right, row)
		}
	}
	// Count the smaller side; the other is the difference.
	small := left
	if len(right) < len(left) {
		small = right
	}
	counted := f.count(small)
	for k := range h {
		for b := range bins {
			h[k][b] = slope{h[k][b].g - counted[k][b].g, h[k][b].h - counted[k][b].h}
		}
	}
	if len(right) < len(left) {
		counted, h = h, counted
	}
	at := len(f.forest.nodes)
	f.forest.nodes = append(f.forest.nodes, node{Feature: uint16(feature), Value: f.edges[feature][edge]})
	f.grow(left, counted, level+1)
	f.forest.nodes[at].Right = uint16(len(f.forest.nodes) - at)
	f.grow(right, h, level+1)
}
