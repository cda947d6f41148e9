package browser_test

import (
	"errors"
	"fmt"
	"regexp"
	"strings"
	"testing"

	"github.com/readback-mcp/readback/browser"
	"github.com/readback-mcp/readback/browser/snapshot"
	"github.com/readback-mcp/readback/fixtures/testkit"
)

func (s *site) tree() string {
	s.Helper()
	view, err := snapshot.Take(s.ctx, s.tab, snapshot.Options{})
	s.must(err)
	return view.Compact()
}

// refAfter returns the first ref that follows a text in the snapshot.
func (s *site) refAfter(text string) string {
	s.Helper()
	tree := s.tree()
	found := regexp.MustCompile(`(?s)` + regexp.QuoteMeta(text) + `.*?\[(e\d+)\]`).FindStringSubmatch(tree)
	if found == nil {
		s.Fatalf("no ref after %q in:\n%s", text, tree)
	}
	return found[1]
}

// Each layout draws people by rewriting the nodes that it has.
func TestARefMeansTheRecordThatWasSeen(t *testing.T) {
	layouts := map[string]string{
		"table":  `<table>|<tr><td class=n></td><td class=state></td><td class=who></td><td><button>Approve</button></td></tr>|</table>`,
		"list":   `<ul>|<li><span class=who></span>: <span class=state></span><ul><li><button>Approve</button><li><button>Deny</button></ul></li>|</ul>`,
		"cards":  `<div>|<div class=card><div class=line><b class=who></b></div><div class=line>State <i class=state></i><button>Approve</button></div></div>|</div>`,
		"button": `<ul>|<li><button>Approve <span class=who></span></button></li>|</ul>`,
	}
	pages := routes{"/": ""}
	for name, layout := range layouts {
		parts := strings.Split(layout, "|")
		pages["/"+name] = parts[0] + strings.Repeat(parts[1], 3) + parts[2] + `<script>
			const fill = (css, texts) => document.querySelectorAll(css).forEach((el, i) => el.textContent = texts[i]);
			fill(".n", [1, 2, 3]); fill(".who", ["Mira", "Jon", "Ana"]); fill(".state", ["pending", "pending", "denied"])</script>`
	}
	s := visit(t, pages)
	for name := range layouts {
		for script, stale := range map[string]bool{
			`fill(".who", ["Jon", "Mira", "Ana"])`:              true,
			`fill(".who", ["Zoe", "Li", "Omar"])`:               true,
			`fill(".state", ["approved", "pending", "denied"])`: false,
			`fill(".who", ["Mira", "Jonas", "Ana"])`:            false,
		} {
			s.open("/" + name)
			ref := s.refAfter("Mira")
			s.eval(script)
			for _, when := range []string{"before", "after"} {
				if _, err := s.tab.Resolve(s.ctx, ref); (err != nil) != stale || stale && !wantError[*browser.StaleRefError](t, err).Rewritten {
					t.Errorf("%s, %s, %s another snapshot: %v", name, script, when, err)
				}
				s.find(s.refAfter(""))
			}
		}
	}
}

func TestARefOutlivesChangesToItsOwnRecord(t *testing.T) {
	s := visit(t, routes{"/": `<ul><li>Kettle × <span>1</span> <button onclick="this.previousElementSibling.textContent++">More</button>
		<li>Toaster × <span>1</span> <button>More</button></ul>
		<ul><li><button onclick="this.textContent = this.textContent == 'Play' ? 'Pause' : 'Play'">Play</button><li><button>Stop</button></ul>`})
	for _, ref := range []string{s.refAfter("Kettle"), s.refAfter("Play")} {
		for range 3 {
			s.click(ref)
		}
	}
}

func TestWhateverTakesThePointerHasARef(t *testing.T) {
	s := visit(t, routes{"/": `<div id=app><p>Plain words</p>
		<div id=track style="height:9px"><span tabindex=0 style="display:block;width:9px;height:9px;touch-action:none"></span></div>
		<div style="cursor:grab">Card</div><div style="cursor:col-resize;height:9px"></div><div id=tile>Tile</div>
		<ul id=sorted><li>One<li>Two</ul><svg height=20><g id=node><text y=15>Node</text></g></svg></div>
		<script>for (const el of [app, track, sorted, node]) el.addEventListener("pointerdown", () => {}); tile.onclick = () => {}</script>`})
	got := regexp.MustCompile(` \[e\d+\]`).ReplaceAllString(s.tree(), "")
	wantLines(t, "tree", strings.Split(got, "\n"), "Plain words", "draggable", `draggable "Card"`, "draggable",
		`clickable "Tile"`, `clickable "One"`, `clickable "Two"`, `clickable "Node"`)
}

func TestPreformattedTextKeepsItsIndentation(t *testing.T) {
	s := visit(t, routes{"/": "<pre>def f():\n    <b>if</b> x:\n\t\treturn  1</pre><p>  a   b</p>"})
	wantLines(t, "tree", strings.Split(s.tree(), "\n"), "def f():", "    if x:", "\t\treturn  1", "a b")
	if got := s.eval("({a: NaN, b: [-Infinity]})"); got != `{"a":"NaN","b":["-Infinity"]}` {
		t.Error(got)
	}
}

