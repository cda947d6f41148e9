package forms_test

import (
	"testing"

	"github.com/readback-mcp/readback/forms"
)

// enhance hides the <select id=s>, resets it, and draws a combobox for it.
const enhance = `<script>function enhance() {
	s.hidden = true; s.selectedIndex = 0;
	s.insertAdjacentHTML("afterend", "<span id=face role=combobox tabindex=0 aria-controls=list>" + s.value + "</span><ul id=list role=listbox hidden style='position:absolute'>" + [...s.options].map(o => "<li role=option>" + o.text).join("") + "</ul>");
	face.onclick = () => list.hidden = false;
	list.onclick = (e) => { s.value = face.textContent = e.target.textContent; list.hidden = true };
}</script>`

const level = `<div><label for=s>Level</label><select id=s name=level><option>All<option>Admins</select></div>` + enhance

func TestFieldsThatAreReplaced(t *testing.T) {
	runCases(t, []fillCase{
		{"a select becomes a widget after it was set", level + `<label>Reason <input name=r onchange="enhance()"></label>`, "Level=Admins; Reason=a", "", "level=Admins&r=a"},
		{"a select becomes a widget before its turn", `<label>Reason <input name=r oninput="oninput = null; enhance()"></label>` + level, "Reason=a; Level=Admins", "", "level=Admins&r=a"},
		{"a text field becomes a select with another name", `<label>State <input id=i name=text></label><label>Country <input name=c
			onchange="i.outerHTML = '<select name=state><option>Iowa<option>Ohio</select>'"></label>`, "State=Ohio; Country=US", "", "state=Ohio&c=US"},
		{"the select does not offer the text", `<label>State <input id=i name=state></label><label>Country <input name=c
			onchange="i.outerHTML = '<select name=state><option>Iowa<option>Ohio</select>'"></label>`, "State=Fife; Country=US", "NO OPTION, FILLED", "state=Iowa&c=US"},
		{"a text area becomes an editor", `<div><label for=t>Body</label><textarea id=t></textarea></div><label>Title <input
			onchange="t.outerHTML = '<div id=t contenteditable aria-label=Body style=border:solid></div>'"></label><script>held = () => ({t: t.innerText})</script>`, "Body=a; Title=b", "", "t=a"},
		{"a field with another label and name is no successor", `<label id=l>Town <input name=town></label><label>Country <input name=c
			onchange="l.innerHTML = 'Code <input name=code>'"></label>`, "Town=a; Country=b", "MISMATCH, FILLED", "code=&c=b"},
	})
}

func TestAWidgetThatComesAfterTheFillAndLosesTheValue(t *testing.T) {
	t.Parallel()
	tab, _ := openForm(t, level)
	mustFill(t, tab, "Level=Admins", "", forms.FillOptions{})
	if _, err := tab.Eval(t.Context(), "enhance()"); err != nil {
		t.Fatal(err)
	}
	if field := mustInspect(t, tab)[0].Fields[0]; field.Kind != forms.Combobox || !field.Drifted() {
		t.Errorf("the %s holds %q, and has not drifted from %q", field.Kind, field.Value, field.Verified)
	}
}
