package research_test

import (
	"bytes"
	"fmt"
	"runtime"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/readback-mcp/readback/extract"
	"github.com/readback-mcp/readback/extract/content"
	"github.com/readback-mcp/readback/extract/rank"
	"github.com/readback-mcp/readback/research"
)

func TestConvertGivesWhatReadGives(t *testing.T) {
	markup := `<!doctype html><nav><a href="/">Home</a></nav><main><h1>Sluices</h1>` + prose + `<p><a href="gates">Gates</a></p></main>`
	s := newSite(t, routes{"/": body("text/html", markup)})
	page, _, err := research.Convert(t.Context(), []byte(markup), research.ConvertOptions{URL: s.URL + "/docs/"})
	if err != nil || page.Markdown != s.mustRead("/docs/").Source.Markdown {
		t.Fatalf("%+v, %v", page, err)
	}
	wantIn(t, page.Markdown, s.URL+"/docs/gates")
}

func TestConvertLimits(t *testing.T) {
	if _, _, err := research.Convert(t.Context(), make([]byte, content.MaxBytes+1), research.ConvertOptions{}); err == nil || !strings.Contains(err.Error(), "32 MiB") {
		t.Errorf("err = %v", err)
	}
	nested := strings.Repeat("[", 5000) + strings.Repeat("1,", 5000) + "1" + strings.Repeat("]", 5000)
	if page, _, err := research.Convert(t.Context(), []byte(nested), research.ConvertOptions{Name: "a.json"}); err != nil || len(page.Text) != len(nested) {
		t.Errorf("deep JSON was indented, or failed: %v", err)
	}
}

func TestCostlyMarkdownIsTakenAsText(t *testing.T) {
	for source, parsed := range map[string]bool{
		strings.Repeat("_a*", 40_000): false,
		strings.Repeat("|a", 2000) + "\n" + strings.Repeat("|-", 2000) + "\n" + strings.Repeat("a\n", 2000): false,
		strings.Repeat("- [A page of the manual](https://docs.example/page): what it covers\n", 2000):       true,
	} {
		page, _, err := research.Convert(t.Context(), []byte("[top](https://docs.example/)\n\n"+source), research.ConvertOptions{Name: "a.md"})
		if err != nil || (len(page.Links) > 0) != parsed || !strings.Contains(page.Markdown, strings.TrimSpace(source)) {
			t.Errorf("%.20q: %v", source, err)
		}
	}
}

func FuzzConvert(f *testing.F) {
	f.Add([]byte("<p>caf\xe9</p>"), "text/html")
	f.Add([]byte("---\ntitle: x\n---\n# A\n\n|a|b|\n|-|-|\n|[c](d)|e|"), "text/markdown")
	f.Add([]byte(`{"a":"\u00e9\ud83d\\u"}`), "application/json")
	f.Add([]byte("\xff\xfe<\x00p\x00>\x00a\x00"), "")
	f.Add([]byte("t\n\na;b\n\"1\n\";2\nTotal;3"), "text/csv")
	f.Add([]byte(`{"next":"?2","a":[{"b":{"c":[1]}},[2]]}`), "application/json")
	f.Add([]byte(`{"nbformat":4,"cells":[{"source":["a"],"outputs":[{"text":"b"}]}]}`), "application/json")
	f.Add([]byte(`<rss><channel><item><title>a</title><description>&lt;p>b</description></item></channel></rss>`), "")
	f.Fuzz(func(t *testing.T, data []byte, contentType string) {
		if bytes.Contains(data, []byte("%PDF-")) {
			t.Skip("PDFium is not our parser")
		}
		page, _, err := research.Convert(t.Context(), data, research.ConvertOptions{ContentType: contentType})
		if err == nil && !utf8.ValidString(page.Title+"\n"+page.Markdown+"\n"+page.Visible) {
			t.Fatalf("invalid UTF-8 in %+v", page)
		}
		if err == nil {
			extract.Chunks(page.Markdown)
		}
	})
}

// BenchmarkRead reads and queries pages of growing size. Time and memory are
// linear if MB/s and allocated-B/B stay level.
func BenchmarkRead(b *testing.B) {
	for _, megabytes := range []int{1, 5, 10, 20} {
		var page strings.Builder
		for i := 0; page.Len() < megabytes<<20; i++ {
			fmt.Fprintf(&page, `<section><h2>Gauge %d</h2>%s<p>See <a href="/g/%[1]d">gauge %[1]d</a>.</p><pre>level(%[1]d)</pre>%[3]s</section>`, i, prose, table(i, i+2))
		}
		transport := inMemory{html(page.String())}
		b.Run(fmt.Sprintf("%dMB", megabytes), func(b *testing.B) {
			b.SetBytes(int64(page.Len()))
			var before, after runtime.MemStats
			runtime.ReadMemStats(&before)
			for b.Loop() {
				doc, err := research.New(research.Options{Transport: transport}).Read(b.Context(), "https://gauges.example/", research.Static)
				if err != nil || len(doc.Source.Search(b.Context(), rank.Query{Text: "gauge 77", K: 3}).Passages) == 0 {
					b.Fatal(err)
				}
			}
			runtime.ReadMemStats(&after)
			b.ReportMetric(float64(after.TotalAlloc-before.TotalAlloc)/float64(b.N*page.Len()), "allocated-B/B")
		})
	}
}
