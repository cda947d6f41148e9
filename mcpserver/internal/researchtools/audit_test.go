package researchtools_test

import (
	"encoding/json"
	"io"
	"net/http"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/readback-mcp/readback/fixtures/testkit"
	"github.com/readback-mcp/readback/mcpserver/internal/tooltest"
	"github.com/readback-mcp/readback/research/ledger"
)

// readPage serves files by their path and reads the one at /page. It counts the requests for the others.
func readPage(t *testing.T, files map[string]string) (s *tooltest.Session, url string, others *atomic.Int32) {
	others = &atomic.Int32{}
	url = testkit.Serve(t, http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if strings.HasSuffix(r.URL.Path, ".css") {
			others.Add(1)
		}
		if body, ok := files[r.URL.Path]; ok {
			_, _ = io.WriteString(w, body)
		} else {
			http.Error(w, "down", http.StatusInternalServerError)
		}
	})).URL + "/page"
	s = tooltest.New(t)
	s.Want("READ", "read", tooltest.Args{"url": url, "mode": "static"})
	return s, url, others
}

const manualPage = `<!doctype html><meta charset=utf-8><title>PostgreSQL 15: Settings</title><main><h1>Settings</h1>
<dl><dt><code>work_mem</code><dd><p>Sets the memory of a sort. The default value is four megabytes (4MB). A restart is not needed here.
<dt><code>wal_log</code><dd><p>The log does not work over a network. A page of it has 8192 bytes. A restart is not needed here.</dl>
<p>A ticket to the talk costs $8. The measured ratio was 3.099. Tenants are forbidden to sublet.
<table><tr><th>Name<th>Size<tr><td>smallint<td>2 bytes<tr><td>integer<td>4 bytes</table>
<p><ruby>東京<rp>(</rp><rt>とうきょう</rt><rp>)</rp></ruby>は<ruby>日本<rt>にほん</rt></ruby>の首都です。</main>`

func TestAnAuditJudgesThePassage(t *testing.T) {
	t.Parallel()
	s, url, _ := readPage(t, map[string]string{"/page": manualPage})
	s.Want("VERIFIED [6]", "cite", tooltest.Args{"url": url, "quotes": []string{
		"The default value is four megabytes", "The log does not work", "has 8192 bytes", "the talk costs $8", "ratio was 3.099", "smallint | 2 bytes",
	}})
	for answer, want := range map[string]string{
		"The default value is four megabytes (4MB) [1].":    "SUPPORTED",
		"The moon is made of cheese [1].":                   "UNSUPPORTED",
		"The default is 4 GB [1].":                          "UNSUPPORTED",
		"A ticket costs $8 billion [4].":                    "UNSUPPORTED",
		"A smallint takes 4 bytes [6].":                     "UNSUPPORTED",
		`It will "work over a network" [2].`:                "UNSUPPORTED",
		"With `busy_wait=True` the default is 4MB [1].":     "UNSUPPORTED",
		"`wal_log` has a default of 4MB [1].":               "UNSUPPORTED",
		"The ratio was about 3.1 [5].":                      "TRACED",
		"A page has 8 kB [3].":                              "TRACED",
		"In PostgreSQL 15, `work_mem` defaults to 4MB [1].": "TRACED",
	} {
		if reply := s.Call("evidence", tooltest.Args{"answer": answer}); string(reply.Verdict) != want {
			t.Errorf("%s: %s", answer, reply.Text)
		}
	}
	reply := s.Want(`[6] "Name: smallint | Size: 2 bytes"`, "evidence", tooltest.Args{"answer": "A smallint takes 16 bits [6]. That is little."})
	if reply.Outcome != "uncertain" || !strings.HasSuffix(reply.Text, `not checked: "That is little."`) {
		t.Errorf("%s: %s", reply.Outcome, reply.Text)
	}
}

func TestAnAuditOfARowOfCSV(t *testing.T) {
	t.Parallel()
	s, url, _ := readPage(t, map[string]string{"/page": manualPage, "/page.csv": "name,score,rank\nAda Byron,93,120\nAlan Kay,88,131\n"})
	s.Want("READ", "read", tooltest.Args{"url": url + ".csv"})
	s.Want("VERIFIED [1]", "cite", tooltest.Args{"url": url + ".csv", "quote": "Ada Byron | 93 | 120"})
	s.Want("TRACED", "evidence", tooltest.Args{"answer": "Ada Byron has a score of 93 [1]."})
	s.Want("UNSUPPORTED", "evidence", tooltest.Args{"answer": "Ada Byron has a score of 88 [1]."})
	s.Want("UNSUPPORTED", "evidence", tooltest.Args{"answer": "Ada Byron has a score of 120 [1]."})
}

