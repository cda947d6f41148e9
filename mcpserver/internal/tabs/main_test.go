//go:build unix

package tabs_test

import (
	"context"
	"encoding/json"
	"fmt"
	"log/slog"
	"net/http"
	"os"
	"runtime/pprof"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/readback-mcp/readback/fixtures"
	"github.com/readback-mcp/readback/fixtures/testkit"
	"github.com/readback-mcp/readback/forms"
	"github.com/readback-mcp/readback/mcpserver/internal/acting"
	"github.com/readback-mcp/readback/mcpserver/internal/browsetools"
	"github.com/readback-mcp/readback/mcpserver/internal/dispatch"
	"github.com/readback-mcp/readback/mcpserver/internal/formtools"
	"github.com/readback-mcp/readback/mcpserver/internal/memorytools"
	"github.com/readback-mcp/readback/mcpserver/internal/originals"
	"github.com/readback-mcp/readback/mcpserver/internal/secrets"
	"github.com/readback-mcp/readback/mcpserver/internal/tabs"
	"github.com/readback-mcp/readback/mcpserver/internal/tool"
	"github.com/readback-mcp/readback/mcpserver/internal/viewtools"
	"github.com/readback-mcp/readback/research/netguard"
)

// TestMain fails the run if the tests, whatever they broke, leave a goroutine or a profile behind.
func TestMain(m *testing.M) {
	temp, err := os.MkdirTemp("", "rb")
	if err == nil {
		err = os.Setenv("TMPDIR", temp)
	}
	if err != nil {
		panic(err)
	}
	code := m.Run()
	for deadline := time.Now().Add(20 * time.Second); code == 0; time.Sleep(50 * time.Millisecond) {
		left := leftovers(temp)
		if left == "" {
			break
		}
		if time.Now().After(deadline) {
			fmt.Println("left behind:", left)
			code = 1
		}
	}
	_ = os.RemoveAll(temp)
	os.Exit(code)
}

func leftovers(temp string) string {
	entries, _ := os.ReadDir(temp)
	for _, entry := range entries {
		if strings.HasPrefix(entry.Name(), "readback") {
			return entry.Name()
		}
	}
	var stacks strings.Builder
	_ = pprof.Lookup("goroutine").WriteTo(&stacks, 1)
	for stack := range strings.SplitSeq(stacks.String(), "\n\n") {
		ours := strings.Contains(stack, "readback-mcp") || strings.Contains(stack, "go-rod")
		if ours && !strings.Contains(stack, "TestMain") {
			return stack
		}
	}
	return ""
}

type args = map[string]any

// session is the browse, form and view tools on a Chrome that the test may break.
type session struct {
	t          *testing.T
	chrome     *tabs.Chrome
	dispatcher *dispatch.Dispatcher

	mu     sync.Mutex
	recent []string // the last calls and replies, for a test that fails
}

func newSession(t *testing.T, options tabs.Options) *session {
	t.Helper()
	var err error
	if options.Guard, err = netguard.New(netguard.Policy{Proxy: "direct"}); err != nil {
		t.Fatal(err)
	}
	chrome, actor := tabs.NewChrome(options), new(acting.Actor)
	known, kept := new(secrets.Set), new(originals.Store)
	set := tabs.NewSet(chrome, known)
	memory := &memorytools.Env{Secrets: known}
	noVault := func(context.Context, *forms.Entry) error { return nil }
	s := &session{t: t, chrome: chrome, dispatcher: &dispatch.Dispatcher{
		Tabs: set, Secrets: known, Originals: kept, Log: slog.New(slog.NewTextHandler(t.Output(), nil)), Explainers: []func(error) error{browsetools.Explain},
		Tools: slices.Concat(
			(&browsetools.Env{Tabs: set, Actor: actor, Secrets: known, Vault: noVault, Facts: memory.Expand}).Tools(),
			(&formtools.Env{Actor: actor, Secrets: known, Vault: noVault, Memory: memory}).Tools(),
			viewtools.Tools(kept, known, ""),
		),
	}}
	t.Cleanup(func() {
		s.close()
		if t.Failed() {
			t.Log(strings.Join(s.recent, "\n"))
		}
	})
	return s
}

func (s *session) close() {
	s.dispatcher.Tabs.Close()
	if err := s.chrome.Close(); err != nil {
		s.t.Error(err)
	}
}

func (s *session) call(name string, arguments args) tool.Reply {
	s.t.Helper()
	raw, err := json.Marshal(arguments)
	if err != nil {
		s.t.Fatal(err)
	}
	reply := s.dispatcher.Call(context.Background(), dispatch.Request{Tool: name, Args: raw})
	s.mu.Lock()
	defer s.mu.Unlock()
	s.recent = append(s.recent[max(0, len(s.recent)-5):], fmt.Sprintf("> %s %s\n%s", name, raw, reply.Text))
	return reply
}

func (s *session) want(want, name string, arguments args) tool.Reply {
	s.t.Helper()
	reply := s.call(name, arguments)
	if !strings.Contains(reply.Text, want) {
		s.t.Fatalf("%s: want %q in:\n%s", name, want, reply.Text)
	}
	return reply
}

// signInSite keeps a sign-in in a session cookie and in both kinds of web storage.
func signInSite(t *testing.T) *fixtures.Server {
	pages := testkit.Pages(map[string]string{
		"/login":    `<script>localStorage.token = "local"; sessionStorage.token = "session"</script>Welcome`,
		"/account":  `<script>document.write("storage: ", localStorage.token, " ", sessionStorage.token)</script>`,
		"/form":     `<input aria-label=Name><label><input type=checkbox>Agree</label><button onclick="this.textContent = 'Step 2'">Next</button>`,
		"/bearer":   `<body><script>fetch("/form", {headers: {Authorization: "Bearer " + crypto.randomUUID()}}).then(() => document.body.append("Signed in"))</script>`,
		"/database": `<body><script>indexedDB.open("auth").onsuccess = () => document.body.append("Stored")</script>`,
	})
	return testkit.Serve(t, http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		_, err := r.Cookie("id")
		switch {
		case r.URL.Path == "/login":
			http.SetCookie(w, &http.Cookie{Name: "id", Value: "1", HttpOnly: true, MaxAge: len(r.URL.RawQuery) * 1000})
		case r.URL.Path == "/account" && err != nil:
			http.Error(w, "Signed out", http.StatusForbidden)
			return
		}
		pages.ServeHTTP(w, r)
	}))
}
