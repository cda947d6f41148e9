package forms_test

import (
	"fmt"
	"net/http"
	"net/url"
	"reflect"
	"strings"
	"testing"

	"github.com/readback-mcp/readback/browser"
	"github.com/readback-mcp/readback/browser/browsertest"
	"github.com/readback-mcp/readback/fixtures"
	"github.com/readback-mcp/readback/fixtures/testkit"
	"github.com/readback-mcp/readback/forms"
)

// A fillCase is a form, what to put in it, and what must come of that.
type fillCase struct {
	name string
	// html goes inside a <form>, unless it starts with <body>.
	html string
	// fill is "Key=value; Key=a|b".
	fill string
	// verdicts are those of the keys, in order. Empty means all FILLED.
	verdicts string
	// sent is the query string of what the server must receive from the first form.
	sent string
}

func parseEntries(text string) []forms.Entry {
	var all []forms.Entry
	for _, pair := range strings.Split(text, "; ") {
		key, values, _ := strings.Cut(pair, "=")
		all = append(all, forms.Entry{Key: key, Values: strings.Split(values, "|")})
	}
	return all
}

func verdictsOf(report *forms.Report) string {
	var all []string
	for _, result := range report.Results {
		all = append(all, string(result.Verdict))
	}
	return strings.Join(all, ", ")
}

func explain(report *forms.Report) string {
	var b strings.Builder
	for _, r := range report.Results {
		fmt.Fprintf(&b, "\n  %s %q: holds %.200q %s %q", r.Verdict, r.Key, r.Got, r.Reason, r.Candidates)
	}
	if report.Form != nil {
		for _, f := range report.Form.Fields {
			fmt.Fprintf(&b, "\n    %s %q (%s) = %.200q", f.Kind, f.Title(), f.Group, f.Value)
		}
	}
	return b.String()
}

// servePages serves pages, and answers every write and /echo with its own query.
func servePages(t testing.TB, pages map[string]string) *fixtures.Server {
	static := testkit.Pages(pages)
	return testkit.Serve(t, http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.Method == http.MethodPost || r.URL.Path == "/echo" {
			fmt.Fprint(w, r.URL.Query().Get("say"))
			return
		}
		static.ServeHTTP(w, r)
	}))
}

func openForm(t testing.TB, html string) (*browser.Tab, *fixtures.Server) {
	server := servePages(t, map[string]string{"/": formPage(html)})
	return browsertest.Tab(t, server.URL), server
}

func formPage(html string) string {
	if strings.HasPrefix(html, "<body") {
		return html
	}
	return `<form method=post action=/sent>` + html + `<div><button>Send</button></div></form>`
}

func mustFill(t testing.TB, tab *browser.Tab, fill, verdicts string, options forms.FillOptions) *forms.Report {
	t.Helper()
	entries := parseEntries(fill)
	report, err := forms.Fill(t.Context(), tab, entries, options)
	if err != nil {
		t.Fatal(err)
	}
	if verdicts == "" {
		verdicts = strings.Repeat("FILLED, ", len(entries)-1) + "FILLED"
	}
	if got := verdictsOf(report); got != verdicts {
		t.Errorf("verdicts are %s, want %s%s", got, verdicts, explain(report))
	}
	return report
}

// received has the page send its first form, or what its own held() returns.
func received(t testing.TB, tab *browser.Tab, server *fixtures.Server) url.Values {
	t.Helper()
	const send = `fetch("/sent", {method: "POST", body: window.held ? new URLSearchParams(held()) : new FormData(document.forms[0])}).then(r => r.status)`
	if _, err := tab.Eval(t.Context(), send); err != nil {
		t.Fatal(err)
	}
	writes := server.Writes()
	return writes[len(writes)-1].Form
}

func runCases(t *testing.T, cases []fillCase) {
	t.Parallel()
	pages := map[string]string{"/": ""}
	for i, c := range cases {
		pages[fmt.Sprint("/", i)] = formPage(c.html)
	}
	server := servePages(t, pages)
	tab := browsertest.Tab(t, server.URL)
	for i, c := range cases {
		t.Run(c.name, func(t *testing.T) {
			if _, err := tab.Navigate(t.Context(), fmt.Sprint(server.URL, "/", i)); err != nil {
				t.Fatal(err)
			}
			report := mustFill(t, tab, c.fill, c.verdicts, forms.FillOptions{})
			want, err := url.ParseQuery(c.sent)
			if err != nil {
				t.Fatal(err)
			}
			if got := received(t, tab, server); !reflect.DeepEqual(got, want) && len(got)+len(want) > 0 {
				t.Errorf("the server received %v, want %v%s", got, want, explain(report))
			}
		})
	}
}
