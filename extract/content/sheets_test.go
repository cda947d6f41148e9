package content_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/readback-mcp/readback/extract/content"
)

func TestOutsideStyleSheetsAreInlined(t *testing.T) {
	const source = `<base href="/css/"><link rel="stylesheet" href="a.css"><link rel=stylesheet href=paper.css media=print>
		<link rel="alternate stylesheet" href=other.css><style>@import url("late.css") screen; /* @import "no.css"; */</style>
		<p>Shown --&gt; here.<p class=a>First.<p class=b>Second.`
	sheets := map[string]content.StyleSheet{}
	_, missing := content.InlineStyleSheets(source, "https://x.test/page", sheets)
	if !slices.Equal(missing, []string{"https://x.test/css/a.css", "https://x.test/css/late.css"}) {
		t.Fatalf("missing %q", missing)
	}
	sheets[missing[0]] = content.StyleSheet{URL: "https://y.test/v2/a.css", Text: `@import 'b.css'; .a{display:none} /* </style><p>Smuggled */`}
	sheets["https://y.test/v2/b.css"] = content.StyleSheet{URL: "https://y.test/v2/b.css", Text: `@import "b.css"; .b{opacity:0}`}
	inlined, missing := content.InlineStyleSheets(source, "https://x.test/page", sheets)
	if got := parse(t, inlined).Visible; got != "Shown --> here." || len(missing) != 1 {
		t.Errorf("visible %q, missing %q", got, missing)
	}
}

func FuzzInlineStyleSheets(f *testing.F) {
	f.Add(`@import url(a.css); :is(a, b) ~ p:not(.x):nth-child(2){display:none} @supports (a:b){p{color:red}}`)
	f.Add(`@layer a{p{--x:var(--x); a:has(~ &){top:var(--x,0)} @media not (1px<width){color:red}}}`)
	f.Fuzz(func(t *testing.T, sheet string) {
		sheets := map[string]content.StyleSheet{"https://x.test/a.css": {URL: "https://x.test/a.css", Text: sheet}}
		inlined, _ := content.InlineStyleSheets(`<link rel=stylesheet href=a.css><a></a><p>Word`, "https://x.test/", sheets)
		if page, err := content.Parse(inlined, ""); err == nil && !strings.Contains("Word", page.Visible) {
			t.Fatalf("the sheet wrote %q into the page", page.Visible)
		}
		if sure, _, _ := content.Certain(inlined, "", nil); !strings.Contains("Word\ufffd", sure) {
			t.Fatalf("the sheet wrote %q into the page", sure)
		}
	})
}
