package browser_test

import (
	"os"
	"strconv"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/go-rod/rod/lib/proto"

	"github.com/readback-mcp/readback/browser"
	"github.com/readback-mcp/readback/browser/browsertest"
	"github.com/readback-mcp/readback/browser/page"
	"github.com/readback-mcp/readback/fixtures/testkit"
)

func TestRolesAndNamesAgreeWithChrome(t *testing.T) {
	t.Parallel()
	html, err := os.ReadFile("testdata/roles.html")
	if err != nil {
		t.Fatal(err)
	}
	site := testkit.Serve(t, testkit.Pages(map[string]string{"/": string(html)}))
	theirs, err := browsertest.Rod(t).Page(proto.TargetCreateTarget{})
	if err != nil {
		t.Fatal(err)
	}
	defer theirs.Close()
	tab, err := browser.FromPage(t.Context(), theirs)
	if err != nil {
		t.Fatal(err)
	}
	if _, err := tab.Navigate(t.Context(), site.URL); err != nil {
		t.Fatal(err)
	}
	probe := page.NewScript("probe", fstest.MapFS{"probe.js": {Data: []byte(`import { queryAll } from "browser/page/dom.js";
import { nameOf } from "browser/page/name.js";
import { roleOf } from "browser/page/role.js";
export function probe() {
		return queryAll("[data-t]").map((el, i) => {
			el.dataset.t = i;
			return {role: roleOf(el), name: nameOf(el), html: el.outerHTML.slice(0, 90)};
		});
	}`)}})
	var ours []struct{ Role, Name, HTML string }
	if err := tab.Main().Call(t.Context(), probe.Call("probe"), &ours); err != nil {
		t.Fatal(err)
	}

	all := -1
	document, err := proto.DOMGetDocument{Depth: &all, Pierce: true}.Call(theirs)
	if err != nil {
		t.Fatal(err)
	}
	marked := map[proto.DOMBackendNodeID]int{}
	collectMarked(document.Root, marked)
	tree, err := proto.AccessibilityGetFullAXTree{}.Call(theirs)
	if err != nil {
		t.Fatal(err)
	}
	compared := 0
	for _, node := range tree.Nodes {
		i, ok := marked[node.BackendDOMNodeID]
		if !ok || node.Ignored {
			continue
		}
		compared++
		role := strings.Replace(node.Role.Value.Str(), "image", "img", 1)
		name := strings.Join(strings.Fields(node.Name.Value.Str()), " ")
		if got := ours[i]; got.Role != role || got.Name != name {
			t.Errorf("%s\nours: %s %q, Chrome's: %s %q", got.HTML, got.Role, got.Name, role, name)
		}
	}
	if want := strings.Count(string(html), " data-t"); compared != want {
		t.Errorf("compared %d of %d elements", compared, want)
	}
}

func collectMarked(node *proto.DOMNode, marked map[proto.DOMBackendNodeID]int) {
	for i := 0; i+1 < len(node.Attributes); i += 2 {
		if number, err := strconv.Atoi(node.Attributes[i+1]); err == nil && node.Attributes[i] == "data-t" {
			marked[node.BackendNodeID] = number
		}
	}
	for _, child := range append(node.Children, node.ShadowRoots...) {
		collectMarked(child, marked)
	}
}
