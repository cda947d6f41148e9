package research_test

import (
	"archive/zip"
	"bytes"
	"fmt"
	"io"
	"maps"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/readback-mcp/readback/research"
)

type zipParts = map[string]string

func zipped(t testing.TB, files zipParts) string {
	var out bytes.Buffer
	w := zip.NewWriter(&out)
	for _, name := range slices.Sorted(maps.Keys(files)) {
		f, err := w.CreateHeader(&zip.FileHeader{Name: name}) // not compressed, which would slow fuzzing
		if err == nil {
			_, err = io.WriteString(f, files[name])
		}
		if err != nil {
			t.Fatal(err)
		}
	}
	if err := w.Close(); err != nil {
		t.Fatal(err)
	}
	return out.String()
}

// relationships takes pairs of a kind and a target, whose ids are r0, r1 and so on.
func relationships(pairs ...string) string {
	out := "<Relationships>"
	for i := 0; i < len(pairs); i += 2 {
		mode := map[bool]string{true: "External"}[pairs[i] == "hyperlink"]
		out += fmt.Sprintf(`<Relationship Id="r%d" Type="http://schemas.example/%s" Target="%s" TargetMode="%s"/>`, i/2, pairs[i], pairs[i+1], mode)
	}
	return out + "</Relationships>"
}

// officeFile has its main part at doc/main.xml, and leaves out what no reader needs.
func officeFile(t testing.TB, main string, links []string, others zipParts) string {
	files := zipParts{"_rels/.rels": relationships("officeDocument", "doc/main.xml"), "doc/main.xml": main, "doc/_rels/main.xml.rels": relationships(links...)}
	maps.Copy(files, others)
	return zipped(t, files)
}

func docx(t testing.TB, body string) string {
	return officeFile(t, "<document><body>"+body+"</body></document>",
		[]string{"styles", "styles.xml", "numbering", "numbering.xml", "footnotes", "notes.xml", "hyperlink", "https://tides.example/"}, zipParts{
			"doc/styles.xml": `<styles><style styleId="Titre1"><name val="heading 1"/></style><style styleId="Quiet"><rPr><vanish/></rPr></style>` +
				`<style styleId="Code"><rPr><rFonts ascii="Consolas"/></rPr></style></styles>`,
			"doc/numbering.xml": `<numbering><abstractNum abstractNumId="0"><lvl><start val="1"/><numFmt val="decimal"/><lvlText val="%1."/></lvl>` +
				`<lvl><numFmt val="lowerLetter"/><lvlText val="%1(%2)"/></lvl></abstractNum><num numId="1"><abstractNumId val="0"/></num></numbering>`,
			"doc/notes.xml": `<footnotes><footnote id="7"><p><r><t>At springs.</t></r></p></footnote></footnotes>`,
		})
}

func xlsx(t testing.TB, worksheet string) string {
	return officeFile(t, `<workbook xmlns:r="r"><sheets><sheet name="Ports" r:id="r0"/><sheet name="Drafts" state="hidden" r:id="r1"/></sheets></workbook>`,
		[]string{"worksheet", "/doc/one.xml", "worksheet", "two.xml", "sharedStrings", "strings.xml", "styles", "styles.xml"}, zipParts{
			"doc/one.xml":     "<worksheet>" + worksheet + "</worksheet>",
			"doc/two.xml":     `<worksheet><row><c t="str"><v>unseen</v></c></row></worksheet>`,
			"doc/strings.xml": `<sst><si><t>Port</t><rPh><t>unseen</t></rPh></si><si><r><t>Av</t></r><r><t>on</t></r></si><si><t>` + strings.Repeat("x", 30000) + `</t></si></sst>`,
			"doc/styles.xml": `<styleSheet><numFmts><numFmt numFmtId="164" formatCode="#,##0.00\ [$€-407]"/><numFmt numFmtId="165" formatCode="00000"/>` +
				`<numFmt numFmtId="166" formatCode="dd/mm/yyyy\ hh:mm"/></numFmts>` +
				`<cellXfs><xf/><xf numFmtId="14"/><xf numFmtId="10"/><xf numFmtId="164"/><xf numFmtId="165"/><xf numFmtId="166"/></cellXfs></styleSheet>`,
		})
}

func pptx(t testing.TB) string {
	shape := func(kind, text string) string {
		return `<sp><nvSpPr><nvPr><ph type="` + kind + `"/></nvPr></nvSpPr><txBody><p><r><t>` + text + `</t></r></p></txBody></sp>`
	}
	slide := func(attributes, shapes string) string {
		return `<sld xmlns:r="r" ` + attributes + "><cSld><spTree>" + shapes + "</spTree></cSld></sld>"
	}
	return officeFile(t, `<presentation xmlns:r="r"><sldIdLst><sldId id="9" r:id="r1"/><sldId id="8" r:id="r0"/></sldIdLst></presentation>`,
		[]string{"slide", "a.xml", "slide", "b.xml"}, zipParts{
			"doc/a.xml":            slide(`show="0"`, shape("body", "unseen")),
			"doc/b.xml":            slide("", shape("body", "The barrage is ten miles long")+shape("title", "Plan")+`<graphicFrame><graphic><graphicData><chart r:id="r1"/></graphicData></graphic></graphicFrame>`),
			"doc/_rels/b.xml.rels": relationships("notesSlide", "n.xml", "chart", "c.xml"),
			"doc/n.xml":            slide("", shape("body", "Pause here")),
			"doc/c.xml":            `<chartSpace><chart><ser><tx><v>Range</v></tx><cat><pt idx="0"><v>Avon</v></pt></cat><val><pt idx="0"><v>13.199999999999999</v></pt></val></ser></chart></chartSpace>`,
		})
}

