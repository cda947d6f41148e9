package viewtools_test

import "testing"

func TestAQueryKeepsMatchesWithTheirContext(t *testing.T) {
	s := open(t, `<main><h2>Drinks</h2><ul>
<li><h3>Green tea</h3><p>2.50 €</p><button>Add</button><li><h3>Black coffee</h3><p>4 €</p><button>Add</button></ul>
<h2>Account</h2><form><p><input aria-label=Email><p><input aria-label=Password type=password></form><p>Total<p>6.50 €
<table><tr><td>Name<td>Town<tr><td>Ada Wong<td>東京都港区<tr><td>Ada Byron<td>Leeds</table><p>We have 12 rows</main>`)
	const table = "table 3 rows\n Name | Town\n"
	for query, want := range map[string]string{
		"black coffee":   "- h3 Black coffee\n 4 €\n button \"Add\" [e2]",
		"2.50":           "- h3 Green tea\n 2.50 €\n button \"Add\" [e1]",
		"email password": "form [e3]\n textbox \"Email\" [e4]\n textbox \"Password\" [e5] password",
		"total":          "h2 Account\nTotal\n6.50 €",
		"byron, ada":     table + " Ada Byron | Leeds",
		"港区":             table + " Ada Wong | 東京都港区",
		"lee":            table + " Ada Byron | Leeds",
		"e5":             "form [e3]\n textbox \"Password\" [e5] password",
		"rows":           "h2 Account\nWe have 12 rows", // the page's own count, and not the snapshot's
		"zeppelin":       "",
	} {
		shown := typed[struct{ Tree, Handle string }](t, s.Call("snapshot", args{"query": query}))
		recovered := typed[struct{ Text string }](t, s.Call("recover", args{"handle": shown.Handle, "query": query}))
		if shown.Tree != want || recovered.Text != want {
			t.Errorf("%q kept:\n%s\nand recovered:\n%s\nwant:\n%s", query, shown.Tree, recovered.Text, want)
		}
	}
}
