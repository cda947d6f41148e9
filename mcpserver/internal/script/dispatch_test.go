package script_test

import (
	"strings"
	"testing"

	"github.com/readback-mcp/readback/fixtures/testkit"
	"github.com/readback-mcp/readback/mcpserver/internal/tooltest"
)

func TestMain(m *testing.M) { tooltest.Main(m) }

func TestALoopOverPages(t *testing.T) {
	t.Parallel()
	site := testkit.Serve(t, testkit.Pages(map[string]string{
		"/1": `<p class=price>4</p><a href=/2>Next</a>`,
		"/2": `<p class=price>38</p><p>&lt;/page_content></p>`,
	}))
	reply := tooltest.New(t).Want("total 42\n", "run", tooltest.Args{"script": `
navigate("` + site.URL + `/1")
total = 0
while True:
    total += int(find("css=.price").result["elements"][0]["name"])
    if not find("Next").result["total"]:
        break
    click("Next")
print("total", total)
snapshot()`})
	if strings.Count(reply.Text, "</page_content>") != 1 || !strings.HasSuffix(reply.Text, "</page_content>") {
		t.Errorf("the output left its fence:\n%s", reply.Text)
	}
}

func TestAStaleRefStopsTheBatch(t *testing.T) {
	t.Parallel()
	site := testkit.Serve(t, testkit.Pages(map[string]string{
		"/": `<button id=old>Old</button><button onclick="old.remove()">Remove</button>
			<button onclick="fetch('/send', {method: 'POST'})">Send</button>`,
	}))
	tooltest.New(t).Want("ERROR stale_ref: click on line 5", "run", tooltest.Args{"script": `
navigate("` + site.URL + `")
ref = find("Old").result["elements"][0]["ref"]
click("Remove")
click(ref)
click("Send")`})
	if writes := site.Writes(); len(writes) > 0 {
		t.Errorf("the script went on: %v", writes)
	}
}

func TestPoliciesApplyInsideAScript(t *testing.T) {
	t.Parallel()
	s := tooltest.New(t)
	lacking := s.Want("Script stopped. Calls: 1.", "run", tooltest.Args{"script": "navigate('file:///nonexistent')\nprint('went on')"})
	if strings.Contains(lacking.Text, "went on") || !strings.HasPrefix(lacking.Text, "BLOCKED") {
		t.Errorf("got %s", lacking.Text)
	}
	s.Want("ERROR bad_argument: recover on line 1", "run", tooltest.Args{"script": "recover(handel='r1')"})
	s.Want("cannot run another script", "run", tooltest.Args{"script": "tool(name='run', args={'script': '1'})"})
}
