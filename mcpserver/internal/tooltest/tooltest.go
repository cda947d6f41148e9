// Package tooltest calls tools from tests, through the real dispatch path.
package tooltest

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/readback-mcp/readback/mcpserver"
	"github.com/readback-mcp/readback/research/netguard"
)

// Args are a tool's arguments.
type Args = map[string]any

var (
	shared *mcpserver.Host
	// cacheDir is common to all hosts of a test binary, since filling it is slow.
	cacheDir   string
	sharedHome string
)

// Main runs a package's tests around the host that they share.
func Main(m *testing.M) {
	if err := runTests(m); err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
}

func runTests(m *testing.M) error {
	home, err := os.MkdirTemp("", "readback-test-")
	if err != nil {
		return err
	}
	defer os.RemoveAll(home)
	sharedHome, cacheDir = home, filepath.Join(home, "cache")
	if shared, err = mcpserver.New(config(home)); err != nil {
		return err
	}
	m.Run() // the test binary exits with its result when TestMain returns
	return shared.Close()
}

func config(home string) mcpserver.Config {
	return mcpserver.Config{
		Home: home, CacheDir: cacheDir, DownloadDir: filepath.Join(home, "downloads"),
		Network: netguard.Policy{Proxy: "direct"},
	}
}

// Shared returns the settings of the shared host.
func Shared() mcpserver.Config { return config(sharedHome) }

// Session is a session that ends with its test.
type Session struct {
	t       testing.TB
	session *mcpserver.Session
}

// New returns a session in the shared Chrome. Given changes to the settings, it
// gets a host and a home folder of its own.
func New(t testing.TB, changes ...func(*mcpserver.Config)) *Session {
	t.Helper()
	host := shared
	if len(changes) > 0 || host == nil {
		host = Host(t, changes...)
	}
	session := host.NewSession()
	t.Cleanup(session.Close)
	return &Session{t: t, session: session}
}

// Host returns a host that ends with the test.
func Host(t testing.TB, changes ...func(*mcpserver.Config)) *mcpserver.Host {
	t.Helper()
	settings := config(t.TempDir())
	for _, change := range changes {
		change(&settings)
	}
	host, err := mcpserver.New(settings)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() {
		if err := host.Close(); err != nil {
			t.Error(err)
		}
	})
	return host
}

// Call runs a tool, and logs the exchange for a failing or verbose test.
func (s *Session) Call(name string, args Args) mcpserver.Reply {
	s.t.Helper()
	raw, err := json.Marshal(args)
	if err != nil {
		s.t.Fatal(err)
	}
	reply := s.session.Call(s.t.Context(), mcpserver.Request{Tool: name, Args: raw})
	s.t.Logf("> %s %.300s\n%.2000s", name, raw, reply.Text)
	return reply
}

// Want runs a tool, and ends the test unless the reply's text contains want. A
// positive verdict is not found inside its negation: "ACCEPTED" does not match
// "NOT ACCEPTED", nor "SUPPORTED" "UNSUPPORTED".
func (s *Session) Want(want, name string, args Args) mcpserver.Reply {
	s.t.Helper()
	reply := s.Call(name, args)
	negations := strings.NewReplacer("NOT "+want, "", "NOT AS "+want, "", "UN"+want, "")
	if !strings.Contains(negations.Replace(reply.Text), want) {
		s.t.Fatalf("%s: want %q in the reply:\n%s", name, want, reply.Text)
	}
	return reply
}

// Raw returns the session itself, for calls with a context of their own.
func (s *Session) Raw() *mcpserver.Session { return s.session }
