package researchtools

import (
	"runtime/debug"
	"sync"
)

// manyPages is the number of pages from which a call collects garbage sooner.
const manyPages = 100

var thrift struct {
	sync.Mutex
	calls, usual int
}

// thrifty halves the room that the process leaves for garbage, until done is called. Parsing or
// indexing many pages makes much of it, and would otherwise double the memory that they hold.
func thrifty(pages int) (done func()) {
	if pages < manyPages {
		return func() {}
	}
	thrift.Lock()
	defer thrift.Unlock()
	if thrift.calls++; thrift.calls == 1 {
		thrift.usual = debug.SetGCPercent(50)
		debug.SetGCPercent(min(thrift.usual, 50)) // GOGC may ask for less
	}
	return func() {
		thrift.Lock()
		defer thrift.Unlock()
		if thrift.calls--; thrift.calls == 0 {
			debug.SetGCPercent(thrift.usual)
		}
	}
}
