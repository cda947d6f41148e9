package browser_test

import (
	"testing"
	"testing/fstest"

	"github.com/readback-mcp/readback/browser/page"
	"github.com/readback-mcp/readback/fixtures/testkit"
)

// telltale is a script that adds its name to the window's, which the page can read.
func telltale(name string) *page.Script {
	return page.NewScript(name, fstest.MapFS{"telltale.js": {Data: []byte(`import { squash } from "browser/page/dom.js";
window.name += "` + name + `";
export function ranAs() { return squash(window.name) }`)}})
}

func TestAScriptIsPreloadedOnlyWhereItIsOfUse(t *testing.T) {
	s := visit(t, routes{"/": `<input><iframe srcdoc=Inner></iframe>`, "/next": "Next"})
	wanted := telltale("a")
	s.tab.Preload(telltale("b"), "video")
	s.tab.Preload(wanted, "input")
	testkit.Eventually(t, "the script to run uncalled", func() bool { return s.eval("name") == `"a"` })
	s.tab.Preload(wanted, "input")
	s.open("/next")
	var ran string
	if s.must(s.tab.Main().Call(s.ctx, wanted.Call("ranAs"), &ran)); ran != "aa" {
		t.Errorf("the scripts ran as %q, want once in each document", ran)
	}
	if log := s.tab.Log().Console; len(log) > 0 {
		t.Errorf("the console has %+v", log)
	}
}
