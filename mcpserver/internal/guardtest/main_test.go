// Package guardtest holds the tests of the network guard under a real Chrome.
package guardtest

import (
	"context"
	"errors"
	"fmt"
	"log"
	"net"
	"net/netip"
	"strings"
	"testing"
	"time"

	"github.com/go-rod/rod"
	"github.com/go-rod/rod/lib/proto"

	"github.com/readback-mcp/readback/cdp"
	"github.com/readback-mcp/readback/research/netguard"
)

// offline keeps even an unguarded Chrome on this machine.
const offline = "--host-resolver-rules=MAP * ~NOTFOUND , EXCLUDE 127.0.0.1 , EXCLUDE localhost"

// guarded is launched as the product launches it. Each test has a context in
// it, with a proxy of its own.
var guarded *cdp.Chrome

func TestMain(m *testing.M) {
	proxy, err := listen(netguard.Policy{})
	if err != nil {
		log.Fatal(err)
	}
	defer proxy.Close()
	guarded, err = cdp.Launch(context.Background(), cdp.Options{Proxy: proxy.URL(), Args: append(proxy.ChromeArgs(), offline)})
	if err != nil {
		log.Fatal(err)
	}
	defer guarded.Close()
	m.Run()
}

// listen starts a proxy on a made-up internet: names under .example have a
// public address and names under .test have loopback, and all are served by
// this machine. Nothing else resolves or connects.
func listen(policy netguard.Policy) (*netguard.Proxy, error) {
	const public = "203.0.113.1"
	policy.Proxy = "direct"
	policy.Resolve = func(_ context.Context, host string) ([]netip.Addr, error) {
		switch {
		case strings.HasSuffix(host, ".example"):
			return []netip.Addr{netip.MustParseAddr(public)}, nil
		case strings.HasSuffix(host, ".test"):
			return []netip.Addr{netip.MustParseAddr("127.0.0.1")}, nil
		}
		return nil, &net.DNSError{IsNotFound: true}
	}
	policy.Dial = func(ctx context.Context, network, addr string) (net.Conn, error) {
		host, port, _ := net.SplitHostPort(addr)
		if host != public && host != "127.0.0.1" {
			return nil, errors.New("not part of the test")
		}
		return new(net.Dialer).DialContext(ctx, network, "127.0.0.1:"+port)
	}
	guard, err := netguard.New(policy)
	if err != nil {
		return nil, err
	}
	return guard.Listen()
}

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// tab is a page and, unless the guard is off, the proxy that it is behind.
type tab struct {
	t     *testing.T
	page  *rod.Page
	proxy *netguard.Proxy
}

func guardedTab(t *testing.T, policy netguard.Policy) tab {
	t.Helper()
	proxy, err := listen(policy)
	check(t, err)
	t.Cleanup(func() { _ = proxy.Close() })
	created, err := proto.TargetCreateBrowserContext{ProxyServer: proxy.URL(), ProxyBypassList: "<-loopback>"}.Call(guarded.Browser())
	check(t, err)
	own := guarded.Browser().Context(context.Background())
	own.BrowserContextID = created.BrowserContextID
	t.Cleanup(func() { _ = own.Close() })
	page, err := own.Page(proto.TargetCreateTarget{})
	check(t, err)
	return tab{t, page.Timeout(2 * time.Minute), proxy}
}

func unguardedTab(t *testing.T) tab {
	t.Helper()
	chrome, err := cdp.Launch(t.Context(), cdp.Options{Args: []string{offline}})
	check(t, err)
	t.Cleanup(func() { _ = chrome.Close() })
	page, err := chrome.Browser().Page(proto.TargetCreateTarget{})
	check(t, err)
	return tab{t, page.Timeout(2 * time.Minute), nil}
}

// navigate returns the reason why url did not load, as the product finds it.
func (b tab) navigate(url string) error {
	b.t.Helper()
	began := time.Now()
	res, err := proto.PageNavigate{URL: url}.Call(b.page)
	check(b.t, err)
	if res.ErrorText == "" {
		return b.page.WaitLoad()
	}
	if b.proxy == nil {
		return errors.New(res.ErrorText)
	}
	return errors.Join(b.proxy.Failure(url, began), netguard.CertificateError(url, res.ErrorText), errors.New(res.ErrorText))
}

// run evaluates the body of an async function as if a person had clicked.
func (b tab) run(body string) string {
	b.t.Helper()
	res, err := proto.RuntimeEvaluate{Expression: "(async () => {" + body + "})()", AwaitPromise: true, UserGesture: true}.Call(b.page)
	check(b.t, err)
	if res.ExceptionDetails != nil {
		b.t.Fatalf("%s threw %s", body, res.ExceptionDetails.Exception.Description)
	}
	return fmt.Sprint(res.Result.Value)
}

// named gives a loopback URL another host.
func named(url, host string) string { return strings.Replace(url, "127.0.0.1", host, 1) }
