package browser_test

import (
	"testing"

	"github.com/readback-mcp/readback/browser"
)

func TestATargetInARow(t *testing.T) {
	s := visit(t, routes{"/": `<table><tr><td>Big Mug<td><button id=big>Delete</button><tr><td>Mug<td><button id=mug>Delete</button>
		<tr><td>Jug<td><button id=jug>Edit</button><td><input type=checkbox id=tick><tr><td>Pot<td><tr><td>Pan<td><input type=checkbox></table>
		<div><div><b>May.txt</b><button id=may>×</button></div><div><b>June.txt</b><button id=june>×</button></div></div>
		<button id=both>Yes / No</button>`})
	for target, id := range map[string]string{
		"Mug / Delete": "mug", `Big Mug / button "Delete"`: "big", "Jug / Edit": "jug", `button "×" near "June.txt"`: "june", "Yes / No": "both",
		"Jug / checkbox": "tick",
	} {
		if got, want := s.find(target), s.find("css=#"+id); got.Ref != want.Ref {
			t.Errorf("%s is %s, and #%s is %s", target, got.Ref, id, want.Ref)
		}
	}
	for _, target := range []string{"Pot / Delete", "Pot / Edit", "Big / Delete", "Pot / checkbox"} {
		_, err := s.tab.ResolveWith(s.ctx, target, browser.ResolveOptions{Patience: browser.NoPatience})
		_ = wantError[*browser.NotFoundError](t, err)
	}
}
