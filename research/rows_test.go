package research_test

import (
	"encoding/csv"
	"fmt"
	"net/http"
	"reflect"
	"strings"
	"testing"

	"github.com/leanovate/gopter"
	"github.com/leanovate/gopter/gen"
	"github.com/leanovate/gopter/prop"

	"github.com/readback-mcp/readback/extract/rank"
	"github.com/readback-mcp/readback/research"
)

func (s *site) collect(path string) *research.Collection {
	s.t.Helper()
	doc := s.mustRead(path)
	sets := doc.Datasets()
	if len(sets) == 0 {
		s.t.Fatalf("%s has no rows: %q", path, doc.Source.Text)
	}
	return s.Collect(s.t.Context(), doc, sets[0], research.CollectOptions{})
}

func TestCSVAsPeopleSaveIt(t *testing.T) {
	for name, file := range map[string]string{
		"plain":              "port,range,note\nAvon,13,dry\nCôte,6,\n",
		"Excel":              "\ufeffsep=;\r\nport;range;note\r\nAvon;13;dry\r\nCôte;6;\r\n;;\r\n",
		"tabs, old Mac":      "port\trange\tnote\rAvon\t13\tdry\rCôte\t6\r",
		"title and notes":    "Tidal ranges, by port\n\nport;range;note\nAvon;13;dry\n\nCôte;6;\n\nSource: the harbour office\n",
		"padded and quoted":  ",port, range ,note,\n,Avon, \"13\",dry,\n,port,range,note,\n,Côte,6,,\n,Total,19,,\n",
		"scattered notes":    "made,,today\nport,range,note\nAvon,13,dry\nCôte,6,\n,approx,\n",
		"notes with figures": "port,range,note\nAvon,13,dry\nCôte,6,\n\nUpdated:,2026,\n\nSource:,harbour office,\n",
		"notes beside":       "port,range,note,,\nAvon,13,dry,,\n,,,,ask Jo\nCôte,6,,,\n,,,,42\n",
		"a note between":     "port,range,note\nAvon,13,dry\nNote: the gauge was moved,,\nCôte,6,\n",
		"UTF-16":             "\xff\xfe" + strings.NewReplacer("ô", "\xf4").Replace(strings.Join(strings.Split("port,range,note\nAvon,13,dry\nCôte,6,", ""), "\x00")) + "\x00",
	} {
		c := newSite(t, routes{"/": body("text/csv", file)}).collect("/")
		if got := fmt.Sprintf("%s %q %q", c.Completion, c.Columns, c.Rows); got != `COMPLETE: 2 of 2 ["port" "range" "note"] [["Avon" "13" "dry"] ["Côte" "6" ""]]` {
			t.Errorf("%s: %s", name, got)
		}
	}
}

func TestCSVKeepsEveryCell(t *testing.T) {
	properties := gopter.NewProperties(gopter.DefaultTestParametersWithSeed(1))
	cell := gen.RegexMatch(`[a-z][a-z,;"|\n\t ]{0,6}[a-z]`)
	properties.Property("what is written is read", prop.ForAll(func(rows [][]string, delimiter rune) bool {
		var file strings.Builder
		w := csv.NewWriter(&file)
		w.Comma = delimiter
		_ = w.WriteAll(append([][]string{{"A", "B", "C"}}, rows...))
		page, _, err := research.Convert(t.Context(), []byte(file.String()), research.ConvertOptions{Name: "a.csv"})
		return err == nil && len(page.Tables) == 1 && reflect.DeepEqual(page.Tables[0].Rows, rows)
	}, gen.SliceOfN(4, gen.SliceOfN(3, cell)), gen.OneConstOf(',', ';', '\t')))
	properties.TestingRun(t)
}

