package content_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/readback-mcp/readback/extract/content"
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
		"parent of":         `<style>div:has(> .a) p{display:none}</style><div><hr class=a><p>secret</div>`,
		"followed by":       `<style>p:has(+ div .a){display:none}</style><p>secret</p><div><hr class=a></div>`,
		"not inside":        `<style>.a:not(nav *){display:none}</style><p class=a>secret`,
		"nested":            `<style>div{color:red; .a{content:"}"; &.b{display:none}}}</style><div><p class="a b">secret</div>`,
		"nested condition":  `<style>.a{@media (400px <= width) and (orientation: landscape){display:none}}</style><p class=a>secret`,
		"outside layers":    `<style>.a{display:none} @layer x{#b{display:block}}</style><p class=a id=b>secret`,
		"later layer":       `<style>@layer x, y; @layer y{.a{display:none}} @layer x{#b{display:block}}</style><p class=a id=b>secret`,
		"weightless":        `<style>.a{display:none} :where(#b){display:block}</style><p class=a id=b>secret`,
		"farther ancestor":  `<style>#x > div p{display:none}</style><div id=x><div><div><p>secret</div></div></div>`,
		"after a script":    `<style>script + p{display:none}</style><div><script></script><p>secret</div>`,
		"escaped digit":     `<style>.\32 x{display:none}</style><p class=2x>secret`,
		"not on paper":      `<style media="not print">.a{font:0/0 a}</style><p class=a>secret`,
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
		"lacks the child":  {`<style>div:has(> b){display:none}</style><div><p><b>a</b></div>`, "a"},
		"first only":       {`<style>li:first-child{display:none}</style><ul><li>a<li>b<li>c</ul>`, "b\nc"},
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

func TestTextInDoubtIsNotCertain(t *testing.T) {
	certain := func(sheet string) string {
		visible, _, err := content.Certain(`<style>`+sheet+`</style><div><p>It is <b class=a>not</b> safe.</div>`, "", nil)
		if err != nil {
			t.Fatal(err)
		}
		return visible
	}
	for name, sheet := range map[string]string{
		"a container's size":        `@container (width > 9px){.a{display:none}}`,
		"an unknown feature":        `@media (min-resolution: 2dppx){.a{opacity:0}}`,
		"an unknown pseudo-class":   `b:nth-child(1 of .a){visibility:hidden}`,
		"a rule that may show it":   `.a{display:none} @container (width > 9px){.a{display:inline}}`,
		"a state":                   `.a:not(:hover){display:none}`,
		"a transition":              `*{transition:all 1s} .a{opacity:0}`,
		"a variable":                `:root{--shown:none} p{--how:var(--shown)} .a{display:var(--how, inline)}`,
		"a fallback":                `.a{display:var(--unset, none)}`,
		"the colour of its paper":   `div{--ink:#222; background:var(--ink)} .a{color:var(--ink)}`,
		"more rules than are tried": strings.Repeat(`:not(`+strings.Repeat("i,", 1500)+`b){top:0}`, 800),
	} {
		if got := certain(sheet); strings.Contains(got, "not") {
			t.Errorf("%s: %q", name, got)
		}
	}
	for name, sheet := range map[string]string{
		"a doubtful rule that hides nothing": `@container (width > 9px){.a{color:red}}`,
		"a variable that shows it":           `:root{--how:none} p{--how:inline} .a{display:var(--how)}`,
		"an animation":                       `.a{opacity:0; animation:appear 1s forwards}`,
		"parts and other browsers":           `.a::after, .a:before, :-moz-placeholder{display:none} @supports (-moz-a:b){b{display:none}}`,
		"hidden only under the mouse":        `p:hover .a{display:none}`,
	} {
		if got := certain(sheet); got != "It is not safe." {
			t.Errorf("%s: %q", name, got)
		}
	}
}
