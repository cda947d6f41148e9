package browser_test

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"testing"

	"github.com/readback-mcp/readback/browser"
	"github.com/readback-mcp/readback/fixtures/testkit"
)

func TestClickReachesItsElement(t *testing.T) {
	s := visit(t, routes{"/": `<style>html { scroll-behavior: smooth }</style>
		<header style="position:fixed;top:0;height:60%;width:100%;background:#eee">Tall header</header>
		<div style="height:3000px"></div><a href="#" onclick="hit('far');return false">Far link</a>
		<div style="height:50px;overflow:auto"><div style="height:900px"></div><button onclick="hit('nested')">Nested</button></div>
		<label><input type=checkbox style="display:none" onchange="hit('box')">Agree to <a href=/terms>the very long terms of use</a></label>
		<button id=late disabled onclick="hit('late')">Late</button>
		<div id=host>Slotted</div>
		<div style="height:2000px"></div><iframe src="CROSS/outer" style="border:9px solid;padding:7px;transform:scale(.8)"></iframe>
		<script>host.attachShadow({mode: "closed"}).innerHTML = "<button onclick=\"hit('slot')\"><slot></slot></button>"</script>`,
		"/outer": `<div style="height:700px"></div><iframe src="/inner"></iframe>`,
		"/inner": `<div style="height:400px"></div><button onclick="hit('framed')">Framed</button>`})
	for _, target := range []string{"Far link", "Nested", "css=[type=checkbox]", "Slotted", "Framed"} {
		s.click(target)
	}
	s.eval("setTimeout(() => late.disabled = false, 200)")
	s.click("Late")
	s.wantHits("far", "nested", "box", "slot", "framed", "late")
}

func TestClickNamesWhatIsInTheWay(t *testing.T) {
	s := visit(t, routes{"/": `<body onclick="hit('any')"><button>Under</button><button disabled>Off</button><button hidden>Gone</button>
		<iframe src="CROSS/frame"></iframe>
		<div style="position:fixed;inset:0" role=dialog aria-label="Cookie consent"><p style="height:100%;margin:0">We use cookies</div>`,
		"/frame": `<button onclick="hit('framed')">Framed</button>`})
	for target, want := range map[string]string{"Under": "covered", "Framed": "covered", "Off": "disabled", "Gone": "hidden"} {
		got := wantError[*browser.NotActionableError](t, s.find(target).Within(browser.NoPatience).Click(s.ctx, browser.ClickOptions{}))
		if got.Reason != want || want == "covered" && got.Obstacle.Name != "Cookie consent" {
			t.Errorf("%s: %v, want %s", target, got, want)
		}
	}
	s.wantHits()
}

func TestClickSurvivesALayoutShift(t *testing.T) {
	s := visit(t, routes{"/": `<input aria-label=Name onblur="note.style.height='80px'"><div id=note onclick="hit('note')"></div>
		<button onclick="hit('send')">Send</button>
		<p><button onmouseover="if (!this.moved) { this.moved = decoy.hidden = false; this.moved = true }" onclick="hit('shy')">Shy</button></p>
		<button id=decoy hidden style="position:fixed;inset:0;width:100%;height:100%" onclick="hit('decoy')">Offer</button>`})
	s.must(s.tab.Keyboard().Replace(s.ctx, s.find("Name"), "x"))
	s.click("Send")
	err := s.find("Shy").Within(browser.NoPatience).Click(s.ctx, browser.ClickOptions{})
	if got := wantError[*browser.NotActionableError](t, err); got.Obstacle == nil || got.Obstacle.Name != "Offer" {
		t.Errorf("got %v", got)
	}
	s.click("Offer")
	s.wantHits("send", "decoy")
}

