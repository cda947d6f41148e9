package research_test

import (
	"compress/gzip"
	"io"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/readback-mcp/readback/extract/content"
	"github.com/readback-mcp/readback/fixtures/testkit"
	"github.com/readback-mcp/readback/research"
)

func TestDetectWall(t *testing.T) {
	const (
		notFree = `<script type="application/ld+json">{"@type":"NewsArticle","isAccessibleForFree":false}</script>`
		gate    = `<div class="paywall"><p>Subscribe to continue reading.</p><a href="/plans">See plans</a></div>`
		widget  = `<div class="g-recaptcha" data-sitekey="k"></div>`
	)
	article := strings.Repeat(prose, 20)
	for name, c := range map[string]struct {
		status int
		markup string
		header http.Header
		want   research.Wall
	}{
		"interstitial":            {503, `<title>Just a moment...</title><p>Checking your browser before accessing the site.</p>`, nil, research.Challenge},
		"interstitial under 200":  {200, `<title>Security check</title><p>One more thing.</p>` + widget, nil, research.Challenge},
		"demand without a widget": {200, `<title>shop.example</title><h1>Please verify you are a human</h1><p>Press the button.</p>`, nil, research.Challenge},
		"in German":               {403, `<p>Bitte bestätigen Sie, dass Sie ein Mensch sind.</p>`, nil, research.Challenge},
		"in a language unknown":   {200, `<title>Bir dakika</title><p>Devam edin.</p><div class="cf-turnstile"></div><script src="/h/orchestrate/chl_page/v1"></script>`, nil, research.Challenge},
		"proof of work":           {200, `<script id="anubis_challenge" type="application/json">{}</script>` + article, nil, research.Challenge},
		"a coding challenge":      {200, `<title>Day 3</title><form id="challenge-form"><label>Your answer <input></label></form>`, nil, ""},
		"manual on paywalls":      {200, prose + `<section id="paywall-events"><h2 id="paywall-h">Paywall events</h2><p><a href="/e">See the list</a></section>`, nil, ""},
		"manual on brokers":       {200, prose + `<p>A retained message is for subscribers that connect later.</p>`, nil, ""},
		"members' story":          {200, prose + `<h2>Create an account to read the full story.</h2>`, nil, research.Paywall},
		"in Swedish":              {200, prose + `<h2>Artikeln är endast för prenumeranter</h2>`, nil, research.Paywall},
		"by header":               {403, ``, http.Header{"Cf-Mitigated": {"challenge"}}, research.Challenge},
		"article about captchas":  {200, `<title>Are you a robot? How CAPTCHA works</title><p>Sites say "verify you are human".</p>` + article + widget, nil, ""},
		"note about captchas":     {200, `<title>Why CAPTCHA annoys</title><h1>Why CAPTCHA annoys</h1><p>Being told to verify you are human is tiresome, and this short note explains what the test measures and why it fails blind people.</p>`, nil, ""},
		"contact form":            {200, `<title>Contact</title><h1>Contact us</h1><form><label>Name <input></label>` + widget + `</form>`, nil, ""},
		"plain refusal":           {403, `<h1>Forbidden</h1>`, nil, ""},
		"teaser":                  {200, `<article>` + prose + gate + `</article>`, nil, research.Paywall},
		"declared teaser":         {200, notFree + prose, nil, research.Paywall},
		"payment required":        {402, ``, nil, research.Paywall},
		"metered but all there":   {200, notFree + article, nil, ""},
		"mailing list's pop-up":   {200, prose + `<div><p>Subscribe now to keep reading and get access to the full archive.</p></div>`, nil, ""},
		"newsletter box":          {200, prose + `<aside>Subscribe to our newsletter</aside>`, nil, ""},
		"login form":              {200, `<title>Log in</title><form><input type=password></form>`, nil, research.Login},
		"sign-up form":            {200, `<title>Create an account</title><form><input type=password></form><a href=/in>Log in</a>`, nil, ""},
		"login box beside text":   {200, article + `<form>Log in <input type=password></form>`, nil, ""},
		"unauthorized":            {401, ``, nil, research.Login},
	} {
		page, err := content.Parse(c.markup, "https://site.example/")
		if err != nil {
			t.Fatal(err)
		}
		if got := research.DetectWall(page, c.status, c.header); got != c.want {
			t.Errorf("%s: %q, want %q", name, got, c.want)
		}
	}
}

// corpusSite serves the saved pages of a corpus, and returns their paths.
func corpusSite(t *testing.T, name string) (*site, []string) {
	dir := testkit.Corpus(t, name)
	files, _ := filepath.Glob(filepath.Join(dir, "*.html.gz"))
	var paths []string
	for _, file := range files {
		paths = append(paths, "/"+filepath.Base(file))
	}
	return newSite(t, routes{"/": func(w http.ResponseWriter, r *http.Request) {
		file, err := os.Open(filepath.Join(dir, filepath.Base(r.URL.Path)))
		if err != nil {
			http.NotFound(w, r)
			return
		}
		defer file.Close()
		if page, err := gzip.NewReader(file); err == nil {
			w.Header().Set("Content-Type", "text/html; charset=utf-8")
			_, _ = io.Copy(w, page)
		}
	}}, loopbackOnly(t)), paths
}

// TestNoticesOnSavedPages counts notices on pages that have their content.
// READBACK_SWEEP=1 takes every page; otherwise a sample keeps it quick.
func TestNoticesOnSavedPages(t *testing.T) {
	t.Parallel()
	step := 60
	if os.Getenv("READBACK_SWEEP") != "" {
		step = 1
	}
	pages, flagged := 0, 0
	for _, corpus := range []string{"articles", "pages"} {
		s, paths := corpusSite(t, corpus)
		for i := 0; i < len(paths); i += step {
			pages++
			doc, err := s.Read(t.Context(), s.URL+paths[i], research.Static)
			if err != nil {
				flagged++
				t.Logf("%s%s: %s", corpus, paths[i], research.Reason(err))
			} else if doc.Wall != "" || doc.Partial != "" || len(doc.Injections)+doc.HiddenInjections > 0 {
				flagged++
				t.Logf("%s%s: wall %q, partial %q, aimed at an AI %v and %d hidden; %d bytes, %+v",
					corpus, paths[i], doc.Wall, doc.Partial, doc.Injections, doc.HiddenInjections, len(doc.Page.Text), doc.Page.Signals)
			}
		}
	}
	if t.Logf("%d of %d pages have a notice", flagged, pages); pages == 0 || flagged > 1+pages/50 {
		t.Error("that is over 2%")
	}
}
