package bert

import (
	"encoding/binary"
	"encoding/json"
	"errors"
	"fmt"
	"hash"
	"io"
	"math"
	"slices"
)

const maxHeader = 4 << 20

type tensorInfo struct {
	Type    string   `json:"dtype"`
	Shape   []int    `json:"shape"`
	Offsets [2]int64 `json:"data_offsets"`
}

// tensors reads a safetensors file. After a failure every read returns nil,
// and err holds the first cause.
type tensors struct {
	file   io.ReaderAt
	start  int64
	size   int64
	index  map[string]tensorInfo
	digest hash.Hash // of all that read returned
	err    error
}

func openTensors(file io.ReaderAt, size int64, digest hash.Hash) (*tensors, error) {
	invalid := errors.New("model.safetensors is damaged")
	var prefix [8]byte
	if _, err := file.ReadAt(prefix[:], 0); err != nil {
		return nil, invalid
	}
	length := binary.LittleEndian.Uint64(prefix[:])
	if length > maxHeader {
		return nil, invalid
	}
	t, header := &tensors{file: file, start: 8 + int64(length), size: size, digest: digest}, make([]byte, length)
	if _, err := file.ReadAt(header, 8); err != nil || json.Unmarshal(header, &t.index) != nil {
		return nil, invalid
	}
	return t, nil
}

// locate returns where in the file a float32 tensor of that shape lies.
func (t *tensors) locate(name string, shape ...int) (offset, size int64) {
	info, ok := t.index[name]
	if !ok {
		info = t.index["bert."+name]
	}
	size = 4
	for _, n := range shape {
		size *= int64(n)
	}
	from, to := info.Offsets[0], info.Offsets[1]
	inFile := from >= 0 && to >= from && to <= t.size-t.start
	asExpected := info.Type == "F32" && slices.Equal(info.Shape, shape) && to-from == size
	if t.err == nil && (!inFile || !asExpected) {
		t.err = fmt.Errorf("model.safetensors has no float32 tensor %s of shape %v", name, shape)
	}
	return t.start + from, size
}

func (t *tensors) read(name string, shape ...int) []float32 {
	offset, size := t.locate(name, shape...)
	if t.err != nil {
		return nil
	}
	raw, values := make([]byte, size), make([]float32, size/4)
	_, t.err = t.file.ReadAt(raw, offset)
	t.digest.Write(raw)
	decode(values, raw)
	return values
}

func decode(values []float32, raw []byte) {
	for i := range values {
		values[i] = math.Float32frombits(binary.LittleEndian.Uint32(raw[4*i:]))
	}
}

func (t *tensors) dense(name string, in, out int) dense {
	weights, d := t.read(name+".weight", out, in), dense{bias: t.read(name+".bias", out)}
	if t.err == nil {
		d.pack(in, out, func(i, o int) float32 { return weights[o*in+i] })
	}
	return d
}

func (t *tensors) norm(name string, c config) layerNorm {
	return layerNorm{t.read(name+".weight", c.Width), t.read(name+".bias", c.Width), c.Epsilon}
}