func TestRowsOfFiles(t *testing.T) {
	const (
		records = `[{"id":1,"port":{"name":"Avon"},"tags":["a","b"]},{"id":2.50,"open":null}]`
		rows    = ` [id port.name tags open] [[1 Avon a, b ] [2.50   ]]`
		item    = `<item><title>Tides &amp; <![CDATA[more]]></title><link>/a</link><pubDate>Wed, 04 Mar 2026 10:00:00 +0000</pubDate><description>&lt;p>High&nbsp;water&lt;/p></description></item>`
		entry   = `<entry><title type="html">A &lt;b>b&lt;/b></title><link rel="edit" href="/e"/><link href="https://x.test/"/><updated>2026-03-04</updated><author><name>Ada</name></author></entry>`
	)
	data := func(text string, headers ...string) http.HandlerFunc {
		return answer(http.StatusOK, text, append(headers, "Content-Type", "application/json")...)
	}
	cells := `<row><c t="str"><v>a</v></c><c t="str"><v>b</v></c></row><row><c><v>1</v></c><c><v>2</v></c></row>`
	s := newSite(t, routes{
		"/a.json": data(records), "/api": data(records), "/lines.jsonl": body("", "{\"a\":1}\r\n  \n{\"a\":2}\n"),
		"/keyed.json": data(`{"x":{"a":1},"y":{"a":2}}`),
		"/total":      data(`{"meta":{"totalCount":40,"total_pages":2},"items":` + records + `}`),
		"/count":      data(`{"count":2,"items":` + records + `}`),
		"/ended":      data(`{"count":2,"next":null,"items":` + records + `}`),
		"/more.json":  data(`{"has_more":true,"items":` + records + `}`),
		"/list":       data(`{"next":"/list/2","items":[{"a":1}]}`), "/list/2": data(`{"next":null,"items":[{"a":2}]}`),
		"/linked": data(`[{"a":1}]`, "Link", `</linked/2>; rel="next", </linked/2>; rel="last"`), "/linked/2": data(`[{"a":2}]`),
		"/cut.csv":   answer(http.StatusOK, "a,b\n1,2\n3,4", "Content-Type", "text/csv", "Content-Length", "99"),
		"/whole.csv": body("text/plain", "a,b\n5\" nail,2\n"), "/bare.csv": body("text/plain", "1,2\n3,4\n"),
		"/sheet": body("", xlsx(t, cells)), "/filtered": body("", xlsx(t, cells+`<row hidden="1"><c><v>3</v></c></row>`)),
		"/rss":  body("text/xml", `<?xml version="1.0"?><rss><channel><title>News</title>`+item+`</channel></rss>`),
		"/atom": body("application/atom+xml", `<feed xmlns="http://www.w3.org/2005/Atom">`+entry+`</feed>`),
	})
	for path, want := range map[string]string{
		"/a.json": "COMPLETE: 2 of 2" + rows, "/a.json?limit=2": "UNKNOWN: 2" + rows, "/api": "UNKNOWN: 2" + rows,
		"/total": "PARTIAL: 2 of 40" + rows, "/count": "UNKNOWN: 2" + rows, "/ended": "COMPLETE: 2 of 2" + rows, "/more.json": "PARTIAL: 2, and there are more" + rows,
		"/lines.jsonl": "COMPLETE: 2 of 2 [a] [[1] [2]]", "/keyed.json": "COMPLETE: 2 of 2 [key a] [[x 1] [y 2]]",
		"/list": "COMPLETE: 2 [a] [[1] [2]]", "/linked": "COMPLETE: 2 [a] [[1] [2]]",
		"/cut.csv": "PARTIAL: 2, and there are more [a b] [[1 2] [3 4]]", "/bare.csv": "COMPLETE: 2 of 2 [1 2] [[1 2] [3 4]]",
		"/whole.csv": `COMPLETE: 1 of 1 [a b] [[5" nail 2]]`, "/whole.csv?page=2": `UNKNOWN: 1 [a b] [[5" nail 2]]`,
		"/sheet": "COMPLETE: 1 of 1 [a b] [[1 2]]", "/filtered": "PARTIAL: 1 of 2 [a b] [[1 2]]",
		"/rss":  "COMPLETE: 1 of 1 [title url date author categories summary] [[Tides & more " + s.URL + "/a 2026-03-04T10:00:00Z   High water]]",
		"/atom": "COMPLETE: 1 of 1 [title url date author categories summary] [[A b https://x.test/ 2026-03-04 Ada  ]]",
	} {
		if c := s.collect(path); fmt.Sprint(c.Completion, " ", c.Columns, c.Rows) != want {
			t.Errorf("%s: %s %v %v", path, c.Completion, c.Columns, c.Rows)
		}
	}
}

