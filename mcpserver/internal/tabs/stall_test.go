//go:build unix

package tabs_test

import (
	"syscall"
	"testing"

	"github.com/readback-mcp/readback/mcpserver/internal/tabs"
)

func TestASuspendedChromeIsNamedAndReplaced(t *testing.T) {
	t.Parallel()
	s, site := newSession(t, tabs.Options{}), signInSite(t)
	s.want("Agree", "navigate", args{"url": site.URL + "/form"})
	if err := syscall.Kill(s.chrome.Process().PID(), syscall.SIGSTOP); err != nil {
		t.Fatal(err)
	}
	s.want("Chrome stopped answering", "navigate", args{"url": "/login"})
	s.want("Chrome had stopped answering and was restarted", "navigate", args{"url": site.URL + "/form"})
	s.want("it is checked", "click", args{"target": "Agree"})
}
