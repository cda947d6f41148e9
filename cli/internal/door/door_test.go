package door

import (
	"context"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
)

func TestGuard(t *testing.T) {
	const token = "0123456789abcdef"
	local, remote := guard{local: true}, guard{token: token, hosts: []string{"browser.test"}}
	for _, c := range []struct {
		guard                       guard
		path, host, origin, bearing string
		want                        int
	}{
		{local, "/mcp", "127.0.0.1:1", "", "", 200},
		{local, "/mcp", "[::1]:1", "", "", 200},
		{local, "/mcp", "LOCALHOST:1", "http://localhost:1", "", 200},
		{local, "/mcp", "rebound.test:1", "http://rebound.test:1", "", 403},
		{local, "/mcp", "192.0.2.1:1", "", "", 403},
		{local, "/mcp", "localhost:1", "http://localhost:2", "", 403},
		{local, "/mcp", "localhost:1", "null", "", 403},
		{remote, "/mcp", "192.0.2.1:1", "", "Bearer " + token, 200},
		{remote, "/mcp", "browser.test", "", "bearer " + token, 200},
		{remote, "/mcp", "other.test", "", "Bearer " + token, 403},
		{remote, "/mcp", "browser.test", "", "", 401},
		{remote, "/mcp", "browser.test", "", "Bearer " + token[1:], 401},
		{remote, "/.well-known/agent-card.json", "browser.test", "", "", 200},
	} {
		request := httptest.NewRequest(http.MethodGet, c.path, nil)
		request.Host = c.host
		request.Header.Set("Origin", c.origin)
		request.Header.Set("Authorization", c.bearing)
		response := httptest.NewRecorder()
		c.guard.wrap(http.HandlerFunc(func(http.ResponseWriter, *http.Request) {})).ServeHTTP(response, request)
		if response.Code != c.want {
			t.Errorf("%+v: got %d", c, response.Code)
		}
	}
}

func TestRemoteCallersNeedAToken(t *testing.T) {
	for addr, hosts := range map[string][]string{"0.0.0.0:0": nil, "127.0.0.1:0": {"browser.test"}} {
		if _, err := Open(addr, "short", hosts); err == nil || !strings.Contains(err.Error(), "READBACK_TOKEN") {
			t.Errorf("%s: got %v", addr, err)
		}
	}
}

type slowService struct {
	http.Handler
	draining, finished chan struct{}
}

func (s slowService) Drain(context.Context) {
	close(s.draining)
	<-s.finished
}

func TestDrain(t *testing.T) {
	d, err := Open(":0", "", nil)
	if err != nil {
		t.Fatal(err)
	}
	if d.Remote() {
		t.Fatalf("%s is not loopback", d.URL())
	}
	service := slowService{http.NotFoundHandler(), make(chan struct{}), make(chan struct{})}
	ctx, stop := context.WithCancel(t.Context())
	served := make(chan error)
	go func() { served <- d.Serve(ctx, service) }()
	expect := func(statuses map[string]int) {
		t.Helper()
		for path, want := range statuses {
			response, err := http.Get(d.URL() + path)
			if err != nil {
				t.Fatal(err)
			}
			if response.Body.Close(); response.StatusCode != want {
				t.Errorf("%s: got %d, want %d", path, response.StatusCode, want)
			}
		}
	}
	expect(map[string]int{"/healthz": 200, "/readyz": 200, "/mcp": 404})
	stop()
	<-service.draining
	expect(map[string]int{"/healthz": 200, "/readyz": 503, "/mcp": 503})
	close(service.finished)
	if err := <-served; err != nil {
		t.Error(err)
	}
}
