package browser

import (
	"context"
	_ "embed"
	"encoding/base64"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/go-rod/rod/lib/proto"

	"github.com/readback-mcp/readback/browser/internal/js"
)

// maxBlob is the most bytes that [Tab.Blob] returns.
const maxBlob = 20 << 20

// The errors of [Tab.Blob].
var (
	ErrBlobGone     = errors.New("the page has revoked the blob, or it is another origin's")
	ErrBlobTooLarge = errors.New("the blob is larger than 20 MB")
)

// Blob returns the media type and the content of a blob: address of the tab's origin. The
// latest PDFs, up to [maxBlob] bytes together, can be read even after the page has revoked their address.
func (t *Tab) Blob(ctx context.Context, address string) (kind string, data []byte, err error) {
	if !strings.HasPrefix(address, "blob:") {
		return "", nil, ErrBlobGone
	}
	var blob *struct {
		Type string
		Size int
		Data []byte
	}
	switch err := t.main.Call(ctx, js.BlobRead(address, maxBlob), &blob); {
	case err != nil:
		return "", nil, err
	case blob == nil:
		return t.keptPDF(ctx, address)
	case blob.Size > maxBlob:
		return "", nil, ErrBlobTooLarge
	}
	return blob.Type, blob.Data, nil
}

//go:embed mainworld/blob.js
var blobSource string

// A keptPDF is a copy of a page's file. Its data is nil until it has arrived.
type keptPDF struct {
	address string
	data    []byte
}

func (b *Browser) blobBinding() string { return b.secret + "Blob" }

func (b *Browser) watchBlobs() []proto.Request {
	return []proto.Request{
		proto.RuntimeAddBinding{Name: b.blobBinding()},
		proto.PageAddScriptToEvaluateOnNewDocument{Source: fmt.Sprintf("(() => {%s\nwatchBlobs(%q, %d)})()", blobSource, b.blobBinding(), maxBlob), RunImmediately: true},
	}
}

func (b *Browser) onBlob(message string) {
	const maxCount = 20
	address, encoded, whole := strings.Cut(message, " ")
	pdf := keptPDF{address: strings.Clone(address)}
	b.pdfs = slices.DeleteFunc(b.pdfs, func(old keptPDF) bool { return old.address == address })
	if whole {
		var err error
		if pdf.data, err = base64.StdEncoding.DecodeString(encoded); err != nil {
			return
		}
	}
	b.pdfs = append(b.pdfs, pdf)
	size := 0
	for i, kept := range slices.Backward(b.pdfs) {
		if size += len(kept.data); size > maxBlob || len(b.pdfs)-i > maxCount {
			b.pdfs = slices.Delete(b.pdfs, 0, i+1)
			return
		}
	}
}

func (t *Tab) keptPDF(ctx context.Context, address string) (kind string, data []byte, err error) {
	const arrival = 5 * time.Second
	address, _, _ = strings.Cut(address, "#")
	origin := address[len("blob:"):max(len("blob:"), strings.LastIndex(address, "/"))]
	if !strings.HasPrefix(strings.TrimPrefix(t.URL(), "blob:"), origin+"/") {
		return "", nil, ErrBlobGone
	}
	b := t.browser
	if err := b.awaitFor(ctx, arrival, func() bool {
		at := slices.IndexFunc(b.pdfs, func(pdf keptPDF) bool { return pdf.address == address })
		if at >= 0 {
			data = b.pdfs[at].data
		}
		return at < 0 || data != nil
	}); err != nil {
		return "", nil, err
	}
	if data == nil {
		return "", nil, ErrBlobGone
	}
	return "application/pdf", data, nil
}
