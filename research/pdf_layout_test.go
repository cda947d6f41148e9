package research_test

import (
	"bytes"
	"fmt"
	"image/jpeg"
	"strings"
	"testing"

	"github.com/readback-mcp/readback/research"
	"github.com/readback-mcp/readback/research/internal/pdf/pdftest"
)

var at = pdftest.At

// printed sets rows of cells in columns 100 points apart. A "|" in a cell starts its next line.
func printed(rows ...string) (content string) {
	y := 700
	for _, row := range rows {
		lines := 1
		for x, cell := range strings.Split(row, ";") {
			for i, line := range strings.Split(cell, "|") {
				content, lines = content+at("F", 72+100*x, y-12*i, line), max(lines, i+1)
			}
		}
		y -= 12*lines + 4
	}
	return content
}

func TestPDFLayout(t *testing.T) {
	t.Parallel()
	const comment = "# remove the cache of the previous build before going on with"
	numbered := ""
	for i, line := range []string{"The tenant shall pay to the landlord each month the sum of", "dollars agreed in the schedule, and shall do so within", "days of the date that stands on the invoice for that month."} {
		numbered += at("F", 40, 700-12*i, fmt.Sprint(11+i)) + at("F", 72, 700-12*i, line)
	}
	grid := "0.5 w"
	for i := range 4 {
		grid += fmt.Sprintf(" 70 %d m 270 %[1]d l S %d 710 m %[2]d 638 l S", 710-24*i, 70+100*min(i, 2))
	}
	for name, c := range map[string]struct{ content, want string }{
		"code": {at("C", 72, 700, comment) + at("C", 72, 688, "if stale:") + at("C", 96, 676, "clean()") + at("C", 72, 652, "}"),
			"```\n" + comment + "\nif stale:\n    clean()\n\n}\n```"},
		"code in the text's face": {pdftest.Lines(comment, "make clean all"), `\` + comment + "\n\nmake clean all"},
		"empty cells": {printed("Port;Spring;Neap", "Avon;13.2;", "Wash;;3.1"),
			"| Port | Spring | Neap |\n| --- | --- | --- |\n| Avon | 13.2 |  |\n| Wash |  | 3.1 |"},
		"wrapped cells": {printed("Port;Note;Range", "Avon;Dries out at|low water;13", "Wash;Open;6", "Port of|Goole;Locked;5"),
			"| Port | Note | Range |\n| --- | --- | --- |\n| Avon | Dries out at low water | 13 |\n| Wash | Open | 6 |\n| Port of Goole | Locked | 5 |"},
		"the last cell wraps": {printed("Port;Note", "Avon;Dries out at|low water", "Wash;Open"),
			"| Port | Note |\n| --- | --- |\n| Avon | Dries out at low water |\n| Wash | Open |"},
		"an empty first cell": {printed("Coast;Port;Range", "West;Avon;13", ";Barry;12"),
			"| Coast | Port | Range |\n| --- | --- | --- |\n| West | Avon | 13 |\n|  | Barry | 12 |"},
		"a ruled grid, drawn line by line": {grid + at("F", 72, 700, "Port") + at("F", 172, 700, "Note") + at("F", 72, 676, "North") + at("F", 172, 676, "Very") +
			at("F", 72, 665, "Shields") + at("F", 172, 665, "Busy") + at("F", 72, 652, "Wash"),
			"| Port | Note |\n| --- | --- |\n| North Shields | Very Busy |\n| Wash |  |"},
		"one rule between the columns": {"70 712 m 370 712 l S 160 712 m 160 664 l S" + printed("Port;Spring;Neap", "Avon;13;6", "Wash;7;3"),
			"| Port | Spring | Neap |\n| --- | --- | --- |\n| Avon | 13 | 6 |\n| Wash | 7 | 3 |"},
		"on its side": {"0 1 -1 0 792 0 cm " + printed("Port;Range", "Avon;13", "Wash;6"), "| Port | Range |\n| --- | --- |\n| Avon | 13 |\n| Wash | 6 |"},
		"line numbers": {numbered, "The tenant shall pay to the landlord each month the sum of dollars agreed in the schedule, " +
			"and shall do so within days of the date that stands on the invoice for that month."},
		"contents":      {printed("1;Tides . . . . . . . . . .;3", "2;Ports . . . . . . . . . .;9"), "1 Tides … 3\n\n2 Ports … 9"},
		"numbered rows": {printed("1;Avon", "2;Wash", "3;Goole"), "|  |  |\n| --- | --- |\n| 1 | Avon |\n| 2 | Wash |\n| 3 | Goole |"},
	} {
		page, _, err := research.Convert(t.Context(), pdftest.File(c.content), research.ConvertOptions{})
		if err != nil {
			t.Errorf("%s: %v", name, err)
		} else if page.Markdown != c.want {
			t.Errorf("%s:\n%s", name, page.Markdown)
		}
	}
}

func TestPDFCitesOnlyWhatIsSeen(t *testing.T) {
	t.Parallel()
	const claim = "The deposit is fully refundable"
	seen, text := at("F", 72, 740, "These are the terms of the lease."), at("F", 72, 700, claim)
	for name, c := range map[string]struct {
		options pdftest.Options
		content string
		visible bool
	}{
		"plain":              {content: text, visible: true},
		"underlined":         {content: text + "72 698.5 150 0.5 re f", visible: true},
		"white on black":     {content: "60 690 200 24 re f 1 g" + text, visible: true},
		"on a grey ground":   {content: "0.9 g 60 690 200 24 re f 0 g" + text, visible: true},
		"unpainted":          {content: "3 Tr" + text},
		"unpainted, on text": {content: "3 Tr" + at("F", 74, 741, claim)},
		"white":              {content: "1 g" + text},
		"black on black":     {content: "60 690 200 24 re f" + text},
		"covered":            {content: text + "1 g 60 690 200 24 re f"},
		"clipped":            {content: "0 0 10 10 re W n" + text},
		"off the page":       {content: at("F", 700, 700, claim)},
		"tiny":               {content: strings.Replace(text, "10 Tf", "0.5 Tf", 1)},
		"a layer that's off": {content: "/OC /Off BDC" + text + "EMC"},
		"ruled through":      {content: text + "72 703 m 220 703 l S"},
		"struck by a note": {content: text, options: pdftest.Options{Annotations: []string{
			"/Subtype /StrikeOut /Rect [72 697 220 709] /QuadPoints [72 709 220 709 72 697 220 697]"}}},
	} {
		s := newSite(t, routes{"/": body("application/pdf", string(c.options.File(seen+c.content)))})
		doc := s.mustRead("/")
		if cited := s.ledger.Cite(doc.Source.URL, claim).Citation != nil; cited != c.visible || !strings.Contains(doc.Page.Text, "terms of the lease") {
			t.Errorf("%s: cited = %v in %q", name, cited, doc.Page.Text)
		}
	}
}

func TestPDFGlyphsWithoutCharacters(t *testing.T) {
	t.Parallel()
	var private []string
	for c := 'A'; c <= 'z'; c++ {
		private = append(private, fmt.Sprintf("<%X> <E0%[1]X>", c))
	}
	s := newSite(t, routes{
		"/minus":   body("", string(pdftest.Options{Unicode: []string{"<96> <0001>", "<3C> <0003>"}}.File(at("U", 72, 700, `The change was \2265 percent, or <2 points.`)))),
		"/private": body("", string(pdftest.Options{Unicode: private}.File(at("U", 72, 700, "Nobody can copy these words out.")))),
		"/ocr":     body("", string(pdftest.File("q 612 0 0 792 0 0 cm BI /W 64 /H 1 /BPC 8 /CS /G ID "+strings.Repeat("A~", 32)+" EI Q 3 Tr"+at("F", 72, 700, "Recognised afterwards everywhere")))),
	})
	doc := s.mustRead("/minus")
	wantIn(t, doc.Page.Text, "was −5 percent, or \uFFFD2 points")
	if s.ledger.Cite(doc.Source.URL, "The change was 5 percent").Citation != nil {
		t.Error("the quote was verified without its sign")
	}
	s.wantGap("/private", "glyphs map to no text")
	wantIn(t, s.mustRead("/ocr").Page.Text, "Recognised afterwards")
}

func TestPDFBookmarksAreHeadings(t *testing.T) {
	t.Parallel()
	file := pdftest.Options{Bookmarks: []string{"Tides", "", "Annex"}}.File(
		pdftest.Lines("A report.", "1 Tides", "They rise."), pdftest.Lines("They fall."), pdftest.Lines("That is all.", "Tables follow."))
	page, _, err := research.Convert(t.Context(), file, research.ConvertOptions{})
	const want = "[Page 1]\n\nA report.\n\n# 1 Tides\n\nThey rise.\n\n[Page 2]\n\nThey fall.\n\n[Page 3]\n\nThat is all.\n\n# Annex\n\nTables follow."
	if err != nil || page.Markdown != want || strings.Contains(page.Visible, "Annex") {
		t.Errorf("%+v, %v", page, err)
	}
}

func TestPDFIsReadByRange(t *testing.T) {
	t.Parallel()
	// Too long to be read whole, yet far from the time limit in the interpreter that the race detector gets.
	pages := make([]string, 240)
	for i := range pages {
		pages[i] = pdftest.Lines(fmt.Sprintf("This is sheet %d of the atlas.", i+1))
	}
	s := newSite(t, routes{"/atlas": body("application/pdf", string(pdftest.Options{Bookmarks: []string{"", "Coasts"}}.File(pages...)))})
	span := func(fragment string) string {
		doc := s.mustRead("/atlas" + fragment)
		start, end, _ := doc.PageSpan(s.URL + "/atlas" + fragment)
		if doc.Change.Changed {
			t.Errorf("%s: the same file counts as changed", fragment)
		}
		return doc.Source.Markdown[start:end]
	}
	if got := span("#page=190"); got != "[Page 190]\n\nThis is sheet 190 of the atlas.\n\n" {
		t.Errorf("%q", got)
	}
	if got := span("#zoom=50&page=239-250"); strings.Count(got, "This is") != 2 {
		t.Errorf("%q", got)
	}
	doc := s.mustRead("/atlas#page=191")
	wantIn(t, doc.Partial, "p. 1-189, 210-238 were not read")
	wantIn(t, doc.Source.Markdown, "# Coasts (not read: #page=2)")
	if c := s.ledger.Cite(doc.Source.URL, "sheet 190 of the atlas").Citation; c == nil || c.Page != 190 {
		t.Errorf("citation = %+v", c)
	}
	if _, err := s.Read(t.Context(), s.URL+"/atlas#page=241", research.Auto); research.Reason(err) != "the PDF ends at page 240" {
		t.Errorf("err = %v", err)
	}
}

func TestPDFPicture(t *testing.T) {
	t.Parallel()
	s := newSite(t, routes{
		"/scan": body("application/pdf", string(pdftest.File("", pdftest.Picture, pdftest.Lines("The key is hunter2.")))), "/page": html(prose),
	}, func(o *research.Options) { o.Scrub = strings.NewReplacer("hunter2", "…").Replace })
	p, err := s.Picture(t.Context(), s.URL+"/scan#page=2")
	if err != nil || p.Page != 2 || p.Pages != 3 {
		t.Fatalf("%+v, %v", p, err)
	}
	img, err := jpeg.Decode(bytes.NewReader(p.JPEG))
	if err != nil {
		t.Fatal(err)
	}
	paper, _, _, _ := img.At(5, 5).RGBA()
	ink, _, _, _ := img.At(500, 700).RGBA()
	if img.Bounds().Dy() != 1400 || paper>>8 < 250 || ink>>8 > 130 {
		t.Errorf("%v, paper %x, ink %x", img.Bounds(), paper, ink)
	}
	for path, reason := range map[string]string{"/scan#page=3": "secret", "/scan#page=4": "ends at page 3", "/page": "only a PDF", "/none": "404"} {
		if _, err := s.Picture(t.Context(), s.URL+path); !strings.Contains(research.Reason(err), reason) {
			t.Errorf("%s: %v", path, err)
		}
	}
}

func TestTextUnderAPictureIsHidden(t *testing.T) {
	const noise = " q 300 0 0 30 60 590 cm BI /W 2 /H 8 /BPC 8 /CS /G ID zz!!zz!!zz!!zz!! EI Q "
	covered := pdftest.At("F", 72, 700, "The fee is ten euros.") + pdftest.At("F", 72, 600, "The fee is waived.")
	for name, c := range map[string]struct {
		content string
		shown   bool
	}{
		"under a picture":          {covered + noise, false},
		"under a stencil's clear":  {covered + " q 300 0 0 30 60 590 cm BI /W 8 /H 1 /IM true /F /AHx ID FF> EI Q ", true},
		"under a scan of the page": {covered + " q 500 0 0 700 50 50 cm BI /W 1 /H 400 /BPC 8 /CS /G ID " + strings.Repeat("z!", 200) + " EI Q ", true},
	} {
		page, _, err := research.Convert(t.Context(), pdftest.File(c.content), research.ConvertOptions{})
		if err != nil || !strings.Contains(page.Visible, "ten euros") || strings.Contains(page.Visible, "waived") != c.shown {
			t.Errorf("%s: %+v, %v", name, page, err)
		}
	}
}
