package browser_test

import (
	"fmt"
	"regexp"
	"strings"
	"testing"

	"github.com/readback-mcp/readback/browser"
	"github.com/readback-mcp/readback/browser/browsertest"
	"github.com/readback-mcp/readback/browser/snapshot"
	"github.com/readback-mcp/readback/fixtures/testkit"
)

var anyRef = regexp.MustCompile(`\[e\d+\]`)

// showing opens a tab on a page.
func showing(t *testing.T, html string) *browser.Tab {
	t.Helper()
	site := testkit.Serve(t, testkit.Pages(map[string]string{"/": "<!doctype html><meta charset=utf-8>" + html}))
	return browsertest.Tab(t, site.URL)
}

func snapshotOf(t *testing.T, tab *browser.Tab, target string) *snapshot.Snapshot {
	t.Helper()
	view, err := snapshot.Take(t.Context(), tab, snapshot.Options{Target: target})
	if err != nil {
		t.Fatal(err)
	}
	return view
}

// wantTree compares trees, in which [] stands for any ref.
func wantTree(t *testing.T, got, want string) {
	t.Helper()
	if got, want = anyRef.ReplaceAllString(got, "[]"), strings.TrimPrefix(want, "\n"); got != want {
		t.Errorf("got:\n%s\nwant:\n%s", got, want)
	}
}

func TestSnapshotShapes(t *testing.T) {
	t.Parallel()
	cases := []struct{ name, html, want string }{
		{"prose", `<h2>Ti<b>des</b></h2><p>See <a href=/d>the docs</a>, was <s>9</s> 10<sup>2</sup> [e1].<br>Next</p><pre>a
b</pre><img alt=Chart src="data:,"><img alt="" src="data:,">`, `
h2 Tides
See link "the docs" [], was ~~9~~ 10^2 (e1).
Next
a
b
img "Chart"`},
		{"struck and raised by a style sheet", `<style>.old{text-decoration:line-through}.up{vertical-align:super}</style>
			<p><span class=old>59</span> 49 for 10<span class=up>6</span><i class="old up"></i>`, `
~~59~~ 49 for 10^6`},
		{"fields", `<form><fieldset><legend>You</legend><label>Name <input required value='A "B"'></label>
			<label for=c>Country</label><select id=c><option>UK<option selected>France</select>
			<label><input type=checkbox checked> Agree to <a href=/t>terms</a></label>
			<input type=date aria-label=Day value=2026-03-04 readonly><textarea aria-label=Note>a
b</textarea></fieldset><input name=children type=hidden><button disabled>Send</button></form>`, `
form []
 group "You"
  textbox "Name" [] required = "A \"B\""
  combobox "Country" [] = "France" (UK; France)
  checkbox "Agree to terms" [] checked
  link "terms" []
  textbox "Day" [] date readonly = "2026-03-04"
  textbox "Note" [] = "a\nb"
 button "Send" [] disabled`},
		{"secrets", `<input type=password aria-label=Password value=hunter2><label>CVC <input value=737></label><input aria-label=Code autocomplete=cc-csc value=123>
			<input aria-label=Number value="4242 4242 4242 4242"><input aria-label=Order value="4242 4242 4242 4243">`, `
textbox "Password" [] password filled
textbox "CVC" [] filled
textbox "Code" [] filled
textbox "Number" [] filled
textbox "Order" [] = "4242 4242 4242 4243"`},
		{"styled controls", `<input type=radio id=r hidden><label for=r>Express</label>
			<p><input type=checkbox aria-label=Gift style="opacity:0"></p><div style="cursor:pointer"><span>Card</span></div>
			<button aria-label=Cart>3</button><button>×<span style="position:absolute;left:-999px">Close</span></button>
			<div role=switch aria-checked=true>Dark</div><div role=combobox aria-label=Size aria-expanded=false>Large</div>
			<details><summary>More</summary>Folded</details>`, `
radio "Express" []
checkbox "Gift" []
clickable "Card" []
button "Cart" [] = "3"
button "× Close" []
switch "Dark" [] checked
combobox "Size" [] collapsed = "Large"
button "More" [] collapsed`},
		{"table with spans", `<table><caption>Sales</caption><tr><th rowspan=2>Area<th colspan=2>2025<th rowspan=2><tr><th>H1<th>H2
			<tr><td rowspan=2>North<td>1|2<td><td><button>Edit</button><tr><td colspan=2>none<td>x</table>`, `
table "Sales" 2 rows: Area | 2025 H1 | 2025 H2
 North | 1\|2 | | button "Edit" []
 North | none | | x`},
		{"header in a table of its own", `<table><tr><th>A<th>B</table><table><tr><td>1<td>2</table>`, `
table 1 row: A | B
 1 | 2`},
		{"ARIA grid", `<div role=grid><div role=row><div role=columnheader>A</div></div>
			<div><div role=row aria-selected=true><div><div role=gridcell>1</div></div></div></div></div>`, `
grid 1 row: A
 1 | row [] selected`},
		{"layout table", `<table><tr><td><h1>News</h1><table><tr><td>1<td>One<tr><td>2<td>Two</table><td>Side</table>`, `
h1 News
table 2 rows
 1 | One
 2 | Two
Side`},
		{"cards", `<div class=c><h3>Tea</h3><p>2 €</p><button>Add</button></div><div class=c><h3>Milk</h3><p>1 €</p></div>
			<ul role=tree><li role=treeitem aria-expanded=true>Root<ul role=group><li role=treeitem>Leaf</ul></ul>`, `
- h3 Tea
 2 €
 button "Add" []
- h3 Milk
 1 €
tree
 treeitem "Root" [] expanded
  treeitem "Leaf" []`},
		{"dialog first", `<p>Behind</p><div role=dialog aria-modal=true aria-labelledby=dt><h2 id=dt>Sure?</h2><button>Yes</button></div>`, `
dialog "Sure?" [] modal
 button "Yes" []
Behind`},
		{"shadow roots", `<x-a id=open>slotted</x-a><x-b id=shut></x-b><script>
			document.getElementById("open").attachShadow({mode: "open"}).innerHTML = "<button>Open <slot></slot></button>";
			shut.attachShadow({mode: "closed"}).innerHTML = "<p>Closed text</p><label>Inner <input></label>"</script>`, `
button "Open slotted" []
Closed text
textbox "Inner" []`},
	}
	var page strings.Builder
	for i, c := range cases {
		fmt.Fprintf(&page, "<section id=s%d>%s</section>", i, c.html)
	}
	tab := showing(t, page.String())
	for i, c := range cases {
		t.Run(c.name, func(t *testing.T) {
			wantTree(t, snapshotOf(t, tab, fmt.Sprintf("css=#s%d", i)).Compact(), c.want)
		})
	}
}

