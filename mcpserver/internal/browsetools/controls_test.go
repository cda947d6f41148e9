package browsetools_test

import (
	"regexp"
	"testing"
)

func TestARefInARewrittenRowIsStale(t *testing.T) {
	s, server := visit(t, routes{"/": `<ul><li><b id=a>Mira</b> <button onclick="hit(a.textContent)">Approve</button>
		<li><b id=b>Jon</b> <button onclick="hit(b.textContent)">Approve</button></ul>
		<button onclick="[a.textContent, b.textContent] = [b.textContent, a.textContent]">Sort</button>`})
	miras := func() string {
		return regexp.MustCompile(`Mira button "Approve" \[(e\d+)\]`).FindStringSubmatch(s.Call("snapshot", nil).Text)[1]
	}
	seen := miras()
	s.Want("Clicked", "click", args{"target": "Sort"})
	s.Want("ERROR stale_ref", "click", args{"target": seen})
	s.Call("click", args{"target": miras()})
	wantHits(t, server, "Mira")
}

func TestLinesTypedByKeysAreNotSent(t *testing.T) {
	s, server := visit(t, routes{"/": `<textarea aria-label=Message onkeydown="if (event.key == 'Enter') { event.preventDefault(); hit(value); value = '' }"></textarea>`})
	s.Want("FILLED", "type", args{"target": "Message", "text": "one\ntwo", "keys": true})
	wantHits(t, server, "")
}

func TestAClockStaysOutOfTheReply(t *testing.T) {
	s, _ := visit(t, routes{"/": `<p>Up for <span id=clock>0</span> ticks</p><script>setInterval(() => clock.textContent++, 100)</script>
		<p id=out></p><button onclick="setTimeout(() => out.textContent = 'Opened', 400)">Open</button>`})
	s.Want("Waited", "wait_for", args{"seconds": 0.5})
	wantText(t, s.Call("click", args{"target": "Open"}), "+ Opened", "!ticks")
}

func TestACodeEditorIsOneField(t *testing.T) {
	s, _ := visit(t, routes{"/": `<div aria-label=Source style="position:relative;overflow:hidden;height:80px">
		<textarea wrap=off style="position:absolute;width:1px;height:1px;opacity:0"></textarea>
		<div style="text-align:right">1</div><div>if x:</div><div>pass</div></div>`})
	wantText(t, s.Call("snapshot", nil), `textbox "Source" [e`, `code = "if x:\npass"`)
}
