//go:build linux

package cdp

import (
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"github.com/go-rod/rod/lib/proto"

	"github.com/readback-mcp/readback/fixtures/testkit"
)

func TestConnect(t *testing.T) {
	t.Parallel()
	site := testkit.Serve(t, testkit.Pages(map[string]string{
		"/login":  `<script>document.cookie = "session=1"</script>`,
		"/frozen": `<script>setTimeout(() => { navigator.sendBeacon("/freezing"); alert() })</script>`,
	}))
	own := launch(t, Options{Args: []string{"--remote-debugging-port=0"}})
	visit(t, own, site.URL+"/login")
	_, err := own.Browser().Page(proto.TargetCreateTarget{URL: site.CrossSiteURL() + "/frozen"})
	must(t, err)
	testkit.Eventually(t, "a tab has frozen", func() bool { return len(site.Writes()) > 0 })
	address, err := activePort(own.profile.dir)
	must(t, err)

	for _, endpoint := range []string{own.profile.dir, address.String(), "http://" + address.Host + "/", address.Host} {
		c, err := Connect(t.Context(), endpoint, Options{})
		must(t, err)
		cookies, err := c.Browser().GetCookies()
		must(t, err)
		if len(cookies) != 1 || !c.attached() || c.PID() != 0 {
			t.Errorf("%s: %d cookies, attached %v", endpoint, len(cookies), c.attached())
		}
		must(t, c.Close())
		<-c.Done()
	}
	if _, err := own.Browser().Version(); err != nil {
		t.Errorf("the browser did not outlive its visitors: %v", err)
	}
	wantError(t, browserLock(own.profile.dir, ""), codeProfileInUse, "a browser (process")
}

func TestConnectFailsWithARemedy(t *testing.T) {
	t.Parallel()
	gone := httptest.NewServer(nil)
	other := httptest.NewServer(http.NotFoundHandler())
	defer other.Close()
	gone.Close()
	for endpoint, want := range map[string]string{
		t.TempDir():                 "sign in there once",
		"ftp://127.0.0.1/s3cret":    "neither a debugging address nor a folder",
		other.URL + "?token=s3cret": "not a debugging endpoint",
		gone.URL + "?token=s3cret":  "refused",
		"ws://me:s3cret@" + gone.Listener.Addr().String() + "/s3cret?token=s3cret": "refused",
	} {
		_, err := Connect(t.Context(), endpoint, Options{})
		wantError(t, err, codeAttachFailed, want)
		if strings.Contains(err.Error(), "s3cret") {
			t.Errorf("the token is in %q", err)
		}
	}
}
