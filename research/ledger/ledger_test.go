package ledger_test

import (
	"fmt"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/readback-mcp/readback/extract"
	"github.com/readback-mcp/readback/extract/rank"
	"github.com/readback-mcp/readback/research/ledger"
)

const (
	bridgeURL  = "https://news.test/bridge"
	bridgeText = "The bridge opened in 1932. It carries 160,000 cars a day."
	tunnelURL  = "https://news.test/tunnel"
	tunnelText = "The tunnel opened in 1992. It is 2.3 km long."
)

func page(url, text string) ledger.Page {
	return ledger.Page{URL: url, Title: "News", Mode: "static", Text: text, Markdown: text}
}

// cited returns a ledger in which [1] is from the bridge and [2] from the tunnel.
func cited(t *testing.T) *ledger.Ledger {
	l := ledger.New(ledger.Options{})
	l.Record(page(bridgeURL, bridgeText))
	l.Record(page(tunnelURL, tunnelText))
	mustCite(t, l, bridgeURL, "The bridge opened in 1932", 1)
	mustCite(t, l, tunnelURL, "The tunnel opened in 1992", 2)
	return l
}

func mustCite(t *testing.T, l *ledger.Ledger, url, quote string, number int) ledger.Citation {
	t.Helper()
	c := l.Cite(url, quote)
	if c.Verdict != extract.Verified || c.Citation.Number != number {
		t.Fatalf("%q: %+v, %+v; want [%d]", quote, c, c.Citation, number)
	}
	return *c.Citation
}

func Example() {
	l := ledger.New(ledger.Options{})
	l.Record(ledger.Page{URL: "https://example.com/", Text: "The bridge opened in 1932."})
	fmt.Println(l.Cite("https://example.com/", "bridge opened in 1932").Citation.Number)
	for _, f := range l.Audit("It opened in 1923 [1].").Findings {
		fmt.Println(f.Problem, f.Subject)
	}
	// Output:
	// 1
	// number_not_found 1923
}

func TestAPageIsFoundByItsAliases(t *testing.T) {
	l := ledger.New(ledger.Options{})
	p := page(bridgeURL, bridgeText)
	p.Aliases = []string{"http://short.test/b"}
	l.Record(p)
	for _, url := range []string{"http://short.test/b", "HTTPS://News.test:443/bridge#top", "news.test/bridge/"} {
		mustCite(t, l, url, "the bridge opened in 1932.", 1)
	}
	if c := l.Cite(bridgeURL+"?page=2", "The bridge opened in 1932"); c.Verdict != ledger.NotRead {
		t.Errorf("another query is another page: %+v", c)
	}
}

func TestCitationsGoStaleUntilCitedAgain(t *testing.T) {
	l := cited(t)
	mustCite(t, l, bridgeURL, "It carries 160,000 cars", 3)
	if _, change := l.Record(page(bridgeURL, bridgeText)); change.Changed || len(l.Report().Stale) > 0 {
		t.Fatalf("the same text counts as a change: %+v", change)
	}
	_, change := l.Record(page(bridgeURL, strings.Replace(bridgeText, "160", "170", 1)))
	if !change.Changed || !slices.Equal(change.Standing, []int{1}) || !slices.Equal(change.Gone, []int{3}) || len(l.Report().Stale) != 2 {
		t.Fatalf("got %+v", change)
	}
	if f := l.Audit("It opened in 1932 [1].").Findings; len(f) != 1 || f[0].Problem != ledger.StaleCitation {
		t.Errorf("got %+v", f)
	}
	mustCite(t, l, bridgeURL, "The bridge opened in 1932", 1)
	if stale := l.Report().Stale; len(stale) != 1 || stale[0].Number != 3 || stale[0].Stands {
		t.Errorf("got %+v", stale)
	}
}

func TestWhatIsNoEvidence(t *testing.T) {
	const claim = "The moon is made of cheese"
	l := cited(t)
	typed, scripted := page("https://a.test/", "Results for: "+claim), page(bridgeURL, bridgeText+" "+claim+". 77")
	typed.AgentText, scripted.Scripted = []string{claim}, true
	l.Record(typed)
	l.Record(page(typed.URL, typed.Text)) // the site kept it, and serves it to a plain read
	l.Record(scripted)
	l.Record(page("data:text/html,x", claim))
	l.RecordSnippet("https://b.test/")
	l.RecordGap("https://c.test/", "HTTP 404")
	for url, want := range map[string]extract.Reason{
		typed.URL: ledger.AgentTyped, bridgeURL: ledger.AgentScript, "data:text/html,x": ledger.NotOnWeb,
		"https://b.test/": ledger.SnippetOnly, "https://c.test/": ledger.Unreadable, "https://d.test/": ledger.NeverRead,
	} {
		if c := l.Cite(url, claim); c.Verdict == extract.Verified || c.Reason != want {
			t.Errorf("%s: %+v", url, c)
		}
	}
	mustCite(t, l, bridgeURL, "The bridge opened in 1932", 1) // it was there before the script
	if f := l.Audit(`They say "` + claim + `". It has 77 lanes [1].`).Findings; len(f) != 2 {
		t.Errorf("the audit accepts the agent's own text: %+v", f)
	}
}

