package researchtools_test

import (
	"fmt"
	"io"
	"net/http"
	"strconv"
	"testing"

	"github.com/readback-mcp/readback/fixtures/testkit"
	"github.com/readback-mcp/readback/mcpserver"
	"github.com/readback-mcp/readback/mcpserver/internal/tooltest"
)

func TestSearch(t *testing.T) {
	t.Parallel()
	has(t, tooltest.New(t, withoutChrome).Want("ERROR no_search", "search", tooltest.Args{"query": "tides"}), "READBACK_SEARXNG_URL", "READBACK_BRAVE_KEY")

	instance := testkit.Serve(t, http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		_, _ = io.WriteString(w, `{"results":[{"title":"Tides","url":"https://tides.example/","content":"The range is nine metres at springs."}]}`)
	}))
	s := tooltest.New(t, withoutChrome, func(c *mcpserver.Config) { c.Research.SearXNG = instance.URL })
	has(t, s.Call("search", tooltest.Args{"query": "tidal range"}), "not evidence", "1. Tides\nhttps://tides.example/\nThe range")
	s.Want("NOT READ", "cite", tooltest.Args{"url": "https://tides.example/", "quote": "The range is nine metres"})
	for _, limit := range []any{0, 1.5, 101} {
		s.Want("ERROR bad_argument", "search", tooltest.Args{"query": "tides", "limit": limit})
	}
}

func TestOpenManyCrawlAndLinks(t *testing.T) {
	t.Parallel()
	base, s := testkit.Sites(t).URL+"/research/", tooltest.New(t, withoutChrome)
	urls := []string{base + "tidal", base + "turbines", base + "costs", base + "archive", "file:///notes.txt"}
	has(t, s.Call("open_many", tooltest.Args{"urls": urls, "query": "turbine"}), "Read 3 of 5", "\nPAYWALL", `NOT READ "`+base+"archive", "\nBLOCKED")
	for i := range 6 {
		urls = append(urls, base+strconv.Itoa(i))
	}
	s.Want("ERROR bad_argument", "open_many", tooltest.Args{"urls": urls})

	has(t, s.Want("READ 4 pages, 2 not read", "crawl", tooltest.Args{"url": base, "prefix": "/research/", "query": "turbines", "mode": "static"}),
		"bot wall", "["+base+"turbines offset", "!PARTIAL")
	var progress string
	has(t, s.Raw().Call(t.Context(), mcpserver.Request{
		Tool: "crawl", Args: fmt.Appendf(nil, `{"url":%q,"max_pages":2}`, base),
		Progress: func(done, total int, _ string) { progress += fmt.Sprintf("%d/%d ", done, total) },
	}), "READ 2 pages", "\nPARTIAL")
	if progress != "1/2 2/2 " {
		t.Errorf("progress: %s", progress)
	}

	has(t, s.Call("links", tooltest.Args{"url": base, "query": "turbine"}), "1 matching", "Inside the turbines "+base+"turbines")
	has(t, s.Call("links", tooltest.Args{"url": base, "limit": 2}), "2 shown", "offset 2")
	has(t, s.Call("links", tooltest.Args{"url": base, "scope": "external"}), "0 matching")
}

// shop lists 13 lamps, five to a page.
func shop(w http.ResponseWriter, r *http.Request) {
	page, _ := strconv.Atoi(r.URL.Query().Get("page"))
	page = max(page, 1)
	fmt.Fprintf(w, "<!doctype html><main><h1>Lamps</h1><p>Showing %d–%d of 13</p><div>", 5*page-4, min(5*page, 13))
	for i := 5*page - 4; i <= min(5*page, 13); i++ {
		fmt.Fprintf(w, `<div class="card"><h3><a href="/lamp/%d">Harbour lamp %[1]d</a></h3><p>Brass, for the quay.</p><span class="price">$%d.50</span></div>`, i, 9*i)
	}
	if fmt.Fprint(w, "</div>"); page < 3 {
		fmt.Fprintf(w, `<nav><a href="?page=%d">Next</a></nav>`, page+1)
	}
}

func TestExtract(t *testing.T) {
	t.Parallel()
	lamps, s := testkit.Serve(t, http.HandlerFunc(shop)).URL, tooltest.New(t, withoutChrome)
	has(t, s.Want("PARTIAL: 5 of 13", "extract", tooltest.Args{"url": lamps, "max_pages": 1}), "?page=2")
	has(t, s.Want("COMPLETE: 13 of 13", "extract", tooltest.Args{"url": lamps, "where": "price > 100", "columns": []string{"title", "price"}}),
		"2 of the 13 match", "title | price\nHarbour lamp 12 | $108.50\nHarbour lamp 13 | $117.50\n")
	has(t, s.Call("extract", tooltest.Args{"url": lamps, "limit": 2, "offset": 4}), "lamp 5", "lamp 6", "!lamp 7", "offset 6")
	has(t, s.Want("ERROR bad_argument", "extract", tooltest.Args{"url": lamps, "where": "weight < 2"}), `"price"`)

	site := testkit.Serve(t, testkit.Pages(map[string]string{"/prose": filler, "/": `
		<table><caption>Ports</caption><tr><th>Port<th>Range<tr><td>Avon<td>14<tr><td>Tay<td>5</table>
		<table><caption>Crews</caption><tr><th>Boat<th>Hands<tr><td>Tern<td>4<tr><td>Skua | II<td>6</table>`})).URL
	has(t, s.Want("UNKNOWN: 2 rows", "extract", tooltest.Args{"url": site}), "Avon | 14", "2: table of 2, Crews")
	for _, args := range []tooltest.Args{{"from": "crews"}, {"from": 2}, {"where": "hands >= 6"}, {"where": "skua"}} {
		args["url"] = site
		s.Want(`Skua \| II | 6`, "extract", args)
	}
	s.Want("ERROR not_found", "extract", tooltest.Args{"url": site, "from": "cargo"})
	s.Want("UNKNOWN: no table", "extract", tooltest.Args{"url": site + "/prose"})
}
