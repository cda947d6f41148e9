package netguard

import (
	"sync"
	"time"
)

const (
	// maxRemembered bounds each of the proxy's caches.
	maxRemembered = 4096
	// anyPath marks a failure of the connection and not of one request.
	anyPath = ""
)

// failures remembers the latest failure at each target and path. When it is
// full the older half goes.
type failures struct {
	mu            sync.Mutex
	recent, older map[place]failure
}

type place struct {
	target target
	path   string
}

func placeOf(t target, path string) place {
	return place{t, string([]byte(path[:min(len(path), 512)]))} // a copy, so that a long URL is not kept alive
}

type failure struct {
	err error
	at  time.Time
}

// note records how an attempt ended; nil clears what an earlier one left.
func (f *failures) note(t target, path string, err error) {
	key := placeOf(t, path)
	f.mu.Lock()
	defer f.mu.Unlock()
	delete(f.older, key)
	if err == nil {
		delete(f.recent, key)
		return
	}
	if f.recent == nil || len(f.recent) >= maxRemembered/2 {
		f.older, f.recent = f.recent, map[place]failure{}
	}
	f.recent[key] = failure{err, time.Now()}
}

func (f *failures) find(t target, path string, since time.Time) error {
	f.mu.Lock()
	defer f.mu.Unlock()
	var latest error
	for _, key := range []place{placeOf(t, anyPath), placeOf(t, path)} {
		for _, generation := range []map[place]failure{f.older, f.recent} {
			if found, ok := generation[key]; ok && !found.at.Before(since) {
				latest, since = found.err, found.at
			}
		}
	}
	return latest
}
