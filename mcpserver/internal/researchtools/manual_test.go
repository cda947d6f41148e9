package researchtools_test

import (
	"fmt"
	"net/http"
	"strings"
	"testing"

	"github.com/readback-mcp/readback/fixtures/testkit"
	"github.com/readback-mcp/readback/mcpserver"
	"github.com/readback-mcp/readback/mcpserver/internal/tooltest"
)

// manual has a page in the shape of DocBook's output, one in Sphinx's, and their index.
var manual = map[string]string{
	"/resource.html": `<title>Resources</title><nav id=menu><a href=/index>Index</a> <a href=/shutil.html>Files</a></nav><main><h2>Memory</h2>` + strings.Repeat(filler, 80) + `<dl>
		<dt id=GUC-WORK-MEM><code>work_mem</code> (<code>integer</code>)<dd><p>Sets the memory for a sort. The default is 4MB.
		<dt id=GUC-DECODING><code>decoding_work_mem</code> (<code>integer</code>)<dd><p>Like work_mem, but its default is 64MB, a higher default than that of work_mem.
		<dt id=GUC-STACK><code>max_stack_depth</code> (<code>integer</code>)<dd><p>Limits the stack. The default is 2MB.</dl>
		<table><tr><th>Function<th>Result<tr><td><code>abs(x)</code><td>The size.<tr id=ceil><td><code>ceil(x)</code><td>The next integer.</table></main>`,
	"/shutil.html": `<title>shutil</title><main><h1>shutil</h1><p>To empty a folder, call shutil.rmtree; shutil.rmtree can fail. See <a href=/resource.html>the limits</a>.</p>` + filler + `
		<dl><dt class=sig id=shutil.rmtree><span id=old-name></span>shutil.rmtree(path)<dd><p>Delete a whole tree.</dl>
		<dl><dt class=sig id=shutil.move>shutil.move(a, b)<dd><p>Move a tree.</dl></main>`,
	"/index": `<title>Index</title><dl><dt>sort, <a href=/resource.html#a>Memory</a><dt>sort memory, <a href=/resource.html#b>Memory</a>
		<dt>work_mem, <a href=/resource.html#GUC-WORK-MEM>Memory</a><dd><dl><dt>for a sort, <a href=/resource.html#c>Memory</a></dl></dl>`,
}

func firstPassage(t *testing.T, reply mcpserver.Reply) string {
	t.Helper()
	passages := typed[struct{ Passages []struct{ Text string } }](t, reply).Passages
	if len(passages) == 0 {
		t.Fatal(reply.Text)
	}
	return passages[0].Text
}

func TestANameFindsItsDefinition(t *testing.T) {
	t.Parallel()
	site, s := testkit.Serve(t, testkit.Pages(manual)).URL, tooltest.New(t, withoutChrome)
	reply := s.Want("READ", "read", tooltest.Args{"url": site + "/resource.html", "query": "max_stack_depth default"})
	has(t, reply, "`max_stack_depth` (`integer`)\n: Limits the stack. The default is 2MB.", "!64MB", "!Weak")
	has(t, s.Call("read", tooltest.Args{"url": site + "/resource.html", "query": "temp_work_mem"}), "\nWeak match")
	has(t, s.Call("read", tooltest.Args{"url": site + "/resource.html", "query": "baking sourdough bread by default"}), "\nWeak match")

	s.Want("READ 3 pages", "crawl", tooltest.Args{"url": site + "/resource.html"})
	for query, want := range map[string]string{
		"work_mem": "`work_mem`", "sort memory": "`work_mem`", "shutil.rmtree": "`shutil.rmtree(path)`", "ceil": "| Function | Result |\n| --- | --- |\n| `ceil(x)`",
	} {
		if got := firstPassage(t, s.Call("read", tooltest.Args{"url": "*", "query": query})); !strings.HasPrefix(got, want) {
			t.Errorf("%s: %q", query, got)
		}
	}
	s.Want("VERIFIED", "cite", tooltest.Args{"url": site + "/resource.html", "quote": "`max_stack_depth` (`integer`)\n: Limits the stack."})
}

