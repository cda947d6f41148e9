package fetch

import (
	"bufio"
	"bytes"
	"compress/flate"
	"compress/gzip"
	"compress/zlib"
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"slices"
	"strings"
	"time"

	"github.com/andybalholm/brotli"
	"github.com/klauspost/compress/zstd"
)

const (
	maxEncodings  = 3
	maxZstdWindow = 8 << 20 // RFC 9659

	errEndless = Refusal("the response did not end in time")
	errDamaged = Refusal("the response is damaged and cannot be decompressed")
)

// TooLarge is the refusal of anything over limit bytes.
func TooLarge(limit int) Refusal {
	return Refusal(fmt.Sprintf("larger than the limit of %d MiB", limit>>20))
}

func readBody(resp *http.Response, limit int, truncate bool, cancel context.CancelCauseFunc) (body []byte, cut bool, err error) {
	if resp.ContentLength > int64(limit) && !truncate {
		return nil, false, TooLarge(limit)
	}
	wire := &watched{body: resp.Body, start: time.Now(), timer: time.AfterFunc(bodyGrace, func() { cancel(errEndless) })}
	defer wire.timer.Stop()

	stream := io.LimitReader(wire, int64(limit)+1)
	encodings := strings.FieldsFunc(strings.ToLower(strings.Join(resp.Header.Values("Content-Encoding"), ",")),
		func(r rune) bool { return r == ',' || r == ' ' })
	if len(encodings) > maxEncodings {
		return nil, false, Refusal(fmt.Sprintf("compressed more than %d times", maxEncodings))
	}
	for _, encoding := range slices.Backward(encodings) {
		layer, err := decompressor(encoding, stream)
		if errors.Is(err, io.EOF) {
			return nil, false, nil
		}
		if err != nil {
			return nil, false, errDamaged
		}
		defer layer.Close()
		stream = io.LimitReader(layer, int64(limit)+1)
	}

	body, err = io.ReadAll(stream)
	switch {
	case len(body) > limit || wire.count > limit:
		if truncate {
			return body[:min(limit, len(body))], true, nil
		}
		return nil, false, TooLarge(limit)
	case err == nil:
		return body, false, nil
	case len(body) > 0 && (wire.broken || errors.Is(err, io.ErrUnexpectedEOF)):
		return body, true, nil
	case wire.broken:
		return nil, false, Refusal("the connection broke before any content came")
	}
	return nil, false, errDamaged
}

// decompressor undoes one content coding. Like browsers, it passes over a name
// that is no coding: servers put "identity", "none" and "utf-8" there.
func decompressor(encoding string, r io.Reader) (io.ReadCloser, error) {
	switch encoding {
	case "gzip", "x-gzip":
		gz, err := gzip.NewReader(r)
		if err != nil {
			return nil, err
		}
		return gzipStream{gz}, nil
	case "br":
		return io.NopCloser(brotli.NewReader(r)), nil
	case "zstd":
		z, err := zstd.NewReader(r, zstd.WithDecoderConcurrency(1), zstd.WithDecoderMaxWindow(maxZstdWindow))
		if err != nil {
			return nil, err
		}
		return z.IOReadCloser(), nil
	case "deflate":
		// The standard asks for a zlib wrapper, which many servers leave out.
		buffered := bufio.NewReader(r)
		if head, _ := buffered.Peek(2); len(head) == 2 && head[0]&0x0f == 8 && (int(head[0])<<8|int(head[1]))%31 == 0 {
			return zlib.NewReader(buffered)
		}
		return flate.NewReader(buffered), nil
	}
	return io.NopCloser(r), nil
}

// gzipStream ends cleanly where other bytes trail a complete stream.
type gzipStream struct{ *gzip.Reader }

func (g gzipStream) Read(p []byte) (int, error) {
	n, err := g.Reader.Read(p)
	if errors.Is(err, gzip.ErrHeader) {
		err = io.EOF
	}
	return n, err
}

// Gunzip unpacks data if it is a gzip file, and otherwise returns it as it is.
func Gunzip(data []byte, limit int) ([]byte, error) {
	if !bytes.HasPrefix(data, []byte{0x1f, 0x8b}) {
		return data, nil
	}
	gz, err := gzip.NewReader(bytes.NewReader(data))
	if err == nil {
		data, err = io.ReadAll(io.LimitReader(gz, int64(limit)+1))
	}
	if err != nil {
		return nil, Refusal("a damaged gzip file")
	}
	if len(data) > limit {
		return nil, TooLarge(limit)
	}
	return data, nil
}

// watched counts a body's bytes and moves its deadline as they arrive.
type watched struct {
	body   io.Reader
	start  time.Time
	timer  *time.Timer
	count  int
	broken bool
}

func (w *watched) Read(p []byte) (int, error) {
	n, err := w.body.Read(p)
	w.count += n
	w.broken = w.broken || (err != nil && !errors.Is(err, io.EOF))
	allowed := min(bodyGrace+time.Duration(w.count/bodyRate)*time.Second, bodyWait)
	w.timer.Reset(allowed - time.Since(w.start))
	return n, err
}
