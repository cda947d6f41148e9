package content_test

import (
	"strings"
	"testing"

	"github.com/readback-mcp/readback/extract/content"
)

const pageURL = "https://site.example/docs/page"

func parse(t testing.TB, source string) *content.Page {
	t.Helper()
	page, err := content.Parse(source, pageURL)
	if err != nil {
		t.Fatal(err)
	}
	return page
}

// checkMarkdown compares each fragment's Markdown, in which ´ stands for a backtick.
func checkMarkdown(t *testing.T, cases map[string][2]string) {
	t.Helper()
	for name, c := range cases {
		t.Run(name, func(t *testing.T) {
			source, want := strings.ReplaceAll(c[0], "´", "`"), strings.ReplaceAll(c[1], "´", "`")
			if got := parse(t, source).Markdown; got != want {
				t.Errorf("got\n%s\nwant\n%s", got, want)
			}
		})
	}
}

func TestProse(t *testing.T) {
	checkMarkdown(t, map[string][2]string{
		"inline":            {`<p>un<b>believ</b>able, <em> very </em>much <code>a  b</code></p>`, "un**believ**able, *very* much ´a  b´"},
		"touching marks":    {`<p><b>a</b><b>b</b> <code>x</code><code>y</code></p>`, "**ab** ´xy´"},
		"links":             {`<p>See <a href="../a (1)">this</a>, <a href="javascript:x()">that</a> and <a href="#s">below</a>.</p>`, "See [this](https://site.example/a%20%281%29), that and below."},
		"base":              {`<base href="/v2/"><p>Read <a href="x">x</a></p>`, "Read [x](https://site.example/v2/x)"},
		"lists":             {`<ol start=3><li>a<ul><li>b<li>c</ul><li><p>d<pre>e</pre></ol>`, "3. a\n   - b\n   - c\n4. d\n\n   ´´´\n   e\n   ´´´"},
		"task list":         {`<ul><li><input type=checkbox disabled checked> done</ul>`, "- [x] done"},
		"quotation":         {`<blockquote><p>a<p>b</blockquote><p>c`, "> a\n>\n> b\n\nc"},
		"breaks":            {`<p>a<br>b<br><br>c`, "a  \nb\n\nc"},
		"permalink":         {`<h2 id=s>Set up<a href="#s">¶</a></h2><p>x`, "## Set up\n\nx"},
		"heading in anchor": {`<a href="#s"><h2>Set up</h2></a><p>x`, "## Set up\n\nx"},
		"names stay":        {`<p>snake_case, a[i], 2 * 3, C:\dir and a < b`, `snake_case, a[i], 2 * 3, C:\dir and a < b`},
		"markup is escaped": {`<p># [a](b) &lt;i> *x*`, `\# [a]\(b) \<i> \*x\*`},
		"picture":           {`<p>a</p><img alt="Chart" src="c.png"><p>b`, "a\n\n![Chart](https://site.example/docs/c.png)\n\nb"},
		"footnote":          {`<p>So.<sup><a href="#f">1</a></sup></p><footer><ol><li id=f>Why. <a href="#r">↩</a></ol></footer>`, "So.[1]\n\n1. Why."},
	})
}

func TestCode(t *testing.T) {
	fenced := func(language, code string) string { return "´´´" + language + "\n" + code + "\n´´´" }
	checkMarkdown(t, map[string][2]string{
		"exact":          {"<pre><code class=language-go>\tif a &lt; b {  \n\n\n\t}\n</code></pre>", fenced("go", "\tif a < b {  \n\n\n\t}")},
		"fence inside":   {"<pre>´´´\nx\n´´´</pre>", "´´´´\n´´´\nx\n´´´\n´´´´"},
		"wrapper":        {`<div class="highlight-python"><div class=highlight><pre><span class=linenos>1</span>x = 1</pre></div></div>`, fenced("python", "x = 1")},
		"gutter table":   {"<div class=language-c><table><tr><td><pre>1\n2</pre><td><pre>a;\nb;</pre></table></div>", fenced("c", "a;\nb;")},
		"row per line":   {`<table><tr><td data-line-number=1><td>a<tr><td data-line-number=2><td><tr><td data-line-number=3><td>  b</table>`, fenced("", "a\n\n  b")},
		"line elements":  {"<pre data-lang=js><code><span class=line>a</span>\n<span class=line></span>\n<span class=line>b</span></code></pre>", fenced("js", "a\n\nb")},
		"div lines":      {`<pre><div>a</div><div><br></div><div>b<br></div></pre>`, fenced("", "a\n\nb")},
		"br lines":       {`<pre><span class=token-line>a<br></span><span class=token-line>b<br></span></pre>`, fenced("", "a\nb")},
		"newline inside": {"<pre><span class=line><span class=ln>1</span><span>a\n</span></span><span class=line><span class=ln>2</span><span>\n</span></span><span class=line>b</span></pre>", fenced("", "a\n\nb")},
		"marked line":    {"<pre>a\n<span class=highlight-code-line>b</span>c</pre>", fenced("", "a\nb\nc")},
		"badge inside":   {`<pre><div class=language-id>ts</div><div><code>a</code></div></pre>`, fenced("ts", "a")},
		"buttons":        {`<div class=language-sh><button>Copy</button><span>sh</span><pre><button>Copy</button>ls</pre></div>`, fenced("sh", "ls")},
		"numbers stay":   {`<pre class=line-numbers><code><span class="token number">42</span></code></pre>`, fenced("", "42")},
		"copy is a word": {`<pre><span class=copy-call>copy</span>(a, b)</pre>`, fenced("", "copy(a, b)")},
		"without pre":    {"<div><code>a\n  b</code></div>", fenced("", "a\n  b")},
		"in a table":     {"<table><tr><th>Case<th>Code<tr><td>one<td><pre>a\n b</pre></table>", "Case\n\nCode\n\none\n\n" + fenced("", "a\n b")},
	})
}

