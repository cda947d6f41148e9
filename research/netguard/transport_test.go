package netguard

import (
	"crypto/ecdsa"
	"crypto/elliptic"
	"crypto/rand"
	"crypto/tls"
	"crypto/x509"
	"encoding/pem"
	"errors"
	"fmt"
	"io"
	"log"
	"net"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"
)

// site redirects to the URL in the query, or else says hello.
func site(w http.ResponseWriter, r *http.Request) {
	if r.URL.RawQuery != "" {
		http.Redirect(w, r, r.URL.RawQuery, http.StatusFound)
		return
	}
	_, _ = io.WriteString(w, "hello"+r.Header.Get("Proxy-Authorization"))
}

func serve(t testing.TB, handler http.HandlerFunc) string {
	server := httptest.NewServer(handler)
	t.Cleanup(server.Close)
	return server.URL
}

// serveTLS serves a self-signed certificate for site.example, and writes it to a file.
func serveTLS(t *testing.T, validFor time.Duration) (url, caFile string) {
	key, err := ecdsa.GenerateKey(elliptic.P256(), rand.Reader)
	must(t, err)
	template := &x509.Certificate{DNSNames: []string{"site.example"}, NotAfter: time.Now().Add(validFor)}
	der, err := x509.CreateCertificate(rand.Reader, template, template, &key.PublicKey, key)
	must(t, err)
	server := httptest.NewUnstartedServer(http.HandlerFunc(site))
	server.Config.ErrorLog = log.New(io.Discard, "", 0)
	server.EnableHTTP2 = true
	server.TLS = &tls.Config{NextProtos: []string{"h2", "http/1.1"}, Certificates: []tls.Certificate{{Certificate: [][]byte{der}, PrivateKey: key}}}
	server.StartTLS()
	t.Cleanup(server.Close)
	caFile = filepath.Join(t.TempDir(), "ca.pem")
	must(t, os.WriteFile(caFile, pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: der}), 0o600))
	return named(server.URL, "site.example"), caFile
}

func named(url, host string) string { return strings.Replace(url, "127.0.0.1", host, 1) }

func connected() *world {
	return &world{connects: true, names: map[string]string{
		"site.example": "203.0.113.1", "other.example": "203.0.113.1", "home.example": "127.0.0.1", "dual.example": "2001:db8::1 203.0.113.1",
	}}
}

// outcome is the body, or the kind of the error and its text.
func outcome(body string, err error) string {
	if failed, ok := errors.AsType[*ConnError](err); ok {
		return failed.Code + ": " + failed.Error()
	}
	if blocked, ok := errors.AsType[*Blocked](err); ok {
		return "blocked: " + blocked.Error()
	}
	if err != nil {
		return "untyped: " + err.Error()
	}
	return body
}

// expect checks that got starts with the first of the parts, which "…" separates, and has the others.
func expect(t *testing.T, what, got, want string) {
	t.Helper()
	for i, part := range strings.Split(want, "…") {
		if !strings.Contains(got, part) || i == 0 && !strings.HasPrefix(got, part) {
			t.Errorf("%s: got %q, want %q", what, got, want)
		}
	}
}

func TestTransport(t *testing.T) {
	local := serve(t, site)
	remote := named(local, "site.example")
	gone := httptest.NewServer(nil)
	gone.Close()
	transport := connected().guard(t, Policy{}).Transport()
	for _, c := range [][2]string{
		{local, "hello"}, // leaves a connection that a redirect could reuse
		{local + "/?" + remote, "hello"},
		{local + "/?" + named(local, "localhost"), "hello"},
		{named(local, "dual.example"), "hello"},
		{remote + "/?" + local, "blocked…public page"},
		{remote + "/?" + named(local, "home.example"), "blocked…public page"},
		{local + "/?" + remote + "/?" + local, "blocked…public page"},
		{remote + "/?http://10.0.0.1/", "blocked…private address"},
		{remote + "/?file:///etc/hosts", "blocked: file:"},
		{"http://nowhere.example/", "dns…nowhere.example was not found"},
		{gone.URL, "refused…is running"},
		{strings.Replace(local, "http", "https", 1), "network…Try http://"},
	} {
		expect(t, c[0], outcome(get(t.Context(), transport, c[0])), c[1])
	}
	expect(t, "a public page's link", outcome(get(WithPublicOrigin(t.Context()), transport, local)), "blocked")
}

