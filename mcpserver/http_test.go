package mcpserver_test

import (
	"context"
	"fmt"
	"net/http"
	"regexp"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/readback-mcp/readback/fixtures/testkit"
	"github.com/readback-mcp/readback/mcpserver"
	"github.com/readback-mcp/readback/mcpserver/internal/tooltest"
)

const (
	oldRevision = "2025-06-18"
	newRevision = "2026-07-28"
)

var handlePattern = regexp.MustCompile(`"session":"(\w+)"`)

func serveHTTP(t *testing.T, options mcpserver.HTTPOptions) (*mcpserver.HTTPHandler, string) {
	t.Helper()
	handler := tooltest.Host(t).NewHTTPHandler(options)
	t.Cleanup(func() { handler.Drain(context.Background()) })
	return handler, testkit.Serve(t, handler).URL + "/mcp"
}

// httpClient passes a handle back once it has been given one, as a model would.
type httpClient struct {
	*mcp.ClientSession
	t      *testing.T
	handle string
}

type namedSession string

func (name namedSession) RoundTrip(r *http.Request) (*http.Response, error) {
	r = r.Clone(r.Context())
	r.Header.Set("Readback-Session", string(name))
	return http.DefaultTransport.RoundTrip(r)
}

func connectHTTP(t *testing.T, endpoint, revision string, name namedSession) *httpClient {
	t.Helper()
	session := connectTo(t, &mcp.StreamableClientTransport{Endpoint: endpoint, HTTPClient: &http.Client{Transport: name}}, revision)
	t.Cleanup(func() { session.Close() })
	if got := session.InitializeResult().ProtocolVersion; got != revision {
		t.Fatalf("asked for revision %s and got %s", revision, got)
	}
	return &httpClient{ClientSession: session, t: t}
}

func (c *httpClient) call(name string, args tooltest.Args) string {
	if c.handle != "" {
		args["session"] = c.handle
	}
	text := callText(c.t.Context(), c.ClientSession, name, args)
	if found := handlePattern.FindStringSubmatch(text); found != nil {
		c.handle = found[1]
	}
	return text
}

func TestSixteenClientsSeeNothingOfEachOther(t *testing.T) {
	site := testkit.Serve(t, http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if who := r.FormValue("who"); who != "" {
			http.SetCookie(w, &http.Cookie{Name: who, Value: "1"})
		}
		w.Header().Set("Content-Type", "text/html")
		fmt.Fprintf(w, "<title>%s</title><p>The cookies that came with this request are: %s.</p>", r.FormValue("who"), r.Header.Get("Cookie"))
	}))
	_, endpoint := serveHTTP(t, mcpserver.HTTPOptions{})

	var clients sync.WaitGroup
	for i := range 16 {
		me := fmt.Sprintf("client%02d", i)
		client := connectHTTP(t, endpoint, []string{oldRevision, newRevision}[i%2], []namedSession{"", "", "", namedSession(me)}[i%4])
		clients.Go(func() {
			page := site.URL + "/?who=" + me
			client.call("read", tooltest.Args{"url": page, "mode": "static"})
			client.call("cite", tooltest.Args{"url": page, "quote": "cookies that came with this request"})
			client.call("navigate", tooltest.Args{"url": page})
			for _, text := range []string{
				client.call("tabs", tooltest.Args{}),
				client.call("evidence", tooltest.Args{}),
				client.call("navigate", tooltest.Args{"url": site.URL}) + client.call("snapshot", tooltest.Args{}),
			} {
				if !strings.Contains(text, me) || strings.Contains(strings.ReplaceAll(text, me, ""), "client") {
					t.Errorf("%s got:\n%s", me, text)
				}
			}
		})
	}
	clients.Wait()
}

func TestSessionsAreLimited(t *testing.T) {
	_, endpoint := serveHTTP(t, mcpserver.HTTPOptions{MaxSessions: 1})
	forgetful := connectHTTP(t, endpoint, newRevision, "")
	forgetful.call("evidence", tooltest.Args{})

	first := connectHTTP(t, endpoint, oldRevision, "")
	if text := first.call("evidence", tooltest.Args{}); !strings.HasPrefix(text, "EVIDENCE") {
		t.Fatalf("a handle that was never used kept its place: %s", text)
	}
	if text := forgetful.call("evidence", tooltest.Args{}); !strings.HasPrefix(text, "ERROR no_session") {
		t.Errorf("an evicted handle gave %s", text)
	}
	second := connectHTTP(t, endpoint, oldRevision, "")
	if text := second.call("evidence", tooltest.Args{}); !strings.HasPrefix(text, "ERROR too_many_sessions") {
		t.Errorf("past the limit: %s", text)
	}
	first.Close()
	testkit.Eventually(t, "the closed client's place", func() bool {
		return strings.HasPrefix(second.call("evidence", tooltest.Args{}), "EVIDENCE")
	})
}

func TestIdleSessionsExpire(t *testing.T) {
	_, endpoint := serveHTTP(t, mcpserver.HTTPOptions{MaxSessions: 1, Idle: 50 * time.Millisecond})
	first := connectHTTP(t, endpoint, newRevision, "first")
	first.call("evidence", tooltest.Args{})
	second := connectHTTP(t, endpoint, newRevision, "second")
	testkit.Eventually(t, "the idle client's place", func() bool {
		return strings.HasPrefix(second.call("evidence", tooltest.Args{}), "EVIDENCE")
	})
	var text string
	testkit.Eventually(t, "a new session for the first", func() bool {
		text = first.call("evidence", tooltest.Args{})
		return strings.HasPrefix(text, "EVIDENCE")
	})
	if !strings.Contains(text, "ended for being idle") {
		t.Errorf("it was not told of its loss: %s", text)
	}
}

func TestDrainLetsACallFinish(t *testing.T) {
	arrived, answer := make(chan struct{}), make(chan struct{})
	site := testkit.Serve(t, http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		close(arrived)
		<-answer
		fmt.Fprint(w, "A page of plain text that took its time to arrive.")
	}))
	handler, endpoint := serveHTTP(t, mcpserver.HTTPOptions{})
	slow, late := connectHTTP(t, endpoint, oldRevision, ""), connectHTTP(t, endpoint, newRevision, "late")
	reply := make(chan string)
	go func() { reply <- slow.call("read", tooltest.Args{"url": site.URL}) }()
	<-arrived
	go handler.Drain(t.Context())
	testkit.Eventually(t, "new calls to be refused", func() bool {
		return strings.HasPrefix(late.call("evidence", tooltest.Args{}), "ERROR")
	})
	close(answer)
	if text := <-reply; !strings.HasPrefix(text, "READ") {
		t.Errorf("got %s", text)
	}
}
