package memorytools_test

import (
	"io"
	"net/http"
	"testing"

	"github.com/readback-mcp/readback/fixtures/testkit"
	"github.com/readback-mcp/readback/mcpserver"
)

func TestAKeptPageHoldsNoHiddenText(t *testing.T) {
	t.Parallel()
	server := testkit.Serve(t, http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		switch r.URL.Path {
		case "/fares.css":
			w.Header().Set("Content-Type", "text/css")
			_, _ = io.WriteString(w, ".old { display: none }")
		case "/lost.css":
			w.WriteHeader(http.StatusInternalServerError)
		default:
			_, _ = io.WriteString(w, `<!doctype html><link rel=stylesheet href="`+r.URL.Path+`.css"><h1>Ferry</h1>
				<p>The crossing costs nine pounds for an adult.</p><p class=old>The crossing is free on Sundays.</p>`)
		}
	}))
	home := t.TempDir()
	first := at(t, home, mcpserver.MemoryConfig{KeepSources: true})
	first.Want("READ", "read", args{"url": server.URL + "/fares"})
	first.Want("was not kept: a style sheet", "read", args{"url": server.URL + "/lost"})

	later := at(t, home, mcpserver.MemoryConfig{})
	later.Want("VERIFIED [1]", "cite", args{"url": server.URL + "/fares", "quote": "costs nine pounds for an adult"})
	later.Want("NOT VERIFIED", "cite", args{"url": server.URL + "/fares", "quote": "The crossing is free on Sundays"})
	later.Want("NOT READ", "cite", args{"url": server.URL + "/lost", "quote": "The crossing is free on Sundays"})
}
