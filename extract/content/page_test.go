package content_test

import (
	"fmt"
	"reflect"
	"strings"
	"testing"
	"time"

	"github.com/readback-mcp/readback/extract/content"
)

func equal[T any](t *testing.T, what string, got, want T) {
	t.Helper()
	if !reflect.DeepEqual(got, want) {
		t.Errorf("%s:\n got %+v\nwant %+v", what, got, want)
	}
}

func TestMetadata(t *testing.T) {
	page := parse(t, `<html lang=de><title>Große Pläne | Blatt</title><meta http-equiv=Refresh content="2; URL='/new'">
		<svg><title>icon</title></svg><h1>Große Pläne</h1>`)
	equal(t, "title", page.Title, "Große Pläne")
	equal(t, "refresh", page.Refresh, &content.Refresh{URL: "https://site.example/new", Delay: 2 * time.Second})
	for _, source := range []string{
		`<meta http-equiv=refresh content=30>`,
		`<meta http-equiv=refresh content="0;url=file:///a">`,
		`<noscript><meta http-equiv=refresh content="0;url=/no-script"></noscript>`,
	} {
		equal(t, source, parse(t, source).Refresh, nil)
	}
}

func TestLinks(t *testing.T) {
	page := parse(t, `<nav><a href=/><img alt=Home></a><a href=mailto:a@b.example>Mail</a></nav><a hidden href=/trap>x</a>
		<main><p>Read <a href=a>the guide</a> and <a href=a>again</a>.</main>`)
	equal(t, "links", page.Links, []content.Link{
		{Text: "Home", URL: "https://site.example/"},
		{Text: "the guide", URL: "https://site.example/docs/a", Main: true},
	})
}

func TestNext(t *testing.T) {
	for source, want := range map[string]string{
		`<link rel=next href=?n=2>`:                                                  "?n=2",
		`<a href=?n=9>»</a> <a href=?n=2>Next ›</a>`:                                 "?n=2",
		`<a href=?n=2>下一页</a>`:                                                       "?n=2",
		`<a href=?n=2 aria-label="Next page"><svg></svg></a>`:                        "?n=2",
		`<a href=?page=3>3</a> <a href=?page=2>2</a>`:                                "?page=2",
		`<ul class=pager><li><a href=?n=1>1</a><li><b>2</b><li><a href=?n=3>3</a>`:   "?n=3",
		`<ul class=pager><li><a href=?n=1>1</a><li class=disabled><a href=?n=1>Next`: "",
		`<a href=?n=2>Next steps for your team</a> <a href=#top>Next</a>`:            "",
	} {
		equal(t, source, strings.TrimPrefix(parse(t, source).Next, pageURL), want)
	}
}

func TestSignals(t *testing.T) {
	for source, want := range map[string]content.Signals{
		`<div id=root></div><noscript>Enable JavaScript.</noscript><script>go()</script>`:              {Scripts: 1, ScriptBytes: 4, EmptyMount: true, NeedsScript: true},
		`<p>a</p><!--$?--><template id="B:0"></template><p>Loading…</p><!--/$-->`:                      {Streamed: true, Loading: true},
		`<script type="application/ld+json">{"hasPart":{"isAccessibleForFree":"False"}}</script>`:      {NotFree: true},
		`<p>It began.<p>Subscribe to continue reading.`:                                                {Gate: "Subscribe to continue reading."},
		`<p>Es begann.<div class=paywall><a href=/abo>Jetzt bestellen</a></div>`:                       {Gate: "Jetzt bestellen"},
		`<p>It began.<div class=paywall hidden>Subscribe to continue reading.</div>`:                   {},
		`<div class=cf-turnstile></div>`:                                                               {Challenge: "Turnstile"},
		`<div id=how-captchas-work><p>A CAPTCHA says "verify you are human": <code>g-recaptcha</code>`: {},
		`<input type=password>`: {PasswordField: true},
	} {
		equal(t, source, parse(t, source).Signals, want)
	}
}

func TestTables(t *testing.T) {
	page := parse(t, `<h2>Stock</h2><p>Showing 1–2 of 13</p>
		<table><thead><tr><td>Part<td>Count<tbody><tr><td rowspan=0>Bolt<td>1<tr><td>2</table>
		<h2>Prices</h2>`+strings.Repeat("<p>Text.", 9)+`<div role=grid aria-label=Fees aria-rowcount=41>
		<div role=row><span role=columnheader>A</span><span role=columnheader>B</span></div>
		<div role=row><span role=gridcell>x</span></div></div>`)
	equal(t, "tables", page.Tables, []content.Table{
		{Caption: "Stock", Headers: []string{"Part", "Count"}, Rows: [][]string{{"Bolt", "1"}, {"Bolt", "2"}}, Total: 13},
		{Caption: "Fees", Headers: []string{"A", "B"}, Rows: [][]string{{"x", ""}}, Total: 40},
	})
}

func repeat(count int, format string) string {
	var b strings.Builder
	for i := range count {
		fmt.Fprintf(&b, format, i+1)
	}
	return b.String()
}

func TestLists(t *testing.T) {
	menu := "<nav><ul>" + repeat(9, `<li><a href=/m%[1]d>Menu %[1]d</a>`) + "</ul></nav><h1>Lamps</h1><p>13 results</p>"
	card := `<div class="card n%[1]d"><h3><a href=/p%[1]d>Lamp %[1]d</a></h3><p>$%[1]d.50</p><p class=card__stock>In stock</p><button>Buy</button></div>`
	for name, items := range map[string]string{
		"cards":   "<div>" + repeat(4, card) + "</div>",
		"in rows": "<div class=row>" + repeat(3, card) + "</div><div class=row>" + fmt.Sprintf(card, 4) + "</div>",
		"lines":   "<ul>" + repeat(4, `<li><a href=/p%[1]d>Lamp %[1]d</a> – <b>$%[1]d.50</b> <i class=stock>In stock</i>`) + "</ul>",
	} {
		lists := parse(t, menu+items).Lists
		if len(lists) != 1 || len(lists[0].Rows) != 4 {
			t.Fatalf("%s: got %+v", name, lists)
		}
		equal(t, name, lists[0].Columns, []string{"title", "url", "price", "stock"})
		equal(t, name, lists[0].Rows[3], []string{"Lamp 4", "https://site.example/p4", "$4.50", "In stock"})
		equal(t, name, fmt.Sprint(lists[0].Heading, lists[0].Total), "Lamps13")
	}
	related := "<p>13 results<h2>Related</h2><div>" + repeat(3, card) + "</div>"
	equal(t, "another list's total", parse(t, related).Lists[0].Total, 0)
	equal(t, "prose", parse(t, repeat(9, "<p>Paragraph %d.")).Lists, nil)
}