func TestButtonsChordsAndText(t *testing.T) {
	s := visit(t, routes{"/": `<script>seen = []</script>
		<button ondblclick="seen.push('double')" oncontextmenu="seen.push('menu ' + event.shiftKey); return false">Pad</button>
		<input aria-label=Text value=old onkeydown="if (event.ctrlKey) seen.push(event.key)"><input aria-label=Locked readonly value=A>
		<div contenteditable aria-label=Rich><p>one<p>two</div>`})
	s.must(s.find("Pad").Click(s.ctx, browser.ClickOptions{Count: 2}))
	s.must(s.find("Pad").Click(s.ctx, browser.ClickOptions{Button: "right", Modifiers: []string{"shift"}}))
	text, rich, locked := s.find("Text"), s.find("Rich"), s.find("Locked")
	s.must(s.tab.Keyboard().Replace(s.ctx, text, "gone"))
	s.must(s.tab.Keyboard().Press(s.ctx, "Ctrl+A"))
	s.must(s.tab.Keyboard().Type(s.ctx, "Añ 1+😀x"))
	s.must(s.tab.Keyboard().Press(s.ctx, "Backspace"))
	s.must(s.tab.Keyboard().Replace(s.ctx, rich, "three"))
	if got := wantError[*browser.NotActionableError](t, s.tab.Keyboard().Replace(s.ctx, locked.Within(browser.NoPatience), "X")); got.Reason != "read-only" {
		t.Errorf("got %v", got)
	}
	for el, want := range map[*browser.Element]string{text: "Añ 1+😀", rich: "three", locked: "A"} {
		if got, err := el.Value(s.ctx); err != nil || got.Text != want {
			t.Errorf("value %q (%v), want %q", got.Text, err, want)
		}
	}
	if got := s.eval("seen"); got != `["double","menu true","Control","a"]` {
		t.Errorf("the page saw %s", got)
	}
	_ = wantError[*browser.KeyError](t, s.tab.Keyboard().Press(s.ctx, "Hyper+x"))
}

func TestGateSeesEveryActivation(t *testing.T) {
	s := visit(t, routes{"/": `<iframe src="CROSS/frame" style="position:fixed;left:0;top:0"></iframe>`,
		"/frame": `<button style="position:fixed;inset:0;width:100%;height:100%" onclick="hit('paid')">Pay</button>`})
	pay, refused := s.find("Pay"), errors.New("refused")
	ctx, gate := s.ctx, func(_ context.Context, a browser.Activation) error {
		if a.Element.Ref == pay.Ref {
			return refused
		}
		return nil
	}
	s.must(pay.Focus(ctx))
	at := browser.Point{X: 50, Y: 50}
	s.must(s.tab.Gated(gate, func() error {
		for i, err := range []error{
			pay.Click(ctx, browser.ClickOptions{}), s.tab.Mouse().ClickAt(ctx, at, browser.ClickOptions{}), s.tab.Mouse().Drag(ctx, at, at),
			s.tab.Keyboard().Press(ctx, "Enter"), s.tab.Keyboard().Press(ctx, "Space"), s.tab.Keyboard().Type(ctx, "\n"),
		} {
			if !errors.Is(err, refused) {
				t.Errorf("way %d: %v", i, err)
			}
		}
		return nil
	}))
	s.click("Pay")
	s.wantHits("paid")
}

func TestDrag(t *testing.T) {
	s := visit(t, routes{"/": `<div draggable=true ondragstart="event.dataTransfer.setData('text/plain', 'card')">Card</div>
		<div onmousedown="held = true" style="user-select:none">Handle</div>
		<div style="margin-top:200px;height:80px" ondragover="event.preventDefault()" ondrop="hit(event.dataTransfer.getData('text/plain'))"
			onmouseup="if (window.held) hit('handle')">Bin</div>`})
	for _, source := range []string{"Card", "Handle"} {
		s.do(func() error { return s.tab.Mouse().Drag(s.ctx, s.find(source), s.find("Bin")) })
	}
	s.wantHits("card", "handle")
}

func TestFilesReachATransientInput(t *testing.T) {
	s := visit(t, routes{"/": `<input type=file hidden id=plain onchange="this.files[0].text().then(hit)">
		<button onclick="const i = document.createElement('input'); i.type = 'file'; i.onchange = () => hit(i.files[0].name); i.click()">Attach</button>`})
	path := filepath.Join(t.TempDir(), "cv.txt")
	s.must(os.WriteFile(path, []byte("content"), 0o600))
	if s.click("Attach").FileChooser == nil {
		t.Error("the file chooser was not reported")
	}
	s.do(func() error { return s.find("Attach").ChooseFiles(s.ctx, []string{path}) })
	_ = wantError[*browser.NotActionableError](t, s.find("css=#plain").SetFiles(s.ctx, []string{path, path}))
	s.do(func() error { return s.find("css=#plain").SetFiles(s.ctx, []string{path}) })
	testkit.Eventually(t, "both uploads", func() bool { return len(s.Writes()) == 2 })
	s.wantHits("cv.txt", "content")
}
