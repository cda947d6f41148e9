package content_test

import (
	"bytes"
	"errors"
	"html"
	"reflect"
	"runtime"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/leanovate/gopter"
	"github.com/leanovate/gopter/gen"
	"github.com/leanovate/gopter/prop"
	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/extension"

	"github.com/readback-mcp/readback/extract/content"
)

func TestRefusals(t *testing.T) {
	for name, c := range map[string]struct {
		source string
		want   error
	}{
		"size":                {strings.Repeat("a", content.MaxBytes+1), content.ErrTooLarge},
		"depth":               {strings.Repeat("<div>", 100_000), content.ErrTooDeep},
		"reopened formatting": {"<p>" + repeat(400, "<b id=%d>") + strings.Repeat("<p>x", 10_000), content.ErrTooLarge},
		"stray end tags":      {strings.Repeat("some words</x>", 50_000), content.ErrTooLarge},
	} {
		if _, err := content.Parse(c.source, ""); !errors.Is(err, c.want) {
			t.Errorf("%s: got %v, want %v", name, err, c.want)
		}
	}
	equal(t, "just within the depth", parse(t, strings.Repeat("<div>", 500)+"deep").Text, "deep")
}

// shapes make pages of about 100 bytes for each unit of n.
var shapes = map[string]func(n int) string{
	"prose": func(n int) string { return repeat(n/2, english) },
	"table": func(n int) string {
		return "<table>" + repeat(n, "<tr><td>%[1]d<td><a href=/%[1]d>name of the thing</a><td>some more words about it<td>12.50")
	},
	"spans": func(n int) string {
		return "<table>" + repeat(2*n, "<tr><td rowspan=60000 colspan=1000>%d<td>more text")
	},
	"cards": func(n int) string {
		return repeat(n, "<div class=card><h3><a href=/%[1]d>Item %[1]d</a></h3><p class=price>$5</p><p>Some words</p></div>")
	},
	"nested": func(n int) string {
		return strings.Repeat("<blockquote><ul><li>", 150) + repeat(2*n, "<p>Line %d of the reply, which is deep inside.")
	},
	"one line": func(n int) string { return repeat(2*n, "<code>a%d</code><code>b</code> <b>$x _ \\(</b><sup>2</sup>") },
	"code": func(n int) string {
		return "<pre>" + repeat(n, "<span class=line><span class=ln>%d</span><span>fmt.Println(a, b)</span><span>// note</span></span>\n")
	},
	"rules": func(n int) string {
		return "<style>" + repeat(n, ".a%d div p{display:none}") + "</style>" + repeat(n, "<div><p>Paragraph %d, which no rule hides from anyone.</p></div>")
	},
	"tabs": func(n int) string {
		return repeat(n, "<div class=tabs><button>A</button><button>B</button></div><div><div>%d</div><div>two</div></div>")
	},
}

// Allocation stands in for time, which a loaded machine would make meaningless.
func TestMemoryIsLinear(t *testing.T) {
	allocated := func(source string) float64 {
		var before, after runtime.MemStats
		runtime.ReadMemStats(&before)
		parse(t, source)
		runtime.ReadMemStats(&after)
		return float64(after.TotalAlloc-before.TotalAlloc) / float64(len(source))
	}
	for name, shape := range shapes {
		if small, large := allocated(shape(80)), allocated(shape(480)); large > 2*small {
			t.Errorf("%s: %.0f bytes allocated for each byte of a small page, %.0f of a large one", name, small, large)
		}
	}
}

func BenchmarkLargePages(b *testing.B) {
	for name, shape := range shapes {
		for size, n := range map[string]int{"2MB": 20_000, "20MB": 200_000} {
			b.Run(name+"/"+size, func(b *testing.B) {
				source := shape(n)
				b.SetBytes(int64(len(source)))
				b.ReportAllocs()
				for b.Loop() {
					parse(b, source)
				}
			})
		}
	}
}

