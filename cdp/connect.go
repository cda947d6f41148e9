package cdp

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/url"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"time"

	"github.com/coder/websocket"
)

// connectTimeout leaves a person time to answer Chrome's "Allow remote debugging?".
const connectTimeout = 45 * time.Second

// Connect attaches to a running browser without touching its tabs. The endpoint
// is its debugging address (http://host:port, host:port, or a ws:// or wss://
// URL) or its user-data folder. Of the options only Intercept applies. The
// context bounds the attempt, which is given 45 seconds at most. The error is an
// [*Error], which never holds the endpoint's credentials, path or query, or the
// context's if that was cancelled.
func Connect(ctx context.Context, endpoint string, opts Options) (*Chrome, error) {
	ctx, cancel := context.WithTimeout(ctx, connectTimeout)
	defer cancel()
	u, err := parseEndpoint(endpoint)
	if err != nil {
		return nil, err
	}
	c, err := attach(ctx, u, opts)
	if err == nil || errors.Is(err, context.Canceled) {
		return c, withoutURL(err)
	}
	return nil, &Error{codeAttachFailed, fmt.Sprintf("no browser could be attached to at %s: %v", u.Host, withoutURL(err)),
		"Start it with --remote-debugging-port and a --user-data-dir of its own, and allow the connection if it asks; or leave out --cdp-url"}
}

func withoutURL(err error) error {
	if wrapped, ok := errors.AsType[*url.Error](err); ok {
		return wrapped.Err
	}
	return err
}

func parseEndpoint(endpoint string) (*url.URL, error) {
	if dir := thisMachine().expand(endpoint); isDir(dir) {
		return activePort(dir)
	}
	if _, _, err := net.SplitHostPort(endpoint); err == nil && !strings.ContainsAny(endpoint, `/\`) {
		endpoint = "http://" + endpoint
	}
	if u, err := url.Parse(endpoint); err == nil && u.Host != "" {
		switch u.Scheme {
		case "http", "https", "ws", "wss":
			return u, nil
		}
	}
	return nil, &Error{codeAttachFailed, "--cdp-url is neither a debugging address nor a folder",
		"Pass http://127.0.0.1:9222, a ws:// URL, or the browser's user-data folder"}
}

// activePort reads the address that a browser leaves in its user-data folder.
func activePort(dir string) (*url.URL, error) {
	data, _ := os.ReadFile(filepath.Join(dir, "DevToolsActivePort"))
	if lines := strings.Fields(string(data)); len(lines) == 2 {
		if _, err := strconv.ParseUint(lines[0], 10, 16); err == nil {
			return &url.URL{Scheme: "ws", Host: "127.0.0.1:" + lines[0], Path: lines[1]}, nil
		}
	}
	return nil, &Error{codeAttachFailed,
		"no browser offers debugging in " + dir + " (it has no usable DevToolsActivePort file), and Chrome 136 and later ignore --remote-debugging-port on the everyday profile",
		dedicatedProfile + ", or turn debugging on at chrome://inspect/#remote-debugging"}
}

func attach(ctx context.Context, u *url.URL, opts Options) (*Chrome, error) {
	transport := &http.Transport{Proxy: http.ProxyFromEnvironment}
	defer transport.CloseIdleConnections()
	httpClient := &http.Client{Transport: transport}
	if strings.HasPrefix(u.Scheme, "http") {
		var err error
		if u, err = socketURL(ctx, httpClient, u); err != nil {
			return nil, err
		}
	}
	conn, _, err := websocket.Dial(ctx, u.String(), &websocket.DialOptions{HTTPClient: httpClient}) //nolint:bodyclose // Dial owns the body
	if err != nil {
		return nil, err
	}
	conn.SetReadLimit(maxFrame)
	c := &Chrome{client: newClient(socket{conn})}
	if err := c.handshake(ctx, opts); err != nil {
		c.client.close()
		return nil, err
	}
	return c, nil
}

// socketURL asks an HTTP endpoint for the browser's WebSocket. Only the path is
// taken from the answer: behind a port mapping, the host that a browser names
// for itself is not the one that reaches it.
func socketURL(ctx context.Context, httpClient *http.Client, u *url.URL) (*url.URL, error) {
	version := *u
	version.Path = strings.TrimSuffix(strings.TrimSuffix(u.Path, "/"), "/json/version") + "/json/version"
	req, err := http.NewRequestWithContext(ctx, http.MethodGet, version.String(), nil)
	if err != nil {
		return nil, err
	}
	res, err := httpClient.Do(req)
	if err != nil {
		return nil, err
	}
	defer res.Body.Close()
	body, _ := io.ReadAll(io.LimitReader(res.Body, 1<<20))
	if strings.Contains(string(body), "Host header is specified") {
		return nil, errors.New("it accepts only localhost or an IP address as its name")
	}
	var info struct{ WebSocketDebuggerURL string }
	_ = json.Unmarshal(body, &info) // judged by the URL below
	named, err := url.Parse(info.WebSocketDebuggerURL)
	if err != nil || named.Host == "" {
		return nil, fmt.Errorf("what answers there (HTTP %d) is not a debugging endpoint", res.StatusCode)
	}
	named.Scheme, named.Host, named.User = "ws"+strings.TrimPrefix(u.Scheme, "http"), u.Host, u.User
	if named.RawQuery == "" {
		named.RawQuery = u.RawQuery
	}
	return named, nil
}

// socket is the transport of an attached browser.
type socket struct{ conn *websocket.Conn }

func (s socket) read() ([]byte, error) {
	_, message, err := s.conn.Read(context.Background())
	return message, err
}

func (s socket) write(message []byte) error {
	return s.conn.Write(context.Background(), websocket.MessageText, message)
}

func (s socket) Close() error { return s.conn.CloseNow() }
