package cdp

import (
	"bytes"
	"context"
	"errors"
	"io"
	"strings"
	"testing"
	"testing/synctest"
	"time"
)

// scripted returns a client and the browser's end of its pipe.
func scripted(t *testing.T) (*client, *pipe) {
	ourIn, theirOut := io.Pipe()
	theirIn, ourOut := io.Pipe()
	c := newClient(newPipe(ourIn, ourOut))
	t.Cleanup(c.close)
	return c, newPipe(theirIn, theirOut)
}

func TestBadFramesFailOnlyTheirOwnCall(t *testing.T) {
	c, browser := scripted(t)
	large := `"` + strings.Repeat("x", 1<<20) + `"`
	go func() {
		for _, answers := range [][]string{
			{``, `not json`, `[]`, `{"id":"x"}`, `{"id":99,"result":{}}`, `{"id":1,"result":{"cut`},
			{`{"id":2,"error":{"code":-1,"message":"no such thing"}}`},
			{`{"id":3,"result":` + large + `}`},
		} {
			_, _ = browser.read()
			for _, answer := range answers {
				_ = browser.write([]byte(answer))
			}
		}
	}()
	for _, want := range []string{"malformed answer to A.b", "no such thing"} {
		if _, err := c.Call(t.Context(), "", "A.b", nil); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
	if got, err := c.Call(t.Context(), "", "A.b", nil); string(got) != large {
		t.Errorf("got %d bytes and %v", len(got), err)
	}
}

func TestCallsEndWithTheConnection(t *testing.T) {
	c, browser := scripted(t)
	go func() {
		_, _ = browser.read()
		_ = browser.Close()
	}()
	for _, when := range []string{"waiting", "later"} {
		if _, err := c.Call(t.Context(), "", "A.b", nil); !errors.Is(err, ErrClosed) {
			t.Errorf("%s call: got %v", when, err)
		}
	}
}

func TestAbandonedCallIsNeverSent(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		c, browser := scripted(t) // which does not read yet
		for _, method := range []string{"Stuck.inThePipe", "Given.up", "Next.one"} {
			if method == "Next.one" {
				go func() {
					_, _ = browser.read()
					if message, _ := browser.read(); !bytes.Contains(message, []byte(method)) {
						t.Errorf("the browser then read %s", message)
					}
				}()
			}
			ctx, cancel := context.WithTimeout(t.Context(), time.Second)
			if _, err := c.Call(ctx, "", method, nil); !errors.Is(err, context.DeadlineExceeded) {
				t.Errorf("%s: got %v", method, err)
			}
			cancel()
		}
	})
}

func FuzzPipe(f *testing.F) {
	f.Add([]byte("{\"id\":1,\"result\":{}}\x00{\"method\":\"A.b\"}\x00\x00{\"id\":2"))
	f.Fuzz(func(t *testing.T, stream []byte) {
		p := newPipe(io.NopCloser(bytes.NewReader(stream)), nil)
		want := bytes.Split(stream, []byte{0})
		for _, message := range want[:len(want)-1] {
			if got, err := p.read(); err != nil || !bytes.Equal(got, message) {
				t.Fatalf("got %q, %v; want %q", got, err, message)
			}
			decodeFrame(message)
		}
		if got, err := p.read(); err == nil {
			t.Fatalf("read %q, which has no end", got)
		}
	})
}
