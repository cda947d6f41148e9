package ledger_test

import (
	"fmt"
	"path/filepath"
	"strings"
	"testing"

	"github.com/readback-mcp/readback/extract"
	"github.com/readback-mcp/readback/research/ledger"
)

func TestAudit(t *testing.T) {
	l := cited(t)
	mustCite(t, l, bridgeURL, "It carries 160,000 cars", 3)
	const own = "The bridge opened in 1932 [1]."
	for draft, want := range map[string]string{
		"# Bridges\n\n" + own + " I checked 14 pages.":         "SUPPORTED label own_words unsourced",
		own + "\n\n[1] News, read in 2031: " + bridgeURL:       "SUPPORTED own_words label",
		own + " [Source](" + bridgeURL + ")":                   "SUPPORTED own_words",
		own + " [Then it fell down](" + bridgeURL + ")":        "TRACED paraphrase",
		"> The tunnel opened in 1992.":                         "SUPPORTED own_words",
		"It is 2.3 km long (" + tunnelURL + ").":               "SUPPORTED own_words",
		own + "\n\n```\nbridge.open(1931)\n```":                "SUPPORTED own_words unsourced",
		own + "\n\n[1] The bridge fell down: " + bridgeURL:     "TRACED own_words paraphrase",
		own + " It carries 0.16 million cars [3].":             "TRACED own_words paraphrase",
		`It "opened in 1932" [1] and carries 160000 cars [3].`: "TRACED paraphrase",
		"The tunnel is 2,300 m (" + tunnelURL + ").":           "TRACED paraphrase",

		"The moon is made of cheese [1].":                        "UNSUPPORTED flawed unrelated_sentence ",
		"It opened in 1992 [1].":                                 "UNSUPPORTED flawed number_not_found 1992",
		"The bridge carries 160,000 cars [1].":                   "UNSUPPORTED flawed number_not_found 160,000",
		"The bridge opened in 1992 [1], the tunnel in 1932 [2].": "UNSUPPORTED flawed number_misused 1992 number_misused 1932",
		"The tunnel is 4 km (" + tunnelURL + ").":                "UNSUPPORTED flawed number_not_found 4 km",
		`[1] "The bridge has closed" ` + bridgeURL:               "UNSUPPORTED flawed quote_not_found The bridge has closed",
		"[1] says that it has 99 lanes: " + bridgeURL:            "UNSUPPORTED flawed number_not_found 99",
		"It opened [7].":                                         "UNSUPPORTED flawed no_such_citation 7",
		"See https://other.test/x.":                              "UNSUPPORTED flawed unread_url https://other.test/x",
		`"The tunnel opened" [1].`:                               "UNSUPPORTED flawed quote_not_found The tunnel opened",
		`It is "unsafe" [1].`:                                    "UNSUPPORTED flawed quote_not_found unsafe",
		`Some say "the bridge is falling down".`:                 "UNSUPPORTED flawed quote_not_found the bridge is falling down",
		own + "\n\n[1] News: " + tunnelURL:                       "UNSUPPORTED own_words flawed wrong_url 1",
		"It opened in 1932.":                                     "UNSUPPORTED unsourced nothing_cited ",
		`[1] "News", ` + bridgeURL:                               "UNSUPPORTED label nothing_cited ",
	} {
		audit := l.Audit(draft)
		got := string(audit.Verdict)
		for _, s := range audit.Sentences {
			got += " " + string(s.Standing)
		}
		for _, f := range audit.Findings {
			got += fmt.Sprintf(" %s %s", f.Problem, f.Subject)
		}
		if got != want {
			t.Errorf("%q: %q, want %q", draft, got, want)
		}
	}
}

const settings = "## depth\n\nSets the depth. The default is four.\n\n## width\n\nSets the width in cells. The default is four."

