package netguard

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/netip"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/leanovate/gopter"
	"github.com/leanovate/gopter/gen"
	"github.com/leanovate/gopter/prop"
)

// world is a made-up network. It records each dial, and connects only to the
// loopback servers of the test, for which 203.0.113.1 stands as well.
type world struct {
	mu       sync.Mutex
	names    map[string]string // host to addresses, with spaces between
	connects bool
	dialled  []string
}

func (w *world) guard(t testing.TB, p Policy) *Guard {
	t.Helper()
	if p.Proxy == "" {
		p.Proxy = "direct"
	}
	p.Resolve, p.Dial = w.resolve, w.dial
	g, err := New(p)
	must(t, err)
	return g
}

func (w *world) resolve(_ context.Context, host string) (addrs []netip.Addr, err error) {
	w.mu.Lock()
	defer w.mu.Unlock()
	for _, text := range strings.Fields(w.names[host]) {
		addrs = append(addrs, netip.MustParseAddr(text))
	}
	return addrs, nil
}

func (w *world) dial(ctx context.Context, network, addr string) (net.Conn, error) {
	w.mu.Lock()
	w.dialled = append(w.dialled, addr)
	w.mu.Unlock()
	if host, port, _ := net.SplitHostPort(addr); w.connects && (host == "127.0.0.1" || host == "203.0.113.1") {
		return new(net.Dialer).DialContext(ctx, network, "127.0.0.1:"+port)
	}
	return nil, errors.New("recorded")
}

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func get(ctx context.Context, via http.RoundTripper, url string) (string, error) {
	req, err := http.NewRequestWithContext(ctx, http.MethodGet, url, nil)
	if err != nil {
		return "", err
	}
	res, err := (&http.Client{Transport: via}).Do(req)
	if err != nil {
		return "", err
	}
	defer res.Body.Close()
	body, err := io.ReadAll(res.Body)
	return string(body), err
}

func TestRules(t *testing.T) {
	names := map[string]string{
		"site.example": "203.0.113.1", "www.site.example": "203.0.113.2", "xn--bcher-kva.example": "203.0.113.3",
		"nas.lan": "192.168.1.9", "mixed.example": "203.0.113.1 10.0.0.1", "mapped.example": "::ffff:10.0.0.1",
		"meta.example": "169.254.169.254", "home.example": "127.0.0.1",
	}
	list := func(values ...string) []string { return values }
	for name, c := range map[string]struct {
		policy Policy
		hosts  map[string]string // to the address dialled, or to the flag that would lift the block
	}{
		"defaults": {Policy{}, map[string]string{
			"site.example": "203.0.113.1:80", "SITE.example.:81": "203.0.113.1:81", "[2001:db8::1]": "[2001:db8::1]:80",
			"localhost": "127.0.0.1:80", "0x7f.1": "127.0.0.1:80", "0.0.0.0": "0.0.0.0:80", "[64:ff9b::cb00:7101]": "[64:ff9b::cb00:7101]:80",
			"10.1.2.3": "--allow-private=10.1.2.3", "012.1": "--allow-private=10.0.0.1", "3232235777": "--allow-private=192.168.1.1",
			"１０.０.０.１": "--allow-private=10.0.0.1", "100.64.0.1": "--allow-private=100.64.0.1", "[fd12::1]": "--allow-private=fd12::1",
			"[::ffff:172.16.0.1]": "--allow-private=172.16.0.1", "[64:ff9b::a00:1]": "--allow-private=64:ff9b::a00:1",
			"[2002:a00:1::]": "--allow-private=2002:a00:1::", "[fe80::1]": "--allow-private=fe80::1",
			"nas.lan": "--allow-private=nas.lan", "mixed.example": "--allow-private=mixed.example", "mapped.example": "--allow-private=mapped.example",
			"meta.example": "--allow-private=169.254.169.254", "metadata.google.internal": "--allow-private=metadata.google.internal",
			"224.0.0.1": "", "[::a00:1]": "", "[64:ff9b::7f00:1]": "", "[2001:0:1::1]": "", "[ff02::1]": "",
		}},
		"allow list": {Policy{AllowDomains: list("site.example, bücher.example", "localhost:3000", "nas.lan")}, map[string]string{
			"www.site.example:8443": "203.0.113.2:8443", "BÜCHER.example": "203.0.113.3:80", "localhost:3000": "127.0.0.1:3000",
			"notsite.example": "--allow-domain=notsite.example", "site.example.evil.example": "--allow-domain=site.example.evil.example",
			"site.example@evil.example": "--allow-domain=evil.example", "localhost:3001": "--allow-domain=localhost:3001",
			"127.0.0.1:3000": "--allow-domain=127.0.0.1:3000", "nas.lan": "--allow-private=nas.lan",
		}},
		"all private": {Policy{AllowPrivate: list(AllPrivate)}, map[string]string{
			"nas.lan": "192.168.1.9:80", "169.254.1.2": "--allow-private=169.254.1.2",
			"169.254.169.254": "--allow-private=169.254.169.254", "100.100.100.200": "--allow-private=100.100.100.200", "[fd00:ec2::254]": "--allow-private=fd00:ec2::254",
		}},
		"some private": {Policy{AllowPrivate: list("nas.lan:80", "10.1.0.0/16", "169.254.0.0/16", "meta.example", "169.254.170.2")}, map[string]string{
			"nas.lan": "192.168.1.9:80", "nas.lan:22": "--allow-private=nas.lan", "10.1.2.3": "10.1.2.3:80", "10.2.0.1": "--allow-private=10.2.0.1",
			"169.254.1.2": "169.254.1.2:80", "meta.example": "--allow-private=169.254.169.254", "169.254.170.2": "169.254.170.2:80",
		}},
		"no loopback": {Policy{BlockLoopback: true, AllowPrivate: list(AllPrivate)}, map[string]string{
			"site.example": "203.0.113.1:80", "a.localhost": "--block-loopback=false", "127.9": "--block-loopback=false",
			"[::1]": "--block-loopback=false", "0": "--block-loopback=false", "home.example": "--block-loopback=false",
		}},
	} {
		for host, want := range c.hosts {
			w := &world{names: names}
			g := w.guard(t, c.policy)
			_, direct := get(t.Context(), g.Transport(), "http://"+host+"/")
			blocked, _ := errors.AsType[*Blocked](direct)
			if want == "" || want[0] == '-' {
				if blocked == nil || blocked.Flag != want || len(w.dialled) > 0 {
					t.Errorf("%s, %s: got %v after dialling %v; want a block with %q", name, host, direct, w.dialled, want)
				}
			} else if blocked != nil || len(w.dialled) == 0 || w.dialled[0] != want {
				t.Errorf("%s, %s: got %v after dialling %v; want %s", name, host, direct, w.dialled, want)
			}
		}
	}
}

