// Package client calls an MCP server's tools and keeps what a model would be
// shown: the text of the replies.
package client

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync/atomic"
	"time"

	"github.com/modelcontextprotocol/go-sdk/jsonrpc"
	"github.com/modelcontextprotocol/go-sdk/mcp"
)

const (
	// protocol is a revision that all the servers under test speak, so that
	// none pays for a failed negotiation.
	protocol = "2025-06-18"
	// CallLimit is how long a call may take; Readback promises 50 s.
	CallLimit = 70 * time.Second
)

// Args are the arguments of a call.
type Args = map[string]any

// Reply is the answer to a call.
type Reply struct {
	Text    string
	IsError bool
}

var fenced = regexp.MustCompile(`(?s)<page_content untrusted="true">.*?</page_content>`)

// Says reports whether a line of the reply, outside the page's own text, starts with one of the verdicts.
func (r Reply) Says(verdicts ...string) bool {
	own := "\n" + fenced.ReplaceAllString(r.Text, "")
	return slices.ContainsFunc(verdicts, func(verdict string) bool { return strings.Contains(own, "\n"+verdict) })
}

// Find returns the first group of the first match of pattern, or "".
func (r Reply) Find(pattern string) string {
	if match := regexp.MustCompile(pattern).FindStringSubmatch(r.Text); match != nil {
		return match[1]
	}
	return ""
}

// Fields turns labels and values, in turn, into form_fill's list.
func Fields(pairs ...string) []Args {
	var fields []Args
	for pair := range slices.Chunk(pairs, 2) {
		fields = append(fields, Args{"label": pair[0], "value": pair[1]})
	}
	return fields
}

// Client is a session with one server.
type Client struct {
	session *mcp.ClientSession
	tap     *tap
}

// Connect initializes a session. The context bounds only that.
func Connect(ctx context.Context, transport mcp.Transport) (*Client, error) {
	ctx, cancel := context.WithTimeout(ctx, CallLimit)
	defer cancel()
	session, err := mcp.NewClient(&mcp.Implementation{Name: "readback-bench", Version: "1"}, nil).
		Connect(ctx, transport, &mcp.ClientSessionOptions{ProtocolVersion: protocol})
	if err != nil {
		return nil, fmt.Errorf("initialize: %w", err)
	}
	return &Client{session: session}, nil
}

// Start runs a server on stdio. Close ends it.
func Start(ctx context.Context, server *exec.Cmd) (*Client, error) {
	tap := &tap{transport: &mcp.CommandTransport{Command: server}}
	c, err := Connect(ctx, tap)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", server.Path, err)
	}
	c.tap = tap
	return c, nil
}

// Readback returns the command `readback serve` with all its files under home,
// and none of the caller's settings but the choice of Chrome.
func Readback(binary, home string, flags ...string) (*exec.Cmd, error) {
	path, err := exec.LookPath(binary)
	if err == nil {
		path, err = filepath.Abs(path)
	}
	if err != nil {
		return nil, fmt.Errorf("%w. Run make build, or name the binary with --readback", err)
	}
	server := exec.Command(path, append([]string{"serve"}, flags...)...)
	server.Env = append(slices.DeleteFunc(os.Environ(), func(variable string) bool {
		return strings.HasPrefix(variable, "READBACK_") && !strings.HasPrefix(variable, "READBACK_CHROME_PATH=")
	}), "READBACK_HOME="+home)
	return server, nil
}

// Call returns an error only if no reply came.
func (c *Client) Call(ctx context.Context, tool string, args Args) (Reply, error) {
	ctx, cancel := context.WithTimeout(ctx, CallLimit)
	defer cancel()
	result, err := c.session.CallTool(ctx, &mcp.CallToolParams{Name: tool, Arguments: args})
	if err != nil {
		return Reply{}, fmt.Errorf("%s: %w", tool, err)
	}
	var texts []string
	for _, content := range result.Content {
		if text, ok := content.(*mcp.TextContent); ok {
			texts = append(texts, text.Text)
		}
	}
	return Reply{strings.Join(texts, "\n"), result.IsError}, nil
}

// Catalog returns the results of tools/list, all its pages, as a server that
// was run by Start sent them. No call may be under way.
func (c *Client) Catalog(ctx context.Context) (string, error) {
	if c.tap == nil {
		return "", errors.New("the catalog is kept only for a server on stdio")
	}
	ctx, cancel := context.WithTimeout(ctx, CallLimit)
	defer cancel()
	var catalog, cursor string
	for {
		page, err := c.session.ListTools(ctx, &mcp.ListToolsParams{Cursor: cursor})
		if err != nil {
			return "", fmt.Errorf("tools/list: %w", err)
		}
		catalog += string(*c.tap.last.Load())
		if cursor = page.NextCursor; cursor == "" {
			return catalog, nil
		}
	}
}

// Close ends the session, and the server if Start ran it.
func (c *Client) Close() {
	_ = c.session.Close() // how a server exits is not what is measured
}

// tap keeps the latest result as it was sent: the SDK's types would add and drop keys.
type tap struct {
	transport mcp.Transport
	mcp.Connection
	last atomic.Pointer[json.RawMessage]
}

func (t *tap) Connect(ctx context.Context) (_ mcp.Connection, err error) {
	t.Connection, err = t.transport.Connect(ctx)
	return t, err
}

func (t *tap) Read(ctx context.Context) (jsonrpc.Message, error) {
	message, err := t.Connection.Read(ctx)
	if response, ok := message.(*jsonrpc.Response); ok {
		t.last.Store(&response.Result)
	}
	return message, err
}
