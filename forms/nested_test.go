package forms_test

import "testing"

// folders draws a tree into #t whose folders have no items until their arrow is
// pressed. A leaf claims to be folded too, and a click on any item chooses it.
const folders = `<script>const all = {Norway: {Oslo: {}, Bergen: {}}, Peru: {Lima: {}, Oslo: {}}}; let chosen = ""; held = () => ({v: chosen});
	const draw = (list, folder, path) => { for (const [name, inside] of Object.entries(folder)) {
		list.insertAdjacentHTML("beforeend", "<li role=treeitem aria-expanded=false aria-selected=false><button type=button>+</button><span>" + name + "</span><ul role=group></ul>");
		const item = list.lastChild;
		item.firstChild.onclick = e => { e.stopPropagation(); if (Object.keys(inside).length) item.ariaExpanded = true; draw(item.lastChild, inside, path + name + "/") };
		item.onclick = e => { e.stopPropagation(); for (const other of t.querySelectorAll("li")) other.ariaSelected = other == item; chosen = path + name; window.took?.(name) };
	} }; draw(t, all, "")</script>`

// facing is a combobox #c that opens #pop, and shows what took is given.
func facing(popup string) string {
	return `<span id=n>Place</span><div id=c role=combobox aria-labelledby=n aria-controls=pop aria-expanded=false tabindex=0 style="border:1px solid;height:20px"></div>
	<div id=pop hidden style="position:absolute;background:#fff">` + popup + `</div>
	<script>const show = on => { pop.hidden = !on; c.ariaExpanded = on }; c.onclick = () => show(true); took = text => { c.textContent = text; show(false) };
	onkeydown = e => e.key == "Escape" && show(false)</script>`
}

func TestNestedChoices(t *testing.T) {
	const tree = `<ul id=t role=tree aria-label=Place></ul>` + folders
	const cascade = `<ul role=menu><li role=menuitem onclick="more.hidden = false">Peru</ul>
		<ul role=menu id=more hidden onclick="took('Peru / ' + event.target.textContent)"><li role=menuitem>Lima<li role=menuitem>Peru</ul><script>held = () => ({v: c.textContent})</script>`
	runCases(t, []fillCase{
		{"an item in a folder that is not drawn", tree, "Place=Lima", "", "v=Peru/Lima"},
		{"a path", tree, "Place=Peru / Oslo", "", "v=Peru/Oslo"},
		{"looking for an item chooses none", tree, "Place=Quito", "NO OPTION", "v="},
		{"a tree in a combobox", facing(`<ul id=t role=tree></ul>`) + folders, "Place=Peru / Oslo", "", "v=Peru/Oslo"},
		{"a cascade", facing(cascade), "Place=Peru / Peru", "", "v=Peru / Peru"},
		{"a cascade without the last name", facing(cascade), "Place=Peru / Quito", "NO OPTION", "v="},
	})
}

func TestPopupsWithAnOKButton(t *testing.T) {
	const list = `<ul role=listbox onclick="window.next = event.target.textContent"><li role=option>Oslo<li role=option>Lima</ul>
		<button type=button onclick="took(next)">OK</button><script>held = () => ({v: c.textContent})</script>`
	const question = `<div id=ask hidden role=alertdialog style="position:fixed;top:50%">Move everything? <button type=button onclick="window.moved = true">OK</button></div>
		<script>held = () => ({moved: !!window.moved})</script>`
	runCases(t, []fillCase{
		{"the list's own is pressed", facing(list), "Place=Lima", "", "v=Lima"},
		{"that of a question is not", facing(`<ul role=listbox onclick="ask.hidden = false"><li role=option>Oslo<li role=option>Lima</ul>`) + question, "Place=Lima", "MISMATCH", "moved=false"},
	})
}

func TestValuesThatStandInThePage(t *testing.T) {
	const calendar = `<div role=group aria-label=Arrival><button type=button aria-label=Previous onclick="turn(-1)">‹</button><b id=title></b><button type=button aria-label=Next onclick="turn(1)">›</button>
		<div id=grid role=grid style="display:grid;grid-template-columns:repeat(7,30px)"></div></div>
		<script>let month = 0, day = ""; held = () => ({day});
		const turn = by => { month += by; title.textContent = new Date(2026, month).toLocaleString("en", {month: "long", year: "numeric"});
			grid.innerHTML = Array.from({length: 28}, (_, i) => "<span role=gridcell aria-selected=" + (day == (month + 1) + "/" + (i + 1)) + ">" + (i + 1) + "</span>").join("") };
		grid.onclick = e => { if (e.target.textContent != 13) day = (month + 1) + "/" + e.target.textContent; turn(0) }; turn(0)</script>`
	const named = `<div id=s role=slider tabindex=0 aria-label=Heat aria-valuenow=1 aria-valuetext=Medium style="height:9px"></div><script>held = () => ({v: s.ariaValueText});
		s.onkeydown = e => { s.ariaValueNow = Math.max(0, Math.min(2, +s.ariaValueNow + ({ArrowUp: 1, ArrowDown: -1}[e.key] ?? 0))); s.ariaValueText = ["Mild", "Medium", "Hot"][s.ariaValueNow] }</script>`
	const toggles = `<div role=toolbar aria-label=Style onclick="event.target.ariaPressed = event.target.ariaPressed == 'false'"><button type=button aria-pressed=false>Bold</button><button type=button aria-pressed=true>Italic</button><button type=button aria-pressed=false>Small</button></div>
		<script>held = () => [...document.querySelectorAll("[aria-pressed=true]")].map(b => ["v", b.textContent])</script>`
	runCases(t, []fillCase{
		{"a calendar", calendar, "Arrival=2026-03-04", "", "day=3/4"},
		{"a day that it ignores", calendar, "Arrival=2026-03-13", "MISMATCH", "day="},
		{"a slider by the name of a value", named, "Heat=Mild", "", "v=Mild"},
		{"a name that it lacks leaves it as it was", named, "Heat=Cold", "NO OPTION", "v=Medium"},
		{"a list that shows only a count", facing(`<ul role=listbox aria-multiselectable=true onclick="event.target.ariaSelected = event.target.ariaSelected == 'false'; c.textContent = held().length + ' selected'">
			<li role=option aria-selected=true>Oslo<li role=option aria-selected=false>Lima<li role=option aria-selected=false>Quito</ul>
			<script>held = () => [...document.querySelectorAll("[aria-selected=true]")].map(o => ["v", o.textContent.trim()])</script>`), "Place=Lima|Quito", "", "v=Lima&v=Quito"},
		{"a row of toggles", toggles, "Style=Bold|Small", "", "v=Bold&v=Small"},
	})
}