func epub(t testing.TB, others zipParts) string {
	files := zipParts{
		"META-INF/container.xml": `<container><rootfiles><rootfile full-path="OPS/book.opf"/></rootfiles></container>`,
		"OPS/book.opf": `<package><metadata><title>Tides</title></metadata><manifest><item id="a" href="ch%202.xhtml" media-type="application/xhtml+xml"/>` +
			`<item id="b" href="one.xhtml" media-type="application/xhtml+xml"/></manifest><spine><itemref idref="b"/><itemref idref="a"/></spine></package>`,
		"OPS/one.xhtml":  `<html><head><title/><link rel="stylesheet" href="s.css"/></head><body><h1>One</h1><p>The flood comes <a href="ch%202.xhtml">twice</a> a day.</p><p class="x">unseen</p></body></html>`,
		"OPS/ch 2.xhtml": `<html><body><h1>Two</h1></body></html>`, "OPS/s.css": ".x { display: none }",
	}
	maps.Copy(files, others)
	return zipped(t, files)
}

func TestDocumentsAreReadAndCited(t *testing.T) {
	p := func(properties, text string) string {
		return "<p><pPr>" + properties + "</pPr><r><t>" + text + "</t></r></p>"
	}
	clause := func(level, text string) string {
		return p(`<numPr><ilvl val="`+level+`"/><numId val="1"/></numPr>`, text)
	}
	for _, c := range []struct {
		format            research.Format
		file, want, quote string
	}{
		{research.Docx, docx(t, p(`<pStyle val="Titre1"/>`, "Lease")+
			`<p><r><t>The ran</t></r><ins><r><t>ge is 10</t></r></ins><del><r><delText>unseen</delText></r></del><r><rPr><vertAlign val="superscript"/></rPr><t>3</t></r>`+
			`<r><rPr><rStyle val="Quiet"/></rPr><t>unseen</t></r><r><rPr><color val="FFFFFF"/></rPr><t>unseen</t></r><r><t> cm </t></r><r><rPr><strike/></rPr><t>or less</t></r>`+
			`<r><footnoteReference id="7"/></r><r><t> &lt;b> </t></r><hyperlink xmlns:r="r" r:id="r3"><r><t>tables</t></r></hyperlink></p>`+
			clause("0", "Rent")+clause("1", "Monthly")+clause("0", "Term")+p(`<pStyle val="Code"/>`, "# note")+p(`<pStyle val="Code"/>`, "  run()")+
			`<tbl><tr><tc>`+p("", "Coast")+`</tc><tc>`+p("", "Port")+`</tc></tr><tr><tc><tcPr><vMerge val="restart"/></tcPr>`+p("", "West")+`</tc><tc>`+p("", "Avon")+
			`</tc></tr><tr><tc><tcPr><vMerge/></tcPr></tc><tc/></tr></tbl><p><oMath><f><num><t>1</t></num><den><t>2x</t></den></f></oMath></p>`),
			"# Lease\n\nThe range is 10^3 cm ~~or less~~[1] \\<b> [tables](https://tides.example/)\n\n1. Rent\n\n1(a) Monthly\n\n2. Term\n\n```\n# note\n  run()\n```\n\n" +
				"| Coast | Port |\n| --- | --- |\n| West | Avon |\n| West |  |\n\n1/(2x)\n\n[1] At springs.", "The range is 10^3 cm"},
		{research.Xlsx, xlsx(t, `<cols><col min="9" max="9" hidden="1"/></cols><sheetData><row r="1"><c t="inlineStr"><is><t>Survey of ports</t></is></c></row>`+
			`<row r="3"><c r="B3" t="s"><v>0</v></c><c t="str"><v>Day</v></c><c t="str"><v>Share</v></c><c t="str"><v>Dues</v></c><c t="str"><v>Code</v></c><c t="str"><v>Open</v></c></row>`+
			`<row r="4"><c r="B4" t="s"><v>1</v></c><c s="1"><v>46085</v></c><c s="2"><v>0.07</v></c><c s="3"><f>A1</f><v>-1200.5</v></c><c s="4"><v>501</v></c><c t="b"><v>1</v></c><c r="I4"><v>666</v></c></row>`+
			`<row r="5"><c r="C5" s="5"><v>46085.5</v></c><c r="E5"><v>0.30000000000000004</v></c><c><f>A1</f></c></row></sheetData><mergeCells><mergeCell ref="B4:B5"/></mergeCells>`),
			"## Ports\n\nSurvey of ports\n\n| Port | Day | Share | Dues | Code | Open |\n| --- | --- | --- | --- | --- | --- |\n" +
				"| Avon | 2026-03-04 | 7% | -1200.5 € | 00501 | TRUE |\n| Avon | 2026-03-04 12:00:00 |  | 0.3 | =A1 |  |", "Avon | 2026-03-04 | 7%"},
		{research.Pptx, pptx(t), "## Slide 1: Plan\n\n- The barrage is ten miles long\n\n|  | Range |\n| --- | --- |\n| Avon | 13.2 |\n\nNotes: Pause here", "barrage is ten miles long"},
		{research.Epub, epub(t, nil), "# One\n\nThe flood comes twice a day.\n\n# Two", "flood comes twice a day"},
		{research.Notebook, `{"nbformat":4,"metadata":{"language_info":{"name":"python"}},"cells":[{"cell_type":"markdown","source":["# Tides\n","The **mean** range follows."]},` +
			`{"cell_type":"code","source":"mean(x)","outputs":[{"data":{"image/png":"unseen","text/plain":["7.5"]}},{"traceback":["\u001b[31mBoom\u001b[0m"]}]}]}`,
			"# Tides\nThe **mean** range follows.\n\n```python\nmean(x)\n```\n\n```output\n7.5\n```\n\n```output\nBoom\n```", "The mean range follows"},
	} {
		s := newSite(t, routes{"/": body("application/octet-stream", c.file)})
		doc := s.mustRead("/")
		if doc.Format != c.format || doc.Source.Markdown != c.want || strings.Contains(doc.Source.Text, "unseen") {
			t.Errorf("%s as %s:\n%s", c.format, doc.Format, doc.Source.Markdown)
		}
		if s.ledger.Cite(doc.Source.URL, c.quote).Citation == nil {
			t.Errorf("%s: %q is not verified in %q", c.format, c.quote, doc.Source.Text)
		}
	}
}

