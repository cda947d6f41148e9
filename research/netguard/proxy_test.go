package netguard

import (
	"bufio"
	"bytes"
	"crypto/tls"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/url"
	"strings"
	"testing"
	"time"
)

// visitor is a client of the proxy that trusts its certificate, as Chrome does.
type visitor struct {
	*Proxy
	transport *http.Transport
}

func listen(t testing.TB, g *Guard) visitor {
	p, err := g.Listen()
	must(t, err)
	t.Cleanup(func() { must(t, p.Close()) })
	u, _ := url.Parse(p.URL())
	ours := p.identity.config.Certificates[0].Certificate[0]
	return visitor{p, &http.Transport{Proxy: http.ProxyURL(u), TLSClientConfig: &tls.Config{
		InsecureSkipVerify: true,
		VerifyConnection: func(state tls.ConnectionState) error {
			if !bytes.Equal(state.PeerCertificates[0].Raw, ours) {
				return errors.New("the server's own certificate")
			}
			return nil
		},
	}}}
}

func (v visitor) get(t *testing.T, url string) string {
	began := time.Now()
	body, err := get(t.Context(), v.transport, url)
	if err != nil {
		err = errors.Join(v.Failure(url, began), err)
	}
	return outcome(body, err)
}

func (v visitor) dial(t *testing.T) (net.Conn, *bufio.Reader) {
	conn, err := net.Dial("tcp", v.listener.Addr().String())
	must(t, err)
	must(t, conn.SetDeadline(time.Now().Add(time.Minute)))
	t.Cleanup(func() { _ = conn.Close() })
	return conn, bufio.NewReader(conn)
}

func TestProxy(t *testing.T) {
	local := serve(t, site)
	trusted, ca := serveTLS(t, time.Hour)
	untrusted, _ := serveTLS(t, time.Hour)
	v := listen(t, connected().guard(t, Policy{CAFile: ca}))
	for _, c := range [][2]string{
		{local, "hello"},
		{named(local, "site.example"), "hello"}, // on the same connection
		{trusted, "hello"},
		{untrusted, "untyped…the server's own certificate"}, // passed on unread
		{"http://10.0.0.1/", "blocked…--allow-private=10.0.0.1"},
		{"https://10.0.0.1/", "blocked…10.0.0.1:443"},
		{"https://nowhere.example/", "dns"},
	} {
		expect(t, c[0], v.get(t, c[0]), c[1])
	}
	if err := v.Failure("http://10.0.0.1/", time.Now().Add(time.Nanosecond)); err != nil {
		t.Errorf("an earlier failure was reported: %v", err)
	}
}

func TestRebindingIsRefusedAndFailuresAreCleared(t *testing.T) {
	local := serve(t, site)
	w := connected()
	v := listen(t, w.guard(t, Policy{}))
	url := named(local, "moving.example")
	for _, step := range [][2]string{{"", "dns"}, {"203.0.113.1", "hello"}, {"127.0.0.1", "blocked…now points at this machine"}} {
		w.mu.Lock()
		w.names["moving.example"] = step[0]
		w.mu.Unlock()
		v.transport.CloseIdleConnections()
		expect(t, "at "+step[0], v.get(t, url), step[1])
		if failure := v.Failure(url, time.Time{}); (failure == nil) != (step[1] == "hello") {
			t.Errorf("at %s the failure is %v", step[0], failure)
		}
	}
}

// The server echoes each line as it comes, after a response head that net/http
// would not accept.
func TestProxyPassesBytesOnAsTheyCome(t *testing.T) {
	const sloppy = "HTTP/1.1 200\r\nbad header\r\n\r\n"
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	must(t, err)
	defer listener.Close()
	go func() {
		for {
			conn, err := listener.Accept()
			if err != nil {
				return
			}
			_, _ = io.Copy(conn, io.MultiReader(strings.NewReader(sloppy), conn))
			_ = conn.Close()
		}
	}()
	v, host := listen(t, connected().guard(t, Policy{})), listener.Addr().String()
	const upgrade = "GET /ws HTTP/1.1\r\nUpgrade: websocket\r\n\r\n"
	for _, steps := range [][][2]string{
		{
			{"POST http://" + host + "/100%|? HTTP/1.1\r\nx-lower: 1\r\nProxy-Connection: keep-alive\r\nTransfer-Encoding: chunked\r\n\r\n",
				sloppy + "POST /100%|? HTTP/1.1\r\nx-lower: 1\r\nConnection: keep-alive\r\nTransfer-Encoding: chunked\r\n\r\n"},
			{"2\r\nhi\r\n", "2\r\nhi\r\n"},
			{"0\r\n\r\n", "0\r\n\r\n"},
		},
		{{"CONNECT " + host + " HTTP/1.1\r\n\r\n", "HTTP/1.1 200 OK\r\n\r\n"}, {upgrade, sloppy + upgrade}, {"\x81\x00", "\x81\x00"}},
	} {
		conn, reader := v.dial(t)
		for _, step := range steps {
			_, err := io.WriteString(conn, step[0])
			must(t, err)
			got := make([]byte, len(step[1]))
			if _, err := io.ReadFull(reader, got); string(got) != step[1] {
				t.Fatalf("got %q, %v; want %q", got, err, step[1])
			}
		}
		_ = conn.Close()
	}
}

func TestProxyIsNoWebServer(t *testing.T) {
	v := listen(t, connected().guard(t, Policy{}))
	for _, line := range []string{"GET / HTTP/1.1", "GET " + v.URL() + "/ HTTP/1.1", "nonsense"} {
		conn, reader := v.dial(t)
		_, _ = fmt.Fprintf(conn, "%s\r\n\r\n", line)
		if got, err := io.ReadAll(reader); len(got) > 0 || err != nil {
			t.Errorf("%s: got %q, %v", line, got, err)
		}
	}
}

func FuzzReadRequest(f *testing.F) {
	f.Add("POST http://a/ HTTP/1.1\r\nContent-Length: 2\r\nProxy-Authorization: x\r\n\r\nhi")
	f.Fuzz(func(t *testing.T, text string) {
		req, err := readRequest(bufio.NewReader(strings.NewReader(text)))
		if err != nil || len(text) > maxHead/2 {
			return
		}
		again, err := readRequest(bufio.NewReader(bytes.NewReader(req.head(req.uri, ""))))
		if err != nil || again.length != req.length || again.chunked != req.chunked || again.header("Proxy-Authorization") != "" {
			t.Errorf("%q is passed on as %+v, %v", text, again, err)
		}
	})
}

// BenchmarkRequest shows what the guard adds: compare each way with "direct".
func BenchmarkRequest(b *testing.B) {
	url := serve(b, site)
	g, err := New(Policy{Proxy: "direct"})
	must(b, err)
	fresh := listen(b, g).transport
	fresh.DisableKeepAlives = true
	for _, way := range []struct {
		name string
		via  http.RoundTripper
	}{
		{"direct", &http.Transport{}}, {"transport", g.Transport()}, {"proxy", listen(b, g).transport},
		{"direct-new-connection", &http.Transport{DisableKeepAlives: true}}, {"proxy-new-connection", fresh},
	} {
		b.Run(way.name, func(b *testing.B) {
			for b.Loop() {
				_, err := get(b.Context(), way.via, url)
				must(b, err)
			}
		})
	}
}
