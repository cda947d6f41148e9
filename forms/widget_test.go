package forms_test

import (
	"fmt"
	"testing"
)

// combo is an editable ARIA combobox. choose is the script that takes up option o.
func combo(input, choose string) string {
	return fmt.Sprintf(`<label for=c>City</label><input id=c role=combobox aria-controls=l aria-expanded=false %s<ul id=l role=listbox hidden></ul>
	<script>const all = ["Paris, Texas", "Paris", "Parma", "Oslo"]; let timer;
	const show = on => { l.hidden = !on; c.ariaExpanded = on };
	c.oninput = () => { clearTimeout(timer); timer = setTimeout(async () => { await fetch("/echo");
		l.innerHTML = all.filter(x => x.startsWith(c.value)).map(x => "<li role=option>" + x).join(""); show(l.children.length > 0) }, 100) };
	c.addEventListener("blur", () => { clearTimeout(timer); show(false) });
	l.onmousedown = e => { e.preventDefault(); const o = e.target.textContent; %s; show(false) }</script>`, input, choose)
}

const virtualList = `<span id=n>Item</span><div id=c role=combobox aria-labelledby=n aria-controls=l aria-expanded=false tabindex=0 style="border:1px solid" data-placeholder>Choose</div>
	<div id=l role=listbox hidden style="height:200px;overflow:auto;position:relative"><div id=inner style="height:20000px"></div></div><input type=hidden name=v id=v>
	<script>const draw = () => { const first = Math.floor(l.scrollTop / 20); inner.innerHTML = Array.from({length: 11}, (_, i) => first + i).filter(i => i < 1000)
		.map(i => '<div role=option style="position:absolute;height:20px;top:' + i * 20 + 'px">Item ' + i + "</div>").join("") };
	c.onclick = () => { l.hidden = false; c.ariaExpanded = true; draw() }; l.onscroll = draw; c.onkeydown = e => { if (e.key == "Escape") { l.hidden = true; c.ariaExpanded = false } };
	l.onclick = e => { v.value = c.textContent = e.target.textContent; delete c.dataset.placeholder; l.hidden = true; c.ariaExpanded = false }</script>`

const calendarWidget = `<label>Arrival <input id=d name=d readonly></label><div id=pop hidden style="position:absolute;background:#fff;width:220px">
	<button type=button id=back>‹</button><b id=title></b><button type=button id=on>›</button><div id=grid style="display:grid;grid-template-columns:repeat(7,1fr)"></div></div>
	<script>let m = new Date(2026, 0); const draw = () => { title.textContent = m.toLocaleString("fr", {month: "long", year: "numeric"});
		grid.innerHTML = "<i>30</i><i>31</i>" + Array.from({length: new Date(m.getFullYear(), m.getMonth() + 1, 0).getDate()}, (_, i) => "<span aria-disabled=" + (i == 12) + ">" + (i + 1) + "</span>").join("") + "<i>1</i>" };
	d.onclick = () => { pop.hidden = false; draw() }; back.onclick = () => { m.setMonth(m.getMonth() - 1); draw() }; on.onclick = () => { m.setMonth(m.getMonth() + 1); draw() };
	grid.onclick = e => { d.value = new Date(m.getFullYear(), m.getMonth(), e.target.textContent).toLocaleDateString("fr"); pop.hidden = true }</script>`

const chipsWidget = `<label for=i>Skills</label><div id=box class=chips style="border:1px solid"><input id=i style="border:0"></div>
	<script>const add = t => i.insertAdjacentHTML("beforebegin", "<span><span>" + t + "</span><button type=button aria-label=Remove onclick=parentNode.remove()>×</button></span>");
	add("Old"); i.onkeydown = e => { if (e.key == "Enter" && i.value && box.children.length < 4) { add(i.value); i.value = "" } };
	held = () => [...box.querySelectorAll("span span")].map(s => ["s", s.textContent])</script>`