func TestAQuoteThatStandsTwiceIsTheOneShown(t *testing.T) {
	l := ledger.New(ledger.Options{})
	l.Record(ledger.Page{URL: bridgeURL, Text: extract.PrepareMarkdown(settings).Text(), Markdown: settings})
	first := mustCite(t, l, bridgeURL, "The default is four", 1)
	l.RecordShown(bridgeURL, [2]int{strings.Index(settings, "## width"), len(settings)}, [2]int{0, 50})
	second := mustCite(t, l, bridgeURL, "The default is four", 2)
	if first.Times != 2 || first.Under != "depth" || second.Under != "width" || first.Link == second.Link {
		t.Errorf("got %+v and %+v", first, second)
	}
	if f := l.Audit(`It "sets the width in cells" [1].`).Findings; len(f) != 1 || f[0].Problem != ledger.QuoteElsewhere {
		t.Errorf("another entry backs the quotation: %+v", f)
	}
}

func TestTheAgentsWordsBesideAQuoteAreNoPassage(t *testing.T) {
	l := ledger.New(ledger.Options{})
	p := page(bridgeURL, "The latest comment says the bridge has 77 lanes.")
	p.AgentText = []string{"the bridge has 77 lanes"}
	l.Record(p)
	mustCite(t, l, bridgeURL, "The latest comment says", 1)
	if a := l.Audit("The latest comment says the bridge has 77 lanes [1]."); a.Verdict != ledger.Unsupported {
		t.Errorf("got %+v", a)
	}
}

func TestMorePagesOfAPDFLeaveCitationsFresh(t *testing.T) {
	l := ledger.New(ledger.Options{})
	pdf := func(text, file string) ledger.Page {
		return ledger.Page{URL: bridgeURL, Text: text, Markdown: text, PageOffsets: []int{0, 17}, Response: &ledger.Response{Status: 200, Body: []byte(file)}}
	}
	l.Record(pdf("First page here.\n", "one"))
	mustCite(t, l, bridgeURL, "First page here", 1)
	if _, change := l.Record(pdf("First page here.\nSecond page.", "one")); change.Changed || len(l.Report().Stale) > 0 {
		t.Errorf("the same file: %+v", change)
	}
	if _, change := l.Record(pdf("First page here.\nOther page.", "two")); !change.Changed || len(l.Report().Stale) != 1 {
		t.Errorf("another file: %+v", change)
	}
}

func TestTheReportOpensWithTheAnswer(t *testing.T) {
	l := cited(t)
	l.Audit("The bridge opened in 1932 [1]. The <b>tunnel</b> opened in 1993 [2]. It is 2.3 km long (" + tunnelURL + "). My key is " + secret + ".")
	bundle, err := l.Export(filepath.Join(t.TempDir(), "bundle"), strings.NewReplacer(secret, "[secret]").Replace)
	if err != nil {
		t.Fatal(err)
	}
	report := string(readFile(t, bundle.Dir, "report.html"))
	rest := report
	for _, next := range []string{
		">UNSUPPORTED<", `<a href="#citation-1">The bridge opened in 1932 [1].</a>`, "&lt;b&gt;tunnel", "number “1993”", `href="#passage-3"`, "No source.",
		`id="citation-1"`, "<mark>The bridge opened in 1932</mark>", `id="passage-3"`, "<mark>It is 2.3 km long.</mark>",
	} {
		var found bool
		if _, rest, found = strings.Cut(rest, next); !found {
			t.Fatalf("%q is not in its place in\n%s", next, report)
		}
	}
	if _, err := ledger.Verify(bundle.Dir); err != nil || strings.Contains(report+string(readFile(t, bundle.Dir, "citations.json")), secret) {
		t.Errorf("the bundle has the secret, or: %v", err)
	}
}

// The first release wrote this bundle. One of its quotes leaves out a word that cite now insists on.
func TestABundleOfTheFirstReleaseVerifies(t *testing.T) {
	if got, err := ledger.Verify("testdata/first-release"); err != nil || got.Citations != 2 {
		t.Errorf("got %+v, %v", got, err)
	}
}
