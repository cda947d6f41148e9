// Package fetch performs one HTTP GET within fixed limits of size and time.
package fetch

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"time"

	"github.com/readback-mcp/readback/research/netguard"
)

const (
	maxRedirects = 10
	headerWait   = 20 * time.Second
	// A body gets bodyGrace, and one more second for every bodyRate bytes that
	// arrive, up to bodyWait. A trickle that never ends is thus cut off early.
	bodyGrace = 10 * time.Second
	bodyRate  = 16 << 10
	bodyWait  = 30 * time.Second
)

// ErrNoAnswer means that the server sent no response in time.
var ErrNoAnswer = fmt.Errorf("the server did not answer within %s", headerWait)

// Refusal is a response that we will not read. It holds our words only.
type Refusal string

func (r Refusal) Error() string { return string(r) }

// Request describes a GET.
type Request struct {
	URL    string
	Header http.Header
	Jar    http.CookieJar
	// MaxBytes bounds the body, both as sent and once decompressed.
	MaxBytes int
	// Truncate keeps the start of a longer body instead of refusing it.
	Truncate bool
	// Prepare runs before every hop, redirects included. Headers that it sets
	// go to that hop alone. An error ends the fetch.
	Prepare func(*http.Request) error
	// Accept, if set, sees the final response before its body is downloaded.
	Accept func(*http.Response) error
}

// Response is the answer at the end of the redirects.
type Response struct {
	URL    *url.URL
	Hops   []string // the URLs that redirected, in order
	Status int
	Header http.Header
	Body   []byte // without content encoding
	Cut    bool   // the body ended before it was complete
	Public bool   // a public address served it, or a redirect to it
}

// Get fetches r.URL through transport, following redirects.
func Get(ctx context.Context, transport http.RoundTripper, r Request) (*Response, error) {
	ctx, cancel := context.WithCancelCause(ctx)
	defer cancel(nil)
	req, err := http.NewRequestWithContext(ctx, http.MethodGet, r.URL, nil)
	if err != nil {
		return nil, err
	}
	for name, values := range r.Header {
		req.Header[name] = values
	}
	req.Header.Set("Accept-Encoding", "gzip, br, zstd")

	var hops []string
	client := http.Client{
		Transport: hopper{transport, r.Prepare, cancel},
		Jar:       r.Jar,
		CheckRedirect: func(next *http.Request, via []*http.Request) error {
			if len(via) > maxRedirects {
				return Refusal(fmt.Sprintf("more than %d redirects", maxRedirects))
			}
			next.Header.Del("Referer")
			hops = append(hops, via[len(via)-1].URL.String())
			return nil
		},
	}
	resp, err := client.Do(req)
	if err != nil {
		return nil, cause(ctx, err)
	}
	defer resp.Body.Close()
	if r.Accept != nil {
		if err := r.Accept(resp); err != nil {
			return nil, err
		}
	}
	result := &Response{URL: resp.Request.URL, Hops: hops, Status: resp.StatusCode, Header: resp.Header}
	result.Public = netguard.HasPublicOrigin(resp.Request.Context())
	if resp.StatusCode == http.StatusNotModified || resp.StatusCode == http.StatusNoContent {
		return result, nil
	}
	result.Body, result.Cut, err = readBody(resp, r.MaxBytes, r.Truncate, cancel)
	if ctx.Err() != nil || err != nil {
		return nil, cause(ctx, err)
	}
	return result, nil
}

// cause prefers the reason for which ctx ended, and drops net/http's wrapper,
// which repeats the URL.
func cause(ctx context.Context, err error) error {
	if ctx.Err() != nil {
		return context.Cause(ctx)
	}
	if wrapped, ok := errors.AsType[*url.Error](err); ok {
		return wrapped.Err
	}
	return err
}

type hopper struct {
	transport http.RoundTripper
	prepare   func(*http.Request) error
	cancel    context.CancelCauseFunc
}

func (h hopper) RoundTrip(req *http.Request) (*http.Response, error) {
	if h.prepare != nil {
		req = req.Clone(req.Context())
		if err := h.prepare(req); err != nil {
			return nil, err
		}
	}
	timer := time.AfterFunc(headerWait, func() { h.cancel(ErrNoAnswer) })
	defer timer.Stop()
	resp, err := h.transport.RoundTrip(req)
	if err == nil && resp.Request == nil {
		resp.Request = req
	}
	return resp, err
}
