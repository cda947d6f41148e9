package research_test

import (
	"fmt"
	"net/http"
	"strconv"
	"strings"
	"testing"

	"github.com/readback-mcp/readback/research"
)

func table(from, to int) string {
	markup := "<table><tr><th>Part</th><th>Price</th></tr>"
	for i := from; i <= to; i++ {
		markup += fmt.Sprintf("<tr><td>Part %d</td><td>$%d</td></tr>", i, i*10)
	}
	return markup + "</table>"
}

// parts serves 13 rows, five to a page. Page broken fails.
func parts(total string, broken int) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		n, _ := strconv.Atoi(r.URL.Query().Get("page"))
		if n = max(n, 1); n == broken {
			answer(500, "")(w, r)
			return
		}
		markup := "<h1>Parts</h1><p>" + total + "</p>" + table(5*n-4, min(5*n, 13))
		if n < 3 {
			markup += fmt.Sprintf(`<a rel="next" href="?page=%d">Next</a>`, n+1)
		}
		html(markup)(w, r)
	}
}

func TestCollect(t *testing.T) {
	s := newSite(t, routes{
		"/counted": parts("13 results", 0), "/uncounted": parts("", 0), "/overstated": parts("20 results", 0), "/failing": parts("13 results", 3),
		"/single":   html(table(1, 4)),
		"/button":   html(table(1, 4) + "<button>Load more</button>"),
		"/circular": html(table(1, 4) + `<a rel="next" href="?page=2">Next</a>`),
		"/pumps":    html(table(1, 4) + `<a rel="next" href="/valves">Next</a>`),
		"/scripted": html(table(1, 4) + `<a href="/scripted/2">Next</a>`), "/scripted/2": html(table(5, 8) + `<button>Next</button>`),
		"/ending": html(table(1, 4) + `<a href="/ending/2">Next</a>`), "/ending/2": html(table(5, 8) + `<button disabled>Next</button>`),
		"/valves": html(table(5, 9)),
	})
	for _, c := range []struct {
		path     string
		maxPages int
		want     string
	}{
		{"/counted", 0, "COMPLETE: 13 of 13"},
		{"/counted", 1, "PARTIAL: 5 of 13"},
		{"/counted?page=2", 0, "PARTIAL: 8 of 13"},
		{"/uncounted", 0, "COMPLETE: 13"},
		{"/uncounted", 2, "PARTIAL: 10, and there are more"},
		{"/uncounted?page=2", 0, "UNKNOWN: 8"},
		{"/overstated", 0, "PARTIAL: 13 of 20"},
		{"/failing", 0, "PARTIAL: 10 of 13"},
		{"/single", 0, "UNKNOWN: 4"},
		{"/button", 0, "PARTIAL: 4, and there are more"},
		{"/circular", 0, "UNKNOWN: 4"},
		{"/pumps", 0, "UNKNOWN: 4"},
		{"/scripted", 0, "UNKNOWN: 8"},
		{"/ending", 0, "COMPLETE: 8"},
	} {
		first := s.mustRead(c.path)
		got := s.Collect(t.Context(), first, first.Datasets()[0], research.CollectOptions{MaxPages: c.maxPages})
		if got.Completion.String() != c.want || len(got.Rows) != got.Completion.Seen {
			t.Errorf("%s, %d pages: %s, want %s", c.path, c.maxPages, got.Completion, c.want)
		}
	}
	wantIn(t, s.gap("/failing?page=3"), "HTTP 500")
}

func TestCompleteNeedsProof(t *testing.T) {
	const next = `<a rel="next" href="?page=2">Next</a>`
	twoPages := func(first, second string) http.HandlerFunc {
		return func(w http.ResponseWriter, r *http.Request) {
			html(map[string]string{"": first + next, "2": second}[r.URL.Query().Get("page")])(w, r)
		}
	}
	with := func(rows, more string) string { return strings.Replace(rows, "</table>", more+"</table>", 1) }
	pinned := func(rows string) string {
		return strings.Replace(rows, "</tr>", "</tr><tr><td>Offer</td><td>$1</td></tr>", 1)
	}
	for name, c := range map[string]struct {
		page http.HandlerFunc
		want string
	}{
		"headings in the footer": {html("<p>4 results</p>" + with(table(1, 3), "<tfoot><tr><th>Part</th><th>Price</th></tr></tfoot>")), "PARTIAL: 3 of 4"},
		"sum in the footer":      {html("<p>3 results</p>" + with(table(1, 3), "<tfoot><tr><td>Sum</td><td>$60</td></tr></tfoot>")), "COMPLETE: 3 of 3"},
		"a note across":          {html("<p>4 results</p>" + with(table(1, 3), "<tr><td colspan=2>Prices may change</td></tr>")), "PARTIAL: 3 of 4"},
		"basket and more":        {html("<div>3 items</div>" + table(1, 3) + "<button>Show 10 more</button>"), "PARTIAL: 3, and there are more"},
		"basket, unknown button": {html("<div>3 items</div>" + table(1, 3) + "<button>Gehiago kargatu</button>"), "UNKNOWN: 3"},
		"basket in the banner":   {html("<header><p>3 items</p></header>" + table(1, 3)), "UNKNOWN: 3"},
		"basket far above":       {html("<p>3 items</p><h1>Parts</h1>" + table(1, 3)), "UNKNOWN: 3"},
		"count of the list":      {html("<h1>Parts</h1><p>3 items</p>" + table(1, 3)), "COMPLETE: 3 of 3"},
		"results and a button":   {html("<p>3 results</p>" + table(1, 3) + "<button>Export</button>"), "COMPLETE: 3 of 3"},
		"overlapping pages":      {twoPages("<p>9 pieza guztira</p>"+table(1, 4), table(4, 8)), "PARTIAL: 8, and there are more"},
		"overlap under a total":  {twoPages("<p>8 results</p>"+table(1, 4), table(4, 8)), "COMPLETE: 8 of 8"},
		"a pinned row":           {twoPages(pinned(table(1, 4)), pinned(table(5, 8))), "COMPLETE: 9"},
	} {
		s := newSite(t, routes{"/": c.page})
		first := s.mustRead("/")
		if got := s.Collect(t.Context(), first, first.Datasets()[0], research.CollectOptions{}); got.Completion.String() != c.want {
			t.Errorf("%s: %s, want %s", name, got.Completion, c.want)
		}
	}
}

func TestManualsPagerIsNoTable(t *testing.T) {
	bar := `<table><tr><th colspan="5">8.1. Parts</th></tr><tr><td><a accesskey="p" href="a.html">Prev</a></td><td><a accesskey="u" href="b.html">Up</a></td>` +
		`<th>Chapter 8</th><td><a accesskey="h" href="index.html">Home</a></td><td><a accesskey="n" href="c.html">Next</a></td></tr></table>`
	grouped := `<table><tr><th>Part</th><th>Price</th></tr><tr><td colspan="2">Pumps</td></tr><tr><td>P1</td><td>$3</td></tr></table>`
	sets := newSite(t, routes{"/": html(bar + prose + table(1, 2) + grouped + bar)}).mustRead("/").Datasets()
	if len(sets) != 2 || fmt.Sprint(sets[0].Columns, sets[1].Columns, sets[1].Rows) != "[Part Price] [Part Price group] [[P1 $3 Pumps]]" {
		t.Errorf("%+v", sets)
	}
}