func TestPageTextStaysTextInMarkdown(t *testing.T) {
	pieces := gen.SliceOfN(8, gen.OneConstOf("a", "b_c", "1", ".", " ", " ", "\n", "*", "_", "`", "```", "#", "-", "+", ">", "<", "<b>",
		"[", "]", "(", ")", "!", "&amp;", "~~", "|", `\`, "=", ":", "é"))
	renderer := goldmark.New(goldmark.WithExtensions(extension.Table, extension.Strikethrough))
	survives := func(before, after string) gopter.Prop {
		return prop.ForAll(func(parts []string) string {
			page := parse(t, before+html.EscapeString(strings.Join(parts, ""))+after)
			var rendered bytes.Buffer
			if err := renderer.Convert([]byte(page.Whole), &rendered); err != nil {
				return err.Error()
			}
			if again := parse(t, rendered.String()); again.Visible != page.Visible {
				return page.Whole + " reads as " + again.Visible
			}
			return ""
		}, pieces)
	}
	parameters := gopter.DefaultTestParametersWithSeed(1)
	parameters.MinSuccessfulTests = 80
	properties := gopter.NewProperties(parameters)
	properties.Property("paragraph", survives("<p>", ""))
	properties.Property("heading", survives("<h2>", ""))
	properties.Property("item", survives("<ul><li>", ""))
	properties.Property("link", survives("<p>x <a href=/a>", "</a>"))
	properties.Property("code span", survives("<p>x <code>", "</code>"))
	properties.Property("listing", survives("<pre>", "</pre>"))
	properties.Property("cell", survives("<table><tr><th>a<th>b<tr><td>x<td>", ""))
	properties.TestingRun(t)
}

func FuzzParse(f *testing.F) {
	for _, shape := range shapes {
		f.Add(shape(2))
	}
	f.Add(templated(english))
	f.Add(`<p>a<sup>b</sup><math><mfrac><mi>x</mi></mfrac></math><svg><text>t</text></svg><template id="B:0"></template><div hidden id="S:0">b`)
	f.Add(`<div role=tablist><a role=tab href=#a>A</a></div><table id=a role=tabpanel><tr style="text-decoration:line-through"><th>x</table>`)
	f.Fuzz(checkInvariants)
}

func TestTagSoup(t *testing.T) {
	var pieces []any
	for piece := range strings.SplitSeq(`a|Some words, and more. |1| |$5|<p>|</p>|<div>|</div>|<span class=line>|</span>|<b>|</b>|<s>|<sup>|</sup>|<sub>|
		<a href=#a>|<a href=/b>|</a>|<h1>|</h1>|<h2 id=a>|<ul>|<ol reversed>|<li>|<dt>|<dd>|<pre>|</pre>|<code>|</code>|<br>|<img alt=x src=y>|
		<table>|<tr>|<td>|<th colspan=2>|<td rowspan=3>|<td class=gutter>|<caption>|<thead>|</table>|<div role=table>|<div role=row>|<blockquote>|
		<math>|<mfrac>|<mi>|</math>|<math display=block alttext=x>|<svg>|<text>|</svg>|<div role=tablist>|<b role=tab aria-controls=a>|<i role=tab>|
		<div role=tabpanel id=a hidden>|<pre id=a>|<details>|<summary>|<button>|</button>|<input type=checkbox disabled>|<nav>|<main>|<aside>|
		<div style="text-decoration:line-through">|<template id="B:0">|</template>|<div hidden id="S:0">|<!--/$-->|<noscript>|<frameset>|
		<dt class=sig>|<div class=math>|<span class=eqno>|\[x\]|<span class=sr-only>|+|/|<span style=vertical-align:super>|<td style=opacity:0>|<mmultiscripts>|<del>|
		<body id=a role=table>|<html id=a role=tablist>|<body role=tab>|<div class=comments>|<meta property=og:type content=article>`, "|") {
		pieces = append(pieces, piece)
	}
	parameters := gopter.DefaultTestParametersWithSeed(1)
	parameters.MinSuccessfulTests = 200
	properties := gopter.NewProperties(parameters)
	properties.Property("any markup keeps the invariants", prop.ForAllNoShrink(func(parts []string) bool {
		checkInvariants(t, strings.Join(parts, ""))
		return !t.Failed()
	}, gen.SliceOf(gen.OneConstOf(pieces...))))
	properties.TestingRun(t)
}

func checkInvariants(t *testing.T, source string) {
	page, err := content.Parse(source, pageURL)
	if err != nil {
		if !errors.Is(err, content.ErrTooDeep) && !errors.Is(err, content.ErrTooLarge) {
			t.Fatal(err)
		}
		return
	}
	if !utf8.ValidString(page.Title + page.Whole + page.Visible) {
		t.Error("invalid UTF-8")
	}
	if page.Visible != "" && page.Text == "" {
		t.Error("a page with text has no content")
	}
	for part := range strings.SplitSeq(page.Text, "\n\n") {
		if !strings.Contains(page.Visible, part) {
			t.Errorf("%q is in the content but cannot be quoted", part)
		}
	}
	for _, table := range page.Tables {
		for _, row := range table.Rows {
			if len(row) != len(table.Rows[0]) || table.Headers != nil && len(row) != len(table.Headers) {
				t.Errorf("ragged table %q", table.Rows)
			}
		}
	}
	if again, _ := content.Parse(source, pageURL); !reflect.DeepEqual(page, again) {
		t.Error("a second parse differs")
	}
}
