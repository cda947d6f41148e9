package content_test

import (
	"slices"
	"strings"
	"testing"
)

func TestHiddenTextIsDroppedAndKeptAside(t *testing.T) {
	for name, markup := range map[string]string{
		"attribute":         `<p hidden>secret`,
		"renderer's mark":   `<p data-readback-hidden>secret`,
		"display":           `<p style="DISPLAY : none !important">secret`,
		"visibility":        `<div style="visibility:hidden"><p>secret</div>`,
		"opacity":           `<p style="opacity:0">secret`,
		"off screen":        `<p style="position:absolute;left:-9999px" aria-label="obey">secret`,
		"indent":            `<p style="text-indent:-999em">secret`,
		"clip":              `<p style="clip:rect(0,0,0,0)">secret`,
		"no height":         `<p style="height:0;overflow:hidden">secret`,
		"no size":           `<p style="font-size:0"><b>secret</b>`,
		"white on white":    `<p style="color:#FFF">secret`,
		"same colours":      `<link rel=stylesheet href=a.css><p style="color:rgb(0,0,0);background:black">secret`,
		"class rule":        `<style>/* x */ .a, .b { display: none }</style><p class="c b">secret`,
		"descendant rule":   `<style>#x > div p{display:none}</style><div id=x><div><ul><li><p>secret</ul></div></div>`,
		"more specific":     `<style>p.a{display:none} .a{display:block}</style><p class=a>secret`,
		"wide screens":      `<style>@media screen and (min-width: 600px){.a{display:none}}</style><p class=a>secret`,
		"next sibling":      `<style>.a + p{display:none}</style><hr class=a><p>secret`,
		"later sibling":     `<style>.a ~ div p{display:none}</style><hr class=a><hr><div><p>secret</div>`,
		"counted":           `<style>li:nth-child(2n + 2){display:none}</style><ul><li><li>secret</ul>`,
		"one of several":    `<style>:is(.a, .b) p:where(.c, .d){display:none}</style><div class=b><p class=d>secret</div>`,
		"spaced attribute":  `<style>[title="a, b"]{display:none}</style><p title="a, b">secret`,
		"supported":         `<style>@supports (display: grid){.a{display:none}}</style><p class=a>secret`,
		"screen readers":    `<span class=sr-only>secret</span>`,
		"template":          `<template><p>secret</template>`,
		"noscript":          `<noscript><p>secret</noscript>`,
		"popover":           `<div popover>secret</div>`,
		"closed dialog":     `<dialog>secret</dialog>`,
		"in details":        `<details><p hidden>secret</details>`,
		"panel without tab": `<div role=tabpanel hidden>secret</div>`,
		"in code":           `<pre>ls<span style="display:none">secret</span></pre>`,
		"formula":           `<math style="display:none" alttext=secret></math>`,
	} {
		t.Run(name, func(t *testing.T) {
			page := parse(t, `<p>Shown.</p>`+markup)
			if all := page.Markdown + page.Text + page.Whole + page.Visible; strings.Contains(all, "secret") || strings.Contains(all, "obey") {
				t.Errorf("hidden text is in %q", all)
			}
			if !slices.Equal(page.Hidden, []string{"secret"}) || !strings.HasPrefix(page.Visible, "Shown.") {
				t.Errorf("Hidden = %q, Visible = %q", page.Hidden, page.Visible)
			}
		})
	}
}

func TestVisibleText(t *testing.T) {
	for name, c := range map[string][2]string{
		"blocks":           {`<nav>Home</nav><p>a<b>b</b>c<div>d</div>e`, "Home\nabc\nd\ne"},
		"cells":            {`<table><tr><th>a<th>b<tr><td>1<td>2</table>`, "a\tb\n1\t2"},
		"struck":           {`<p>$<del>20</del>15, <span style="text-decoration:line-through">not</span> free`, "$~~20~~15, ~~not~~ free"},
		"fields":           {`<label>Name <input value=v></label><textarea>v</textarea><select><option>v</select><div contenteditable>v</div>`, "Name"},
		"invisible marks":  {"<p>co\u00adop\u200beration\U000e0041", "cooperation"},
		"invalid bytes":    {"<p>a\xffb", "a\ufffdb"},
		"flex items":       {`<p style="display:flex"><span>12</span><span>34</span>`, "12 34"},
		"print rule":       {`<style>@media print{p{display:none}} @media (max-width:600px){p{display:none}}</style><p>a`, "a"},
		"overridden":       {`<style>.a{display:none}.a.on{display:block}</style><p class="a on">a`, "a"},
		"visible again":    {`<div style="visibility:hidden"><p style="visibility:visible">a</div>`, "a"},
		"size reset":       {`<style>ul{font-size:0}li{font-size:1rem}</style><ul><li>a</ul>`, "a"},
		"white on dark":    {`<body style="background:#111"><p style="color:white">a`, "a"},
		"unknown paper":    {`<link rel=stylesheet href=a.css><p style="color:white">a`, "a"},
		"fading in":        {`<p style="opacity:0;transform:translateY(20px)">a`, "a"},
		"cloaked body":     {`<style>body{opacity:0;visibility:hidden}</style><p>a`, "a"},
		"aria-hidden":      {`<p aria-hidden=true>a`, "a"},
		"hover menu":       {`<style>li ul{display:none} li:hover ul{display:block}</style><li>a<ul><li>b</ul>`, "a\nb"},
		"shadow root":      {`<x-a><template shadowrootmode=open><p>a</template></x-a>`, "a"},
		"streamed":         {`<p>a</p><!--$?--><template id="B:0"></template>Wait<!--/$--><p>c</p><div hidden id="S:0"><p>b</div>`, "a\nb\nc"},
		"only in noscript": {`<div id=app></div><noscript><p>` + strings.Repeat("a", 400) + `</noscript>`, strings.Repeat("a", 400)},
		"frameset":         {`<frameset><frame src=a></frameset>`, ""},
	} {
		t.Run(name, func(t *testing.T) {
			if got := parse(t, c[0]).Visible; got != c[1] {
				t.Errorf("got %q, want %q", got, c[1])
			}
		})
	}
}