func TestMath(t *testing.T) {
	const annotated = `<semantics><mi>x</mi><annotation encoding="application/x-tex">x_1^2</annotation></semantics></math>`
	checkMarkdown(t, map[string][2]string{
		"KaTeX":      {`<p>So <span class=katex><span class=katex-mathml><math>` + annotated + `</span><span aria-hidden=true>x12</span></span>.`, "So $x_1^2$."},
		"display":    {`<p>a</p><span class=katex-display><span class=katex><math>` + annotated + `</span></span>`, "a\n\n$$x_1^2$$"},
		"MathJax 2":  {`<p><span class=MathJax_Preview>p</span><span class=MathJax>ab</span><script type="math/tex">a<b</script>`, "$a<b$"},
		"MathJax 3":  {`<p><mjx-container><svg></svg><mjx-assistive-mml><math><msup><mi>e</mi><mi>x</mi></msup></math></mjx-assistive-mml></mjx-container>`, "$e^x$"},
		"MediaWiki":  {`<p><span class=mwe-math-element><span style="display:none"><math alttext="{\displaystyle E=mc^{2}}"></math></span><img alt=E src=e.svg></span>`, "$E=mc^{2}$"},
		"MathML":     {`<math display=block><mfrac><mrow><mo>−</mo><mi>b</mi></mrow><msqrt><mi>π</mi><mi>r</mi></msqrt></mfrac></math>`, `$$\frac{-b}{\sqrt{\pi r}}$$`},
		"untypeset":  {`<p><span class="math inline">\(a_i * b\)</span>`, "$a_i * b$"},
		"bare TeX":   {`<p>Let \(a_{i} * \{b\}\) cost $5 or *$6*.`, `Let \(a_{i} * \{b\}\) cost $5 or \*$6\*.`},
		"exponents":  {`<p>10<sup>3</sup>, 10<sup>−3</sup>, x<sup>n+1</sup>, 2<sup>3</sup>4, the 1<sup>st</sup>`, "10^3, 10^−3, x^(n+1), 2^(3)4, the 1st"},
		"subscripts": {`<p>H<sub>2</sub>O and x<sub>i</sub>`, "H₂O and x_i"},
	})
}

func TestTabs(t *testing.T) {
	const want = "**JS**\n\nnpm i\n\n**Python**\n\npip install"
	checkMarkdown(t, map[string][2]string{
		"by id": {`<div role=tablist><button role=tab aria-controls=a>JS</button><button role=tab aria-controls=b>Python</button></div>
			<div role=tabpanel id=a>npm i</div><div role=tabpanel id=b hidden>pip install</div>`, want},
		"by position": {`<ul role=tablist><li role=tab>JS<li role=tab>Python</ul>
			<div><div role=tabpanel>npm i</div><div role=tabpanel hidden>pip install</div></div>`, want},
		"by label": {`<div role=tablist><b role=tab id=a>JS</b><b role=tab id=b>Python</b></div><hr>
			<div role=tabpanel aria-labelledby=a>npm i</div><div role=tabpanel aria-labelledby=b data-readback-hidden>pip install</div>`, want},
		"radio buttons": {`<style>.panel{display:none}</style><input type=radio><div class=tabbed-labels><label>JS</label><label>Python</label></div>
			<div><div class=panel>npm i</div><div class=panel>pip install</div></div>`, want},
		"fragment links": {`<ul class=tabs><li><a href=#a>JS</a><li><a href=#b>Python</a></ul>
			<div id=a>npm i</div><div id=b style="display:none">pip install</div>`, want},
		"details":   {`<details><summary>JS</summary>npm i</details><details><summary>Python</summary><p data-readback-hidden>pip install</details>`, want},
		"accordion": {`<h3><button aria-expanded=false>Why?</button></h3><div hidden>Because.</div>`, "### Why?\n\nBecause."},
	})
}

func TestTableMarkdown(t *testing.T) {
	checkMarkdown(t, map[string][2]string{
		"spans": {`<table><caption>Sales</caption><tr><th rowspan=2>Area<th colspan=2>2024<tr><th>Q1<th>Q2
			<tr><td rowspan=2>North<td>1<td>-<tr><td colspan=2><code>a|b</code></table>`,
			"Sales\n\n| Area | 2024 / Q1 | 2024 / Q2 |\n| --- | --- | --- |\n| North | 1 | - |\n| North | ´a\\|b´ | ´a\\|b´ |"},
		"blocks and icons": {`<table><tr><td><p>a<p>b<td><img alt=Yes src=y.png><tr><td>c<td></table>`, "|  |  |\n| --- | --- |\n| a<br>b | Yes |\n| c |  |"},
		"layout":           {`<table><tr><td><h1>Title</h1><td><p>Text</table>`, "# Title\n\nText"},
	})
}
