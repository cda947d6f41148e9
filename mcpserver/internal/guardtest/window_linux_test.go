//go:build interop

package guardtest_test

import (
	"bufio"
	"fmt"
	"html"
	"net/http"
	"os/exec"
	"strings"
	"testing"

	"github.com/readback-mcp/readback/fixtures"
	"github.com/readback-mcp/readback/fixtures/testkit"
	"github.com/readback-mcp/readback/mcpserver"
	"github.com/readback-mcp/readback/mcpserver/internal/tooltest"
)

// startDisplay gives the test an X display of its own.
func startDisplay(t *testing.T) {
	for _, program := range []string{"Xvfb", "xdotool"} {
		if _, err := exec.LookPath(program); err != nil {
			t.Fatalf("%s is missing: install the packages xvfb and xdotool", program)
		}
	}
	server := exec.CommandContext(t.Context(), "Xvfb", "-displayfd", "1", "-nolisten", "tcp", "-screen", "0", "1400x1000x24")
	out, err := server.StdoutPipe()
	if err == nil {
		err = server.Start()
	}
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = server.Wait() }) // it is killed
	number, err := bufio.NewReader(out).ReadString('\n')
	if err != nil {
		t.Fatal(err)
	}
	t.Setenv("DISPLAY", ":"+strings.TrimSpace(number))
	t.Setenv("WAYLAND_DISPLAY", "")
}

// signInPage tells the server when it has been clicked. Its one field fills the window.
const signInPage = `<!doctype html><title>Sign in</title><form method=post action=/in>
<input aria-label=Password type=password name=p style="position:fixed;inset:0;width:100%;height:100%" onclick="fetch('/clicked'); window.late ??= setTimeout(() => fetch('/by-timer', {method: 'POST'}).catch(() => {}).finally(() => fetch('/timer-done')), 4000)"></form>
<script>setInterval(async () => (await fetch("/cue")).ok && fetch("/by-itself", {method: "POST"}), 200)</script>`

func requests(server *fixtures.Server, path string) (found []fixtures.Request) {
	for _, r := range server.Received() {
		if r.Path == path {
			found = append(found, r)
		}
	}
	return found
}

func TestInteropAPersonSignsInAtTheWindow(t *testing.T) {
	startDisplay(t)
	cue := make(chan struct{}, 1)
	server := testkit.Serve(t, http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		switch r.URL.Path {
		case "/cue":
			select {
			case <-cue:
			default:
				w.WriteHeader(http.StatusNotFound)
			}
		case "/in":
			fmt.Fprintf(w, "<!doctype html><p>Welcome back, %s</p>", html.EscapeString(r.FormValue("p")))
		default:
			fmt.Fprint(w, signInPage)
		}
	}))
	s := tooltest.New(t, func(c *mcpserver.Config) { c.Workflow.RequireConfirmSubmit = true })
	s.Want("Password", "navigate", tooltest.Args{"url": server.URL})
	s.Want("FILLED", "type", tooltest.Args{"target": "Password", "text": "half-typed"})
	s.Want("what was entered in t1", "wait_for_human", nil)
	s.Want("filled", "snapshot", nil)
	s.Want("the user has not finished", "wait_for_human", tooltest.Args{"seconds": 0.1})

	// What the page sends while nobody is at the window is still held, and the wait says so.
	server.Reset()
	go func() {
		testkit.Eventually(t, "the wait to be under way", func() bool { return len(requests(server, "/cue")) > 10 })
		cue <- struct{}{}
	}()
	s.Want("a write from the window was stopped", "wait_for_human", nil)

	xdotool := func(args ...string) {
		if out, err := exec.CommandContext(t.Context(), "xdotool", args...).CombinedOutput(); err != nil {
			t.Errorf("xdotool: %v: %s", err, out)
		}
	}
	// Nor does a timer's write pass for theirs because they clicked a few seconds before.
	testkit.Eventually(t, "a click to land", func() bool {
		xdotool("mousemove", "600", "500", "click", "1")
		return len(requests(server, "/clicked")) > 0
	})
	testkit.Eventually(t, "the timer to fire", func() bool { return len(requests(server, "/timer-done")) > 0 })

	done, polls := make(chan struct{}), len(requests(server, "/cue"))
	go func() {
		defer close(done)
		testkit.Eventually(t, "the wait to be under way", func() bool { return len(requests(server, "/cue")) > polls+5 })
		xdotool("type", "typed-by-hand\n")
	}()
	s.Want("Welcome back, [secret]", "wait_for_human", tooltest.Args{"text": "Welcome back"})
	<-done
	if sent := requests(server, "/in"); len(sent) != 1 || sent[0].Form.Get("p") != "typed-by-hand" {
		t.Errorf("the sign-in arrived as %+v", sent)
	}

	// The caller's own input does not pass for the person's.
	s.Want("Password", "navigate", tooltest.Args{"url": server.URL})
	s.Want("FILLED", "type", tooltest.Args{"target": "Password", "text": "by-the-agent"})
	s.Want("NEEDS CONFIRMATION", "press", tooltest.Args{"key": "Enter"})
	if len(requests(server, "/in")) != 1 || len(requests(server, "/by-itself"))+len(requests(server, "/by-timer")) > 0 {
		t.Error("a write that was not the person's arrived")
	}
}