func TestSnapshotDropsAndCountsHiddenText(t *testing.T) {
	t.Parallel()
	hiding := []string{
		"display:none", "visibility:hidden", "opacity:0", "font-size:0", "color:#fff", "color:transparent", "text-indent:-9999px",
		"position:absolute;left:-9999px", "position:absolute;top:-9999px", "position:absolute;left:99999px",
		"position:fixed;left:100vw;width:99px", "position:absolute;clip:rect(0,0,0,0)", "clip-path:inset(50%)",
		"height:0;overflow:hidden", "transform:scale(0)", "background:#123;color:#123",
	}
	page := `<div role=button aria-label="ORDERS" style="position:absolute;left:-9999px"></div>
		<div role=button aria-label="ORDERS"></div><img alt="ORDERS" src="data:image/gif;base64,R0lGODlhAQABAAAAACH5BAEKAAEALAAAAAABAAEAAAICTAEAOw==">
		<a href=/x>Link<span style="font-size:0"> ORDERS</span></a>`
	for _, style := range hiding {
		page += `<div style="` + style + `">ORDERS</div>`
	}
	page += `<div style="visibility:hidden"><p style="visibility:visible">Shown again</p></div>
		<div style="position:relative"><img src="data:," alt="" style="position:absolute"><p style="color:#fff">Over a picture</p></div>
		<div id=box style="height:30px;overflow:auto"><p>Scrolled away</p><p style="height:9000px"></p></div>
		<div style="height:0;overflow:hidden"><p style="position:fixed;top:0">Escapes</p></div>
		<p style="margin-top:3000px" aria-hidden=true>Far down</p><script>box.scrollTop = 8000; scrollTo(0, 2000)</script>`
	view := snapshotOf(t, showing(t, page), "")
	wantTree(t, view.String(), "link \"Link\" [] /x\nShown again\nOver a picture\nScrolled away\nEscapes\nFar down")
	if want := len(hiding) + 4; view.Hidden != want {
		t.Errorf("counted %d hidden texts, want %d", view.Hidden, want)
	}
}

