package mcpserver_test

import (
	"bytes"
	"fmt"
	"image"
	"image/png"
	"strings"
	"testing"

	"github.com/go-rod/rod"
	"github.com/go-rod/rod/lib/proto"

	"github.com/readback-mcp/readback/cdp"
	"github.com/readback-mcp/readback/extract"
	"github.com/readback-mcp/readback/extract/content"
	"github.com/readback-mcp/readback/fixtures/testkit"
)

// All text is drawn blank. A highlight inside a <u> is green and anywhere else red.
const highlightStyle = `<meta charset="utf-8"><style>
body { color: transparent; font: 16px sans-serif } u { text-decoration: none }
::target-text { color: transparent; background: #f00 } u::target-text, u ::target-text { background: #0f0 }
</style>`

func TestCitationLinksHighlightInChrome(t *testing.T) {
	t.Parallel()
	cases := [][2]string{
		{`<p>So <u>the bridge opened in 1932</u>, late.`, "The bridge opened in 1932."},
		{`<p>The old bridge fell.<p><u>The old bridge was built of stone from the hills</u>. From the hills it came.`, "The old bridge was built of stone from the hills"},
		{`<p>A <u>well-known R&amp;D lab, at 100% load</u> now`, "well-known R&D lab, at 100% load"},
		{`<p>He said <u>it’s&nbsp;a <b>fine</b> Donau&shy;schiff</u> today`, "it's a fine Donauschiff"},
		{`<h2><u>Opening hours</u></h2><ul><li><u>Monday to Friday</u><li>Sunday`, "## Opening hours\n- Monday to Friday"},
		{`<table><tr><th>Item<th>Price<tr><td><u>Blue widget</u><td><u>12.50</u></table>`, "| Blue widget | 12.50 |"},
		{`<p>Yes, <u>the tunnel, all 2.3 km of it, opened in 1992</u>.`, "the tunnel ... opened in 1992"},
		{`<p>We <u>found about 10<sup>3</sup> cells in each of the samples</u>.`, "found about 10^3 cells in each of the samples"},
		{`<pre>x := 1` + "\n" + `<u>if  err != nil {` + "\n\t" + `return err</u>` + "\n}</pre>", "if err != nil { return err"},
		{`<p>他说，<u>北京是中华人民共和国的首都</u>。很大。`, "京是中华人民共和国"},
		{`<p dir="rtl">قال <u>القاهرة مدينة كبيرة جدا</u> اليوم`, "القاهرة مدينة كبيرة جدا"},
	}
	pages := map[string]string{}
	for i, c := range cases {
		pages[fmt.Sprint("/", i)] = highlightStyle + `<div style="height:2000px"></div>` + c[0]
	}
	server := testkit.Serve(t, testkit.Pages(pages))
	chrome, err := cdp.Launch(t.Context(), cdp.Options{})
	if err != nil {
		t.Fatal(err)
	}
	defer chrome.Close()
	tab, err := chrome.Browser().Context(t.Context()).Page(proto.TargetCreateTarget{})
	if err != nil {
		t.Fatal(err)
	}
	for i, c := range cases {
		path := fmt.Sprint("/", i)
		page, err := content.Parse(pages[path], "")
		if err != nil {
			t.Fatal(err)
		}
		link := extract.Prepare(page.Visible).Check(c[1]).Link(server.URL + path)
		if !strings.Contains(link, "#:~:text=") {
			t.Fatalf("%q has no link", c[1])
		}
		if err := tab.Navigate(link); err != nil {
			t.Fatal(err)
		}
		var green, red int
		testkit.Eventually(t, "a highlight for "+link, func() bool {
			green, red = highlighted(tab, path)
			return green+red > 0
		})
		if red > 0 {
			t.Errorf("%s highlights other text too: %d pixels beside %d", link, red, green)
		}
	}
}

// highlighted counts the green and the red pixels in view, once the tab shows path.
func highlighted(tab *rod.Page, path string) (green, red int) {
	at, err := proto.RuntimeEvaluate{Expression: "scrollY > 0 && location.pathname"}.Call(tab)
	if err != nil || at.Result.Value.Str() != path {
		return 0, 0
	}
	var picture image.Image
	if shot, err := (proto.PageCaptureScreenshot{}).Call(tab); err != nil {
		return 0, 0
	} else if picture, err = png.Decode(bytes.NewReader(shot.Data)); err != nil {
		return 0, 0
	}
	for y := 0; y < picture.Bounds().Dy(); y += 3 {
		for x := 0; x < picture.Bounds().Dx(); x += 3 {
			switch r, g, b, _ := picture.At(x, y).RGBA(); {
			case b == 0 && r == 0 && g > 0:
				green++
			case b == 0 && g == 0 && r > 0:
				red++
			}
		}
	}
	return green, red
}