func TestAnchorsOpenAtTheirEntry(t *testing.T) {
	t.Parallel()
	site, s := testkit.Serve(t, testkit.Pages(manual)).URL, tooltest.New(t, withoutChrome)
	for path, want := range map[string]string{
		"/resource.html#GUC-WORK-MEM": "`work_mem` (`integer`)\n: Sets the memory for a sort. The default is 4MB.",
		"/resource.html#guc-stack":    "`max_stack_depth` (`integer`)\n: Limits the stack. The default is 2MB.",
		"/resource.html#ceil":         "| Function | Result |\n| --- | --- |\n| `ceil(x)` | The next integer. |",
		"/shutil.html#shutil.rmtree":  "`shutil.rmtree(path)`\n: Delete a whole tree.",
		"/shutil.html#old%2Dname":     "`shutil.rmtree(path)`\n: Delete a whole tree.",
	} {
		reply := s.Want("READ", "read", tooltest.Args{"url": site + path})
		if got := typed[struct{ Content string }](t, reply).Content; strings.TrimSpace(got) != want {
			t.Errorf("%s: %q", path, got)
		}
	}
	has(t, s.Call("read", tooltest.Args{"url": site + "/shutil.html#shutil.gone"}), `no anchor "#shutil.gone"`, "# shutil")
	has(t, s.Call("read", tooltest.Args{"url": site + "/resource.html#menu"}), "outside the main content", "[Files]")
	has(t, s.Call("read", tooltest.Args{"url": site + "/shutil.html#:~:text=tree"}), "!no anchor")
	has(t, s.Call("read", tooltest.Args{"url": site + "/shutil.html", "links": false}), "See the limits.", "!resource.html")
}

func TestAllIsNarrowedToASiteAndHasKeptPages(t *testing.T) {
	t.Parallel()
	one, other := testkit.Serve(t, testkit.Pages(manual)).URL, testkit.Serve(t, testkit.Pages(manual)).URL
	home := t.TempDir()
	atHome := func(c *mcpserver.Config) { c.Home = home }
	tooltest.New(t, withoutChrome, atHome, func(c *mcpserver.Config) { c.Memory.KeepSources = true }).Want("READ", "read", tooltest.Args{"url": one + "/shutil.html"})

	s := tooltest.New(t, withoutChrome, atHome)
	s.Want("READ", "read", tooltest.Args{"url": other + "/shutil.html"})
	has(t, s.Call("read", tooltest.Args{"url": "*", "query": "shutil.move", "site": other}), "["+other+"/shutil.html offset", "!"+one+"/")
	has(t, s.Call("read", tooltest.Args{"url": "*", "query": "shutil.move", "site": strings.TrimPrefix(one, "http://")}), one+"/shutil.html (kept 2", "Move a tree", "!"+other+"/")
	s.Want("NOT READ", "read", tooltest.Args{"url": "*", "query": "shutil.move", "site": other + "/shu"})
	s.Want("ERROR bad_argument", "read", tooltest.Args{"url": other, "site": other})
}

func TestALongCrawlContinuesAndRepliesBriefly(t *testing.T) {
	t.Parallel()
	site := testkit.Serve(t, http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		fmt.Fprintf(w, "<!doctype html><h1>Page %s</h1>%s", r.URL.Path, filler)
		for i := range 149 {
			fmt.Fprintf(w, `<a href="/docs/%d">%[1]d</a> `, i)
		}
	})).URL
	s, args := tooltest.New(t, withoutChrome), tooltest.Args{"url": site, "max_pages": 110}
	first := s.Want("READ 110 pages.", "crawl", args)
	if has(t, first, "PARTIAL: 40 more", "Repeat the call", "109 in /docs"); len(first.Text) > 400 {
		t.Errorf("the reply has %d bytes", len(first.Text))
	}
	has(t, s.Want("READ 40 pages (150 read in all)", "crawl", args), "!PARTIAL")
	s.Want("VERIFIED", "cite", tooltest.Args{"url": site + "/docs/7", "quote": "The turbines turn on both the flood and the ebb"})
	has(t, s.Call("read", tooltest.Args{"url": site + "/docs/7", "offset": 5, "whole": true}), "turbines")
}

func TestCrawlFollowsRoutes(t *testing.T) {
	t.Parallel()
	site := testkit.Serve(t, testkit.Pages(map[string]string{"/": `<nav><a href="#/">Home</a> <a href="#/ferries">Ferries</a> <a href="#!/trains">Trains</a></nav>
		<main>` + strings.Repeat(filler, 12) + `</main><script>
		const page = {"#/ferries": "The last ferry sails at nine.", "#!/trains": "Trains leave every hour."}[location.hash]
		if (page) document.querySelector("main").innerHTML = "<h1>Times</h1><p>" + page</script>`})).URL
	s := tooltest.New(t)
	has(t, s.Want("READ 3 pages", "crawl", tooltest.Args{"url": site, "query": "last ferry"}), "["+site+"/#/ferries offset", "sails at nine")
}

func TestAQuoteThatStandsTwiceIsTheOneShown(t *testing.T) {
	t.Parallel()
	const quote = "The default is four megabytes."
	site := testkit.Serve(t, testkit.Pages(map[string]string{"/": "<main>" + filler +
		"<dl><dt><code>work_mem</code><dd>Sorts use it. " + quote + "<dt><code>temp_mem</code><dd>Tables use it. " + quote + "</dl></main>"})).URL
	s := tooltest.New(t, withoutChrome)
	s.Want("READ", "read", tooltest.Args{"url": site, "query": "temp_mem"})
	has(t, s.Want("VERIFIED", "cite", tooltest.Args{"url": site, "quote": quote}), "Tables")
}
