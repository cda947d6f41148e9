package browser

import (
	"context"
	"maps"
	"net/http"

	"github.com/go-rod/rod/lib/proto"
)

// SetHeaders adds headers to every request to one origin, from all tabs, in place of those set for it before. A redirect
// to another origin does not carry them, nor does a WebSocket. While any are set, requests pass by service workers.
func (b *Browser) SetHeaders(ctx context.Context, origin string, header http.Header) error {
	b.update(func() {
		all := b.Headers()
		if all[origin] = header.Clone(); len(header) == 0 {
			delete(all, origin)
		}
		b.headers.Store(&all)
	})
	return b.SetMocking(ctx, b.Mocking())
}

// Headers returns what [Browser.SetHeaders] has set, by origin.
func (b *Browser) Headers() map[string]http.Header {
	all := map[string]http.Header{}
	if set := b.headers.Load(); set != nil {
		maps.Copy(all, *set)
	}
	return all
}

// Mocking returns what [Browser.SetMocking] has set.
func (b *Browser) Mocking() Mocking {
	if m := b.mocking.Load(); m != nil {
		return *m
	}
	return Mocking{}
}

// sendOn lets a paused request go, with the headers of its origin. Chrome applies them to this hop alone.
func (b *Browser) sendOn(id proto.FetchRequestID, o *Outgoing) proto.Request {
	onward := proto.FetchContinueRequest{RequestID: id}
	extra := b.Headers()[originOf(o.URL)]
	if extra == nil {
		return onward
	}
	header := o.Header.Clone()
	maps.Copy(header, extra)
	for name, values := range header {
		for _, value := range values {
			onward.Headers = append(onward.Headers, &proto.FetchHeaderEntry{Name: name, Value: value})
		}
	}
	return onward
}
