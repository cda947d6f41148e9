package forms_test

import "testing"

// popupMenu is a button whose menu is drawn anew from state each time it opens. A
// name in state is a box if its value is a boolean, and otherwise a group of radio buttons.
func popupMenu(state, choose string) string {
	return `<button type=button id=b aria-haspopup=menu>View</button><script>
		const state = ` + state + `, groups = {Zoom: ["Fit", "Actual"]}; held = () => state;
		const shut = () => document.querySelector("[role=menu]")?.remove();
		const item = (role, name, text, on) => "<li role=" + role + " aria-checked=" + on + " data-name=" + name + ">" + text;
		const items = ([name, now]) => groups[name]?.map(text => item("menuitemradio", name, text, text == now)).join("") ?? item("menuitemcheckbox", name, name, now);
		b.onclick = () => {
			document.body.insertAdjacentHTML("beforeend", "<ul role=menu><li role=menuitem data-name=deleted>Delete" + Object.entries(state).map(items).join(""));
			document.body.lastChild.onclick = ({target}) => { const name = target.dataset.name; ` + choose + `; shut() };
		};
		onkeydown = (e) => e.key == "Escape" && shut()</script>`
}

func TestMenus(t *testing.T) {
	const view, keep = `{Zoom: "Fit", Grid: true, Rulers: false}`, `state[name] = groups[name] ? target.textContent : !state[name]`
	runCases(t, []fillCase{
		{"a choice", popupMenu(view, keep), "View=Actual", "", "Zoom=Actual&Grid=true&Rulers=false"},
		{"a box that is ticked stays so", popupMenu(view, keep), "View=Grid|Rulers", "", "Zoom=Fit&Grid=true&Rulers=true"},
		{"boxes by their own keys", popupMenu(view, keep), "View / Grid=no; View / Rulers=yes", "", "Zoom=Fit&Grid=false&Rulers=true"},
		{"a radio button cannot be unticked", popupMenu(view, keep), "View / Fit=no", "MISMATCH", "Zoom=Fit&Grid=true&Rulers=false"},
		{"a choice that the page drops", popupMenu(view, ""), "View=Actual", "MISMATCH", "Zoom=Fit&Grid=true&Rulers=false"},
		{"a choice that a later field undoes", popupMenu(view, keep) + `<label>Name <input onchange="state.Zoom = 'Fit'"></label>`,
			"View=Actual; Name=a", "", "Zoom=Actual&Grid=true&Rulers=false"},
		{"a command is no choice", popupMenu(view, keep), "View=Delete", "NO OPTION", "Zoom=Fit&Grid=true&Rulers=false"},
		{"a menu of commands", popupMenu("{}", keep), "View=Delete", "NOT EDITABLE", ""},
		{"a field that appears later wins over a menu", popupMenu("{}", keep) + `<label><input type=checkbox onchange="v.hidden = false"> More</label>
			<label id=v hidden>View <input oninput="state.v = value"></label>`, "More=yes; View=sea", "", "v=sea"},
	})
}