func TestCertificates(t *testing.T) {
	good, ca := serveTLS(t, time.Hour)
	expired, expiredCA := serveTLS(t, -time.Hour)
	other := strings.Replace(good, "site.", "other.", 1)
	for _, c := range []struct {
		policy    Policy
		url, want string
	}{
		{Policy{}, good, "certificate…is self-signed…--ca-file…--insecure-host=site.example:"},
		{Policy{CAFile: ca}, good, "hello"},
		{Policy{CAFile: ca}, other, "certificate…another name"},
		{Policy{CAFile: expiredCA}, expired, "certificate…expired on"},
		{Policy{InsecureHosts: []string{"other.example"}}, other, "hello"},
		{Policy{InsecureHosts: []string{"other.example", "site.example:1", "example"}}, good, "certificate"},
	} {
		expect(t, fmt.Sprint(c.policy, c.url), outcome(get(t.Context(), connected().guard(t, c.policy).Transport(), c.url)), c.want)
	}
}

// upstreamProxy serves plain requests itself, and tunnels to loopback.
func upstreamProxy(t *testing.T) string {
	return serve(t, func(w http.ResponseWriter, r *http.Request) {
		switch _, port, _ := net.SplitHostPort(r.Host); {
		case r.Header.Get("Proxy-Authorization") != "Basic bWU6czNjcmV0Lw==": // me:s3cret/
			w.WriteHeader(http.StatusProxyAuthRequired)
		case r.Method != http.MethodConnect:
			_, _ = io.WriteString(w, "proxied "+r.RequestURI)
		default:
			server, err := net.Dial("tcp", "127.0.0.1:"+port)
			if err != nil {
				w.WriteHeader(http.StatusBadGateway)
				return
			}
			client, _, _ := http.NewResponseController(w).Hijack()
			_, _ = io.WriteString(client, "HTTP/1.1 200 OK\r\n\r\n")
			splice(client, server)
		}
	})
}

// socksProxy takes every request for a name to loopback.
func socksProxy(t *testing.T) string {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	must(t, err)
	t.Cleanup(func() { _ = listener.Close() })
	go func() {
		for {
			client, err := listener.Accept()
			if err != nil {
				return
			}
			message := make([]byte, 512)
			_, _ = client.Read(message)
			_, _ = client.Write([]byte{5, 0})
			n, _ := io.ReadAtLeast(client, message, 7)
			if server, err := net.Dial("tcp", fmt.Sprint("127.0.0.1:", int(message[n-2])<<8|int(message[n-1]))); err == nil {
				_, _ = client.Write([]byte{5, 0, 0, 1, 0, 0, 0, 0, 0, 0})
				go splice(client, server)
			}
		}
	}()
	return "socks5://" + listener.Addr().String()
}

func TestUpstreamProxy(t *testing.T) {
	upstream, local := upstreamProxy(t), serve(t, site)
	secure, ca := serveTLS(t, time.Hour)
	login := func(password string) string { return named(upstream, "me:"+password+"@127.0.0.1") }
	for _, c := range []struct{ proxy, url, want string }{
		{login("s3cret%2F"), "http://unresolved.example/a", "proxied http://unresolved.example/a"},
		{login("s3cret%2F"), secure, "hello"},
		{login("s3cret%2F"), named(local, "other.example"), "hello"}, // NO_PROXY
		{login("s3cret%2F"), local, "hello"},
		{login("s3cret%2F"), "http://10.0.0.1/", "blocked"},
		{login("s3cret"), "http://site.example/", "proxy…rejected the credentials"},
		{login("s3cret"), secure, "proxy…rejected the credentials"},
		{upstream, secure, "proxy…wants credentials"},
		{"http://me:s3cret@down.example:3128", secure, "proxy…down.example:3128 could not be used"},
		{"http://me:s3cret/@x", secure, "proxy…malformed"},
		{socksProxy(t), named(local, "unresolved.example"), "hello"},
	} {
		for _, name := range []string{"HTTP_PROXY", "HTTPS_PROXY"} {
			t.Setenv(name, c.proxy)
		}
		t.Setenv("NO_PROXY", "other.example")
		w := connected()
		g, err := New(Policy{CAFile: ca, Resolve: w.resolve, Dial: w.dial})
		must(t, err)
		for way, got := range map[string]string{
			"transport": outcome(get(t.Context(), g.Transport(), c.url)),
			"proxy":     listen(t, g).get(t, c.url),
		} {
			expect(t, way+" via "+c.proxy+" to "+c.url, got, c.want)
			if strings.Contains(got, "s3cret") || strings.Contains(got, "Basic bWU") {
				t.Errorf("the credentials are in %q", got)
			}
		}
	}
}
