package browser

import (
	"context"
	"errors"
	"strings"

	"github.com/readback-mcp/readback/browser/internal/js"
)

// MaxBlob is the most bytes that [Tab.Blob] returns.
const MaxBlob = 20 << 20

// The errors of [Tab.Blob].
var (
	ErrBlobGone     = errors.New("the page has revoked the blob, or it is another origin's")
	ErrBlobTooLarge = errors.New("the blob is larger than 20 MB")
)

// Blob returns the media type and the content of a blob: address of the tab's origin.
func (t *Tab) Blob(ctx context.Context, address string) (kind string, data []byte, err error) {
	if !strings.HasPrefix(address, "blob:") {
		return "", nil, ErrBlobGone
	}
	var blob *struct {
		Type string
		Size int
		Data []byte
	}
	switch err := t.main.Call(ctx, js.BlobRead(address, MaxBlob), &blob); {
	case err != nil:
		return "", nil, err
	case blob == nil:
		return "", nil, ErrBlobGone
	case blob.Size > MaxBlob:
		return "", nil, ErrBlobTooLarge
	}
	return blob.Type, blob.Data, nil
}