func TestEveryFrameIsRead(t *testing.T) {
	var page strings.Builder
	for i := range 50 {
		fmt.Fprintf(&page, `<iframe srcdoc="Frame %d."></iframe>`, i)
	}
	s := visit(t, routes{"/": page.String()})
	// On a busy machine the frames are still loading when the navigation's time is up.
	testkit.Eventually(t, "all frames to be searched and rendered", func() bool {
		shown, err := s.tab.Shows(s.ctx, "Frame 49.")
		if errors.Is(err, browser.ErrLoading) {
			return false
		}
		s.must(err)
		rendering, err := s.tab.Render(s.ctx)
		s.must(err)
		return shown && strings.Count(rendering.HTML, ">Frame ") == 50
	})
}

func TestCaptionsAndStyledDoublesTakeClicks(t *testing.T) {
	s := visit(t, routes{"/": `<svg height=40><g onclick="hit('node')"><rect width=90 height=40 fill=tan /><text y=25 pointer-events=none>Tick</text></g></svg>
		<div style="position:relative;width:90px"><button>Choose</button>
		<input type=checkbox onclick="hit('double')" style="position:absolute;inset:0;width:100%;height:100%;opacity:0"></div>
		<div style="position:relative"><p style="pointer-events:none">Below</p><div style="position:absolute;inset:0" onclick="hit('veil')"></div></div>`})
	s.click("Tick")
	s.click("Choose")
	_ = wantError[*browser.NotActionableError](t, s.find("Below").Within(browser.NoPatience).Click(s.ctx, browser.ClickOptions{}))
	s.wantHits("node", "double")
}

func TestTargetsInOtherToolsForms(t *testing.T) {
	s := visit(t, routes{"/": `<form><button id=go class=main type=submit>Save</button></form><a href=/>.main</a>`})
	want := s.find("Save").Ref
	for _, target := range []string{"#go", "button.main", "button[type=submit]", "form > button", "//button",
		`role=button[name="Save"]`, `getByRole('button', { name: 'Save' })`, `page.getByText("Save")`, `button:has-text("Save")`} {
		if el, err := s.tab.ResolveWith(s.ctx, target, browser.ResolveOptions{Patience: browser.NoPatience}); err != nil || el.Ref != want {
			t.Errorf("%s: %v, %v", target, el, err)
		}
	}
	if s.find(".main").Ref == want {
		t.Error("a selector won over a visible name")
	}
	_, err := s.tab.ResolveWith(s.ctx, "note:later", browser.ResolveOptions{Patience: browser.NoPatience})
	_ = wantError[*browser.NotFoundError](t, err)
}

func TestARowOfBareFieldsIsKnownByItsValues(t *testing.T) {
	s := visit(t, routes{"/": `<table>` + numbered(`<tr><td><input value=name%d><td><button>Delete</button>`, 3) + `</table>
		<script>const fill = (...texts) => document.querySelectorAll("input").forEach((el, i) => el.value = texts[i]); fill("Mira", "Jon", "Ana")</script>`})
	ref := s.refAfter("Mira")
	s.eval(`fill("Miriam", "Jonas", "Ana")`)
	s.find(ref)
	s.eval(`fill("Ana", "Jonas", "Mira")`)
	if _, err := s.tab.Resolve(s.ctx, ref); !wantError[*browser.StaleRefError](t, err).Rewritten {
		t.Error(err)
	}
}

func TestASnapshotSaysWhatAWidgetHolds(t *testing.T) {
	s := visit(t, routes{"/": `<div id=files><p>Name</p><ul><li class=file>a.txt<li class="file marked">b.txt</ul></div>
		<script>files.addEventListener("dblclick", () => {})</script>
		<table aria-rowcount=501><tr><th>Order<tr><td>1<tr><td>2</table><textarea aria-label=Code>if x:&#10;    go()&#10;&#9;end</textarea>`})
	for _, want := range []string{`clickable "a.txt" [`, `clickable "b.txt" [`, "table 2 of 500 rows", `= "if x:\n    go()\n\tend"`} {
		if tree := s.tree(); !strings.Contains(tree, want) {
			t.Errorf("no %s in:\n%s", want, tree)
		}
	}
}

func TestControlsThatTheirWrappersStandFor(t *testing.T) {
	s := visit(t, routes{"/": `<div role=menu tabindex=0 aria-expanded=false style="width:20px;height:20px" onclick="hit('menu')"><div role=menuitem hidden>Edit</div></div>
		<div aria-label="Show avatars"><input type=checkbox></div>`})
	tree := snapshotOf(t, s.tab, "").String()
	menu := regexp.MustCompile(`menu \[(e\d+)\] collapsed`).FindStringSubmatch(tree)
	if menu == nil || !strings.Contains(tree, `checkbox "Show avatars"`) {
		t.Fatal(tree)
	}
	s.click(menu[1])
	s.wantHits("menu")
}
