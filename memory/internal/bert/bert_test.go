package bert

import (
	"bytes"
	"crypto/sha256"
	"encoding/binary"
	"math"
	"math/rand/v2"
	"slices"
	"testing"
)

// Both the processor's tile and the portable one must give the plain product.
func TestTile(t *testing.T) {
	const in, out, rows, xStride, yStride = 37, 32, 8, 41, 35
	random := rand.New(rand.NewPCG(1, 2))
	fill := func(n int) (values []float32) {
		for range n {
			values = append(values, random.Float32()-0.5)
		}
		return values
	}
	x, weights, d := fill(rows*xStride), fill(in*out), dense{bias: fill(out)}
	d.pack(in, out, func(i, o int) float32 { return weights[o*in+i] })
	y, portable := make([]float32, rows*yStride), make([]float32, rows*yStride)
	d.apply(y, yStride, x, xStride, rows)
	portableTile(portable, yStride, x, xStride, d.panels[:in*tileCols])
	for r := range rows {
		for o := range out {
			var want float32
			for i := range in {
				want += x[r*xStride+i] * weights[o*in+i]
			}
			if got := y[r*yStride+o] - d.bias[o]; math.Abs(float64(got-want)) > 1e-5 {
				t.Fatalf("row %d, output %d: %v, want %v", r, o, got, want)
			}
			if got := portable[r*yStride+o]; r < tileRows && o < tileCols && math.Abs(float64(got-want)) > 1e-5 {
				t.Fatalf("portable row %d, output %d: %v, want %v", r, o, got, want)
			}
		}
	}
}

var tiny = newTokenizer("[UNK]\n[CLS]\n[SEP]\ncafe\n##s\n,\n東\n", true)

func TestTokens(t *testing.T) {
	if got, want := tiny.encode("Caf\u00adés,\t東京 cafex", 20), []int{1, 3, 4, 5, 6, 0, 0, 2}; !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func FuzzTokens(f *testing.F) {
	f.Add("cafes, cafes, \xff cafes")
	f.Fuzz(func(t *testing.T, text string) {
		if ids := tiny.encode(text, 5); len(ids) > 5 || ids[0] != 1 || ids[len(ids)-1] != 2 {
			t.Errorf("got %v", ids)
		}
	})
}

func FuzzTensors(f *testing.F) {
	f.Add(`{"w":{"dtype":"F32","shape":[2],"data_offsets":[0,8]}}`, []byte("12345678"))
	f.Add(`{"w":{"dtype":"F32","shape":[2],"data_offsets":[4,12]}}`, []byte("12345678"))
	f.Fuzz(func(t *testing.T, header string, data []byte) {
		file := slices.Concat(binary.LittleEndian.AppendUint64(nil, uint64(len(header))), []byte(header), data)
		if tensors, err := openTensors(bytes.NewReader(file), int64(len(file)), sha256.New()); err == nil {
			if values := tensors.read("w", 2); (tensors.err == nil) != (len(values) == 2) {
				t.Errorf("%v, %v", values, tensors.err)
			}
		}
	})
}
