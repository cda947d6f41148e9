package browsetools_test

import (
	"net/http"
	"strings"
	"sync"
	"testing"

	"github.com/readback-mcp/readback/mcpserver/internal/tooltest"
)

func TestTabs(t *testing.T) {
	s, server := visit(t, routes{"/": `<title>First</title><a href=/popup target=_blank>Pop</a>`, "/second": `<p>Second`,
		"/popup": `<button onclick="window.close()">Bye</button>`})
	s.Want("t2 ", "tabs", args{"open": server.URL + "/second"})
	s.Want("Second", "snapshot", nil)
	s.Want("New tab t3", "click", args{"target": "Pop", "tab": "t1"})
	s.Want("t3 ", "tabs", args{"select": "t3"})
	s.Want("closed its tab", "click", args{"target": "Bye"})
	wantText(t, s.Call("snapshot", nil), "Second", "Tab t3 is closed")
	wantText(t, s.Call("tabs", args{"close": "t2"}), `"First" (current)`, "!t2")
	s.Want("BLOCKED", "tabs", args{"open": "chrome://version"})
	wantText(t, s.Call("tabs", nil), `"First" (current)`, "!t4")
	s.Want("ERROR no_tab", "tabs", args{"select": "t2"})
}

func TestTabsWorkSideBySide(t *testing.T) {
	// Each page is sent only once the other has been asked for, so taking turns would never end.
	var asked sync.WaitGroup
	asked.Add(2)
	meet := func(w http.ResponseWriter, r *http.Request) {
		asked.Done()
		asked.Wait()
		_, _ = w.Write([]byte("page " + r.URL.Path))
	}
	s, server := visit(t, routes{"/": `<p>Start`, "/t1": meet, "/t2": meet})
	s.Want("t2 ", "tabs", args{"open": server.URL})
	var agents sync.WaitGroup
	for _, tab := range []string{"t1", "t2"} {
		agents.Go(func() {
			s.Call("navigate", args{"url": "/" + tab, "tab": tab})
			wantText(t, s.Call("snapshot", args{"tab": tab}), "page /"+tab)
		})
	}
	agents.Wait()
}

func TestContextKeepsNotes(t *testing.T) {
	t.Parallel()
	s := tooltest.New(t)
	s.Want("No tab is open", "tabs", nil)
	s.Want("Saved", "context", args{"key": "order", "value": "A-1042"})
	s.Want(`"order": "A-1042"`, "context", nil)
	s.Want("ERROR too_large", "context", args{"key": "order", "value": strings.Repeat("x", 9000)})
	s.Want("A-1042", "context", args{"key": "order"})
	s.Want("Removed", "context", args{"key": "order", "value": ""})
	s.Want("ERROR no_note", "context", args{"key": "order"})
}
