package ledger

import (
	"bytes"
	"compress/flate"
	"io"
	"sync"
)

var packers = sync.Pool{New: func() any {
	w, _ := flate.NewWriter(nil, flate.BestSpeed) // it fails only for a bad level
	return w
}}

// Shelve compresses the response of s, one of many pages of which few will be
// cited, and returns the source that takes its place.
func (l *Ledger) Shelve(s *Source) *Source {
	if s.Response == nil || s.Response.packed != nil {
		return s
	}
	var packed bytes.Buffer
	w := packers.Get().(*flate.Writer)
	defer packers.Put(w)
	w.Reset(&packed)
	_, _ = w.Write(s.Response.Body) // writes to memory
	_ = w.Close()
	shelved := *s
	shelved.Response = &Response{Status: s.Response.Status, Header: s.Response.Header, packed: bytes.Clone(packed.Bytes())}

	l.mu.Lock()
	defer l.mu.Unlock()
	if e := l.byURL[canonical(s.URL)]; e != nil && e.current == s {
		if e.current = &shelved; e.untouched == s {
			e.untouched = &shelved
		}
	}
	return &shelved
}

// Bytes returns the body, also that of a shelved source.
func (r *Response) Bytes() []byte {
	if r.packed == nil {
		return r.Body
	}
	body, _ := io.ReadAll(flate.NewReader(bytes.NewReader(r.packed))) // Shelve wrote it
	return body
}
