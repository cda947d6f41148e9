package research_test

import (
	"fmt"
	"net/http"
	"strconv"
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
		"/ending": html(table(1, 4) + `<a href="/ending/2">Next</a>`), "/ending/2": html(table(4, 8) + `<button disabled>Next</button>`),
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
		if got.Completion.String() != c.want || len(got.Rows) != got.Completion.Seen || (got.Repeats == 1) != (c.path == "/ending") {
			t.Errorf("%s, %d pages: %s, want %s", c.path, c.maxPages, got.Completion, c.want)
		}
	}
	wantIn(t, s.gap("/failing?page=3"), "HTTP 500")
}
