package script

import (
	"runtime"
	"runtime/metrics"

	"go.starlark.net/starlark"
)

// Starlark has no memory limit. Two bounds make one: no operation may build a value estimated at over maxValueBytes,
// which is checked before it runs, and the values together may not grow the heap by more than maxHeapBytes.
const (
	maxValueBytes = 8 << 20
	maxHeapBytes  = 64 << 20
	maxIntBits    = 4096
	maxNesting    = 100

	// freeBytes may be allocated before the heap is watched. The heap is the whole server's, and a modest script must
	// not be blamed for what other calls hold.
	freeBytes = 32 << 20

	// elementBytes is the estimate for one place in a list, with its share of the value in it.
	elementBytes = 32
	tooLarge     = maxValueBytes + 1

	errValue  = limitError("a value would be larger than 8 MB, or nested more than 100 deep")
	errInt    = limitError("a number would have more than 4,096 bits")
	errMemory = limitError("the script holds more than 64 MB")
)

// memory is one script's account.
type memory struct {
	charged   int
	unchecked int
	baseline  int // the heap when watching began, or 0
}

// reserve permits building one value of about size bytes.
func (m *memory) reserve(size int) error {
	if size > maxValueBytes {
		return errValue
	}
	return m.charge(size)
}

// charge notes that up to size bytes are allocated. Most become garbage, so what counts is the heap after collection.
func (m *memory) charge(size int) error {
	m.charged = min(m.charged+size, freeBytes)
	if m.unchecked += size; m.charged < freeBytes || m.unchecked < 1<<20 {
		return nil
	}
	m.unchecked = 0
	if m.baseline > 0 && heapBytes() <= m.baseline+maxHeapBytes {
		return nil
	}
	runtime.GC()
	if m.baseline == 0 {
		m.baseline = heapBytes()
	} else if heapBytes() > m.baseline+maxHeapBytes {
		return errMemory
	}
	return nil
}

func heapBytes() int {
	sample := []metrics.Sample{{Name: "/memory/classes/heap/objects:bytes"}}
	metrics.Read(sample)
	return int(sample[0].Value.Uint64())
}

// times multiplies sizes without overflow.
func times(a, b int) int {
	if a <= 0 || b <= 0 {
		return 0
	}
	if a > tooLarge/b {
		return tooLarge
	}
	return a * b
}

// size estimates the bytes of a copy of v that shares its elements.
func size(v starlark.Value) int {
	switch v := v.(type) {
	case starlark.String:
		return len(v)
	case starlark.Bytes:
		return len(v)
	case starlark.Int:
		return bitLength(v) / 3
	case *reply:
		return len(v.text)
	case starlark.Sequence:
		if v.Len() < 0 { // the length of a huge range overflows
			return tooLarge
		}
		return times(v.Len(), elementBytes)
	case starlark.Iterable:
		total := 0
		for range starlark.Elements(v) {
			if total += elementBytes; total > maxValueBytes {
				break
			}
		}
		return total
	}
	return 0
}

// weight estimates the bytes of values written out in full, which also bounds the work of comparing or hashing them.
// A part that is shared counts each time: after x = [x, x] sixty times, x is tiny in memory and endless in print.
func weight(values ...starlark.Value) int {
	total := 0
	var add func(v starlark.Value, depth int)
	add = func(v starlark.Value, depth int) {
		if total += size(v); depth > maxNesting {
			total = tooLarge
		}
		switch v := v.(type) {
		case *starlark.Dict:
			for key, value := range v.Entries() {
				if total > maxValueBytes {
					return
				}
				add(key, depth+1)
				add(value, depth+1)
			}
		case *starlark.List, starlark.Tuple, *starlark.Set:
			for element := range starlark.Elements(v.(starlark.Iterable)) {
				if total > maxValueBytes {
					return
				}
				add(element, depth+1)
			}
		}
	}
	for _, v := range values {
		if total <= maxValueBytes {
			add(v, 0)
		}
	}
	return min(total, tooLarge)
}

func bitLength(n starlark.Int) int {
	if _, small := n.Int64(); small {
		return 64
	}
	return n.BigInt().BitLen()
}
