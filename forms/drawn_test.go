package forms_test

import "testing"

// drawn is a dropdown with no roles. choose is the script that takes up option o.
func drawn(choose string) string {
	return `<div><span>Plan</span><div><div id=c style="border:1px solid;cursor:pointer" onclick="l.hidden=!l.hidden">Choose</div>
	<div id=l hidden style="position:absolute;background:#fff"><div id=1>Pro Plus</div><div id=2>Pro</div></div><input type=hidden name=v id=v></div></div>
	<script>l.onclick = ({target: o}) => { c.textContent = o.textContent; l.hidden = true; ` + choose + ` }</script>`
}

func TestWidgetsWithoutRoles(t *testing.T) {
	const editor = `<div>Notes <div id=e contenteditable style="border:1px solid"></div><input type=hidden name=v id=v></div>`
	const send = `<script>held = () => { document.forms[0].requestSubmit(); return new FormData(document.forms[0]) }</script>`
	runCases(t, []fillCase{
		{"a dropdown", drawn("v.value = o.id"), "Plan=Pro", "", "v=2"},
		{"its hidden input is written on sending", drawn("chosen = o.id") + send + `<script>addEventListener("submit", e => { e.preventDefault(); v.value = chosen })</script>`,
			"Plan=Pro", "", "v=2"},
		{"its hidden input is never written", drawn("if (window.never) v.value = o.id") + send + `<script>addEventListener("submit", e => { e.preventDefault(); v.value = "" }); if (window.never) v.value = 1</script>`,
			"Plan=Pro", "MISMATCH", "v="},
		{"it shows one option and holds another", `<div>Plan <div><div onclick="l.hidden=false">Pro</div><ul id=l hidden onclick="v.value=event.target.dataset.value; hidden=true"><li data-value=1>Basic<li data-value=2>Pro</ul>
			<input type=hidden name=v id=v value=1></div></div>`, "Plan=Pro", "", "v=2"},
		{"the hidden input beside it is not its own", drawn("") + `<script>v.value = "/account"; held = () => ({v: v.value, c: c.textContent})</script>`, "Plan=Pro", "", "v=/account&c=Pro"},
		{"a tip beside a field is no dropdown", `<div><label>Email</label><span tabindex=0>What is this for?</span><div hidden style="position:absolute"><p>For<p>receipts</div><input name=e></div>`, "Email=a", "", "e=a"},
		{"suggestions that are kept in script", `<label for=c>City</label><input id=c oninput="l.hidden=false"><ul id=l hidden style="position:absolute" onclick="c.value=city=event.target.textContent; hidden=true">
			<li>Oslo East<li>Oslo</ul><script>held = () => ({c: window.city})</script>`, "City=Oslo", "", "c=Oslo"},
		{"an editor whose copy is cut", editor + `<script>e.oninput = () => v.value = e.innerText.slice(0, 3)</script>`, "Notes=abcdef", "MISMATCH", "v=abc"},
		{"an editor that is copied on sending", editor + send + `<script>function copy(event) { event.preventDefault(); v.value = e.innerText }
			document.forms[0].onsubmit = copy;</script>`, "Notes=abc", "", "v=abc"},
		{"an editor that is never copied", editor + send + `<script>addEventListener("submit", e => e.preventDefault())</script>`, "Notes=abc", "MISMATCH", "v="},
		{"a search box in front of a hidden select", `<label for=i>Size</label><select name=s id=s hidden><option><option value=1>Small<option value=2>Large</select>
			<div style="border:1px solid" onclick="l.hidden=false"><input id=i style="border:0"></div><div id=l hidden style="position:absolute;background:#fff"
			onclick="s.value=event.target.id; hidden=true"><div id=1>Small</div><div id=2>Large</div></div>`, "Size=Large", "", "s=2"},
		{"a switch and a row of cards", `<div>Alerts <div style="width:36px;height:18px" onclick="a.value=1-a.value"></div><input type=hidden name=a id=a value=0></div>
			<div>Size <div onclick="s.value=event.target.dataset.value"><p data-value=s>Small<p data-value=l>Large</div><input type=hidden name=s id=s></div>`, "Alerts=on; Size=Large", "", "a=1&s=l"},
		{"a button beside a hidden input is no field", `<label>Name <input name=n></label><div>Order <input type=hidden name=order value=7><button type=button onclick="form.order.value=0">Archive</button></div>`,
			"Name=a; Order=8", "FILLED, UNMATCHED", "n=a&order=7"},
	})
}

func TestLocalCustoms(t *testing.T) {
	runCases(t, []fillCase{
		{"an amount in the page's notation", `<label lang=de>Miete <input name=m onblur="value=Number(value.replaceAll('.','').replace(',','.')).toLocaleString('de',{minimumFractionDigits:2})"></label>`,
			"Miete=1.234", "REFORMATTED", "m=1.234,00"},
		{"texts before their boxes", `<p>Post <input type=checkbox name=a> SMS <input type=checkbox name=b></p><p><b>Pet</b><br>Cat <input type=radio name=p value=c> Dog <input type=radio name=p value=d></p>`,
			"SMS=yes; Pet=Dog", "", "b=on&p=d"},
		{"texts over their columns, and after their fields", `<div style="display:grid;grid-template-columns:1fr 1fr"><b>Width</b><b>Height</b><input name=w><input name=h></div>
			<p><input name=a><label>First</label><br><input name=b><label>Second</label></p>`, "Height=2; First=1", "", "w=&h=2&a=1&b="},
		{"a date that the page reads the other way round", `<div><label>Leave <input placeholder=dd/mm/yyyy oninput="v.value=value.replace(/(..).(..).(.+)/, '$3-$1-$2')"></label><input type=hidden name=v id=v></div>`,
			"Leave=2026-03-04", "MISMATCH", "v=2026-04-03"},
		{"one label for two fields", `<p><label>PLZ / Ort</label> <input name=a> <input name=b></p>`, "Ort=Ulm; PLZ=89073", "", "a=89073&b=Ulm"},
		{"units after the parts, and groups shorter than their boxes", `<table><tr><th>生年月日<b>必須</b><td><input name=a size=4>年<input name=b size=2>月<input name=c size=2>日
			<tr><th>電話<td><input name=d maxlength=4 size=4>-<input name=e maxlength=4 size=4>-<input name=f maxlength=4 size=4></table>`,
			"生年月日=1990-03-04; 電話=03-1234-5678", "FILLED, REFORMATTED", "a=1990&b=3&c=4&d=03&e=1234&f=5678"},
	})
}
