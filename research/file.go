package research

import (
	"context"
	"net/http"
)

// AdoptFile reads a file that exists only in a browser, such as a PDF at a blob: address. The agent may have had a hand
// in making it, so it is no evidence for a citation.
func (r *Reader) AdoptFile(ctx context.Context, url, contentType string, body []byte) (*Document, error) {
	p, err := parse(ctx, body, ConvertOptions{ContentType: contentType, URL: url, CacheDir: r.options.CacheDir}, pageRange{})
	if err != nil {
		return nil, err
	}
	got := &reading{
		parsed: inspect(p), url: url, mode: Browser, rendering: &Rendering{URL: url},
		status: http.StatusOK, header: http.Header{"Content-Type": {contentType}}, body: body,
	}
	if got.empty() {
		return nil, &NotReadError{URL: url, Reason: "the file has no text", Next: "Use screenshot"}
	}
	return r.record(got, ""), nil
}
