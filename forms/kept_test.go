package forms_test

import (
	"testing"

	"github.com/readback-mcp/readback/browser"
	"github.com/readback-mcp/readback/forms"
)

func TestTypingIntoOneField(t *testing.T) {
	t.Parallel()
	tab, server := openForm(t, `<label>Name <input></label><label>Postcode <input onblur="value = value.toUpperCase()"></label><label>Code <input onblur="value = value.slice(0, 2)"></label>
		<label>Message <textarea onkeydown="if (event.key == 'Enter') form.submit()"></textarea></label><div><label>Notes</label><div contenteditable style="border:1px solid">old</div></div>`)
	for _, c := range []struct {
		target, text string
		byKeys       bool
		verdict      forms.Verdict
		held         string
	}{
		{"Name", "Ada", true, forms.Filled, "Ada"},
		{"Postcode", "ab1 2cd", false, forms.Reformatted, "AB1 2CD"},
		{"Code", "1234", false, forms.Mismatch, "12"},
		{"Message", "one\ntwo", true, forms.Filled, "one\ntwo"},
		{"Notes", "new", false, forms.Filled, "new"},
	} {
		field, err := forms.TextField(t.Context(), tab, c.target, browser.NoPatience)
		if err == nil {
			err = forms.Type(t.Context(), field, c.text, forms.TypeOptions{ByKeys: c.byKeys})
		}
		if err == nil {
			_, err = forms.Leave(t.Context(), field)
		}
		if err != nil {
			t.Fatalf("%s: %v", c.target, err)
		}
		if verdict, held, err := forms.Kept(t.Context(), field, c.text); err != nil || verdict != c.verdict || held.Text != c.held {
			t.Errorf("%s is %s and holds %q (%v), want %s and %q", c.target, verdict, held.Text, err, c.verdict, c.held)
		}
		if err := forms.Resume(t.Context(), field); err != nil {
			t.Fatal(err)
		}
		if focused, err := tab.Eval(t.Context(), "document.activeElement != document.body"); err != nil || string(focused) != "true" {
			t.Errorf("%s did not get the focus back (%v)", c.target, err)
		}
	}
	if writes := server.Writes(); len(writes) > 0 {
		t.Errorf("typing sent %v", writes)
	}
}