func TestCheckURL(t *testing.T) {
	g := new(world).guard(t, Policy{})
	for want, urls := range map[string][]string{
		"allowed": {"https://site.example/100%", "HTTP://localhost:3000?x", "about:blank", "data:text/html,hi", "http://my_host.example"},
		"blocked": {"file:///etc/hosts", " JavaScript:alert(1)", "java\nscript:1", "chrome://settings", "view-source:http://site.example", "about:version",
			"blob:http://site.example/1", "ftp://site.example", "data:," + strings.Repeat("x", maxDataURL), `http://10.0.0.1\@site.example/`},
		"malformed": {"", "site.example", "http://", "http:10.0.0.1", "http://a b/", "http://site.example:99999", "http://1.2.3.4.5", "http://[fe80::1%25eth0]"},
	} {
		for _, url := range urls {
			err, got := g.CheckURL(url), "allowed"
			if _, ok := errors.AsType[*Blocked](err); ok {
				got = "blocked"
			} else if err != nil {
				got = "malformed"
			}
			if got != want {
				t.Errorf("%.60q is %s (%v), want %s", url, got, err, want)
			}
		}
	}
}

func TestBadSettings(t *testing.T) {
	for flag, policies := range map[string][]Policy{
		"--allow-domain":  {{AllowDomains: []string{""}}, {AllowDomains: []string{"site.example/docs"}}, {AllowDomains: []string{"*"}}},
		"--allow-private": {{AllowPrivate: []string{"10.0.0.0/40"}}},
		"--insecure-host": {{InsecureHosts: []string{"host:port"}}},
		"--ca-file":       {{CAFile: "missing.pem"}, {CAFile: "guard.go"}},
		"--proxy":         {{Proxy: "ftp://me:s3cret@host"}, {Proxy: "http://me:s3cret%@host"}, {Proxy: "http://me:12/s3cret@host"}},
	} {
		for _, p := range policies {
			if _, err := New(p); err == nil || !strings.HasPrefix(err.Error(), flag) || strings.Contains(err.Error(), "s3cret") {
				t.Errorf("%+v: got %v", p, err)
			}
		}
	}
}

func TestEverySpellingOfAnAddressIsTheSame(t *testing.T) {
	properties := gopter.NewProperties(gopter.DefaultTestParametersWithSeed(1))
	properties.Property("spellings agree", prop.ForAll(func(n uint32) bool {
		a, b, c, d := byte(n>>24), byte(n>>16), byte(n>>8), byte(n)
		want := netip.AddrFrom4([4]byte{a, b, c, d})
		return !slices.ContainsFunc([]string{
			fmt.Sprint(n), fmt.Sprintf("0X%X", n), fmt.Sprintf("0%o", n), fmt.Sprintf("%d.%d.", a, n&0xffffff),
			fmt.Sprintf("0%o.0x%x.%d", a, b, n&0xffff), fmt.Sprintf("[::ffff:%x:%x]", n>>16, n&0xffff),
		}, func(host string) bool {
			got, err := newTarget(host, 80)
			return err != nil || got.addr != want
		})
	}, gen.UInt32()))
	properties.Property("a wrapped address is public only if it is public unwrapped", prop.ForAll(func(n uint32) bool {
		v4 := [4]byte{byte(n >> 24), byte(n >> 16), byte(n >> 8), byte(n)}
		nat64 := netip.AddrFrom16([16]byte{1: 0x64, 0xff, 0x9b, 12: v4[0], v4[1], v4[2], v4[3]})
		sixToFour := netip.AddrFrom16([16]byte{0x20, 0x02, v4[0], v4[1], v4[2], v4[3]})
		want := classify(netip.AddrFrom4(v4)) == public
		return classify(nat64) == public == want && classify(sixToFour) == public == want
	}, gen.UInt32()))
	properties.TestingRun(t)
}

func FuzzParseURL(f *testing.F) {
	for _, seed := range []string{"http://a:b@0x7f.1:80/x?y#z", "wss://[::ffff:1.2.3.4]", "https://Bücher.example."} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, url string) {
		if got, _, err := parseURL(url); err == nil {
			if again, _, err := parseURL("http://" + got.String()); again != got {
				t.Errorf("%q is %v, which reads as %v, %v", url, got, again, err)
			}
		}
	})
}
