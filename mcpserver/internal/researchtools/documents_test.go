package researchtools_test

import (
	"io"
	"net/http"
	"strings"
	"testing"

	"github.com/readback-mcp/readback/fixtures/testkit"
	"github.com/readback-mcp/readback/mcpserver/internal/tooltest"
)

func serveFiles(t *testing.T, files map[string]string) string {
	return testkit.Serve(t, http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		_, _ = io.WriteString(w, files[r.URL.Path])
	})).URL
}

func TestExtractFromFiles(t *testing.T) {
	t.Parallel()
	s, site := tooltest.New(t, withoutChrome), serveFiles(t, map[string]string{
		"/dues.csv":    "Dues for 2026\n\nport;dues\nAvon;1.250,50 €\nTay;12,00 €\nWash;10 € to 30 €\nTotal;1.282,50 €\n",
		"/broken.json": "[{\"a\":1},\n]",
	})
	has(t, s.Want("COMPLETE: 3 of 3", "extract", tooltest.Args{"url": site + "/dues.csv"}), "[footer] Total | 1.282,50 €")
	has(t, s.Call("extract", tooltest.Args{"url": site + "/dues.csv", "where": "dues < 20"}),
		"1 of the 3 match", "Tay | 12,00 €", "!Avon", `unclear (no value, several, or another unit): 1, "10 € to 30 €"`)
	s.Want("VERIFIED", "cite", tooltest.Args{"url": site + "/dues.csv", "quote": "Avon | 1.250,50 €"})
	has(t, s.Want("UNKNOWN", "extract", tooltest.Args{"url": site + "/broken.json"}), "not valid JSON from line 2")
}

func TestReadPagesOfPDF(t *testing.T) {
	t.Parallel()
	page := func(text string) string {
		return " 0 obj <<>> stream\nBT /F 10 Tf 72 700 Td " + text + " ET\nendstream endobj\n"
	}
	const kid = " 0 obj << /Type /Page /Parent 2 0 R /Contents "
	file := "%PDF-1.4\n1 0 obj << /Type /Catalog /Pages 2 0 R >> endobj\n" +
		"2 0 obj << /Type /Pages /Kids [3 0 R 4 0 R] /Count 2 /MediaBox [0 0 612 792] /Resources << /Font << /F << /Subtype /Type1 /BaseFont /Helvetica >> >> >> >> endobj\n" +
		"3" + kid + "5 0 R >> endobj\n4" + kid + "6 0 R >> endobj\n5" + page("(The first page is a preface.) Tj") +
		"6" + page("(Port) Tj 99 0 Td (Range) Tj -99 -14 Td (Avonmouth dock) Tj 99 0 Td (13 metres) Tj") + "trailer << /Root 1 0 R >>"
	s, url := tooltest.New(t, withoutChrome), serveFiles(t, map[string]string{"/a.pdf": file})+"/a.pdf"

	has(t, s.Want("READ", "read", tooltest.Args{"url": url + "#page=2"}), "| Avonmouth dock | 13 metres |", "!preface")
	has(t, s.Want("VERIFIED", "cite", tooltest.Args{"url": url, "quote": "| Avonmouth dock | 13 metres |"}), "!NOT VERIFIED", "#page=2")
	has(t, s.Call("extract", tooltest.Args{"url": url}), "Port | Range\nAvonmouth dock | 13 metres")
	s.Want("ends at page 2", "read", tooltest.Args{"url": url + "#page=3"})
	if reply := s.Want("page 2 of 2", "read", tooltest.Args{"url": url + "#page=2", "picture": true}); len(reply.Images) != 1 {
		t.Errorf("%d pictures", len(reply.Images))
	}
}

func TestReadWhatScriptFillsIn(t *testing.T) {
	t.Parallel()
	long := strings.Repeat(filler, 4)
	s, site := tooltest.New(t), testkit.Serve(t, testkit.Pages(map[string]string{
		"/component": long + `<p>The dues are <port-dues></port-dues> a day.</p><script>customElements.define("port-dues", class extends HTMLElement {
			connectedCallback() { this.attachShadow({mode: "open"}).innerHTML = "<b>forty pounds</b>" } })</script>`,
		"/counter": long + `<p style="margin-top: 5000px"><span id="n" data-to="1250">0</span> ships call here.</p><script>
			new IntersectionObserver(([seen]) => { if (seen.isIntersecting) n.textContent = n.dataset.to }).observe(n)</script>`,
	})).URL
	has(t, s.Call("read", tooltest.Args{"url": site + "/component", "query": "dues"}), "forty pounds")
	for _, mode := range []string{"auto", "browser"} {
		has(t, s.Call("read", tooltest.Args{"url": site + "/counter", "mode": mode}), "PARTIAL", "counts up")
	}
}
