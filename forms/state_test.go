package forms_test

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/readback-mcp/readback/browser"
	"github.com/readback-mcp/readback/browser/browsertest"
	"github.com/readback-mcp/readback/forms"
)

func mustInspect(t *testing.T, tab *browser.Tab) []forms.Form {
	t.Helper()
	all, err := forms.Inspect(t.Context(), tab)
	if err != nil {
		t.Fatal(err)
	}
	return all
}

func TestTogglesOnlyWhenTheStateDiffers(t *testing.T) {
	t.Parallel()
	tab, server := openForm(t, `<label><input type=checkbox id=a onchange="n++">A</label>
		<div id=b role=switch aria-checked=false onclick="n++; ariaChecked = ariaChecked != 'true'">B</div><script>n = 0; held = () => ({n, a: a.checked, b: b.ariaChecked})</script>`)
	for _, c := range [][2]string{{"true", "2"}, {"true", "2"}, {"false", "4"}} {
		mustFill(t, tab, "A="+c[0]+"; B="+c[0], "", forms.FillOptions{})
		if got, want := received(t, tab, server).Encode(), fmt.Sprintf("a=%[1]s&b=%[1]s&n=%s", c[0], c[1]); got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}

func TestCodeBoxesThatSubmitThemselves(t *testing.T) {
	t.Parallel()
	for _, c := range []struct{ name, finish, verdict, sent string }{
		{"by navigating", "form.submit()", "FILLED", "481516"},
		{"by script", `fetch("/sent", {method: "POST", body: new URLSearchParams({c: code})}).then(() => form.remove())`, "FILLED", "481516"},
		{"short of a digit", `fetch("/sent", {method: "POST", body: new URLSearchParams({c: code.slice(1)})}).then(() => form.remove())`, "MISMATCH", "81516"},
	} {
		t.Run(c.name, func(t *testing.T) {
			tab, server := openForm(t, `<p>Code</p><div>`+strings.Repeat(`<input name=c maxlength=1 size=1>`, 6)+`</div><script>const form = document.forms[0];
				form.oninput = e => { e.target.nextSibling?.focus(); const code = [...form.c].map(b => b.value).join(""); if (code.length == 6) `+c.finish+` }</script>`)
			report := mustFill(t, tab, "Code=481516", c.verdict, forms.FillOptions{})
			if writes := server.Writes(); len(writes) != 1 || strings.Join(writes[0].Form["c"], "") != c.sent {
				t.Errorf("the server received %v", writes)
			}
			if r := report.Results[0]; !report.Navigated || !r.Field.Sensitive || r.Want != nil {
				t.Errorf("Navigated is %v, and the result %+v", report.Navigated, r)
			}
		})
	}
}

func TestFramesAndOrigins(t *testing.T) {
	t.Parallel()
	inner := servePages(t, map[string]string{"/": `<label>Card number <input onchange="fetch('/sent', {method: 'POST', body: new URLSearchParams({card: value})})"></label>`})
	tab, server := openForm(t, `<label>Name <input name=n></label><iframe src="`+inner.CrossSiteURL()+`"></iframe><iframe hidden srcdoc="<input aria-label=Name>"></iframe>`)
	entries := []forms.Entry{{Key: "Name", Values: []string{"Ada"}, Origin: server.URL, Secret: true}, {Key: "Card number", Values: []string{"4242"}, Origin: server.URL}}
	report, err := forms.Fill(t.Context(), tab, entries, forms.FillOptions{})
	if err != nil || verdictsOf(report) != "FILLED, NOT EDITABLE" || len(inner.Writes()) > 0 {
		t.Fatalf("%v%s", err, explain(report))
	}
	if all := mustInspect(t, tab); len(all) != 2 || !all[0].Fields[0].Sensitive || !all[1].Fields[0].Sensitive || all[1].Fields[0].Origin != inner.CrossSiteURL() {
		t.Errorf("the forms are %+v", all)
	}
	mustFill(t, tab, "Card number=4242; Name=Grace", "", forms.FillOptions{})
	if writes := inner.Writes(); len(writes) != 1 || writes[0].Form.Get("card") != "4242" || mustInspect(t, tab)[0].Fields[0].Value[0] != "Grace" {
		t.Errorf("the frame's server received %v", writes)
	}
}

func TestUploads(t *testing.T) {
	t.Parallel()
	allowed, outside := t.TempDir(), filepath.Join(t.TempDir(), "private.txt")
	err := errors.Join(os.WriteFile(filepath.Join(allowed, "cv.txt"), []byte("my life"), 0o600), os.WriteFile(outside, []byte("x"), 0o600), os.Symlink(outside, filepath.Join(allowed, "link.txt")))
	if err != nil {
		t.Fatal(err)
	}
	tab, server := openForm(t, `<label>CV <input type=file name=cv hidden></label><label>Photo <input type=file name=p onchange="value=''"></label>
		<button type=button onclick="const i = document.createElement('input'); i.type = 'file'; i.onchange = () => { const body = new FormData(); body.set('late', i.files[0]);
		fetch('/sent', {method: 'POST', body}) }; i.click()">Attach a file</button>`)
	options := forms.FillOptions{UploadDirs: []string{allowed}}
	mustFill(t, tab, "CV=cv.txt", "NOT EDITABLE", forms.FillOptions{})
	relative, _ := filepath.Rel(allowed, outside)
	for _, path := range []string{outside, relative, "link.txt", "missing.txt", "."} {
		mustFill(t, tab, "CV="+path, "NOT EDITABLE", options)
	}
	if got := received(t, tab, server).Get("cv"); got != "" {
		t.Errorf("the server received %q", got)
	}
	mustFill(t, tab, "CV=cv.txt; Photo=cv.txt; Attach a file=cv.txt", "FILLED, MISMATCH, FILLED", options)
	if late := server.Writes()[1]; late.Form.Get("late") != "cv.txt" || !strings.Contains(late.Body, "my life") || received(t, tab, server).Get("cv") != "cv.txt" {
		t.Errorf("the server received %v", server.Writes())
	}
}

func TestDriftAndDeliberateEdits(t *testing.T) {
	t.Parallel()
	tab, _ := openForm(t, `<label>A <input id=a></label><label>B <input></label><label>C <input maxlength=1></label><label>D <input required></label>`)
	report := mustFill(t, tab, "A=1; B=2; C=33", "FILLED, FILLED, MISMATCH", forms.FillOptions{})
	if len(report.Missing) != 1 || report.Missing[0].Label != "D" {
		t.Errorf("missing: %+v", report.Missing)
	}
	if _, err := tab.Eval(t.Context(), `a.value = "9"`); err != nil {
		t.Fatal(err)
	}
	if err := tab.Keyboard().Replace(t.Context(), tab.Main().Element(report.Results[1].Field.Ref), "typed"); err != nil {
		t.Fatal(err)
	}
	f := mustInspect(t, tab)[0].Fields
	if !f[0].Drifted() || f[1].Drifted() || f[1].Value[0] != "typed" || !f[2].Wrong || f[3].Filled {
		t.Errorf("the fields are %+v", f)
	}
}

func TestFillingAgainDoesNotTrustWhatIsShown(t *testing.T) {
	t.Parallel()
	tab, server := openForm(t, dropdown("Choose", "c.textContent = o.firstChild.textContent; v.value = 1"))
	for range 2 {
		mustFill(t, tab, "Plan=Pro", "MISMATCH", forms.FillOptions{})
	}
	mustFill(t, tab, "Plan=Pro Plus", "", forms.FillOptions{})
	if got := received(t, tab, server).Get("v"); got != "1" {
		t.Errorf("the server received %q", got)
	}
}

func TestErrorsBelongToTheirField(t *testing.T) {
	t.Parallel()
	tab, _ := openForm(t, `<div class=has-error><label>A <b style="color:red">*</b><input></label><small>A hint</small><p class=error>Bad A</p></div>
		<label for=b>B</label><input id=b><span style="color:#c00">Bad B</span><label for=c>C</label><input id=c><p class=error hidden>Old</p>
		<div><label>D <input aria-invalid=true aria-errormessage=d></label></div><div><label>E <input></label></div><p id=d>Bad D</p>`)
	for i, want := range [][]string{{"Bad A"}, {"Bad B"}, nil, {"Bad D"}, nil} {
		if f := mustInspect(t, tab)[0].Fields[i]; !slices.Equal(f.Errors, want) {
			t.Errorf("%s has the errors %q, want %q", f.Label, f.Errors, want)
		}
	}
}

func TestPick(t *testing.T) {
	t.Parallel()
	tab, _ := openForm(t, `<body><form id=page><header><input aria-label=Find><button>Search</button></header>
		<h1>Profile</h1><label>Name <input></label><button>Back</button><button type=button>Add row</button><button>Save</button></form>
		<footer><form><input aria-label=Email><button>Subscribe</button></form></footer>`)
	all := mustInspect(t, tab)
	for which, want := range map[string]string{"": "Save", "profile": "Save", "3": "Subscribe", "Search": "Search"} {
		if form, err := forms.Pick(all, which); err != nil || form.Buttons[0].Name != want {
			t.Errorf("Pick(%q) = %+v, %v", which, form, err)
		}
	}
	if _, err := forms.Pick(all, "Checkout"); err == nil {
		t.Error("a form that is not there was picked")
	}
}

func BenchmarkFill(b *testing.B) {
	for _, n := range []int{20, 50, 100, 200} {
		b.Run(fmt.Sprint(n), func(b *testing.B) {
			var html strings.Builder
			entries := make([]forms.Entry, n)
			for i := range entries {
				fmt.Fprintf(&html, `<div><label for=f%[1]d>Field %[1]d</label><input id=f%[1]d name=f%[1]d></div>`, i)
				entries[i] = forms.Entry{Key: fmt.Sprint("Field ", i), Values: []string{fmt.Sprint("value ", i)}}
			}
			server := servePages(b, map[string]string{"/": formPage(html.String())})
			tab := browsertest.Tab(b, server.URL)
			for b.Loop() {
				if report, err := forms.Fill(b.Context(), tab, entries, forms.FillOptions{}); err != nil || !report.OK() {
					b.Fatal(report, err)
				}
				b.StopTimer()
				if _, err := tab.Reload(b.Context()); err != nil {
					b.Fatal(err)
				}
				b.StartTimer()
			}
			b.ReportMetric(b.Elapsed().Seconds()*1000/float64(b.N*n), "ms/field")
		})
	}
}

func TestAFieldOwnsOnlyTheHiddenControlsThatAreMeantForIt(t *testing.T) {
	t.Parallel()
	tab, _ := openForm(t, `<input type=hidden name=taxonomy value=category><input type=hidden name=post_type value=post>
		<div><label>Name <input name=tag-name></label></div><div><label>Town <input name=town></label><input type=hidden name=town_id></div>`)
	fields := mustInspect(t, tab)[0].Fields
	if got := fmt.Sprint(fields[0].Names, fields[1].Names); got != "[tag-name] [town town_id]" {
		t.Errorf("the names are %s", got)
	}
}

func TestSlowTimersAreAwaitedWhereAScriptSendsTheValue(t *testing.T) {
	t.Parallel()
	tab, _ := openForm(t, `<label>Name <input name=n></label><label>Note <input oninput="setTimeout(() => value = '', 700)"></label>`)
	if report := mustFill(t, tab, "Name=a; Note=b", "FILLED, MISMATCH", forms.FillOptions{SubmitsNext: true}); report.OK() || report.Sendable() {
		t.Error("a form that lost a value may be sent")
	}
}

func TestInspectWholeListsToolbarsButNoMenusOfCommands(t *testing.T) {
	t.Parallel()
	tab, _ := openForm(t, `<label>Name <input></label><button type=button aria-pressed=true>Bold</button><button type=button aria-haspopup=menu>Account</button>`)
	all, err := forms.InspectWhole(t.Context(), tab)
	if err != nil || len(all) != 1 || len(all[0].Fields) != 2 || all[0].Fields[1].Label != "Bold" {
		t.Errorf("got %+v (%v)", all, err)
	}
}
