package mcpserver_test

import (
	"context"
	"io"
	"net/http"
	"strings"
	"sync"
	"testing"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/readback-mcp/readback/fixtures/testkit"
	"github.com/readback-mcp/readback/mcpserver"
	"github.com/readback-mcp/readback/mcpserver/internal/tooltest"
)

// person answers a client's questions as told.
type person struct {
	mu        sync.Mutex
	action    string
	questions []string
}

func (p *person) answer(_ context.Context, request *mcp.ElicitRequest) (*mcp.ElicitResult, error) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.questions = append(p.questions, request.Params.Message)
	if content, ok := map[string]map[string]any{"yes": {"approve": true}, "no": {"approve": false}}[p.action]; ok {
		return &mcp.ElicitResult{Action: "accept", Content: content}, nil
	}
	return &mcp.ElicitResult{Action: p.action}, nil
}

// will sets the next answer, and returns the questions since the last one was set.
func (p *person) will(action string) (questions []string) {
	p.mu.Lock()
	defer p.mu.Unlock()
	questions, p.questions, p.action = p.questions, nil, action
	return questions
}

func askingClient(t *testing.T, host *mcpserver.Host, door, revision string, options *mcp.ClientOptions) *mcp.ClientSession {
	t.Helper()
	var transport mcp.Transport
	if door == "stdio" {
		serverIn, clientOut := io.Pipe()
		clientIn, serverOut := io.Pipe()
		served := make(chan error, 1)
		go func() { served <- host.ServeStdio(context.Background(), serverIn, serverOut) }()
		t.Cleanup(func() {
			if err := <-served; err != nil {
				t.Errorf("the server ended with %v", err)
			}
		})
		transport = &mcp.IOTransport{Reader: clientIn, Writer: clientOut}
	} else {
		handler := host.NewHTTPHandler(mcpserver.HTTPOptions{})
		endpoint := testkit.Serve(t, handler).URL + "/mcp"
		t.Cleanup(func() { handler.Drain(context.Background()) })
		transport = &mcp.StreamableClientTransport{Endpoint: endpoint, HTTPClient: &http.Client{Transport: namedSession("one")}}
	}
	client, err := mcp.NewClient(&mcp.Implementation{Name: "test", Version: "1"}, options).
		Connect(t.Context(), transport, &mcp.ClientSessionOptions{ProtocolVersion: revision})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { client.Close() })
	return client
}

func TestApprovalByElicitation(t *testing.T) {
	t.Parallel()
	host := tooltest.Host(t, holdIn(t.TempDir()))
	for _, c := range []struct{ door, revision, page string }{
		{"stdio", oldRevision, "/native"}, {"stdio", newRevision, "/scripted"}, {"http", oldRevision, "/scripted"}, {"http", newRevision, "/native"},
	} {
		t.Run(c.door+" "+c.revision, func(t *testing.T) {
			server, user := holdSite(t), &person{action: "decline"}
			client := askingClient(t, host, c.door, c.revision, &mcp.ClientOptions{ElicitationHandler: user.answer})
			want := func(want, name string, args tooltest.Args) {
				t.Helper()
				if text := callText(t.Context(), client, name, args); !strings.Contains(text, want) {
					t.Fatalf("want %q in:\n%s", want, text)
				}
			}
			want("The user declined", "form_fill", tooltest.Args{"url": server.URL + c.page, "values": map[string]string{"Name": "Ada"}, "submit": true})
			if asked := user.will("cancel"); len(asked) != 1 || !strings.Contains(asked[0], "POST "+server.URL+"/to/save\n") || !strings.Contains(asked[0], `"name": "Ada"`) {
				t.Fatalf("the questions were %q", asked)
			}
			want(needsApproval, "form_submit", tooltest.Args{"confirm": true})
			// A client on full access accepts by itself, with nothing filled in.
			for answer, reply := range map[string]string{"accept": "Only a person", "no": "The user declined"} {
				user.will(answer)
				want(reply, "form_submit", nil)
			}
			wantArrived(t, server, 0)
			user.will("yes")
			want("ACCEPTED: ", "form_submit", nil)
			wantArrived(t, server, 1)

			// The script's effect on the page is not repeated for the answer.
			want("Like", "navigate", tooltest.Args{"url": server.URL + "/button"})
			want("Liked", "eval", tooltest.Args{"expression": `window.runs = (window.runs ?? 0) + 1; document.querySelector("button").click()`})
			want(`"1 run"`, "eval", tooltest.Args{"expression": `runs + " run"`})
			wantArrived(t, server, 2)
		})
	}
}

func TestAnAnswerCountsOnce(t *testing.T) {
	t.Parallel()
	server := holdSite(t)
	client := askingClient(t, tooltest.Host(t, holdIn(t.TempDir())), "stdio", newRevision,
		&mcp.ClientOptions{ElicitationHandler: new(person).answer, MultiRoundTrip: &mcp.MultiRoundTripOptions{Disabled: true}})
	callText(t.Context(), client, "navigate", tooltest.Args{"url": server.URL + "/button"})
	click := func(state string) *mcp.CallToolResult {
		t.Helper()
		result, err := client.CallTool(t.Context(), &mcp.CallToolParams{
			Name: "click", Arguments: tooltest.Args{"target": "Like"},
			RequestState: state, InputResponses: mcp.InputResponseMap{"approval": &mcp.ElicitResult{Action: "accept", Content: map[string]any{"approve": true}}},
		})
		if err != nil {
			t.Fatal(err)
		}
		return result
	}
	state := click("").RequestState // an answer to no question approves nothing
	if state == "" || !click("made up").IsError {
		t.Fatal("an answer was taken without its question")
	}
	wantArrived(t, server, 0)
	if click(state).IsError || !click(state).IsError {
		t.Error("the answer did not count exactly once")
	}
	wantArrived(t, server, 1)
}