func TestArchivesPastALimitAreRefused(t *testing.T) {
	declaring := func(size uint64) string {
		var out bytes.Buffer
		w := zip.NewWriter(&out)
		f, _ := w.CreateRaw(&zip.FileHeader{Name: "META-INF/container.xml", UncompressedSize64: size, CompressedSize64: 20})
		_, _ = io.WriteString(f, "<a>0123456789012</a>")
		_ = w.Close()
		return out.String()
	}
	nested := "<p><r><t>doubled at each level</t></r></p>"
	for range 40 {
		nested = "<tbl><tr><tc>" + nested + "</tc></tr><tr><tc><tcPr><vMerge/></tcPr></tc></tr></tbl>"
	}
	for reason, file := range map[string]string{
		"limit of 128 MiB":        declaring(10 << 30),
		"damaged or cut-off zip":  declaring(5),
		"a damaged":               docx(t, "")[:300],
		"more than 20000 files":   "PK\x03\x04" + strings.Repeat("PK\x01\x02", 20_001),
		"2 million elements":      docx(t, strings.Repeat("<p/>", 2_000_001)),
		"5 million cells":         xlsx(t, strings.Repeat(`<row><c r="XFD1"><v>1</v></c></row>`, 400)),
		"32 MiB of text":          xlsx(t, "<row>"+strings.Repeat(`<c t="s"><v>2</v></c>`, 2000)+"</row>"),
		"more than 32 MiB":        docx(t, strings.Repeat(nested, 100)),
		"cut-off":                 xlsx(t, "<row><c>"+strings.Repeat("<v/>", 1<<19)+"</c></row>"),
		"not docx, xlsx":          zipped(t, zipParts{"a.txt": "a"}),
		"an encrypted document":   epub(t, zipParts{"META-INF/encryption.xml": `<encryption><CipherReference URI="OPS/one.xhtml"/></encryption>`}),
		"the old doc, xls or ppt": "\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1",
	} {
		newSite(t, routes{"/": body("", file)}).wantGap("/", reason)
	}
}

func FuzzOffice(f *testing.F) {
	f.Add(`<p><pPr><numPr><ilvl val="1"/><numId val="1"/></numPr></pPr><r><t>a</t></r></p><tbl><tr><tc><tcPr><gridSpan val="2"/></tcPr></tc></tr></tbl>`)
	f.Add(`<row r="2"><c r="B2" s="1"><v>3</v></c><c t="s"><v>1</v></c></row><mergeCell ref="B2:B9"/>`)
	f.Fuzz(func(t *testing.T, markup string) {
		deck := officeFile(t, `<presentation xmlns:r="r"><sldIdLst><sldId r:id="r0"/></sldIdLst></presentation>`, []string{"slide", "a.xml"},
			zipParts{"doc/a.xml": "<sld><cSld><spTree>" + markup + "</spTree></cSld></sld>"})
		for _, file := range []string{docx(t, markup), xlsx(t, markup), deck, epub(t, zipParts{"OPS/one.xhtml": markup})} {
			if page, _, err := research.Convert(t.Context(), []byte(file), research.ConvertOptions{}); err == nil && !utf8.ValidString(page.Markdown) {
				t.Fatalf("invalid UTF-8 in %q", page.Markdown)
			}
		}
	})
}
