// Package boost fits and applies gradient-boosted decision trees for a yes-or-no question.
package boost

import (
	"encoding/binary"
	"errors"
	"math"
)

// A Forest is a sum of trees, stored in pre-order: a split's left child follows it.
type Forest struct {
	roots []int32
	nodes []node
}

const leaf = math.MaxUint16

type node struct {
	Feature uint16  // or leaf
	Right   uint16  // distance to the right child
	Value   float32 // threshold (left if at most), or a leaf's log-odds
}

// Predict returns the probability of yes.
func (f *Forest) Predict(row []float32) float32 {
	var sum float32
	for _, root := range f.roots {
		sum += f.leafOf(root, row)
	}
	return sigmoid(sum)
}

func (f *Forest) leafOf(i int32, row []float32) float32 {
	for {
		switch n := &f.nodes[i]; {
		case n.Feature == leaf:
			return n.Value
		case row[n.Feature] <= n.Value:
			i++
		default:
			i += int32(n.Right)
		}
	}
}

func sigmoid(x float32) float32 { return float32(1 / (1 + math.Exp(-float64(x)))) }

// Append appends the forest's encoding: the counts of trees and nodes, the roots, the nodes.
func (f *Forest) Append(data []byte) []byte {
	for _, part := range []any{int32(len(f.roots)), int32(len(f.nodes)), f.roots, f.nodes} {
		data, _ = binary.Append(data, binary.LittleEndian, part) // fixed-size values cannot fail
	}
	return data
}

// Decode reads a forest that Append wrote and returns the rest of data.
func Decode(data []byte) (*Forest, []byte, error) {
	le := binary.LittleEndian
	if len(data) < 8 || uint64(len(data)) < 8+4*uint64(le.Uint32(data))+8*uint64(le.Uint32(data[4:])) {
		return nil, nil, errors.New("the forest is cut short")
	}
	f := &Forest{roots: make([]int32, le.Uint32(data)), nodes: make([]node, le.Uint32(data[4:]))}
	data = data[8:]
	for i := range f.roots {
		f.roots[i], data = int32(le.Uint32(data)), data[4:]
	}
	for i := range f.nodes {
		f.nodes[i], data = node{le.Uint16(data), le.Uint16(data[2:]), math.Float32frombits(le.Uint32(data[4:]))}, data[8:]
	}
	return f, data, nil
}
