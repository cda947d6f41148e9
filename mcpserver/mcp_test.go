package mcpserver_test

import (
	"context"
	"encoding/json"
	"fmt"
	"io"
	"net"
	"net/http"
	"slices"
	"strings"
	"testing"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/readback-mcp/readback/fixtures/testkit"
	"github.com/readback-mcp/readback/mcpserver"
	"github.com/readback-mcp/readback/mcpserver/internal/tooltest"
)

// connectStdio returns a client of a new host, over pipes.
func connectStdio(t *testing.T, changes ...func(*mcpserver.Config)) *mcp.ClientSession {
	t.Helper()
	return connectStdioAs(t, "", changes...)
}

func connectStdioAs(t *testing.T, revision string, changes ...func(*mcpserver.Config)) *mcp.ClientSession {
	t.Helper()
	host := tooltest.Host(t, changes...)
	serverIn, clientOut := io.Pipe()
	clientIn, serverOut := io.Pipe()
	served := make(chan error, 1)
	go func() { served <- host.ServeStdio(context.Background(), serverIn, serverOut) }()
	client := connectTo(t, &mcp.IOTransport{Reader: clientIn, Writer: clientOut}, revision)
	t.Cleanup(func() {
		client.Close()
		if err := <-served; err != nil {
			t.Errorf("the server ended with %v", err)
		}
	})
	return client
}

func connectTo(t *testing.T, transport mcp.Transport, revision string) *mcp.ClientSession {
	t.Helper()
	client, err := mcp.NewClient(&mcp.Implementation{Name: "test", Version: "1"}, nil).
		Connect(t.Context(), transport, &mcp.ClientSessionOptions{ProtocolVersion: revision})
	if err != nil {
		t.Fatal(err)
	}
	return client
}

// callText returns the text of a reply, or of the protocol's error.
func callText(ctx context.Context, client *mcp.ClientSession, name string, args tooltest.Args) string {
	result, err := client.CallTool(ctx, &mcp.CallToolParams{Name: name, Arguments: args})
	if err != nil {
		return err.Error()
	}
	return result.Content[0].(*mcp.TextContent).Text
}

func listTools(t *testing.T, set string) []*mcp.Tool {
	t.Helper()
	list, err := connectStdio(t, func(c *mcpserver.Config) { c.Tools = set }).ListTools(t.Context(), nil)
	if err != nil {
		t.Fatal(err)
	}
	return list.Tools
}

func TestEverySetReachesEveryTool(t *testing.T) {
	for set, size := range map[string]int{"auto": 15, "lean": 1, "core": 17, "research": 10, "forms": 10, "all": len(mcpserver.Tools())} {
		tools := listTools(t, set)
		if len(tools) != size {
			t.Errorf("%s lists %d tools, want %d", set, len(tools), size)
		}
		reachable := strings.Fields(strings.TrimSuffix(tools[len(tools)-1].Description, "."))
		for _, listed := range tools {
			reachable = append(reachable, listed.Name)
		}
		for _, info := range mcpserver.Tools() {
			if !slices.Contains(reachable, info.Name) {
				t.Errorf("%s neither lists nor names %s", set, info.Name)
			}
		}
	}
}

func TestUnlistedToolsCanBeCalled(t *testing.T) {
	page := testkit.Sites(t).URL + "/research/tidal"
	client := connectStdio(t, func(c *mcpserver.Config) { c.Tools, c.Structured = "lean", true })
	for _, c := range []struct {
		name string
		args tooltest.Args
		want string
	}{
		{"read", tooltest.Args{"url": page}, "READ"},
		{"tool", tooltest.Args{"name": "read", "args": tooltest.Args{"url": page}}, "READ"},
		{"tool", tooltest.Args{"name": "read", "args": `{"url":"` + page + `"}`}, "READ"},
		{"tool", tooltest.Args{"name": "cite"}, "cite: "},
		{"tool", tooltest.Args{"name": "nothing"}, "ERROR unknown_tool"},
		{"tool", nil, "navigate: "},
	} {
		if text := callText(t.Context(), client, c.name, c.args); !strings.HasPrefix(text, c.want) {
			t.Errorf("%s %v: got %s", c.name, c.args, text)
		}
	}
	result, err := client.CallTool(t.Context(), &mcp.CallToolParams{Name: "read", Arguments: tooltest.Args{"url": page}})
	if err != nil {
		t.Fatal(err)
	}
	if typed := result.StructuredContent.(map[string]any); typed["verdict"] != "READ" || typed["result"] == nil {
		t.Errorf("structured content: %v", typed)
	}
}

