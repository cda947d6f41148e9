package fetch

import (
	"bytes"
	"compress/flate"
	"compress/gzip"
	"compress/zlib"
	"context"
	"errors"
	"io"
	"net/http"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/andybalholm/brotli"
	"github.com/klauspost/compress/zstd"

	"github.com/readback-mcp/readback/fixtures/testkit"
)

const limit = 1 << 20

func pack(encoding string, data []byte) []byte {
	var out bytes.Buffer
	var w io.WriteCloser
	switch encoding {
	case "gzip":
		w = gzip.NewWriter(&out)
	case "br":
		w = brotli.NewWriterLevel(&out, 1)
	case "zstd":
		w, _ = zstd.NewWriter(&out)
	case "deflate":
		w = zlib.NewWriter(&out)
	default:
		w, _ = flate.NewWriter(&out, 1)
	}
	_, _ = w.Write(data)
	_ = w.Close()
	return out.Bytes()
}

func get(t *testing.T, encoding string, data []byte) (*Response, error) {
	server := testkit.Serve(t, http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Content-Encoding", encoding)
		_, _ = w.Write(data)
	}))
	return Get(t.Context(), &http.Transport{}, Request{URL: server.URL, MaxBytes: limit})
}

func TestContentEncodings(t *testing.T) {
	text := []byte(strings.Repeat("slack water ", 100))
	for _, c := range []struct {
		header string
		data   []byte
	}{
		{"gzip", pack("gzip", text)}, {"br", pack("br", text)}, {"zstd", pack("zstd", text)},
		{"deflate", pack("deflate", text)}, {"deflate", pack("raw", text)}, {"UTF-8", text},
		{"gzip, br", pack("br", pack("gzip", text))},
		{"gzip", append(pack("gzip", text), "<!-- served in 2 ms -->"...)},
	} {
		if got, err := get(t, c.header, c.data); err != nil || !bytes.Equal(got.Body, text) || got.Cut {
			t.Errorf("%s: %+v, %v", c.header, got, err)
		}
	}
	if _, err := get(t, "gzip", text); !errors.Is(err, errDamaged) {
		t.Errorf("not gzip: %v", err)
	}
	packed := pack("gzip", text)
	if got, err := get(t, "gzip", packed[:len(packed)-6]); err != nil || !got.Cut {
		t.Errorf("truncated: %+v, %v", got, err)
	}
}

func TestBombsAreRefused(t *testing.T) {
	zeros := make([]byte, 2*limit)
	for header, data := range map[string][]byte{
		"": zeros, "gzip": pack("gzip", zeros), "br": pack("br", zeros), "zstd": pack("zstd", zeros), "gzip, gzip": pack("gzip", pack("gzip", zeros)),
	} {
		if _, err := get(t, header, data); !errors.Is(err, TooLarge(limit)) {
			t.Errorf("%q: %v", header, err)
		}
	}
	if _, err := Gunzip(pack("gzip", zeros), limit); !errors.Is(err, TooLarge(limit)) {
		t.Errorf("a gzip file: %v", err)
	}
}

// drip answers after delay with a body that never ends, a chunk each second.
type drip struct {
	delay time.Duration
	chunk int
}

func (d drip) RoundTrip(req *http.Request) (*http.Response, error) {
	if err := sleep(req.Context(), d.delay); err != nil {
		return nil, err
	}
	body, w := io.Pipe()
	go func() {
		for sleep(req.Context(), time.Second) == nil {
			_, _ = w.Write(make([]byte, d.chunk))
		}
		w.CloseWithError(req.Context().Err())
	}()
	return &http.Response{StatusCode: http.StatusOK, Header: http.Header{}, Body: body, ContentLength: -1}, nil
}

func sleep(ctx context.Context, d time.Duration) error {
	select {
	case <-time.After(d):
		return nil
	case <-ctx.Done():
		return ctx.Err()
	}
}

func TestEveryWaitEnds(t *testing.T) {
	for _, c := range []struct {
		server drip
		want   error
		after  time.Duration
	}{
		{drip{delay: time.Hour}, ErrNoAnswer, headerWait},
		{drip{chunk: 10}, errEndless, bodyGrace},
		{drip{chunk: bodyRate}, errEndless, bodyWait},
		{drip{chunk: limit / 2}, TooLarge(limit), 3 * time.Second},
	} {
		synctest.Test(t, func(t *testing.T) {
			start := time.Now()
			_, err := Get(t.Context(), c.server, Request{URL: "http://slow.example/", MaxBytes: limit})
			if !errors.Is(err, c.want) || time.Since(start) != c.after {
				t.Errorf("%+v: %v after %s", c.server, err, time.Since(start))
			}
		})
	}
}