func TestCitationDetails(t *testing.T) {
	l := cited(t)
	if c := l.Cite(bridgeURL, "It is 2.3 km long"); c.Verdict != extract.NotVerified || c.Elsewhere != tunnelURL {
		t.Errorf("misattributed: %+v", c)
	}
	echo := "https://a.test/?q=the+moon+is+cheese"
	l.Record(page(echo, "No results for the moon is cheese"))
	if !mustCite(t, l, echo, "the moon is cheese", 3).EchoesURL {
		t.Error("an echo of the URL is not flagged")
	}
	pdf := page("https://a.test/r.pdf", "First page here.\nSecond page here.")
	pdf.PageOffsets = []int{0, 17}
	l.Record(pdf)
	if c := mustCite(t, l, pdf.URL, "Second page here", 4); c.Page != 2 || c.Link != pdf.URL+"#page=2" {
		t.Errorf("got %+v", c)
	}
	l.Record(ledger.Page{URL: "https://a.test/steps", Text: "Unpack it\nAdvert\nRun it", Markdown: "1. Unpack it\n2. **Run** it"})
	mustCite(t, l, "https://a.test/steps", "1. Unpack it\n2. **Run** it", 5)
}

func TestMemoryIsBounded(t *testing.T) {
	l := ledger.New(ledger.Options{MaxBytes: 10_000})
	l.Record(page(bridgeURL, bridgeText))
	mustCite(t, l, bridgeURL, "The bridge opened in 1932", 1)
	for i := range 50 {
		l.Record(page(fmt.Sprint("https://a.test/", i), tunnelText))
	}
	if n := len(l.Sources()); n > 6 || l.Cite("https://a.test/0", tunnelText).Reason != ledger.Dropped || len(l.Report().Citations) != 1 {
		t.Fatalf("%d pages are held; report %+v", n, l.Report())
	}
	l.Record(page("https://a.test/big", strings.Repeat("word ", 5000)))
	if len(l.Report().Stale) != 1 {
		t.Fatal("a citation outlives its page")
	}
	l.Record(page(bridgeURL, bridgeText))
	mustCite(t, l, bridgeURL, "The bridge opened in 1932", 1)
}

func TestSearchFollowsTheLedger(t *testing.T) {
	l := cited(t)
	best := func(query string) string {
		found, sources := l.Search(t.Context(), rank.Query{Text: query, K: 3}, func(*ledger.Source) bool { return true })
		if len(found.Passages) == 0 {
			return ""
		}
		return sources[found.Passages[0].Page].URL
	}
	if got := best("how long are the tunnels"); got != tunnelURL {
		t.Errorf("got %q", got)
	}
	l.Record(page("https://de.test/", "Die Häuser sind in der Stadt und nicht auf dem Land."))
	if got := best("Haus"); got != "https://de.test/" {
		t.Errorf("a page read later, in German: %q", got)
	}
	l.Record(page(tunnelURL, "This page has moved."))
	if got := best("tunnel"); got != "" {
		t.Errorf("old text is still found on %q", got)
	}
}

func TestConcurrentUse(t *testing.T) {
	l := cited(t)
	var group sync.WaitGroup
	for i := range 8 {
		group.Go(func() {
			url := fmt.Sprint("https://a.test/", i)
			l.Record(page(url, bridgeText))
			l.Cite(url, "It carries 160,000 cars")
			if found, _ := l.Search(t.Context(), rank.Query{Text: "cars", K: 2}, func(s *ledger.Source) bool { return s.URL == url }); len(found.Passages) != 1 {
				t.Errorf("found %+v", found)
			}
		})
	}
	group.Wait()
	if n := len(l.Report().Citations); n != 10 {
		t.Errorf("%d citations", n)
	}
}

func TestStruckOutWordsAreNoQuote(t *testing.T) {
	l := ledger.New(ledger.Options{})
	l.Record(page(bridgeURL, "~~The bridge is free. It opens in May.~~ Plans changed."))
	if check := l.Cite(bridgeURL, "It opens in May"); check.Reason != extract.StruckOut {
		t.Errorf("got %+v", check)
	}
	mustCite(t, l, bridgeURL, "~~It opens in May~~", 1)
}