// schemaFaults lists what some client would reject in a schema node.
func schemaFaults(path string, node map[string]any) (faults []string) {
	for key := range node {
		if !slices.Contains([]string{"type", "description", "enum", "minimum", "maximum", "items", "properties", "required"}, key) {
			faults = append(faults, path+" uses "+key)
		}
	}
	kind, typed := node["type"].(string)
	properties, hasProperties := node["properties"].(map[string]any)
	items, hasItems := node["items"].(map[string]any)
	if !typed || kind == "object" && !hasProperties || kind == "array" && !hasItems {
		faults = append(faults, path+" is not fully typed")
	}
	if hasItems {
		faults = append(faults, schemaFaults(path+"[]", items)...)
	}
	for name, child := range properties {
		faults = append(faults, schemaFaults(path+"."+name, child.(map[string]any))...)
	}
	return faults
}

func TestSchemasSuitEveryClient(t *testing.T) {
	if faults := schemaFaults("bad", map[string]any{"type": "object", "exclusiveMinimum": 0}); len(faults) != 2 {
		t.Fatalf("the check finds %q", faults)
	}
	for _, listed := range listTools(t, "all") {
		for _, fault := range schemaFaults(listed.Name, listed.InputSchema.(map[string]any)) {
			t.Error(fault)
		}
		if listed.Description == "" || listed.OutputSchema != nil {
			t.Errorf("%s has no description, or has an output schema", listed.Name)
		}
	}
}

func TestBadInputGivesAnErrorAndTheServerCarriesOn(t *testing.T) {
	site := testkit.Sites(t)
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	refusing := "http://" + listener.Addr().String()
	listener.Close()

	client := connectStdio(t, func(c *mcpserver.Config) { c.ChromePath = t.TempDir() + "/no-chrome" })
	for _, c := range []struct {
		name string
		args tooltest.Args
	}{
		{"read", tooltest.Args{"url": "http://"}},
		{"read", tooltest.Args{"address": site.URL}},
		{"read", tooltest.Args{"url": refusing}},
		{"navigate", tooltest.Args{"url": site.URL}},
	} {
		result, err := client.CallTool(t.Context(), &mcp.CallToolParams{Name: c.name, Arguments: c.args})
		if err != nil {
			t.Fatal(err)
		}
		text := result.Content[0].(*mcp.TextContent).Text
		if !result.IsError || !strings.HasPrefix(text, "ERROR ") || !strings.Contains(text, ". ") {
			t.Errorf("%s %v: got %s", c.name, c.args, text)
		}
	}
	// With no Chrome to start, this also shows that a static read starts none.
	if text := callText(t.Context(), client, "read", tooltest.Args{"url": site.URL + "/research/tidal"}); !strings.HasPrefix(text, "READ") {
		t.Errorf("got %s", text)
	}
}

func TestPingPassesACallAndCancellationStopsIt(t *testing.T) {
	arrived, dropped := make(chan struct{}), make(chan struct{})
	site := testkit.Serve(t, http.HandlerFunc(func(_ http.ResponseWriter, r *http.Request) {
		close(arrived)
		<-r.Context().Done()
		close(dropped)
	}))
	client := connectStdioAs(t, "2025-11-25")

	ctx, cancel := context.WithCancel(t.Context())
	go callText(ctx, client, "read", tooltest.Args{"url": site.URL})
	<-arrived
	if err := client.Ping(t.Context(), nil); err != nil {
		t.Error(err)
	}
	select {
	case <-dropped:
		t.Error("the ping waited for the call")
	default:
	}
	cancel()
	<-dropped
	if text := callText(t.Context(), client, "evidence", nil); strings.Contains(text, "time") {
		t.Errorf("the call timed out instead of being cancelled: %s", text)
	}
}

func ExampleSession_Call() {
	host, err := mcpserver.New(mcpserver.Config{})
	if err != nil {
		panic(err)
	}
	defer host.Close()
	session := host.NewSession()
	defer session.Close()

	args, _ := json.Marshal(map[string]string{"url": "https://example.com/", "quote": "a page that nobody has read"})
	reply := session.Call(context.Background(), mcpserver.Request{Tool: "cite", Args: args})
	fmt.Println(reply.Verdict, reply.Outcome)
	// Output: NOT READ no
}
