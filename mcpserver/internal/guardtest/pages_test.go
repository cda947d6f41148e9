package guardtest

import (
	"encoding/pem"
	"errors"
	"fmt"
	"io"
	"log"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/readback-mcp/readback/fixtures/testkit"
	"github.com/readback-mcp/readback/research/netguard"
)

func TestCertificates(t *testing.T) {
	t.Parallel()
	server := httptest.NewUnstartedServer(http.HandlerFunc(site)) // self-signed, for 127.0.0.1
	server.Config.ErrorLog = log.New(io.Discard, "", 0)
	server.StartTLS()
	t.Cleanup(server.Close)
	ca := filepath.Join(t.TempDir(), "ca.pem")
	check(t, os.WriteFile(ca, pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: server.Certificate().Raw}), 0o600))
	public := named(server.URL, "site.example")

	for name, c := range map[string]struct {
		policy netguard.Policy
		want   map[string]string // by URL: the fault, or "" if it loads
	}{
		"by default":    {netguard.Policy{}, map[string]string{server.URL: "is self-signed", public: "self-signed"}},
		"insecure host": {netguard.Policy{InsecureHosts: []string{"site.example"}}, map[string]string{public: "", named(server.URL, "sub.site.example"): "self-signed", server.URL: "is self-signed"}},
		"extra CA":      {netguard.Policy{CAFile: ca}, map[string]string{server.URL: "", named(server.URL, "203.0.113.1"): "self-signed", named(server.URL, "app.test"): "another name"}},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			b := guardedTab(t, c.policy)
			for url, fault := range c.want {
				err := b.navigate(url)
				if fault == "" {
					check(t, err)
					if got := b.run(`return isSecureContext + " " + document.body.innerText`); got != "true page" {
						t.Errorf("%s shows %q", url, got)
					}
				} else if failed, ok := errors.AsType[*netguard.ConnError](err); !ok || !strings.Contains(failed.Cause, fault) || !strings.Contains(failed.Remedy, "--insecure-host=") {
					t.Errorf("%s: got %v, want %q and the opt-in", url, err, fault)
				}
			}
		})
	}
}

func TestFailedNavigationsAreExplained(t *testing.T) {
	t.Parallel()
	gone := httptest.NewServer(nil)
	gone.Close()
	b := guardedTab(t, netguard.Policy{AllowDomains: []string{"127.0.0.1", "unknown.invalid"}})
	for url, want := range map[string]string{
		"http://site.example/":     "not on the allow list",
		"https://site.example/":    "--allow-domain=site.example",
		"https://unknown.invalid/": "was not found",
		gone.URL:                   "refused the connection",
	} {
		if err := b.navigate(url); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", url, err, want)
		}
	}
}

// Many servers send Referrer-Policy: no-referrer, which hides who is asking.
func TestLocalAppWithoutReferrer(t *testing.T) {
	t.Parallel()
	app := testkit.Serve(t, http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Referrer-Policy", "no-referrer")
		w.Header().Set("Access-Control-Allow-Origin", "*")
		site(w, r)
	}))
	b := guardedTab(t, netguard.Policy{})
	check(t, b.navigate(named(app.URL, "site.example")))
	for _, host := range []string{"localhost", "app.test"} {
		check(t, b.navigate(named(app.URL, host)))
		got := b.run(fmt.Sprintf(`const replies = await Promise.all([fetch("/own"), fetch("/own", {method: "POST"}), fetch(%q)]);
			return replies.map(r => r.status).join()`, app.URL))
		if got != "200,200,200" {
			t.Errorf("%s: statuses %s", host, got)
		}
	}
}

func TestPublicPageAndOtherNamesForLoopback(t *testing.T) {
	t.Parallel()
	page := testkit.Serve(t, http.HandlerFunc(site))
	local := testkit.Serve(t, http.HandlerFunc(site))
	const try = `return fetch(%q, {mode: "no-cors", referrerPolicy: %q}).then(() => "sent", () => "refused")`

	b := guardedTab(t, netguard.Policy{})
	check(t, b.navigate(named(page.URL, "site.example")))
	for _, host := range []string{"localhost", "a.localhost", "app.test", "0x7f.1", "[::ffff:127.0.0.1]"} {
		for _, referrer := range []string{"", "no-referrer"} {
			b.run(fmt.Sprintf(try, named(local.URL, host), referrer))
		}
		if _, ok := errors.AsType[*netguard.Blocked](b.proxy.Failure(named(local.URL, host), time.Time{})); !ok {
			t.Errorf("%s was not refused by the guard", host)
		}
	}
	if got := local.Received(); len(got) > 0 {
		t.Errorf("the local server received %v", got)
	}

	b = guardedTab(t, netguard.Policy{AllowPrivate: []string{local.URL}})
	check(t, b.navigate(named(page.URL, "site.example")))
	if got := b.run(fmt.Sprintf(try, local.URL, "")); got != "sent" {
		t.Errorf("with the server listed, the request was %s", got)
	}
}

func TestDroppedWriteIsNotSentAgain(t *testing.T) {
	t.Parallel()
	var writes atomic.Int32
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.Method == http.MethodPost {
			writes.Add(1)
			panic(http.ErrAbortHandler)
		}
		site(w, r)
	}))
	t.Cleanup(server.Close)
	b := guardedTab(t, netguard.Policy{})
	check(t, b.navigate(server.URL))
	got := b.run(`await (await fetch("/warm")).text(); return fetch("/order", {method: "POST", body: "x"}).then(r => r.status, () => "failed")`)
	failure := b.proxy.Failure(server.URL+"/order", time.Time{})
	if got != "failed" || writes.Load() != 1 || !strings.Contains(fmt.Sprint(failure), "without an answer") {
		t.Errorf("the page saw %q after %d writes; the proxy says %v", got, writes.Load(), failure)
	}
}
