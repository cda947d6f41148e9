package sandbox

import (
	"math"
	"os"
	"runtime"
	"runtime/debug"
	"runtime/metrics"
	"sync"
	"sync/atomic"
	"time"
)

// garbageBytes is how much a script may allocate between two collections.
const garbageBytes = 32 << 20

// memory bounds that of the script's process. Of the systems that we run on, only Linux could do that for it.
//
// Garbage is collected only between two steps. A collection stops every goroutine, and so would stop the watch
// until the very step that it must end is over.
type memory struct {
	due atomic.Bool

	mu   sync.Mutex
	live uint64 // after the last collection
}

// watchMemory ends the process if it goes beyond the limit within one step.
func watchMemory() *memory {
	debug.SetGCPercent(-1)
	debug.SetMemoryLimit(math.MaxInt64)
	runtime.GOMAXPROCS(2) // a step cannot always be interrupted, so the watch needs a thread of its own
	m := new(memory)
	go func() {
		for {
			time.Sleep(10 * time.Millisecond)
			m.mu.Lock()
			if held := heldBytes(); held > m.live+garbageBytes {
				if sameStep := m.due.Swap(true); sameStep && held > maxMemoryBytes+garbageBytes {
					os.Exit(1)
				}
			}
			m.mu.Unlock()
		}
	}()
	return m
}

// exceeded is called before each step.
func (m *memory) exceeded() bool {
	if !m.due.Load() {
		return false
	}
	m.mu.Lock()
	defer m.mu.Unlock()
	runtime.GC()
	m.live = heldBytes()
	m.due.Store(false)
	return m.live > maxMemoryBytes
}

func heldBytes() uint64 {
	held := []metrics.Sample{{Name: "/memory/classes/heap/objects:bytes"}, {Name: "/memory/classes/heap/stacks:bytes"}}
	metrics.Read(held)
	return held[0].Value.Uint64() + held[1].Value.Uint64()
}
