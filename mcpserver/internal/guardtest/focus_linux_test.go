//go:build interop

package guardtest_test

import (
	"os/exec"
	"strings"
	"testing"

	"github.com/go-rod/rod/lib/proto"

	"github.com/readback-mcp/readback/cdp"
	"github.com/readback-mcp/readback/fixtures/testkit"
	"github.com/readback-mcp/readback/mcpserver"
	"github.com/readback-mcp/readback/mcpserver/internal/tooltest"
)

// askDisplay returns what xdotool prints, or nothing if it fails.
func askDisplay(t *testing.T, args ...string) string {
	out, _ := exec.CommandContext(t.Context(), "xdotool", args...).Output()
	return strings.TrimSpace(string(out))
}

// openPersonsWindow opens a window of another program, and returns its id.
func openPersonsWindow(t *testing.T, url string) (window string) {
	other, err := cdp.Launch(t.Context(), cdp.Options{Headed: true})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = other.Close() })
	if _, err := other.Browser().Page(proto.TargetCreateTarget{URL: url}); err != nil {
		t.Fatal(err)
	}
	testkit.Eventually(t, "the person's window", func() bool {
		window = askDisplay(t, "search", "--onlyvisible", "--name", "^Their own work")
		return window != ""
	})
	return window
}

func TestInteropAClickLeavesTheDesktopsFocusAlone(t *testing.T) {
	startDisplay(t)
	server := testkit.Serve(t, testkit.Pages(map[string]string{
		"/theirs": `<title>Their own work</title>`,
		"/": `<label>Name <input></label><label><input type=checkbox>Agree</label><p id=out></p>
			<button onclick="out.textContent = (event.isTrusted ? 'Real click ' : 'Script ') + ++clicks">Count</button><script>clicks = 0</script>`,
	}))
	s := tooltest.New(t, func(c *mcpserver.Config) { c.Headed = true })
	s.Want("Count", "navigate", tooltest.Args{"url": server.URL})
	theirs := openPersonsWindow(t, server.URL+"/theirs")
	focused := func() bool { return askDisplay(t, "getwindowfocus") == theirs }
	leavesFocus := func(want, tool string, args tooltest.Args) {
		t.Helper()
		testkit.Eventually(t, "the person to have the focus", func() bool { askDisplay(t, "windowfocus", theirs); return focused() })
		if s.Want(want, tool, args); !focused() {
			t.Errorf("%s %v took the focus", tool, args)
		}
	}
	leavesFocus("Real click 1", "click", tooltest.Args{"target": "Count"})
	leavesFocus("Real click 3", "click", tooltest.Args{"target": "Count", "count": 2})
	leavesFocus("FILLED 2/2", "form_fill", tooltest.Args{"fields": map[string]string{"Name": "Ada", "Agree": "yes"}})

	// A window that is handed to the person does come forward, and is left alone again afterwards.
	s.Want("the user has not finished", "wait_for_human", tooltest.Args{"seconds": 0.1})
	testkit.Eventually(t, "the window to come forward", func() bool { return !focused() })
	leavesFocus("Real click 4", "click", tooltest.Args{"target": "Count"})
}
