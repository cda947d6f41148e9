package researchtools_test

import (
	"fmt"
	"html"
	"net/http"
	"sync/atomic"
	"testing"

	"github.com/readback-mcp/readback/fixtures/testkit"
	"github.com/readback-mcp/readback/mcpserver/internal/tooltest"
)

func TestTheAgentsOwnWordsAreNoEvidence(t *testing.T) {
	t.Parallel()
	const claim = "The moon is made of green cheese"
	var comment atomic.Value
	comment.Store("")
	server := testkit.Serve(t, http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.Method == http.MethodPost {
			comment.Store(r.FormValue("comment"))
		}
		fmt.Fprintf(w, `<!doctype html><title>Guests</title><h1>Guest book</h1><p>The house was built in 1890.</p><p>%s</p>
			<form method="post"><label>Comment <input name="comment"></label></form>`, html.EscapeString(comment.Load().(string)))
	}))
	s := tooltest.New(t)
	s.Call("navigate", tooltest.Args{"url": server.URL + "/sign"})
	s.Call("type", tooltest.Args{"target": "Comment", "text": claim, "submit": true})
	testkit.Eventually(t, "the comment to be posted", func() bool { return comment.Load() == claim })

	elsewhere := server.URL + "/comments"
	s.Want(claim, "read", tooltest.Args{"url": elsewhere, "mode": "static"})
	s.Want("NOT VERIFIED: text that you typed", "cite", tooltest.Args{"url": elsewhere, "quote": claim})
	s.Want("VERIFIED [1]", "cite", tooltest.Args{"url": elsewhere, "quote": "The house was built in 1890"})

	s.Call("eval", tooltest.Args{"expression": `document.querySelector("p").textContent = "The house was built in 1066."`})
	s.Want("1066", "read", nil)
	s.Want("NOT VERIFIED: your script ran", "cite", tooltest.Args{"url": server.URL + "/sign", "quote": "The house was built in 1066"})
}
