package mcpserver_test

import (
	"bufio"
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"strings"
	"testing"

	"github.com/readback-mcp/readback/fixtures/testkit"
	"github.com/readback-mcp/readback/mcpserver"
	"github.com/readback-mcp/readback/mcpserver/internal/tooltest"
)

const initialize = `{"jsonrpc":"2.0","id":0,"method":"initialize","params":{"protocolVersion":"2025-03-26","capabilities":{},"clientInfo":{"name":"test","version":"1"}}}`

// rawClient is a client that sends lines as they are.
type rawClient struct {
	t   *testing.T
	out io.Writer
	in  *bufio.Reader
}

func connectWire(t *testing.T) *rawClient {
	t.Helper()
	serverIn, clientOut := io.Pipe()
	clientIn, serverOut := io.Pipe()
	host, served := tooltest.Host(t), make(chan error, 1)
	go func() { served <- host.ServeStdio(context.Background(), serverIn, serverOut) }()
	t.Cleanup(func() {
		clientOut.Close()
		_, _ = io.Copy(io.Discard, clientIn)
		if err := <-served; err != nil {
			t.Errorf("the server ended with %v", err)
		}
	})
	w := &rawClient{t, clientOut, bufio.NewReader(clientIn)}
	w.send(initialize)
	w.read()
	return w
}

// send does not wait for the server, which may be waiting to be read.
func (w *rawClient) send(lines ...string) {
	go func() { _, _ = io.WriteString(w.out, strings.Join(lines, "\n")+"\n") }()
}

func (w *rawClient) read() string {
	w.t.Helper()
	line, err := w.in.ReadString('\n')
	if err != nil {
		w.t.Fatal(err)
	}
	return line
}

func callLine(id int, name string, args tooltest.Args) string {
	line, _ := json.Marshal(map[string]any{"jsonrpc": "2.0", "id": id, "method": "tools/call", "params": map[string]any{
		"name": name, "arguments": args, "_meta": map[string]any{"progressToken": id},
	}})
	return string(line)
}

func ping(id int) string { return fmt.Sprintf(`{"jsonrpc":"2.0","id":%d,"method":"ping"}`, id) }

const cancelFirst = `{"jsonrpc":"2.0","method":"notifications/cancelled","params":{"requestId":1}}`

func TestAMalformedLineGetsAnErrorAndTheServerCarriesOn(t *testing.T) {
	w := connectWire(t)
	for line, want := range map[string]string{
		`{"jsonrpc":"2.0","id":1,`:          `-32700`,
		`Starting the server…`:              `"id":null`,
		`{"id":7,"method":"ping"}`:          `"id":7`,
		`[]`:                                `-32600`,
		`42`:                                `-32600`,
		strings.Repeat("x", 17<<20):         `longer than 16 MB`,
		"\ufeff" + ping(8) + "\r":           `"id":8,"result"`,
		"[" + ping(3) + "," + ping(4) + "]": `"result":{}},{"jsonrpc"`,
	} {
		w.send(line)
		if got := w.read(); !strings.Contains(got, want) {
			t.Errorf("%.40s: got %s", line, got)
		}
		w.send("", ping(9))
		if got := w.read(); !strings.Contains(got, `"id":9,"result"`) {
			t.Errorf("after %.40s: got %s", line, got)
		}
	}
}

func FuzzStdio(f *testing.F) {
	f.Add(`[` + ping(1) + `,` + ping(1) + `,{}]`)
	f.Add(`{"jsonrpc":"2.0","id":{},"method":7}`)
	f.Fuzz(func(t *testing.T, input string) {
		reader, writer := io.Pipe()
		go func() { _, _ = io.Copy(io.Discard, reader) }()
		if err := tooltest.Host(t).ServeStdio(t.Context(), io.NopCloser(strings.NewReader(input)), writer); err != nil {
			t.Error(err)
		}
	})
}

// hanging serves a page that never comes, and says when a request arrives.
func hanging(t *testing.T) (address string, arrived chan struct{}) {
	arrived = make(chan struct{})
	return testkit.Serve(t, http.HandlerFunc(func(_ http.ResponseWriter, r *http.Request) {
		close(arrived)
		<-r.Context().Done()
	})).URL, arrived
}

