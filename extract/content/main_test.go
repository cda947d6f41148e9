package content_test

import (
	"strings"
	"testing"
)

const (
	english = "<p>In week %d the harbour board met again, and after a long debate it agreed to dredge the northern channel before the winter storms arrive, although the cost has doubled since spring.</p>"
	chinese = "<p>第%d周，港务委员会再次开会，经过长时间的讨论，同意在冬季风暴到来之前疏浚北部航道，尽管费用自春季以来已经翻了一番。</p>"
)

// templated wraps content as a site's template would, with enough class names that the model decides.
func templated(body string) string {
	return `<title>Harbour news</title><div class=top><ul class=menu>` +
		repeat(40, `<li class="entry-%[1]d"><a href=/s%[1]d>Furniture %[1]d</a>`) + `</ul></div>
		<div class=columns><div class=story><h1>Harbour news</h1>` + body + `</div>
		<div class=sidebar>` + repeat(6, `<div class=teaser><a href=/t%[1]d>Furniture story number %[1]d of the day</a></div>`) + `</div></div>
		<div class=cookie-bar>Furniture cookies help us. <button>Accept</button></div><div class=footer>© Furniture Ltd</div>`
}

func handWritten(body string) string {
	return `<header><a href=/>Furniture</a></header><nav><a href=/a>Furniture</a></nav><h1>Harbour news</h1>` + body +
		`<aside><a href=/b>Furniture</a></aside><div class=cookie-banner>Furniture cookies.</div><footer>© Furniture</footer>`
}

func TestMainContentKeepsWhatIsTechnical(t *testing.T) {
	for _, paragraph := range []string{english, chinese} {
		prose := repeat(4, paragraph)
		body := prose + `<div><pre>(f 1)</pre></div><p>or:</p><div><pre>(g)</pre></div>` + prose +
			`<dl><dt class=sig>tide(at)<dd>` + paragraph + `</dl><a href="#depths"><h2>Depths</h2></a><div><table><tr><th>Berth<th>m<tr><td>A<td>9</table></div>
			<p>Measured at low tide.<sup><a href="#n1">1</a></sup></p>` + prose +
			`<div role=tablist><button role=tab>JS</button><button role=tab>Python</button></div>
			<div role=tabpanel><pre>npm i</pre></div><div role=tabpanel hidden><pre>pip install</pre></div>
			<div class=footnotes><ol><li id=n1>Survey.</ol></div>`
		for name, source := range map[string]string{"templated": templated(body), "hand-written": handWritten(body)} {
			page := parse(t, source)
			for _, want := range []string{
				"# Harbour news\n", "```\n(f 1)\n```\n\nor:\n\n```\n(g)\n```", "## Depths", "tide(at)", "| A | 9 |", "tide.[1]", "1. Survey.",
				"**JS**\n\n```\nnpm i\n```\n\n**Python**\n\n```\npip install\n```",
			} {
				if !strings.Contains(page.Markdown, want) {
					t.Errorf("%s page lacks %q:\n%s", name, want, page.Markdown)
				}
			}
			if strings.Contains(page.Markdown, "Furniture") || !strings.Contains(page.Visible, "© Furniture") {
				t.Errorf("%s page: furniture belongs in Visible alone:\n%s", name, page.Markdown)
			}
		}
	}
}

func TestSmallPagesComeOutWhole(t *testing.T) {
	checkMarkdown(t, map[string][2]string{
		"one word":             {`ok`, "ok"},
		"index":                {`<h1>Docs</h1><ul><li><a href=/a>A</a></ul>`, "# Docs\n\n- [A](https://site.example/a)"},
		"only a menu":          {`<nav>Home</nav>`, "Home"},
		"note in main":         {`<main><p>Run it.<aside>Back up first.</aside></main><p hidden>x`, "Run it.\n\nBack up first."},
		"article header":       {`<article><header><h1>T</h1><p>By A</header><p>Text.<footer>Updated May.</footer></article>`, "# T\n\nBy A\n\nText.\n\nUpdated May."},
		"back to the contents": {`<h2><a href=#toc role=doc-backlink>Tides</a></h2><p>High.<a href=#n role=doc-backlink>Back</a>`, "## Tides\n\nHigh."},
		"named sections":       {`<h1>API</h1><p>One two three four five six.<section id=cookies><h2>Cookies</h2><p>Set one.</section>`, "# API\n\nOne two three four five six.\n\n## Cookies\n\nSet one."},
	})
}

func TestAGridOfOffersIsContentUnlessThePageHasItsOwn(t *testing.T) {
	card := `<div class=card><a href=/p%[1]d><img src=/i%[1]d.jpg></a><div><a href=/p%[1]d>Anchor model %[1]d</a></div><div>$%[1]d9.00</div><button>Add</button></div>`
	grid := `<div class=grid>` + repeat(9, card) + `</div>`
	for name, c := range map[string]struct {
		source string
		offers int
	}{
		"a category":  {templated(repeat(8, english) + grid), 9},
		"in rows":     {templated(repeat(8, english) + strings.Repeat(`<div class=row>`+repeat(3, card)+`</div>`, 3)), 9},
		"one product": {`<meta property=og:type content=product>` + templated(repeat(8, english)+`<h2>You may also like</h2>`+grid), 0},
	} {
		equal(t, name, strings.Count(parse(t, c.source).Markdown, "Anchor model"), c.offers)
	}
}

func TestNoSectionOfAManualIsLostForItsName(t *testing.T) {
	section := func(id, title, text string) string {
		return `<div class=section id=s-` + id + `><h2>` + title + `</h2>` + text + `</div>`
	}
	page := parse(t, templated(section("tides", "Tides", repeat(4, english))+section("berths", "Berths", repeat(4, english))+
		section("cookie-name", "COOKIE_NAME", `<p>Default: harbour`)+section("share-menu", "Share menu", `<p>It is off.`)))
	if want := "## COOKIE_NAME\n\nDefault: harbour\n\n## Share menu\n\nIt is off."; !strings.HasSuffix(strings.TrimSpace(strings.ReplaceAll(page.Markdown, `\_`, "_")), want) {
		t.Errorf("the page ends in %q", page.Markdown[len(page.Markdown)-100:])
	}
}

func TestEveryPostOfAThreadIsKept(t *testing.T) {
	page := parse(t, templated(repeat(8, `<div class=post><div class=author><a href=/u%[1]d>user%[1]d</a></div><div class=message>`+
		strings.Replace(english, "%d", "%[1]d", 1)+`</div><div class=actions><a href=/reply>Reply</a></div></div>`)))
	equal(t, "posts", strings.Count(page.Text, "harbour board"), 8)
}
