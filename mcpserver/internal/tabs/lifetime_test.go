//go:build unix

package tabs_test

import (
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/go-rod/rod/lib/proto"

	"github.com/readback-mcp/readback/cdp"
	"github.com/readback-mcp/readback/fixtures/testkit"
	"github.com/readback-mcp/readback/mcpserver/internal/tabs"
)

func TestIdleChromeClosesWithoutSigningOut(t *testing.T) {
	t.Parallel()
	s, site := newSession(t, tabs.Options{IdleAfter: 500 * time.Millisecond}), signInSite(t)
	s.want("Welcome", "navigate", args{"url": site.CrossSiteURL() + "/login"})
	s.want("Welcome", "navigate", args{"url": site.URL + "/login"})
	s.want("storage: local session", "navigate", args{"url": "/account"})
	testkit.Eventually(t, "Chrome to close", func() bool { return s.chrome.Process() == nil })
	if reply := s.want("storage: local session", "snapshot", args{"tab": "t1"}); !strings.Contains(reply.Text, "refs are stale") {
		t.Errorf("the reopening was not told: %s", reply.Text)
	}
	s.want("storage: local", "navigate", args{"url": site.CrossSiteURL() + "/account"})
	for _, r := range site.Received() {
		if strings.Contains(r.Path, "readback") {
			t.Errorf("saving made a request: %s", r.Path)
		}
	}
}

func TestIdleChromeStaysForWhatItCannotSave(t *testing.T) {
	t.Parallel()
	s, site := newSession(t, tabs.Options{}), signInSite(t)
	for _, work := range []func(){
		func() { s.want("FILLED", "type", args{"target": "Name", "text": "Ada"}) },
		func() { s.want("it is checked", "click", args{"target": "Agree"}) },
		func() { s.want("Step 2", "click", args{"target": "Next"}) },
		func() {
			s.call("navigate", args{"url": "/bearer"})
			s.call("wait_for", args{"text": "Signed in", "seconds": 40})
		},
		func() {
			s.call("navigate", args{"url": "/database"})
			s.call("wait_for", args{"text": "Stored", "seconds": 40})
		},
	} {
		s.want("Agree", "navigate", args{"url": site.URL + "/form"})
		work()
		if s.chrome.CloseIdle(); s.chrome.Process() == nil {
			t.Fatal("Chrome was closed")
		}
	}
}

func TestProfileKeepsALogin(t *testing.T) {
	t.Parallel()
	options, site := tabs.Options{Launch: cdp.Options{ProfileDir: t.TempDir()}}, signInSite(t)
	first := newSession(t, options)
	first.want("Welcome", "navigate", args{"url": site.URL + "/login?remember"})
	first.close()
	newSession(t, options).want("storage: local", "navigate", args{"url": site.URL + "/account"})
}

// chromeWithoutDisplay returns a browser that runs headless when asked for a window, and notes that it was asked.
func chromeWithoutDisplay(t *testing.T) (path, asked string) {
	found, err := cdp.Find("")
	if err != nil {
		t.Fatal(err)
	}
	dir := t.TempDir()
	path, asked = filepath.Join(dir, "chrome"), filepath.Join(dir, "asked")
	script := fmt.Sprintf("#!/bin/sh\ncase \"$*\" in *--headless*) ;; *) : > %q ;; esac\nexec %q --headless=new \"$@\"\n", asked, found.Path)
	if err := os.WriteFile(path, []byte(script), 0o700); err != nil {
		t.Fatal(err)
	}
	return path, asked
}

func TestHandOverReopensWithAWindow(t *testing.T) {
	path, asked := chromeWithoutDisplay(t) // before others fork, which would find the script busy
	t.Parallel()
	site := signInSite(t)
	for _, profile := range []string{"", t.TempDir()} {
		var solved atomic.Bool
		wall := testkit.Serve(t, http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
			if r.URL.Path == "/" {
				fmt.Fprintf(w, `<p>Verify you are human<script>setInterval(async () => (await fetch("/solved")).ok && location.assign("%s/account"), 300)</script>`, site.URL)
			} else if !solved.Load() {
				w.WriteHeader(http.StatusForbidden)
			}
		}))
		s := newSession(t, tabs.Options{Launch: cdp.Options{Path: path, ProfileDir: profile}})
		s.want("Welcome", "navigate", args{"url": site.URL + "/login"})
		s.want("CHALLENGE", "navigate", args{"url": wall.URL})
		s.want("the user has not finished", "wait_for_human", args{"seconds": 0.2})
		if err := os.Remove(asked); err != nil {
			t.Errorf("no window was asked for: %v", err)
		}
		// The person finishes while the second call is waiting.
		wall.Reset()
		go func() {
			testkit.Eventually(t, "some polls", func() bool { return len(wall.Received()) > 4 })
			solved.Store(true)
		}()
		s.want("storage: local", "wait_for_human", nil)
		s.close()
	}
}

func TestHandOverWithNoDisplayLosesNothing(t *testing.T) {
	if runtime.GOOS != "linux" || os.Getenv("DISPLAY")+os.Getenv("WAYLAND_DISPLAY") != "" {
		t.Skip("there is a display")
	}
	t.Parallel()
	s := newSession(t, tabs.Options{})
	s.want("Agree", "navigate", args{"url": signInSite(t).URL + "/form"})
	s.want("FILLED", "type", args{"target": "Name", "text": "Ada"})
	s.want("ERROR no_window", "wait_for_human", nil)
	s.want("Ada", "snapshot", nil)
}

func TestAttachLeavesTheUsersChromeAsItIs(t *testing.T) {
	t.Parallel()
	site, profile := signInSite(t), t.TempDir()
	frozen := testkit.Serve(t, http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.URL.Path == "/never" {
			<-r.Context().Done()
		}
		fmt.Fprint(w, `<title>Frozen</title><script>const x = new XMLHttpRequest(); x.open("GET", "/never", false); x.send()</script>`)
	}))
	own, err := cdp.Launch(t.Context(), cdp.Options{ProfileDir: profile, Args: []string{"--remote-debugging-port=0"}})
	if err != nil {
		t.Fatal(err)
	}
	defer own.Close()
	for _, address := range []string{site.URL + "/login", frozen.CrossSiteURL()} {
		if _, err := (proto.TargetCreateTarget{URL: address}).Call(own.Browser()); err != nil {
			t.Fatal(err)
		}
	}
	testkit.Eventually(t, "the user's tabs", func() bool {
		cookies, _ := own.Browser().GetCookies()
		return len(cookies) > 0 && len(frozen.Received()) > 1
	})

	s := newSession(t, tabs.Options{CDPURL: profile})
	if reply := s.want(frozen.CrossSiteURL(), "tabs", nil); !strings.Contains(reply.Text, "The network guard checks only") {
		t.Errorf("no word of the guard: %s", reply.Text)
	}
	s.want("storage: local", "navigate", args{"url": site.URL + "/account"})
	s.close()
	targets, err := proto.TargetGetTargets{Filter: proto.TargetTargetFilter{{Type: "page"}}}.Call(own.Browser())
	if err != nil || len(targets.TargetInfos) != 3 {
		t.Errorf("after detaching: %+v, %v", targets, err)
	}
}
