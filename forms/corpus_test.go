//go:build interop

package forms_test

import (
	"compress/gzip"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/readback-mcp/readback/browser"
	"github.com/readback-mcp/readback/browser/browsertest"
	"github.com/readback-mcp/readback/fixtures/testkit"
	"github.com/readback-mcp/readback/forms"
)

// plainlyVisible lists, by the page's own measure, the text inputs that nothing hides or locks.
const plainlyVisible = `[...document.querySelectorAll("input:enabled:read-write, textarea:enabled:read-write")].filter(el => {
	const box = el.getBoundingClientRect();
	el.scrollIntoView({block: "center", behavior: "instant"});
	const now = el.getBoundingClientRect();
	return box.width > 20 && box.height > 10 && el.checkVisibility({opacityProperty: true, visibilityProperty: true}) && el.tabIndex >= 0 &&
		!el.closest("[aria-hidden=true]") && document.elementFromPoint(now.x + now.width / 2, now.y + now.height / 2) === el && !/date|time|month/.test(el.type)
})`

// serveSavedForms serves pages that can load and send nothing.
func serveSavedForms(dir string) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		file, err := os.Open(filepath.Join(dir, filepath.Base(r.URL.Path)))
		if err != nil {
			return
		}
		defer file.Close()
		w.Header().Set("Content-Security-Policy", "default-src 'none'; style-src 'unsafe-inline'; form-action 'none'")
		w.Header().Set("Content-Type", "text/html; charset=utf-8")
		if page, err := gzip.NewReader(file); err == nil {
			_, _ = io.Copy(w, page)
		}
	}
}

func TestInteropEverySavedFieldHasALabelThatFillsIt(t *testing.T) {
	dir := testkit.Corpus(t, "forms")
	t.Parallel()
	pages, _ := filepath.Glob(filepath.Join(dir, "*.html.gz"))
	server := testkit.Serve(t, serveSavedForms(dir))
	tab := browsertest.Tab(t, server.URL+"/none")
	total := 0
	for _, page := range pages {
		t.Run(filepath.Base(page), func(t *testing.T) {
			if _, err := tab.Navigate(t.Context(), server.URL+"/"+filepath.Base(page)); err != nil {
				t.Fatal(err)
			}
			boxes := false
			for _, form := range mustInspect(t, tab) {
				boxes = boxes || slices.ContainsFunc(form.Fields, func(f forms.Field) bool { return f.Kind == forms.Split })
				total += len(form.Fields)
				fillByTitles(t, tab, &form)
			}
			left, err := tab.Eval(t.Context(), fmt.Sprintf(`%s.filter(el => !/^7/.test(el.value) && !(%t && el.maxLength > 0 && el.maxLength < 7))
				.map(el => el.outerHTML.slice(0, 200))`, plainlyVisible, boxes))
			var untouched []string
			if err != nil || json.Unmarshal(left, &untouched) != nil || len(untouched) > 0 {
				t.Errorf("no label filled %q (%v)", untouched, err)
			}
		})
	}
	t.Logf("%d fields on %d pages", total, len(pages))
}

// fillByTitles gives each field a value of its own, under the label that it is listed with.
func fillByTitles(t *testing.T, tab *browser.Tab, form *forms.Form) {
	var entries []forms.Entry
	for i, field := range form.Fields {
		values := field.Value // a choice is only looked up, which is quicker
		if slices.Contains([]forms.Kind{forms.Text, forms.Textarea, forms.Number, forms.Combobox}, field.Kind) {
			values = []string{fmt.Sprintf("7%d", i)}
		}
		entries = append(entries, forms.Entry{Key: field.Title(), Values: values})
	}
	if len(entries) == 0 {
		return
	}
	report, err := forms.Fill(t.Context(), tab, entries, forms.FillOptions{Form: form.Ref})
	if err != nil {
		t.Fatal(err)
	}
	for i, result := range report.Results {
		if field := form.Fields[i]; result.Field == nil || result.Field.Ref != field.Ref {
			t.Errorf("%s %q does not name its field %q: %s %s %q", field.Kind, field.Title(), field.Names, result.Verdict, result.Reason, result.Candidates)
		}
	}
}
