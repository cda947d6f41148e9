package door

import (
	"crypto/sha256"
	"crypto/subtle"
	"net"
	"net/http"
	"net/netip"
	"net/url"
	"slices"
	"strings"
)

// guard checks a request's Host, Origin and token, in that order.
type guard struct {
	token string
	// hosts are the names, beyond localhost, that callers may use.
	hosts []string
	// local doors take only loopback addresses as Host; others take any address.
	local bool
}

func (g guard) wrap(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		switch {
		case !g.knownHost(r.Host):
			http.Error(w, "This Host is not allowed. Start the server with --public-host NAME to allow it.", http.StatusForbidden)
		case !sameOrigin(r):
			http.Error(w, "Requests from another origin's pages are not allowed.", http.StatusForbidden)
		case !g.authorized(r):
			w.Header().Set("WWW-Authenticate", `Bearer realm="readback"`)
			http.Error(w, "Send the server's token as Authorization: Bearer TOKEN.", http.StatusUnauthorized)
		default:
			next.ServeHTTP(w, r)
		}
	})
}

// knownHost stops DNS rebinding, in which a page reaches us under its own name.
// An address cannot be rebound.
func (g guard) knownHost(host string) bool {
	name := hostName(host)
	if slices.ContainsFunc(g.hosts, func(known string) bool { return hostName(known) == name }) {
		return true
	}
	if address, err := netip.ParseAddr(name); err == nil {
		return !g.local || address.Unmap().IsLoopback()
	}
	return name == "localhost"
}

func hostName(host string) string {
	if name, _, err := net.SplitHostPort(host); err == nil {
		host = name
	}
	return strings.ToLower(strings.TrimSuffix(strings.Trim(host, "[]"), "."))
}

// sameOrigin holds for every method, since even a GET opens a stream here.
func sameOrigin(r *http.Request) bool {
	origin := r.Header.Get("Origin")
	if origin == "" {
		return true
	}
	parsed, err := url.Parse(origin)
	return err == nil && strings.EqualFold(parsed.Host, r.Host)
}

func (g guard) authorized(r *http.Request) bool {
	// An A2A agent card is how a caller learns that it needs a token.
	if g.token == "" || r.Method == http.MethodGet && slices.Contains([]string{"/.well-known/agent-card.json", "/.well-known/agent.json"}, r.URL.Path) {
		return true
	}
	scheme, sent, _ := strings.Cut(r.Header.Get("Authorization"), " ")
	have, want := sha256.Sum256([]byte(strings.TrimSpace(sent))), sha256.Sum256([]byte(g.token))
	return strings.EqualFold(scheme, "Bearer") && subtle.ConstantTimeCompare(have[:], want[:]) == 1
}
