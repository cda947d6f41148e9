package guardtest

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"github.com/readback-mcp/readback/fixtures/testkit"
	"github.com/readback-mcp/readback/mcpserver"
	"github.com/readback-mcp/readback/mcpserver/internal/tooltest"
)

func TestAFailureIsGivenItsTrueCause(t *testing.T) {
	stopped := httptest.NewServer(http.NotFoundHandler())
	stopped.Close()
	unlisted := testkit.Serve(t, http.NotFoundHandler())
	pages := map[string]string{}
	server := testkit.Serve(t, http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		switch r.URL.Path {
		case "/drop":
			panic(http.ErrAbortHandler)
		case "/moved":
			http.Redirect(w, r, unlisted.CrossSiteURL(), http.StatusTemporaryRedirect)
		default:
			fmt.Fprint(w, "<!doctype html>"+pages[r.URL.Path])
		}
	}))
	const refused, dropped, blocked = "refused the connection", "closed the connection without an answer", "not on the allow list"
	form := `<form method=post action=%q><button>Go</button></form>`
	post := `<button onclick='fetch(%q, {method: "POST"})'>Go</button>`
	get := `<button onclick='fetch(%q)'>Go</button>`
	popup := `<button onclick='window.open(%q)'>Go</button>`
	cases := []struct{ page, address, want string }{
		{form, stopped.URL, refused}, {form, "/drop", dropped}, {form, "/moved", blocked},
		{post, stopped.URL, refused}, {post, "/drop", dropped}, {post, "/moved", blocked},
		{get, stopped.URL, refused}, {get, "/moved", "was redirected to"},
		{popup, unlisted.CrossSiteURL(), blocked}, {popup, "/moved", blocked}, {popup, stopped.URL, refused},
		{`<a target=_blank href=%q>Go</a>`, unlisted.CrossSiteURL(), blocked},
	}
	for i, c := range cases {
		pages[fmt.Sprint("/", i)] = fmt.Sprintf(c.page, c.address)
	}
	s := tooltest.New(t, func(c *mcpserver.Config) { c.Network.AllowDomains = []string{"127.0.0.1"} })
	for i, c := range cases {
		s.Want("Go", "navigate", tooltest.Args{"url": fmt.Sprint(server.URL, "/", i)})
		reply := s.Call("click", tooltest.Args{"target": "Go", "confirm": true}).Text
		all := reply + s.Call("diagnostics", nil).Text
		blamesGuard := (c.want == refused || c.want == dropped) && strings.Contains(strings.ToLower(all), "blocked")
		if !strings.Contains(reply, c.want) || strings.Contains(all, "net::ERR") || blamesGuard {
			t.Errorf("%s: want %q, and no other cause, in:\n%s", pages[fmt.Sprint("/", i)], c.want, all)
		}
	}
	if len(unlisted.Received()) > 0 {
		t.Error("a request passed the guard")
	}
}
