package testertest

import (
	"encoding/base64"
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/readback-mcp/readback/mcpserver"
	"github.com/readback-mcp/readback/mcpserver/internal/tooltest"
	"github.com/readback-mcp/readback/memory/vault"
)

func TestIdentities(t *testing.T) {
	const token = "k3Jq8vLx0PzR7wYt5Nb2"
	dir := t.TempDir()
	s, server := tooltest.Visit(t, routes{
		"/": func(w http.ResponseWriter, _ *http.Request) {
			http.SetCookie(w, &http.Cookie{Name: "who", Value: "admin"})
			fmt.Fprint(w, "<h1>Home</h1>")
		},
		"/who": func(w http.ResponseWriter, r *http.Request) {
			fmt.Fprintf(w, "<p>Cookies (%s)</p>", r.Header.Get("Cookie"))
		},
	}, func(c *mcpserver.Config) { c.UploadDirs = []string{dir} })
	who := args{"url": server.URL + "/who"}

	s.Want("new", "identity", args{"name": "customer"})
	s.Want("Cookies ()", "navigate", who)
	s.Want("Cookies ()", "read", who)
	s.Want(`identity "default"`, "snapshot", args{"tab": "t1"})

	state := fmt.Sprintf("\uFEFF"+`{"cookies":[{"name":"sid","value":%q,"domain":"127.0.0.1","path":"/","expires":-1,"httpOnly":true,"secure":false,"sameSite":"Lax"},
		{"name":"old","value":"1","domain":"127.0.0.1","path":"/","expires":1000}],
		"origins":[{"origin":%q,"localStorage":[{"name":"theme","value":"sepia"}]}]}`, token, server.URL)
	for name, text := range map[string]string{"state.json": state, "other.json": `{"a":1}`} {
		if err := os.WriteFile(filepath.Join(dir, name), []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	s.Want("storageState", "identity", args{"import": "other.json"})
	s.Want("BLOCKED", "identity", args{"import": "../state.json"})
	s.Want("left out: 1", "identity", args{"import": "state.json"})
	wantNot(t, s.Want("Cookies (sid=", "navigate", who), token)
	s.Want("sepia", "eval", args{"expression": "localStorage.theme"})

	s.Want(`"default" (current) t1`, "identity", args{"name": "default"})
	s.Want("Home", "snapshot", args{})
	s.Want("Cookies (who=admin)", "read", who)
	s.Want("undefined", "eval", args{"expression": "localStorage.theme"})
	s.Want("current identity", "identity", args{"drop": "default"})
	wantNot(t, s.Want("default", "identity", args{"drop": "customer"}), "customer")
}

func TestHeadersStayWithTheirOrigin(t *testing.T) {
	const password = "canary-Zq81-horse"
	var mu sync.Mutex
	var elsewhere []string
	other := tooltest.Serve(t, routes{"/": func(w http.ResponseWriter, r *http.Request) {
		mu.Lock()
		defer mu.Unlock()
		elsewhere = append(elsewhere, r.Header.Get("Authorization")+r.Header.Get("X-Tenant"))
		fmt.Fprint(w, "<p>Elsewhere</p>")
	}})
	s, server := tooltest.Visit(t, routes{
		"/": `<h1>Public</h1><a href="/private" target="_blank">Popup</a>`,
		"/private": func(w http.ResponseWriter, r *http.Request) {
			if user, given, _ := r.BasicAuth(); user != "ada" || given != password {
				w.Header().Set("WWW-Authenticate", `Basic realm="staging"`)
				http.Error(w, "Who is it?", http.StatusUnauthorized)
				return
			}
			http.SetCookie(w, &http.Cookie{Name: "seen", Value: "1"})
			fmt.Fprintf(w, "<p>Inside %s (%s), with %s</p>", r.Header.Get("X-Tenant"), r.Header.Get("Cookie"), r.Header.Get("Authorization"))
		},
		"/away": func(w http.ResponseWriter, r *http.Request) { http.Redirect(w, r, other.URL, http.StatusFound) },
		"/in":   func(w http.ResponseWriter, r *http.Request) { http.Redirect(w, r, "/private", http.StatusFound) },
	})
	config := tooltest.Shared()
	err := vault.New(config.Home, config.Keeper()).Update(t.Context(), "staging", func(c *vault.Credential) {
		c.URL, c.Username, c.Password = server.URL, "ada", password
	})
	if err != nil {
		t.Fatal(err)
	}
	status := args{"expression": "(await fetch('/private', {signal: AbortSignal.timeout(8000)})).status"}
	s.Want("401", "eval", status)
	s.Want("401", "navigate", args{"url": server.URL + "/private"})

	s.Want("BLOCKED", "headers", args{"basic": "staging", "origin": other.URL})
	s.Want("BLOCKED", "headers", args{"set": []string{"X-Key: {{secret:staging}}"}, "origin": other.URL})
	s.Want("not valid", "headers", args{"set": []string{"X-A: 1\r\nX-B: 2"}, "origin": server.URL})
	s.Want("Give origin", "headers", args{"set": []string{"X-A: 1"}})
	s.Want(`"Authorization", "X-Tenant"`, "headers", args{"basic": "staging", "set": []string{"X-Tenant: acme"}})
	s.Want("Inside acme", "navigate", args{"url": server.URL + "/private"})
	for _, tool := range []string{"navigate", "read"} {
		reply := s.Want("Inside acme (seen=1)", tool, args{"url": server.URL + "/in"})
		wantNot(t, reply, base64.StdEncoding.EncodeToString([]byte("ada:"+password)))
		s.Want("Elsewhere", tool, args{"url": server.URL + "/away"})
	}
	s.Want("Inside acme", "tabs", args{"open": server.URL + "/private"})
	s.Call("navigate", args{"url": server.URL}) // eval is off where the secret was echoed
	s.Want("New tab t3", "click", args{"target": "Popup"})
	s.Want("Inside acme", "snapshot", args{"tab": "t3"})
	s.Call("tabs", args{"close": "t3"})
	s.Call("eval", args{"expression": "await fetch('/away', {mode: 'no-cors'})"})
	mu.Lock()
	if len(elsewhere) != 3 || strings.Join(elsewhere, "") != "" {
		t.Errorf("the other origin got %q, want three requests without the headers", elsewhere)
	}
	mu.Unlock()

	s.Call("identity", args{"name": "guest"})
	s.Want("401", "navigate", args{"url": server.URL + "/private"})
	s.Call("identity", args{"name": "default"})
	s.Want("No headers", "headers", args{"clear": true})
	s.Want("401", "eval", status)
}

// Requests of scripts are paused for the sake of a 401, which must not lose those of a page that is leaving.
func TestPartingWritesArrive(t *testing.T) {
	arrived := make(chan struct{}, 2)
	s, _ := tooltest.Visit(t, routes{
		"/": `<script>onpagehide = () => fetch("/save", {method: "POST", keepalive: true})</script>
			<button onclick="fetch('/save', {method: 'POST'}); location = '/next'">Leave</button>`,
		"/next": "<p>Next</p>",
		"/save": func(http.ResponseWriter, *http.Request) { arrived <- struct{}{} },
	})
	s.Call("click", args{"target": "Leave"})
	for i := range cap(arrived) {
		select {
		case <-arrived:
		case <-time.After(20 * time.Second):
			t.Fatalf("%d of 2 writes arrived", i)
		}
	}
}

func TestRecordingKeepsIdentitiesAndNoToken(t *testing.T) {
	const token = "canary9Xw2Lm4Qr7Tz1Vb"
	s, server := tooltest.Visit(t, routes{"/": "<h1>Home</h1>"})
	s.Call("identity", args{"name": "customer"})
	s.Call("headers", args{"origin": server.URL, "set": []string{"Authorization: Bearer " + token}})
	s.Call("navigate", args{"url": server.URL})
	wantNot(t, s.Want("identity(\"customer\")\nheaders(origin=\"/\", set=[\"Authorization: Bearer \" + env(\"TEST_AUTHORIZATION\")])", "record", args{}), token)
	wantNot(t, s.Call("record", args{"format": "playwright"}), token)
}