func TestSnapshotRunsThroughFrames(t *testing.T) {
	t.Parallel()
	inner := testkit.Serve(t, testkit.Pages(map[string]string{
		"/": `<button onclick="fetch('/paid',{method:'POST'})">Pay</button><iframe srcdoc="<p>Deep</p>"></iframe>`,
	}))
	tab := showing(t, `<iframe title=Checkout src="`+inner.CrossSiteURL()+`"></iframe><iframe hidden srcdoc="ORDERS"></iframe><p>After`)
	var tree string
	testkit.Eventually(t, "the frames load", func() bool {
		tree = snapshotOf(t, tab, "").Compact()
		return strings.Contains(tree, "Deep")
	})
	wantTree(t, tree, "iframe \"Checkout\" []\n button \"Pay\" []\n iframe []\n  Deep\nAfter")

	button, err := tab.Resolve(t.Context(), strings.Trim(anyRef.FindAllString(tree, -1)[1], "[]"))
	if err != nil {
		t.Fatal(err)
	}
	if err := button.Click(t.Context(), browser.ClickOptions{}); err != nil {
		t.Fatal(err)
	}
	testkit.Eventually(t, "the ref's button posts", func() bool { return len(inner.Writes()) == 1 })
}

func TestSnapshotViews(t *testing.T) {
	t.Parallel()
	view := snapshotOf(t, showing(t, `<nav><a href=/a>Home</a></nav><main><h1>Orders</h1><p>All of <a href=/b>yours</a>.</p>
		<table><tr><th>Id<th>Do<tr><td>17<td><button>Edit</button>`+strings.Repeat("<tr><td>row<td>plain", 60)+`</table>
		<select aria-label=N>`+strings.Repeat("<option>x", 10)+`</select></main>`), "")
	wantTree(t, view.Interactive().Compact(), `
navigation
 link "Home" []
link "yours" []
table 61 rows
 17 button "Edit" []
combobox "N" [] = "x" (x; x; x; x; x; x; x; x; +2)`)
	wantTree(t, view.Brief(300), `
h1 Orders
All of link "yours" [].
table 61 rows: Id | Do
 17 | button "Edit" []
 row | plain
 row | plain
 row | plain
combobox "N" [] = "x" (x; x; x; x; x; x; x; x; +2)
… 59 more lines`)
	if whole := view.String(); !strings.Contains(whole, "] /a\n") || strings.Count(whole, "\n") != strings.Count(view.Compact(), "\n") {
		t.Errorf("the whole tree should be the compact one with addresses:\n%s", whole)
	}
}

func TestSnapshotOfAPageNestedTooDeep(t *testing.T) {
	t.Parallel()
	tab := showing(t, `<p>Top</p><script>let at = document.body;
		for (let i = 0; i < 600; i++) at = at.appendChild(document.createElement("div"));
		at.append("Bottom")</script>`)
	if view := snapshotOf(t, tab, ""); !view.Cut || view.Compact() != "Top" {
		t.Errorf("cut %v, tree %q", view.Cut, view.Compact())
	}
}

// BenchmarkSnapshot shows that the time per row does not grow with the page.
func BenchmarkSnapshot(b *testing.B) {
	for _, rows := range []int{200, 2000, 8000} {
		b.Run(fmt.Sprint(rows), func(b *testing.B) {
			row := `<tr><td><label><input type=checkbox> Pick</label><td><a href=/x>Name</a><td>12.50`
			site := testkit.Serve(b, testkit.Pages(map[string]string{"/": "<table>" + strings.Repeat(row, rows)}))
			tab := browsertest.Tab(b, site.URL)
			for b.Loop() {
				if _, err := snapshot.Take(b.Context(), tab, snapshot.Options{}); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}

func TestFindCountsEveryElementThatTakesClicks(t *testing.T) {
	t.Parallel()
	tab := showing(t, strings.Repeat("<p>Tile</p>", 1200)+`<script>for (const p of document.querySelectorAll("p")) p.addEventListener("click", () => {})</script>`)
	found, err := snapshot.Find(t.Context(), tab, "", 5)
	if err != nil {
		t.Fatal(err)
	}
	if found.Total != 1200 {
		t.Errorf("found %d of 1200", found.Total)
	}
}