func TestComboboxes(t *testing.T) {
	const hidden = `><input type=hidden name=v id=v>`
	runCases(t, []fillCase{
		{"the exact option of an async list", combo(hidden, "c.value = v.value = o"), "City=Paris", "", "v=Paris"},
		{"it commits another option", combo(hidden, "c.value = v.value = l.firstChild.textContent"), "City=Paris", "MISMATCH", "v=Paris, Texas"},
		{"it shows one option and holds another", combo(hidden, "c.value = o; v.value = l.firstChild.textContent"), "City=Paris", "MISMATCH", "v=Paris, Texas"},
		{"it shows the option and holds nothing", combo(hidden, "c.value = o"), "City=Paris", "MISMATCH", "v="},
		{"it ignores the click", combo("><script>held = () => ({})</script>", ""), "City=Paris", "MISMATCH", ""},
		{"no such option", combo(hidden, "c.value = v.value = o"), "City=Pari", "NO OPTION", "v="},
		{"free text", combo("name=c>", "c.value = o"), "City=Bergen", "", "c=Bergen"},
		{"free text that is dropped", combo(`name=c onblur="if (value != 'Oslo') value = ''">`, "c.value = o"), "City=Bergen", "NO OPTION", "c="},
		{"a virtual list", virtualList, "Item=Item 640", "", "v=Item 640"},
		{"suggestions without roles", `<div><label>City <input id=c name=c autocomplete=off oninput="l.hidden=false"></label><input type=hidden name=v id=v>
			<ul id=l hidden onclick="c.value=event.target.textContent; v.value=event.target.value; hidden=true"><li value=1>Oslo East<li value=2>Oslo</ul></div>`, "City=Oslo", "", "c=Oslo&v=2"},
		{"a select that is drawn without roles", `<label for=s>Size</label><select id=s name=s style="display:none"><option value="">Pick<option value=1>Small<option value=2>Large</select>
			<div onclick="l.hidden=!l.hidden" style="border:1px solid"><span id=now>Pick</span><ul id=l hidden onclick="s.value=event.target.value; now.textContent=event.target.textContent"><li value=1>Small<li value=2>Large</ul></div>`,
			"Size=Large", "", "s=2"},
		{"a listbox", `<ul id=l role=listbox aria-label=Days aria-multiselectable=true onclick="event.target.ariaSelected = event.target.ariaSelected != 'true'">
			<li role=option aria-selected=true>Mon<li role=option>Tue<li role=option>Wed</ul><script>held = () => [...l.querySelectorAll("[aria-selected=true]")].map(o => ["d", o.textContent])</script>`,
			"Days=Tue|Wed", "", "d=Tue&d=Wed"},
	})
}

func TestWidgets(t *testing.T) {
	const months = `<option value="">Month<option value=0>January<option value=1>February<option value=2>March<option value=3>April`
	runCases(t, []fillCase{
		{"a read-only calendar", calendarWidget, "Arrival=2024-11-30", "REFORMATTED", "d=30/11/2024"},
		{"a disabled day", calendarWidget, "Arrival=2026-02-13", "NO OPTION", "d="},
		{"day, month and year", `<fieldset><legend>Date of birth</legend><label>Day <input name=d></label><label>Month <input name=m></label><label>Year <input name=y></label></fieldset>
			<div><label for=a>Start</label><select id=a name=start_month>` + months + `</select><select name=start_day><option value="">Day<option>03<option>04</select><input name=start_year maxlength=2></div>`,
			"Date of birth=4 March 1990; Start=2026-03-04", "", "d=4&m=3&y=1990&start_month=2&start_day=04&start_year=26"},
		{"a number in three boxes", `<label>Phone <input name=a maxlength=3 size=3></label>-<input name=b maxlength=3 size=3>-<input name=c maxlength=4 size=4>`,
			"Phone=(415) 555-0123", "REFORMATTED", "a=415&b=555&c=0123"},
		{"a code that is too long", `<p>Code</p><div><input name=a maxlength=1 size=1><input name=b maxlength=1 size=1></div>`, "Code=123", "MISMATCH", "a=&b="},
		{"an ARIA slider", `<div id=s role=slider aria-label=Volume tabindex=0 aria-valuemin=0 aria-valuemax=100 aria-valuenow=50 style="height:20px"
			onkeydown="ariaValueNow = +ariaValueNow + ({ArrowRight: 2, ArrowLeft: -2, PageUp: 10, PageDown: -10}[event.key] ?? 0)"></div><script>held = () => ({v: s.ariaValueNow})</script>`,
			"Volume=24", "", "v=24"},
		{"chips", chipsWidget, "Skills=Go|SQL", "", "s=Go&s=SQL"},
		{"a chip too many", chipsWidget, "Skills=Old|a|b|c", "MISMATCH", "s=Old&s=a&s=b"},
		{"an editor", `<p>Bio</p><div id=e contenteditable style="border:1px solid"><p>old <b>text</b></p></div><script>held = () => ({t: e.innerText.split(/\n+/).join("/")})</script>`,
			"Bio=one <b>\ntwo", "", "t=one <b>/two"},
		{"an editor in a frame", `<label>Body</label><div><iframe id=f srcdoc="<body contenteditable aria-label='Rich Text Area'>old"></iframe></div><label>Title <input></label>
			<script>held = () => ({t: f.contentDocument.body.innerText})</script>`, "Title=a; Body=new", "", "t=new"},
	})
}
