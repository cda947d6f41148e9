package research

import (
	"net/http"
	"net/url"
	"strings"

	"github.com/readback-mcp/readback/extract/value"
)

// A trail follows one read through its redirects of both kinds.
type trail struct {
	site    string // where it began
	crossed bool
}

// step reports whether another site has had a say in reaching u. Coming back does not undo that.
func (t *trail) step(u *url.URL) bool {
	t.crossed = t.crossed || siteOf(u) != t.site
	return t.crossed
}

func siteOf(u *url.URL) string { return value.Site(u.Hostname()) }

// sign adds the session's credentials for req's URL, and reports whether there
// were any. A cookie set on the way here wins over the session's of that name.
func (r *Reader) sign(req *http.Request, crossSite bool) bool {
	if r.options.Credentials == nil {
		return false
	}
	header, err := r.options.Credentials.Headers(req.Context(), req.URL, crossSite)
	if err != nil {
		return false // the page then shows its login wall, which is reported
	}
	signed := header.Get("Cookie") != ""
	for name, values := range header {
		if name != "Cookie" && (name != "Authorization" || req.Header.Get(name) == "") {
			req.Header[name], signed = values, true
		}
	}
	var pairs []string
	for pair := range strings.SplitSeq(header.Get("Cookie"), "; ") {
		if name, _, _ := strings.Cut(pair, "="); pair != "" && len(req.CookiesNamed(name)) == 0 {
			pairs = append(pairs, pair)
		}
	}
	if pairs = append(pairs, req.Header.Values("Cookie")...); len(pairs) > 0 {
		req.Header.Set("Cookie", strings.Join(pairs, "; "))
	}
	return signed || header.Get("Authorization") != ""
}
