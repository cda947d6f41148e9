package research_test

import (
	"context"
	"errors"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"
	"unicode"

	"github.com/readback-mcp/readback/fixtures/testkit"
	"github.com/readback-mcp/readback/research"
	"github.com/readback-mcp/readback/research/internal/pdf/pdftest"
)

// The PDF tests share this package so that the engine is loaded once.

func TestPDFHasPageNumbers(t *testing.T) {
	t.Parallel()
	file := pdftest.File(pdftest.Lines("The first page is about barrages."), pdftest.Picture, pdftest.Lines("The third page is about lagoons."))
	s := newSite(t, routes{"/paper": body("application/octet-stream", string(file))})
	doc := s.mustRead("/paper")
	if c := s.ledger.Cite(doc.Source.URL, "is about lagoons").Citation; c == nil || c.Page != 3 || doc.Format != research.PDF {
		t.Errorf("citation = %+v, format = %s", c, doc.Format)
	}
	wantIn(t, doc.Source.Markdown, "## Page 3\n\nThe third page")
	wantIn(t, doc.Partial, "1 of 3 PDF pages are scanned or have no text (p. 2)")
}

func TestPDFGaps(t *testing.T) {
	t.Parallel()
	s := newSite(t, routes{
		"/scan":   body("application/pdf", string(pdftest.File(pdftest.Picture))),
		"/broken": body("application/pdf", "%PDF-1.7\nnothing follows"),
		"/html":   body("application/pdf", "<html><p>The paper has moved to another shelf.</p>"),
	})
	s.wantGap("/scan", "a scanned PDF")
	s.wantGap("/broken", "a damaged PDF")
	wantIn(t, s.mustRead("/html").Source.Text, "has moved")
}

func TestPDFText(t *testing.T) {
	t.Parallel()
	for name, c := range map[string]struct {
		file []byte
		want string
	}{
		"paragraphs and hyphens": {pdftest.File(pdftest.Lines(
			"A well-known result is that tidal ranges grow in narrow estu-",
			"aries, as every pilot who works in them knows from the well-",
			"known tables printed by the harbour office for each of the",
			"coming years.", "Second heading")),
			"A well-known result is that tidal ranges grow in narrow estuaries, as every pilot who works in them knows from the well-known " +
				"tables printed by the harbour office for each of the coming years.\nSecond heading"},
		"exponents": {pdftest.File("BT /F 12 Tf 72 720 Td (In 2019-2020 about 10) Tj /F 8 Tf 4 Ts (3) Tj /F 12 Tf 0 Ts ( tonnes) Tj ET"),
			"In 2019-2020 about 10^3 tonnes"},
		"fields": {pdftest.Options{Annotations: []string{
			"/Subtype /Widget /FT /Tx /T (n) /V (Ada) /Rect [130 717 250 730]",
			"/Subtype /Widget /FT /Tx /T (pin) /Ff 8192 /V (4711) /Rect [130 703 250 715]",
			"/Subtype /Widget /FT /Tx /T (trap) /F 2 /V (unseen) /Rect [130 600 250 615]",
			"/Subtype /Widget /FT /Tx /T (City) /V (Leeds) /Rect [130 300 250 315]",
		}}.File(pdftest.Lines("Name:", "Secret:")), "Name: Ada\nSecret:\nCity: Leeds"},
	} {
		page, _, err := research.Convert(t.Context(), c.file, research.ConvertOptions{})
		if err != nil || page.Text != c.want {
			t.Errorf("%s: got %+v, %v", name, page, err)
		}
	}
}

func TestPDFStopsWithItsCaller(t *testing.T) {
	t.Parallel()
	if _, _, err := research.Convert(t.Context(), pdftest.File(pdftest.Lines("The engine is loaded.")), research.ConvertOptions{}); err != nil {
		t.Fatal(err)
	}
	pages := make([]string, 1500)
	for i := range pages {
		pages[i] = pdftest.Lines(strings.Repeat("0123456789", 8))
	}
	file := pdftest.File(pages...)
	ctx, cancel := context.WithTimeout(t.Context(), 50*time.Millisecond)
	defer cancel()
	if _, _, err := research.Convert(ctx, file, research.ConvertOptions{}); !errors.Is(err, context.DeadlineExceeded) {
		t.Fatalf("err = %v", err)
	}
	if _, _, err := research.Convert(t.Context(), pdftest.File(pdftest.Lines("It still works.")), research.ConvertOptions{}); err != nil {
		t.Fatal(err)
	}
}

// TestPDFCorpus takes two files, or with READBACK_SWEEP=1 all of them.
func TestPDFCorpus(t *testing.T) {
	t.Parallel()
	dir := testkit.Corpus(t, "pdf")
	s := newSite(t, routes{"/": http.FileServer(http.Dir(dir)).ServeHTTP})
	s.wantGap("/libreoffice-writer-password.pdf", "an encrypted PDF")
	s.wantGap("/grayscale-image.pdf", "a scanned PDF")
	names := []string{filepath.Join(dir, "002-trivial-libre-office-writer.pdf"), filepath.Join(dir, "libreoffice-form.pdf")}
	if os.Getenv("READBACK_SWEEP") != "" {
		names, _ = filepath.Glob(filepath.Join(dir, "*.pdf"))
	}
	var sum, count float64
	for _, name := range names {
		if strings.Contains(name, "password") || strings.Contains(name, "grayscale") {
			continue
		}
		truth, err := os.ReadFile(strings.TrimSuffix(name, ".pdf") + ".txt")
		if err != nil {
			t.Fatal(err)
		}
		f1 := wordF1(s.mustRead("/"+filepath.Base(name)).Page.Text, string(truth))
		t.Logf("%.3f %s", f1, filepath.Base(name))
		sum, count = sum+f1, count+1
	}
	if t.Logf("mean word F1 %.3f over %.0f files", sum/count, count); count == 0 || sum/count < 0.95 {
		t.Error("the mean is under .95")
	}
}

func wordF1(got, want string) float64 {
	words := func(text string) []string {
		return strings.FieldsFunc(strings.ToLower(text), func(r rune) bool { return !unicode.In(r, unicode.L, unicode.N) && r != '_' })
	}
	left, shared := map[string]int{}, 0
	for _, word := range words(want) {
		left[word]++
	}
	for _, word := range words(got) {
		if left[word]--; left[word] >= 0 {
			shared++
		}
	}
	return 2 * float64(shared) / float64(len(words(got))+len(words(want)))
}
