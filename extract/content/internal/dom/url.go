package dom

import (
	"net/url"
	"strings"
)

const maxURL = 4096

// A Resolver makes a page's references absolute.
type Resolver struct {
	page, base *url.URL
	// allowance bounds the bytes of all results, which a long base would otherwise multiply.
	allowance int
}

// NewResolver returns a resolver for a page of the given size. Either address may be empty.
func NewResolver(pageURL, baseHref string, size int) *Resolver {
	page, err := url.Parse(pageURL)
	if err != nil {
		page = &url.URL{}
	}
	r := &Resolver{page: page, base: page, allowance: 8*size + 1<<20}
	if base, err := url.Parse(r.Resolve(baseHref)); err == nil && base.IsAbs() {
		r.base = base
	}
	return r
}

// Page returns the page's own address.
func (r *Resolver) Page() *url.URL { return r.page }

// Resolve returns the absolute form of an http, https, mailto or tel reference, and "" for any
// other. Without a base, a relative reference stays relative.
func (r *Resolver) Resolve(ref string) string {
	ref = strings.TrimSpace(ref)
	if ref == "" || len(ref) > maxURL || r.allowance < 0 {
		return ""
	}
	if strings.ContainsAny(ref, "\t\r\n") {
		ref = strings.NewReplacer("\t", "", "\r", "", "\n", "").Replace(ref)
	}
	u, err := url.Parse(ref)
	if err != nil {
		return ""
	}
	if r.base.IsAbs() {
		u = r.base.ResolveReference(u)
	}
	switch u.Scheme {
	case "", "http", "https", "mailto", "tel":
		resolved := strings.ReplaceAll(u.String(), " ", "%20")
		r.allowance -= len(resolved)
		return resolved
	}
	return ""
}

// IsWeb reports whether a resolved address can be fetched.
func IsWeb(address string) bool {
	return strings.HasPrefix(address, "http://") || strings.HasPrefix(address, "https://")
}
