//go:build interop

package main

import (
	"bufio"
	"io"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"

	"github.com/readback-mcp/readback/fixtures/testkit"
)

// binary is the program as `make build` left it.
func binary(t *testing.T) string {
	t.Helper()
	path := filepath.Join(testkit.Root(t), "bin", "readback")
	if _, err := os.Stat(path); err != nil {
		t.Fatalf("%v: run `make test-interop`", err)
	}
	return path
}

// run runs a program in dir with a Readback home of its own, and returns its output.
func run(t *testing.T, dir string, words ...string) string {
	t.Helper()
	command := exec.CommandContext(t.Context(), words[0], words[1:]...)
	command.Dir, command.Env = dir, append(os.Environ(), "READBACK_HOME="+t.TempDir())
	output, err := command.CombinedOutput()
	if err != nil {
		t.Fatalf("%q: %v\n%s", words, err, output)
	}
	return string(output)
}

// listen starts a door and returns its URL. At the test's end it must drain on SIGTERM.
func listen(t *testing.T, args ...string) string {
	t.Helper()
	server := exec.Command(binary(t), args...)
	server.Env = append(os.Environ(), "READBACK_HOME="+t.TempDir())
	stderr, err := server.StderrPipe()
	if err != nil {
		t.Fatal(err)
	}
	if err := server.Start(); err != nil {
		t.Fatal(err)
	}
	lines := bufio.NewReader(stderr)
	t.Cleanup(func() {
		_ = server.Process.Signal(syscall.SIGTERM)
		rest, _ := io.ReadAll(lines)
		if err := server.Wait(); err != nil {
			t.Errorf("on SIGTERM: %v\n%s", err, rest)
		}
	})
	line, _ := lines.ReadString('\n')
	address, ok := strings.CutPrefix(strings.TrimSpace(line), "Listening on ")
	if !ok {
		t.Fatalf("the server said %q", line)
	}
	return address
}

func TestInteropTypeScriptClient(t *testing.T) {
	dir := testkit.NPM(t, "mcp-client")
	steps := filepath.Join(testkit.Root(t), "cli", "internal", "demo", "steps.json")
	for _, server := range []string{binary(t), listen(t, "serve", "--http", "127.0.0.1:0")} {
		if output := run(t, dir, "node", "demo.mjs", steps, testkit.Sites(t).URL, server); !strings.Contains(output, "7 steps passed") {
			t.Errorf("%s:\n%s", server, output)
		}
	}
}

func TestInteropA2AClient(t *testing.T) {
	site := testkit.Sites(t)
	run(t, testkit.NPM(t, "a2a-client"), "node", "form.mjs", listen(t, "a2a", "--listen", "127.0.0.1:0"), site.URL)
	var received []string
	for _, write := range site.Writes() {
		received = append(received, write.Form.Encode())
	}
	if got := strings.Join(received, " "); got != "email=grace%40example.com&username=ada email=grace%40example.com&username=grace" {
		t.Errorf("the site received %s", got)
	}
}

// A public name makes a door remote while it still listens on loopback only.
func TestInteropRemoteCallersCannotBrowseLoopback(t *testing.T) {
	const token = "0123456789abcdef"
	t.Setenv("READBACK_TOKEN", token)
	for flag, reaches := range map[string]bool{"--verbose=false": false, "--block-loopback=false": true} {
		site := testkit.Sites(t)
		message := `{"jsonrpc":"2.0","id":1,"method":"message/send","params":{"message":{"kind":"message","messageId":"1","role":"user",` +
			`"parts":[{"kind":"data","data":{"quotes":[{"url":"` + site.URL + `/research/tidal","quote":"generated 61.4 gigawatt-hours"}]}}]}}}`
		agent := listen(t, "a2a", "--listen", "127.0.0.1:0", "--public-host", "agent.test", flag)
		request, _ := http.NewRequestWithContext(t.Context(), http.MethodPost, agent, strings.NewReader(message))
		request.Header.Set("Authorization", "Bearer "+token)
		response, err := http.DefaultClient.Do(request)
		if err != nil {
			t.Fatal(err)
		}
		answer, _ := io.ReadAll(response.Body)
		response.Body.Close()
		if len(site.Received()) > 0 != reaches || strings.Contains(string(answer), "BLOCKED") == reaches {
			t.Errorf("%s: the site had %d requests, and the answer was %s", flag, len(site.Received()), answer)
		}
	}
}

func TestInteropAnIdleSessionEnds(t *testing.T) {
	// Under a long path, the socket would be kept outside the home folder.
	home, err := os.MkdirTemp("/tmp", "idle-")
	if err != nil {
		t.Fatal(err)
	}
	defer os.RemoveAll(home)
	run(t, home, "env", "READBACK_HOME="+home, binary(t), "evidence", "--idle", "2s")
	testkit.Eventually(t, "the session's socket to go", func() bool {
		_, logged := os.Stat(home + "/run/default.log")
		_, listening := os.Stat(home + "/run/default.sock")
		return logged == nil && listening != nil
	})
	readback := func(command string) string { return run(t, home, "env", "READBACK_HOME="+home, binary(t), command) }
	defer readback("close")
	if next, later := readback("evidence"), readback("evidence"); !strings.Contains(next, "ended for being idle") || strings.Contains(later, "idle") {
		t.Errorf("the next call got %s, and a later one %s", next, later)
	}
}
