package canarytest_test

import (
	"net/http"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/readback-mcp/readback/fixtures/testkit"
	"github.com/readback-mcp/readback/mcpserver"
	"github.com/readback-mcp/readback/mcpserver/internal/tooltest"
)

// Nobody types these secrets: the server puts them into an address and a field.
func TestWhatTheServerPutThere(t *testing.T) {
	const token, password = "Tk7Qm2Xw9Lp4Rz8B", "Fy6Nd3Hs8Jc1"
	pages := testkit.Pages(map[string]string{
		"/mail":  `<main><p>Somebody asked for a new password. <a href="/reset?user=7&token=` + token + `">Choose one</a></p></main>`,
		"/reset": `<main><p>This page lets you choose another.</p><label>Current <input type="password" name="c" value="` + password + `"></label></main>`,
	})
	server := testkit.Serve(t, http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.URL.Path == "/reset" && r.FormValue("token") != token {
			http.Error(w, "The link is wrong", http.StatusForbidden)
			return
		}
		pages.ServeHTTP(w, r)
	}))
	home := filepath.Join(t.TempDir(), "home")
	w := &watcher{T: t, traces: []string{strings.ToLower(token), strings.ToLower(password)}}
	w.session = tooltest.New(t, func(c *mcpserver.Config) { c.Home = home }).Raw()

	link := regexp.MustCompile(`http\S+token=\[token\d+\]`).FindString(w.call("[token", "links", args{"url": server.URL + "/mail"}).Text)
	w.call("choose another", "read", args{"url": link})
	w.call("VERIFIED", "cite", args{"url": link, "quote": "This page lets you choose another."})
	w.call("EVIDENCE", "evidence", args{"export": true})
	w.call("choose another", "crawl", args{"url": server.URL + "/mail", "query": "choose another"})
	w.call("choose another", "navigate", args{"url": link})
	w.call("[token", "tabs", nil)
	w.call("[secret]", "diagnostics", args{"all": true})
	w.call("[secret]", "eval", args{"expression": "location.href + ' ' + document.body.innerHTML"})
	w.session.Call(t.Context(), mcpserver.Request{Tool: "navigate", Args: []byte(`{"url":"` + strings.Replace(link, "/reset", "/elsewhere", 1) + `"}`)})
	for _, r := range server.Received() {
		if r.Path == "/elsewhere" && r.Query.Get("token") == token {
			t.Error("the token went to another address than its own")
		}
	}
	w.session.Close()
	w.files(home, "trace.jsonl", "evidence")
}