func TestCiteKeepsTheSense(t *testing.T) {
	t.Parallel()
	s, url, _ := readPage(t, map[string]string{"/page": manualPage})
	s.Want(`decide the sense ("forbidden")`, "cite", tooltest.Args{"url": url, "quote": "Tenants are ... to sublet"})
	s.Want("VERIFIED", "cite", tooltest.Args{"url": url, "quote": "東京は日本の首都です"})
	s.Want("VERIFIED", "cite", tooltest.Args{"url": url, "quote": "東京(とうきょう)は日本(にほん)の首都です"})
}

func TestAQuoteThatStandsTwice(t *testing.T) {
	t.Parallel()
	filler := strings.Repeat("Some words keep the two entries apart. ", 20)
	s, url, _ := readPage(t, map[string]string{"/page": strings.ReplaceAll(manualPage, "A restart", filler+"A restart")})
	cite := tooltest.Args{"url": url, "quote": "A restart is not needed here"}
	s.Want(`It stands 2 times on the page; this is place 1, under "work_mem"`, "cite", cite)
	s.Want("wal_log", "read", tooltest.Args{"url": url, "mode": "static", "query": "wal_log restart"})
	s.Want(`place 2, under "wal_log"`, "cite", cite)
}

func TestWhatAStyleSheetHidesIsNoEvidence(t *testing.T) {
	t.Parallel()
	s, url, sheets := readPage(t, map[string]string{
		"/page": `<!doctype html><link rel=stylesheet href=site.css><main><p>The bridge is <span class=aside>not</span> safe to cross.
			<p class=note>The bridge is about to fall down.<p class=paper>Printed copies may be out of date.</main>`,
		"/site.css": `@import "more.css"; .note { display: none } @media print { .paper { display: none } }`,
		"/more.css": `.aside { position: absolute; left: -9999px }`,
	})
	if sheets.Load() != 0 {
		t.Error("the read fetched a style sheet")
	}
	s.Want("style sheet hides", "evidence", tooltest.Args{"answer": `They say "the bridge is about to fall down".`})
	for quote, want := range map[string]string{
		"The bridge is about to fall down": "style sheet hides",
		"The bridge is not safe to cross":  "style sheet hides",
		"The bridge is safe to cross":      "VERIFIED",
		"Printed copies may be out":        "VERIFIED",
	} {
		s.Want(want, "cite", tooltest.Args{"url": url, "quote": quote})
	}
	var result struct{ Bundle ledger.Bundle }
	if err := json.Unmarshal(s.Want("bundle:", "evidence", tooltest.Args{"export": true}).Result, &result); err != nil {
		t.Fatal(err)
	}
	if got, err := ledger.Verify(result.Bundle.Dir); err != nil || got.Citations != 2 || sheets.Load() != 2 {
		t.Errorf("got %+v, %v, after %d requests for sheets", got, err, sheets.Load())
	}
}

func TestNothingIsVerifiedWhileAStyleSheetIsDown(t *testing.T) {
	t.Parallel()
	s, url, sheets := readPage(t, map[string]string{"/page": `<!doctype html><link rel=stylesheet href=down.css><p>The bridge is safe to cross.`})
	cite := tooltest.Args{"url": url, "quotes": []string{"The bridge is safe to cross", "bridge is safe to"}}
	if reply := s.Want("could not be applied (HTTP 500)", "cite", cite); !strings.HasPrefix(reply.Text, "NOT VERIFIED") || sheets.Load() != 1 {
		t.Errorf("after %d requests for the sheet: %s", sheets.Load(), reply.Text)
	}
	for _, answer := range []string{"The bridge is safe to cross (" + url + ").", `They say "the bridge is safe to cross".`} {
		s.Want("UNSUPPORTED", "evidence", tooltest.Args{"answer": answer})
	}
	s.Want("READ", "read", tooltest.Args{"url": url, "mode": "browser"})
	s.Want("VERIFIED [1]", "cite", cite)
}

func TestWhatOnlyABrowserCanJudgeIsVerifiedThere(t *testing.T) {
	t.Parallel()
	s, url, _ := readPage(t, map[string]string{"/page": `<!doctype html><style>main { container-type: inline-size }
		@container (width > 10px) { .narrow { display: none } } @container (width < 10px) { .wide { display: none } }</style>
		<main><p class=narrow>The bridge is closed today.<p class=wide>The bridge is open today.<p>The ferry runs every hour<b class=narrow> at night</b>.</main>`})
	cite := func(want, quote string) { s.Want(want, "cite", tooltest.Args{"url": url, "quote": quote}) }
	cite("only a browser can tell", "The bridge is closed today")
	cite("only a browser can tell", "The bridge is open today")
	cite("VERIFIED [1]", "The ferry runs every")
	s.Want("TRACED", "evidence", tooltest.Args{"answer": "The ferry runs every hour at night [1]."})
	s.Want("READ", "read", tooltest.Args{"url": url, "mode": "browser"})
	cite("NOT VERIFIED", "The bridge is closed today")
	cite("VERIFIED [2]", "The bridge is open today")
}
