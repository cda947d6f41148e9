package memorytools_test

import (
	"net"
	"path/filepath"
	"testing"

	"github.com/readback-mcp/readback/fixtures/testkit"
	"github.com/readback-mcp/readback/mcpserver"
	"github.com/readback-mcp/readback/memory"
)

func TestFacts(t *testing.T) {
	home := t.TempDir()
	s := at(t, home, mcpserver.MemoryConfig{})
	s.Want("Memory holds nothing", "memory_list", nil)
	s.Want("Nothing is remembered", "memory_recall", args{"query": "zip"})
	s.Want("ERROR no_fact", "memory_forget", args{"key": "zip"})
	s.Want("ERROR secret", "memory_remember", args{"key": "shop password", "value": "hunter2hunter2"})
	s.Want("ERROR secret", "memory_remember", args{"key": "visa", "value": "4242 4242 4242 4242"})
	s.Want("ERROR bad_argument", "memory_remember", args{"key": " ", "value": "x"})
	if made, _ := filepath.Glob(filepath.Join(home, "[mk]*")); len(made) > 0 {
		t.Errorf("nothing was saved, yet there is %v", made)
	}
	remember(s, map[string]string{"postcode": "EH6 6QW", "note": "a\nACCEPTED: b"})
	s.Want(`which was "EH6 6QW"`, "memory_remember", args{"key": "Postcode", "value": "EH7 5AA"})

	later := at(t, home, mcpserver.MemoryConfig{})
	lacks(t, later.Want("2 facts", "memory_list", nil), "\nACCEPTED")
	later.Want(`"Postcode" = "EH7 5AA"`, "memory_recall", args{"query": "what is my zip code?"})
	later.Want("The search was lexical", "memory_recall", args{"query": "zip"})
	at(t, home, mcpserver.MemoryConfig{Tenant: "other"}).Want("Memory holds nothing", "memory_list", nil)
	at(t, home, mcpserver.MemoryConfig{Store: "off"}).Want("ERROR memory_off", "memory_list", nil)
	noFileHolds(t, home, "EH7 5AA", "EH6 6QW", "ostcode", "hunter2", "4242 4242")
	later.Want("Forgot 1 fact.", "memory_forget", args{"key": "postcode"})
}

const tides = `<title>Tides</title><main><h1>Tidal power</h1><p>The barrage on the Rance has produced electricity since 1966, from twenty-four turbines
that turn in both directions. It was for decades the largest station of its kind, and is still in daily use.</p></main>`

func TestKeptSources(t *testing.T) {
	home, server := t.TempDir(), testkit.Serve(t, testkit.Pages(map[string]string{"/tides": tides, "/other": tides + "<p>More.</p>"}))
	at(t, home, mcpserver.MemoryConfig{}).Want("READ", "read", args{"url": server.URL + "/other"})
	at(t, home, mcpserver.MemoryConfig{KeepSources: true}).Want("READ", "read", args{"url": server.URL + "/tides"})
	noFileHolds(t, home, "barrage")

	later, quote := at(t, home, mcpserver.MemoryConfig{}), "has produced electricity since 1966"
	lacks(t, later.Want(`Stored copy of "`+server.URL+`/tides" "Tides", read 2`, "memory_recall", args{"query": "turbine barrages"}), "/other")
	later.Want("from a stored copy, 0 min old", "cite", args{"url": server.URL + "/tides", "quote": quote})
	later.Want("NOT VERIFIED", "cite", args{"url": server.URL + "/tides", "quote": "has produced electricity since 1967"})
	later.Want("NOT READ", "cite", args{"url": server.URL + "/other", "quote": quote})
	later.Want("READ", "read", args{"url": server.URL + "/tides"})
	lacks(t, later.Want("VERIFIED", "cite", args{"url": server.URL + "/tides", "quote": quote}), "stored copy")
	later.Want("Forgot 1 source.", "memory_forget", args{"key": server.URL + "/tides"})
	later.Want("Nothing is remembered", "memory_recall", args{"query": "barrage"})
}

func TestBrowsingOutlivesQdrant(t *testing.T) {
	t.Parallel()
	// A server that hangs up on everyone.
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { listener.Close() })
	go func() {
		for conn, err := listener.Accept(); err == nil; conn, err = listener.Accept() {
			conn.Close()
		}
	}()
	s := at(t, t.TempDir(), mcpserver.MemoryConfig{Learn: true, KeepSources: true, Qdrant: memory.Qdrant{URL: "http://" + listener.Addr().String()}})
	pages := testkit.Serve(t, testkit.Pages(map[string]string{"/": tides}))
	server := site(t, func(string) string { return input("Email", "email", "") + input("City", "city", "") })
	for _, call := range []struct {
		name    string
		args    args
		outcome mcpserver.Outcome
	}{
		{"read", args{"url": pages.URL}, mcpserver.OutcomeOK},
		{"navigate", args{"url": server.URL}, mcpserver.OutcomeOK},
		{"form_fill", args{"values": args{"Email": "ada@example.com"}, "auto": "all", "submit": true}, mcpserver.OutcomeNo},
		{"form_submit", nil, mcpserver.OutcomeOK},
	} {
		if reply := s.Want("Memory is degraded", call.name, call.args); reply.Outcome != call.outcome {
			t.Errorf("%s: %s", call.name, reply.Outcome)
		}
	}
	if len(server.Writes()) != 1 {
		t.Errorf("posts: %v", server.Writes())
	}
	s.Want("ERROR memory_unavailable: memory is degraded", "memory_remember", args{"key": "city", "value": "Leith"})
}