func TestACancelledCallGetsNoReply(t *testing.T) {
	page, arrived := hanging(t)
	w := connectWire(t)
	// A batch is answered once all of its calls have ended.
	w.send("[" + callLine(1, "read", tooltest.Args{"url": page}) + "," + ping(2) + "]")
	<-arrived
	w.send(cancelFirst)
	if got := w.read(); got != `[{"jsonrpc":"2.0","id":2,"result":{}}]`+"\n" {
		t.Errorf("got %s", got)
	}
}

func TestACancelledCallGetsNoReplyOverHTTP(t *testing.T) {
	page, arrived := hanging(t)
	_, endpoint := serveHTTP(t, mcpserver.HTTPOptions{})
	post := func(session, body string) (string, []byte) {
		request, _ := http.NewRequestWithContext(t.Context(), http.MethodPost, endpoint, strings.NewReader(body))
		request.Header = http.Header{"Content-Type": {"application/json"}, "Accept": {"application/json, text/event-stream"}, "Mcp-Session-Id": {session}}
		response, err := http.DefaultClient.Do(request)
		if err != nil {
			t.Error(err)
			return "", nil
		}
		defer response.Body.Close()
		answer, _ := io.ReadAll(response.Body)
		return response.Header.Get("Mcp-Session-Id"), answer
	}
	session, _ := post("", initialize)
	go func() {
		<-arrived
		post(session, cancelFirst)
	}()
	if _, answer := post(session, callLine(1, "read", tooltest.Args{"url": page})); bytes.Contains(answer, []byte(`"id":1`)) {
		t.Errorf("got %s", answer)
	}
	if _, answer := post(session, ping(1)); !bytes.Contains(answer, []byte(`"id":1`)) {
		t.Errorf("the next call of that id got %s", answer)
	}
}

func TestProgressOnlyIncreases(t *testing.T) {
	site := testkit.Serve(t, testkit.Pages(map[string]string{"/a": "<p>A", "/b": "<p>B", "/c": "<p>C"}))
	w := connectWire(t)
	script := fmt.Sprintf("for n in range(2):\n  open_many(urls=[%q + p for p in ['/a', '/b', '/c']])", site.URL)
	w.send(callLine(1, "run", tooltest.Args{"script": script}))
	var values []float64
	for line := w.read(); strings.Contains(line, "notifications/progress"); line = w.read() {
		var note struct {
			Params struct{ Progress, Total float64 }
		}
		_ = json.Unmarshal([]byte(line), &note)
		if p := note.Params; len(values) > 0 && p.Progress <= values[len(values)-1] || p.Total != 0 && p.Total < p.Progress {
			t.Errorf("after %v came %s", values, line)
		}
		values = append(values, note.Params.Progress)
	}
	if len(values) < 4 {
		t.Errorf("only %v", values)
	}
}

func TestCallsSentWithoutWaitingRunInOrder(t *testing.T) {
	site := testkit.Serve(t, testkit.Pages(map[string]string{"/": "<p>Hello"}))
	w := connectWire(t)
	lines, want := []string{callLine(100, "navigate", tooltest.Args{"url": site.URL})}, ""
	for n := 1; n <= 20; n++ {
		name, args := "eval", tooltest.Args{"expression": fmt.Sprintf("document.title += '%d.'", n)}
		if n%3 == 0 {
			name, args = "tool", tooltest.Args{"name": name, "args": args}
		}
		lines, want = append(lines, callLine(n, name, args)), want+fmt.Sprint(n, ".")
	}
	lines = append(lines[:5:5], append([]string{callLine(101, "no such tool", nil), callLine(102, "click", nil)}, lines[5:]...)...)
	w.send(append(lines, callLine(103, "eval", tooltest.Args{"expression": "document.title"}))...)
	for range len(lines) + 1 {
		if got := w.read(); strings.Contains(got, `"id":103`) && !strings.Contains(got, want) {
			t.Errorf("got %s", got)
		}
	}
}
