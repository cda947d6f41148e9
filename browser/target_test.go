package browser_test

import (
	"testing"

	"github.com/readback-mcp/readback/browser"
)

func TestTargetsNameOneElement(t *testing.T) {
	s := visit(t, routes{"/": `
		<h1>Save</h1><button>Save</button><button>Save draft</button><button>Don't quit</button>
		<label>E-mail *: <input type=email></label><input placeholder="Search the docs">
		<button hidden>Close</button><button aria-label=Close>×</button>
		<a href=/pricing>Pricing</a><footer><a href=/pricing>Pricing</a></footer>
		<div onclick="hit('card')"><span>Plain   card</span></div>
		<button>Weiter →</button><button>Cart (2)</button><button>保存</button><button>Page 12</button>
		<div id=open></div><div id=shut></div><div><template shadowrootmode=closed><button>Declared</button></template></div>
		<iframe src="CROSS/frame"></iframe><iframe srcdoc="<button>Inline</button>"></iframe>
		<script>
			document.getElementById("open").attachShadow({mode: "open"}).innerHTML = "<button class=deep>Opened</button>";
			shut.attachShadow({mode: "closed"}).innerHTML = "<button id=secret>Shut in</button>";
		</script>`, "/frame": `<button id=far>Far away</button>`})
	for target, want := range map[string]string{
		"Save": "button Save", `heading "Save"`: "heading Save", "save DRAFT": "button Save draft", "Don’t quit": "button Don't quit",
		"E-mail": "textbox E-mail *:", "Search the docs": "textbox Search the docs", "Close": "button Close", "Pricing": "link Pricing",
		"Plain card": "span Plain card", "Weiter": "button Weiter →", "Cart": "button Cart (2)", "保存": "button 保存",
		"Opened": "button Opened", "Shut in": "button Shut in", "Declared": "button Declared", "Far away": "button Far away", "Inline": "button Inline",
		"css=.deep": "button Opened", "css=#secret": "button Shut in", "css=#far": "button Far away",
		"xpath=//button[@id='far']": "button Far away", "xpath=//button[@class='deep']": "button Opened",
	} {
		el, err := s.tab.ResolveWith(s.ctx, target, browser.ResolveOptions{Patience: browser.NoPatience})
		if err != nil {
			t.Errorf("%s: %v", target, err)
			continue
		}
		got, err := el.Describe(s.ctx)
		if err != nil || got.Role+" "+got.Name != want {
			t.Errorf("%s is %v (%v), want %s", target, got, err, want)
		}
		if again := s.find(got.String()); again.Ref != el.Ref {
			t.Errorf("%v resolves to %s", got, again.Ref)
		}
	}
	for _, target := range []string{"quit", "Page 1", "e99999", "css=.none"} {
		_, err := s.tab.ResolveWith(s.ctx, target, browser.ResolveOptions{Patience: browser.NoPatience})
		if missing := wantError[*browser.NotFoundError](t, err); target == "quit" && (len(missing.Near) != 1 || missing.Near[0].Name != "Don't quit") {
			t.Errorf("near %q: %v", target, missing.Near)
		}
	}
	for _, target := range []string{"", "css=", "css=a[", "xpath=//["} {
		_, err := s.tab.Resolve(s.ctx, target)
		_ = wantError[*browser.TargetError](t, err)
	}
}

func TestSeveralMatchesAreListed(t *testing.T) {
	s := visit(t, routes{"/": `<table><tr><td>Ada<td><button>Edit</button><tr><td>Bo<td><button>Edit</button></table>
		<button>OK</button><dialog id=d><button onclick="hit('inside')">OK</button></dialog>`})
	_, err := s.tab.Resolve(s.ctx, "Edit")
	if got := wantError[*browser.AmbiguousError](t, err); got.Total != 2 || got.Matches[0].Within != "Ada" || got.Matches[1].Within != "Bo" {
		t.Errorf("got %+v", got)
	}
	s.eval("d.showModal()")
	s.click("OK")
	s.wantHits("inside")
}

func TestRefsAreNeverReused(t *testing.T) {
	s := visit(t, routes{"/": `<button id=b>Go</button><iframe src="CROSS/frame"></iframe>`, "/frame": `<button>Framed</button>`})
	other, err := s.tab.Browser().NewTab(s.ctx)
	s.must(err)
	_, err = other.Navigate(s.ctx, s.URL)
	s.must(err)
	elsewhere, err := other.Resolve(s.ctx, "Go")
	s.must(err)
	_, err = s.tab.Resolve(s.ctx, elsewhere.Ref)
	_ = wantError[*browser.TargetError](t, err)

	first, framed := s.find("Go"), s.find("Framed")
	_, err = s.tab.Reload(s.ctx)
	s.must(err)
	second := s.find("Go")
	if refs := map[string]bool{elsewhere.Ref: true, first.Ref: true, framed.Ref: true, second.Ref: true}; len(refs) != 4 {
		t.Errorf("refs collide: %v", refs)
	}
	s.eval("b.remove()")
	for _, gone := range []*browser.Element{first, framed, second} {
		_, err := s.tab.Resolve(s.ctx, gone.Ref)
		_ = wantError[*browser.StaleRefError](t, err)
		_ = wantError[*browser.StaleRefError](t, gone.Click(s.ctx, browser.ClickOptions{}))
	}
}