func TestFileWithoutRowsSaysWhy(t *testing.T) {
	s := newSite(t, routes{"/a.csv": body("", "a,b\n1,2\n\"3,4\n5,6\n"), "/a.json": body("", "[{\"a\":1},\n]")})
	for path, cause := range map[string]string{"/a.csv": "unmatched quote in line 3", "/a.json": "not valid JSON from line 2"} {
		if doc := s.mustRead(path); len(doc.Datasets()) > 0 || !strings.Contains(doc.NoRows, cause) {
			t.Errorf("%s: %q", path, doc.NoRows)
		}
	}
}

func TestHeadersOfTwoRows(t *testing.T) {
	for file, want := range map[string]string{
		"port,range,dues\n,m,(EUR)\nAvon,13,7\n":           `["port" "range (m)" "dues (EUR)"]`,
		",2024,,2025,\nport,in,out,in,out\nAvon,1,2,3,4\n": `["port" "2024 / in" "2024 / out" "2025 / in" "2025 / out"]`,
	} {
		if c := newSite(t, routes{"/": body("text/csv", file)}).collect("/"); fmt.Sprintf("%q", c.Columns) != want || len(c.Rows) != 1 {
			t.Errorf("%q %q", c.Columns, c.Rows)
		}
	}
}

func TestUnlabelledCharset(t *testing.T) {
	s := newSite(t, routes{"/a.csv": body("text/csv", "port,range\nC\xf4te,6\n")})
	c := s.collect("/a.csv")
	wantIn(t, fmt.Sprint(c.Completion, c.Rows, c.Documents[0].Partial), "COMPLETE", "Côte", "names no charset")
}

func TestPassagesCarryHeadersOrPath(t *testing.T) {
	file, records := "gauge,level\n", ""
	for i := range 400 {
		file += fmt.Sprintf("station%d,%d\n", i, i)
		records += fmt.Sprintf(`,{"gauge":"station%d","level":%d}`, i, i)
	}
	s := newSite(t, routes{"/csv": body("text/csv", file), "/json": body("application/json", `{"data":{"all gauges":[`+records[1:]+`]}}`)})
	wantIn(t, s.mustRead("/csv").Source.Search(t.Context(), rank.Query{Text: "station333", K: 1}).Passages[0].Text, "| gauge | level |", "| station333 | 333 |")
	p := s.mustRead("/json").Source.Search(t.Context(), rank.Query{Text: "station333", K: 1}).Passages[0]
	var from, to int
	if _, err := fmt.Sscanf(p.Heading, `$.data["all gauges"][%d:%d]`, &from, &to); err != nil || to <= 333 || !strings.Contains(p.Text[:40], fmt.Sprint("station", from)) {
		t.Errorf("%s: %s", p.Heading, p.Text)
	}
}

func TestWhatScriptHasYetToFill(t *testing.T) {
	const script = `<script src="app.js"></script>`
	long := strings.Repeat(prose, 4)
	browser := &scripted{page: research.Rendering{HTML: long + "<p>The dues are <port-dues>£40</port-dues> a day.</p>"}}
	s := newSite(t, routes{
		"/component": html(script + long + "<p>The dues are <port-dues></port-dues> a day.</p>"),
		"/counter":   html(script + long + `<p><span data-count="1250">0</span> ships call here.</p>`),
		"/plain":     html(script + long + `<p><ion-icon></ion-icon> There are <span data-id="7" data-count="0">0</span> comments.</p>`),
	}, func(o *research.Options) { o.Renderer = browser })
	wantIn(t, s.mustRead("/counter").Partial, "counts up")
	if doc := s.mustRead("/plain"); doc.Partial != "" || len(browser.asked) > 0 {
		t.Errorf("partial = %q, rendered %q", doc.Partial, browser.asked)
	}
	wantIn(t, s.mustRead("/component").Source.Text, "are £40 a day")
	if doc, err := s.Read(t.Context(), s.URL+"/component", research.Static); err != nil || !strings.Contains(doc.Partial, "script") {
		t.Errorf("%+v, %v", doc, err)
	}
}
