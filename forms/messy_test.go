package forms_test

import "testing"

// dropdown is a select-only ARIA combobox. choose is the script that takes up option o.
func dropdown(face, choose string) string {
	return `<div><span id=n>Plan</span><button type=button id=c aria-haspopup=listbox aria-labelledby="n c" aria-expanded=false onclick="l.hidden=!l.hidden; ariaExpanded=!l.hidden">` + face + `</button>
	<ul id=l role=listbox hidden><li role=option data-value=1><b>Pro Plus</b><div>For firms</div><li role=option data-value=2><b>Pro</b><div>For teams</div></ul><input type=hidden name=v id=v></div>
	<script>l.onclick = e => { const o = e.target.closest("li"); ` + choose + `; l.hidden = true; c.ariaExpanded = false }</script>`
}

func TestMessyWidgets(t *testing.T) {
	const take = "c.textContent = o.firstChild.textContent; v.value = o.dataset.value"
	runCases(t, []fillCase{
		{"an option with a description", dropdown("Choose", take), "Plan=Pro", "", "v=2"},
		{"it holds the id of another option", dropdown("Choose", take+"; v.value = 1"), "Plan=Pro", "MISMATCH", "v=1"},
		{"a timer takes the id back", dropdown("Choose", take+"; setTimeout(() => v.value = '', 300)"), "Plan=Pro", "MISMATCH", "v="},
		{"it shows the option from the start and holds nothing", dropdown("Pro", take), "Plan=Pro", "", "v=2"},
		{"a prompt is no value", `<label>Size <select name=s><option>Select…<option>Large</select></label>`, "Size=Large", "", "s=Large"},
		{"a select that snaps back", `<label>Size <select name=s onchange="setTimeout(() => this.selectedIndex=0, 100)"><option>S<option>L</select></label>`, "Size=L", "MISMATCH", "s=S"},
		{"stars that listen to their labels alone", `<p>Stars</p><div><label for=a onclick="stars=1">1</label><input id=a type=radio name=r tabindex=-1 style="width:0;opacity:0">
			<label for=b onclick="stars=2">2</label><input id=b type=radio name=r tabindex=-1 style="width:0;opacity:0"></div><script>stars = 0; held = () => ({stars})</script>`, "Stars=2", "", "stars=2"},
		{"radio buttons with a name each", `<fieldset><span>Size</span><div><label><input type=radio name=r1 onclick="chosen='s'; r2.checked=false">Small</label>
			<label><input type=radio name=r2 onclick="chosen='l'; r1.checked=false">Large</label></div></fieldset><script>chosen = ""; held = () => ({size: chosen})</script>`,
			"Size=Large", "", "size=l"},
		{"a row of toggle buttons under a text", `<label>Name <input name=n></label><div>Period</div><div id=row><button type=button aria-pressed=true>Daily</button><button type=button aria-pressed=false>Weekly</button></div>
			<script>row.onclick = ({target}) => { for (const b of row.children) b.ariaPressed = b == target }; held = () => ({p: row.querySelector("[aria-pressed=true]").textContent})</script>`,
			"Period=Weekly", "", "p=Weekly"},
		{"a caption inside the box of a borderless input", `<div style="border:1px solid"><div>Start</div><div><input name=s placeholder=YYYY-MM-DD style="border:0"></div></div>`,
			"Start=2026-03-04", "", "s=2026-03-04"},
		{"suggestions beside another's hidden id", suggestingBeside("7"), "Member=grace", "", "team=7&who=grace"},
		{"suggestions beside an id that stays unset", suggestingBeside("0"), "Member=grace", "MISMATCH", "team=0&who=grace"},
		{"a styled select", `<div style="position:relative;width:99px"><span>Small</span><select aria-label=Size name=s style="opacity:0;position:absolute;inset:0"><option>Small<option>Large</select></div>`,
			"Size=Large", "", "s=Large"},
		{"months whose values count from 0", `<label>Start <select name=m><option value=0>January<option value=1>February<option value=2>March<option value=3>April</select></label>`, "Start=3", "", "m=2"},
		{"a legend over one box", `<fieldset><legend>Consent</legend><label><input type=checkbox name=c>I have read it</label></fieldset>`, "Consent=yes", "", "c=on"},
		{"short fields side by side", `<label>Child 1 <input name=a maxlength=2 size=2></label><label>Child 2 <input name=b maxlength=2 size=2></label>`, "Child 1=4; Child 2=11", "", "a=4&b=11"},
		{"a datalist", `<label>Browser <input name=b list=l></label><datalist id=l><option>Firefox</datalist>`, "Browser=Lynx", "", "b=Lynx"},
		{"ARIA radios", `<div role=radiogroup aria-label=Speed onclick="for (const r of children) r.ariaChecked = r == event.target; v.value = event.target.textContent">
			<div role=radio aria-checked=false>Slow</div><div role=radio aria-checked=false>Fast</div></div><input type=hidden name=v id=v>`, "Speed=Fast", "", "v=Fast"},
		{"a switch whose hidden input does not follow", `<div><div role=switch aria-checked=false onclick="ariaChecked = ariaChecked != 'true'">Alerts</div><input type=hidden name=v value=false></div>`,
			"Alerts=on", "MISMATCH", "v=false"},
		{"a mirror that loses the end", `<div><label>Amount <input oninput="v.value=value.slice(0, 3)"></label><input type=hidden name=v id=v></div>`, "Amount=12345", "MISMATCH", "v=123"},
		{"toggle buttons", `<div role=group aria-label=Billing onclick="for (const b of children) b.ariaPressed = b == event.target"><button type=button aria-pressed=true>Monthly</button><button type=button aria-pressed=false>Yearly</button></div>
			<script>held = () => ({v: document.querySelector("[aria-pressed=true]").textContent})</script>`, "Billing=Yearly", "", "v=Yearly"},
		{"a grid of radio buttons", `<table><tr><td><th>Bad<th>Good<tr><th>Food<td><input type=radio name=f value=1><td><input type=radio name=f value=2>
			<tr><th>Staff<td><input type=radio name=s value=1><td><input type=radio name=s value=2></table>`, "Food=Good; Staff=Bad", "", "f=2&s=1"},
		{"a folded section", `<label>Name <input name=n></label><details><summary>Advanced</summary><label>Port <input name=p></label></details>`, "Name=a; Port=80", "", "n=a&p=80"},
		{"a field behind a dialog", `<label>Name <input name=n></label><dialog id=d>Cookies?</dialog><script>d.showModal()</script>`, "Name=a", "NOT EDITABLE", "n="},
		{"a field under a banner", `<label>Name <input name=n></label><label><input type=checkbox name=c>Agree</label><div style="position:fixed;inset:0 0 50% 0;background:#eee">Cookies</div>`,
			"Name=a; Agree=yes", "", "n=a&c=on"},
		{"an editor that cuts", `<div id=e role=textbox contenteditable aria-label=Bio oninput="textContent = textContent.slice(0, 4)"></div><script>held = () => ({t: e.textContent})</script>`,
			"Bio=abcdef", "MISMATCH", "t=abcd"},
		{"a select that reloads the page", `<label>Country <select name=c onchange="location.search='?c='+value"><option>A<option>B</select></label><label>City <input name=t></label>
			<script>document.forms[0].c.value = new URLSearchParams(location.search).get("c") ?? "A"</script>`, "Country=B; City=x", "", "c=B&t=x"},
		{"a form that comes late", `<body><script>setTimeout(() => document.body.innerHTML = "<form><label>Name <input name=n></label></form>", 1500)</script>`, "Name=a", "", "n=a"},
		{"options that come late", `<label>A <select name=a onchange="setTimeout(() => b.add(new Option('y')), 1500)"><option>-<option>x</select></label><label>B <select name=b><option>-</select></label>`,
			"A=x; B=y", "", "a=x&b=y"},
		{"controls that shadow the form's own properties", `<label>Kind <input name=action></label><label>Number <input name=id></label><label>Kids <input name=children></label><label>Name <input name=name></label>`,
			"Kind=1; Number=2; Kids=3; Name=4", "", "action=1&id=2&children=3&name=4"},
		{"repeated rows that share ids", `<div><label for=q>Guest</label><input id=q name=g></div><div><label for=q>Guest</label><input id=q name=g></div>`, "Guest #2=b; Guest #1=a", "", "g=a&g=b"},
		{"floating labels after their inputs", `<div><input name=a placeholder=" "><span>First</span></div><div><input name=b placeholder=" "><span>Second</span></div>`, "First=1; Second=2", "", "a=1&b=2"},
		{"bare text and line breaks", `Name: <input name=a><br>Town: <input name=b><br><input type=checkbox name=c> Post<br><input type=checkbox name=d> Mail`, "Town=2; Name=1; Mail=yes", "", "a=1&b=2&d=on"},
	})
}

// suggestingBeside is an input with a list of suggestions, after a hidden control that no choice changes.
func suggestingBeside(held string) string {
	return `<input type=hidden name=team value=` + held + `><div style="position:relative"><input name=who placeholder=Member oninput="hints.hidden = false">
		<ul id=hints hidden style="position:absolute;background:white" onclick="who.value = event.target.textContent; hidden = true"><li>grace<li>gregor</ul></div>`
}
