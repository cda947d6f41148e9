package mcpserver_test

import (
	"fmt"
	"io"
	"net/http"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/coder/websocket"
	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/readback-mcp/readback/fixtures"
	"github.com/readback-mcp/readback/fixtures/testkit"
	"github.com/readback-mcp/readback/mcpserver/internal/tooltest"
)

const socketPage = `<!doctype html><form onsubmit="event.preventDefault(); socket.send(JSON.stringify({save: who.value})); socket.send('ping')">
<label>Name <input name=who></label><button>Save</button></form><p id=out role=status></p>
<script>var socket = new WebSocket("/socket"); socket.onopen = () => socket.send("join"); socket.onmessage = (e) => out.textContent = e.data</script>`

// socketSender says its name over a socket of its own, and then a heartbeat.
const socketSender = `const s = new WebSocket("ws://" + location.host + "/socket"); s.onopen = () => { s.send(location.search.slice(1)); s.send("ping") }`

func socketSite(t *testing.T) (server *fixtures.Server, heard func() []string) {
	var mu sync.Mutex
	var messages []string
	server = testkit.Serve(t, http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		switch r.URL.Path {
		case "/sender.js":
			w.Header().Set("Content-Type", "text/javascript")
			_, _ = io.WriteString(w, socketSender)
		case "/sender":
			_, _ = io.WriteString(w, "<!doctype html><script>"+socketSender+"</script>")
		case "/socket":
			conn, err := websocket.Accept(w, r, nil)
			for err == nil {
				var message []byte
				if _, message, err = conn.Read(t.Context()); err != nil {
					return
				}
				mu.Lock()
				messages = append(messages, string(message))
				mu.Unlock()
				if strings.Contains(string(message), "save") {
					err = conn.Write(t.Context(), websocket.MessageText, []byte("Saved"))
				}
			}
		default:
			_, _ = io.WriteString(w, socketPage)
		}
	}))
	return server, func() []string {
		mu.Lock()
		defer mu.Unlock()
		return slices.Clone(messages)
	}
}

func TestASocketMessageWaitsForApproval(t *testing.T) {
	t.Parallel()
	home := t.TempDir()
	server, heard := socketSite(t)
	// A socket keeps its order, so what was sent before a heartbeat has arrived with it, or never will.
	want := func(messages ...string) {
		t.Helper()
		testkit.Eventually(t, fmt.Sprint(messages), func() bool { return len(heard()) >= len(messages) })
		if got := heard(); !slices.Equal(got, messages) {
			t.Fatalf("the server heard %q, want %q", got, messages)
		}
	}
	s := tooltest.New(t, holdIn(home))
	s.Call("navigate", tooltest.Args{"url": server.URL})
	want("join")

	s.Want(needsApproval+": --require-confirm-submit stopped WS", "form_fill", tooltest.Args{"values": tooltest.Args{"Name": "Ada"}, "submit": true})
	want("join", "ping")
	approve(t, home, `"save": "Ada"`)
	s.Want("Saved", "form_submit", nil)
	sent := []string{"join", "ping", `{"save":"Ada"}`, "ping"}
	want(sent...)

	for name, script := range map[string]string{
		"binary":           `socket.send(new TextEncoder().encode(name)); socket.send("ping")`,
		"blank-frame":      `const {send} = document.body.appendChild(document.createElement("iframe")).contentWindow.WebSocket.prototype; send.call(socket, name); send.call(socket, "ping")`,
		"worker":           `window.kept = new Worker("/sender.js?" + name)`,
		"shared-worker":    `window.shared = new SharedWorker("/sender.js?" + name)`,
		"service-worker":   `navigator.serviceWorker.register("/sender.js?" + name)`,
		"cross-site-frame": `document.body.appendChild(document.createElement("iframe")).src = other + "/sender?" + name`,
	} {
		s.Call("eval", tooltest.Args{"expression": fmt.Sprintf(`{const name = %q, other = %q; %s}; 0`, name, server.CrossSiteURL(), script)})
		sent = append(sent, "ping")
		want(sent...)
		if len(heldFor(t, home, `"`+name+`"`)) != 1 {
			t.Errorf("%s is not offered for approval", name)
		}
	}
}

func TestASocketMessageIsApprovedInTheClient(t *testing.T) {
	t.Parallel()
	server, heard := socketSite(t)
	user := &person{action: "yes"}
	client := askingClient(t, tooltest.Host(t, holdIn(t.TempDir())), "stdio", oldRevision, &mcp.ClientOptions{ElicitationHandler: user.answer})
	callText(t.Context(), client, "navigate", tooltest.Args{"url": server.URL})
	testkit.Eventually(t, "the page to join", func() bool { return len(heard()) > 0 })
	text := callText(t.Context(), client, "form_fill", tooltest.Args{"values": tooltest.Args{"Name": "Ada"}, "submit": true})
	if asked := user.will("no"); !strings.Contains(text, "\nACCEPTED") || len(asked) != 1 || !slices.Contains(heard(), `{"save":"Ada"}`) {
		t.Errorf("after the questions %q the server heard %q, and the reply is:\n%s", asked, heard(), text)
	}
}
