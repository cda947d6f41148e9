package content_test

import "testing"

// TestGeneratedDocumentation has markup in the shapes that documentation generators emit.
func TestGeneratedDocumentation(t *testing.T) {
	const wiki = `<style>.num{vertical-align:super}.den{vertical-align:sub}.tion{display:inline-block}.tion>span{display:block}</style>`
	checkMarkdown(t, map[string][2]string{
		"Hugo's numbered lines": {"<pre><span style=display:flex><span style=user-select:none>1</span><span>a\n</span></span></pre>", "´´´\na\n´´´"},
		"Doxygen": {"<div class=fragment><div class=line><span class=lineno> 1</span>if (*p)</div>\n<div class=line>  <a href=f>f</a>();</div>\n<div class=ttc>void f()</div></div>",
			"´´´\nif (*p)\n  f();\n´´´"},
		"rustdoc's folded item": {"<pre><code>enum E {\n<details><summary>Show 41 variants</summary>    A,\n</details>}</code></pre>", "´´´\nenum E {\n    A,\n}\n´´´"},
		"rustdoc's signature":   {`<h4 class=code-header>fn <a href=#f>f</a>(p: *const T)<div class=where>where T: Copy</div></h4>`, "#### ´fn f(p: *const T) where T: Copy´"},
		"Javadoc's exponents":   {`<pre>31<sup>n-1</sup> + x<sub>1</sub> + 2<sup>32</sup></pre>`, "´´´\n31^(n-1) + x_1 + 2^32\n´´´"},
		"MkDocs' titled table":  {"<table><tr><th colspan=2>a.yml<tr><td class=linenos><pre>1\n2</pre><td><pre>a:\n  b</pre></table>", "a.yml\n\n´´´\na:\n  b\n´´´"},
		"Shiki's diff":          {"<pre><span class='line diff remove'>a</span>\n<span class='line diff add'>b</span>\n<span class='line diff add'>+c</span></pre>", "´´´\n-a\n+b\n+c\n´´´"},
		"correction in code":    {`<pre>n = <del>30</del><ins>60</ins></pre>`, "´´´\nn = ~~30~~60\n´´´"},
		"Sphinx's signature":    {`<dl><dt class="sig py">__init__(<em>*args</em>, <em>**kw</em>)<a class=headerlink href=#f>¶</a></dl>`, "´__init__(*args, **kw)´"},
		"terms that share a definition": {`<dl><dt>-a<dt>--all<dd><p>One.<pre>x</pre><dl><dt>in<dd>Two.</dl><dd>Three.<dt>bare<dd><dt>-b<dd>: Four.</dl><p>After.`,
			"-a\n--all\n: One.\n\n  ´´´\n  x\n  ´´´\n\n  in\n  : Two.\n\n  Three.\n\nbare\n\n-b\n: \\: Four.\n\nAfter."},
		"a wiki's indented reply":   {`<p>Why?<dl><dd>Because.</dl>`, "Why?\n\nBecause."},
		"Sphinx's indented methods": {"<blockquote>\n<div><dl><dt>f()<dd>Does.</dl></div></blockquote><blockquote>Said.</blockquote>", "f()\n: Does.\n\n> Said."},
		"DocBook's note":            {`<p>Before.<div class=note><h3>Note</h3><p>Mind.</div><p>After.`, "Before.\n\n**Note**\n\nMind.\n\nAfter."},
		"a route":                   {`<p>See <a href="#/guide">the guide</a>, <a href="#!">this</a>.`, "See [the guide](https://site.example/docs/page#/guide), this."},
		"Sphinx's equation":         {"<div class=math>\n<span class=eqno>(1)</span>\\[a &lt; b \\\\ c_{i} &gt; d\\]</div>", "$$a < b \\\\ c_{i} > d$$\n\n(1)"},
		"comment in TeX":            {"<div class=math>\\[5\\% + b % the sum\n= c\\]</div>", `$$5\% + b = c$$`},
		"Discourse":                 {`<pre><code class=lang-auto>f</code></pre><p><span class=math>a_i</span></p><div class=math>\sum x</div>`, "´´´\nf\n´´´\n\n$a_i$\n\n$$\\sum x$$"},
		"MediaWiki's fraction":      {wiki + `<p>8<span class=sr-only>+</span><span class=num>1</span>⁄<span class=den>2</span> in`, "8 1⁄2 in"},
		"stacked fraction":          {wiki + `<p>2<span class=sr-only>+</span><span class=tion><span>3</span><span class=sr-only>/</span><span>4</span></span> cups`, "2 3 / 4 cups"},
		"fraction by tags":          {`<p>1<sup>1</sup>/<sub>2</sub> miles, 5 m<sup>3</sup>/s`, "1 1/2 miles, 5 m^3/s"},
		"exponent by style":         {wiki + `<p><span>10</span><span class=num>6</span> CO<span class=den>2</span>, <span class=den>42</span>`, "10^6 CO₂, 42"},
		"isotope":                   {`<math><mmultiscripts><mi>C</mi><mprescripts/><mn>6</mn><mn>14</mn></mmultiscripts></math>`, "${}_6^{14}C$"},
		"invisible times":           {`<math><mn>2</mn><mo>&#x2062;</mo><mn>3</mn><menclose notation=radical><mi>x</mi></menclose></math>`, `$2\cdot 3\sqrt{x}$`},
		"unseen cells": {`<table><tr><th class=sr-only>Feature<th>Free<th>Pro<tr><td>SSO<td style=opacity:0>no<td hidden>x<td>yes</table>`,
			"|  | Free | Pro |\n| --- | --- | --- |\n| SSO |  | yes |"},
		"ticks": {`<table><tr><td><svg><title>No</title></svg><td><i class=tick></i><span class=sr-only>Yes</span>
			<tr><td><span title=Soon></span><td><input type=checkbox checked disabled></table>`, "|  |  |\n| --- | --- |\n| No | Yes |\n| Soon | ☑ |"},
	})
}
