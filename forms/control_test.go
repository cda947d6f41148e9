package forms_test

import (
	"fmt"
	"net/http"
	"testing"
	"time"

	"github.com/readback-mcp/readback/browser/browsertest"
	"github.com/readback-mcp/readback/fixtures/testkit"
	"github.com/readback-mcp/readback/forms"
)

// overlay is a dialog with no role: a sheet over the window, and a panel over that.
func overlay(inside string) string {
	return `<div style="position:fixed;inset:0;background:#0008"></div><div style="position:fixed;top:20%;left:20%;background:#fff">` + inside + `</div>`
}

func TestControls(t *testing.T) {
	const outside = `<script src=/echo></script>`
	const path = `<div><label for=f>File name</label><span id=crumbs></span><input id=f><input type=hidden name=p id=p></div><script>f.oninput = () => {
		const parts = f.value.split("/"); f.value = parts.pop(); crumbs.textContent += parts.map(x => x + "/").join(""); p.value = crumbs.textContent + f.value }</script>`
	const expiry = `<fieldset><legend>Expiration</legend><select name=s><option>Other<option>1 week</select><input name=s-other></fieldset>`
	const reason = `<div><label for=r>Reason</label><select id=r name=r><option>Other<option>Spam</select><input name=r-other></div>`
	const both = `<script>held = () => new URLSearchParams([...document.querySelectorAll("[name]")].map(i => [i.name, i.value]))</script>`
	runCases(t, []fillCase{
		{"a text area that drops indentation", `<label>Script <textarea name=s onblur="value = value.replace(/^ +/gm, '')"></textarea></label>`,
			"Script=if a:\n    b()", "MISMATCH", "s=if a:%0D%0Ab()"},
		{"a text area that drops its last line break", `<label>Script <textarea name=s onblur="value = value.trimEnd()"></textarea></label>`,
			"Script=a\n  b\n", "REFORMATTED", "s=a%0D%0A  b"},
		{"an editor keeps indentation", `<div id=e contenteditable aria-label=Notes>old</div><script>held = () => ({t: e.innerText.replaceAll("\xa0", " ")})</script>`,
			"Notes=a\n  b", "", "t=a%0A  b"},
		{"an editor whose text cannot be removed is not added to", `<div id=e contenteditable aria-label=Notes onkeydown="return false">old</div><script>held = () => ({t: e.innerText})</script>`,
			"Notes=new", "NOT EDITABLE", "t=old"},
		{"a terminal is no editor", `<label>Name <input name=n></label><div style="position:relative;overflow:hidden;height:80px">$
			<textarea aria-label="Terminal input" autocorrect=off style="position:absolute;opacity:0;width:1px;height:1px"></textarea></div>`, "Name=a; Terminal input=ls", "FILLED, UNMATCHED", "n=a"},
		{"a mixed box is cleared", `<label><input type=checkbox id=c> All</label><script>c.indeterminate = true; held = () => ({c: c.checked, m: c.indeterminate})</script>`,
			"All=no", "", "c=false&m=false"},
		{"a hidden copy that stays empty", `<div>Notes <div contenteditable style="border:1px solid"></div><input type=hidden name=v></div>` + outside, "Notes=abc", "UNCERTAIN", "v="},
		{"a hidden copy that keeps the old text", `<div>Notes <div contenteditable style="border:1px solid">old</div><input type=hidden name=v value="<p>old</p>"></div>` + outside,
			"Notes=abc", "UNCERTAIN", "v=<p>old</p>"},
		{"hidden controls that only stand nearby", `<span style="position:absolute;top:-2000px"><input type=password></span><input type=hidden name=id>
			<div><label>Name <input id=n></label></div><script>held = () => ({n: n.value})</script>` + outside, "Name=a", "", "n=a"},
		{"a plain input that is named like chips", `<label>Country <input id=tags></label><script>held = () => ({t: tags.value})</script>`, "Country=Bulgaria", "", "t=Bulgaria"},
		{"a path whose folders leave the input", path, "File name=src/app.py", "", "p=src/app.py"},
		{"such a path is not typed twice", path + `<script>crumbs.textContent = "lib/"</script>`, "File name=src/app.py", "MISMATCH", "p=lib/src/app.py"},

		{"a label in a modal and behind it", `<label>Name <input name=a></label><div role=dialog aria-modal=true><label>Name <input name=b></label></div>`, "Name=x", "", "a=&b=x"},
		{"a modal with no role", `<body><form><label>Name <input name=a></label><button>Save</button></form>` + overlay(`<form><label>Name of the project <input name=b></label><button>Delete</button></form>`) + both,
			"Name=x", "", "a=&b=x"},
		{"a field behind the modal that is being filled", `<label>Town <input name=a></label>` + overlay(`<label>Name <input name=b></label>`), "Name=x; Town=y", "FILLED, UNMATCHED", "a=&b=x"},
		{"a background is no modal", `<div style="position:fixed;inset:0"></div><div style="position:fixed;right:0;top:0"><label>Language <input name=b></label></div>
			<label style="position:relative">Town <input name=a></label>`, "Language=x; Town=y", "", "a=y&b=x"},
		{"a modal that no key names", `<label>Town <input name=a></label>` + overlay(`<label><input type=checkbox name=b> Cookies</label>`), "Town=y", "", "a=y"},
		{"a row's editor inside a search form", `<label>Name <input name=a></label><table><tr><td>Ada<td><button type=button>Edit</button>
			<tr><td><input name=b aria-label=Name><td><button type=button>Save</button><button type=button>Cancel</button></table>`, "Name=x", "", "a=&b=x"},

		{"a slider in a drawing", `<svg width=99 height=20><g id=s role=slider tabindex=0 aria-valuenow=1 aria-valuemin=0 aria-valuemax=9
			onkeydown="this.ariaValueNow = +this.ariaValueNow + ({ArrowRight: 1}[event.key] ?? 0)"><title>Level</title><circle cx=9 cy=9 r=9 /></g></svg><script>held = () => ({v: s.ariaValueNow})</script>`,
			"Level=4", "", "v=4"},
		{"fields of a toolbar", `<div role=toolbar><select name=s aria-label=Sort><option>Old<option>New</select><button type=button id=b aria-pressed=false
			onclick="ariaPressed = ariaPressed == 'false'">Wrap</button></div><script>held = () => ({s: document.forms[0].s.value, b: b.ariaPressed})</script>`, "Sort=New; Wrap=on", "", "s=New&b=true"},
		{"a toggle that stays as it is", `<button type=button aria-pressed=false>Mute</button>`, "Mute=yes", "MISMATCH", ""},
		{"a part of a toggle's name does not press it", `<label>Name <input name=n></label><button type=button aria-pressed=false onclick="form.n.value='pressed'">Star this project</button>`,
			"project=yes", "UNMATCHED", "n="},

		{"stray text near a placeholder", `<div><span>or</span><input name=e placeholder="Email address"></div><div><span>Need help?</span><input name=p placeholder=Postcode></div>`,
			"Email address=a; Postcode=b", "", "e=a&p=b"},
		{"a caption over a group", `<div><p>Delivery address</p><input name=s placeholder=Street><input name=t placeholder=Town></div>`, "Street=a; Delivery address / Town=b", "", "s=a&t=b"},
		{"a link after a field is not its label", `<div><input name=p placeholder="Enter your password"><a href=#>Show</a></div><label>Show <input name=s></label>`, "Show=b; Enter your password=a", "", "p=a&s=b"},
		{"a choice and its other box, by the value", expiry + reason, "Expiration=1 week; Reason=My own", "", "s=1 week&s-other=&r=Other&r-other=My own"},
		{"one label over a choice and a box", `<div><label>New title</label><div><select name=n><option>Main<option>Talk</select><input name=t></div></div>`, "New title=Elm", "", "n=Main&t=Elm"},
		{"a nameless box after a choice is not its other box", `<label for=c>Country</label><select id=c name=c><option>Peru</select><input name=zip>`, "Country=Atlantis", "NO OPTION", "c=Peru&zip="},
		{"the only box of a dialog goes by its title", `<div role=dialog aria-labelledby=t><b id=t>Import nodes</b><hr><label><input type=checkbox> Replace</label><textarea name=x1></textarea></div>`, "Import nodes=a", "", "x1=a"},
		{"a row that typing adds is no list of suggestions", `<table><tr><td><input name=a aria-label=Column oninput="more.hidden = false"><input type=hidden name=was>
			<tr id=more hidden><td><ul><li><input name=b aria-label=Column><li>int</ul></table>`, "Column=id", "", "a=id&was=&b="},
		{"a link in the text of a box", `<div><input type=checkbox name=c> I agree to the <a href=/terms>terms</a> of sale</div>`, "I agree to the terms of sale=yes", "", "c=on"},
		{"the opening words of a long label", `<label><input type=checkbox name=c> I would like to receive offers and news by email, and I understand that I do not have to, that other
			companies may be told of it, and that I can withdraw this consent at any time by writing to the address that is given in the privacy notice</label>`,
			"I would like to receive offers=yes", "", "c=on"},
	})
}

func TestAFieldThatALateScriptDraws(t *testing.T) {
	t.Parallel()
	asked, release := make(chan struct{}), make(chan struct{})
	mux := http.NewServeMux()
	mux.Handle("/", testkit.Pages(map[string]string{"/": `<form><label>Name <input onchange="navigator.sendBeacon('/typed')"></label></form>`}))
	mux.HandleFunc("/typed", func(http.ResponseWriter, *http.Request) { time.AfterFunc(time.Second, func() { close(release) }) })
	mux.HandleFunc("/editor.js", func(w http.ResponseWriter, r *http.Request) {
		close(asked)
		select {
		case <-release:
			fmt.Fprint(w, `document.forms[0].insertAdjacentHTML("beforeend", "<label>Body <textarea></textarea></label>")`)
		case <-r.Context().Done():
		}
	})
	tab := browsertest.Tab(t, testkit.Serve(t, mux).URL)
	if _, err := tab.Eval(t.Context(), `void document.head.append(Object.assign(document.createElement("script"), {src: "/editor.js"}))`); err != nil {
		t.Fatal(err)
	}
	<-asked
	mustFill(t, tab, "Name=a; Body=b", "", forms.FillOptions{})
}
