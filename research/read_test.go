package research_test

import (
	"errors"
	"fmt"
	"io"
	"net/http"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/readback-mcp/readback/fixtures/testkit"
	"github.com/readback-mcp/readback/research"
	"github.com/readback-mcp/readback/research/netguard"
	"golang.org/x/text/encoding/charmap"
)

func TestALegacyPageIsReadByItsLabel(t *testing.T) {
	const text = "Приливная станция вырабатывает электричество круглый год."
	encoded, _ := charmap.Windows1251.NewEncoder().String("<p>" + text + "</p>")
	s := newSite(t, routes{"/labelled": html("<meta charset=windows-1251>" + encoded), "/bare": html(encoded)})
	wantIn(t, s.mustRead("/labelled").Source.Markdown, text)
	wantIn(t, s.mustRead("/bare").Partial, "names no charset")
}

func TestFormats(t *testing.T) {
	s := newSite(t, routes{
		"/guide": func(w http.ResponseWriter, r *http.Request) {
			if strings.HasPrefix(r.Header.Get("Accept"), "text/markdown") {
				body("text/markdown", "# Guide\n\nUse a **`Vec<T>`** or a List<T>, see [more](/more).\n")(w, r)
			} else {
				html("<h1>Guide</h1>"+prose)(w, r)
			}
		},
		"/notes":    body("text/plain", "<b>not markup</b>\r\nsecond line\r\n"),
		"/api":      body("application/problem+json", `{"name":"Z\u00fcrich \u0022x\u0022","id":12345678901234567890,"pad":"`+strings.Repeat("x", 200)+`"}`),
		"/untyped":  body("", "<!doctype html><title>Sniffed</title>"+prose),
		"/logo":     body("image/png", "\x89PNG\r\n\x1a\n"),
		"/archive":  body("application/octet-stream", "PK\x03\x04\x14\x00\x00\x00\x08\x00"),
		"/events":   body("text/event-stream", "data: 1\n\n"),
		"/blank":    html("<title>Nothing</title><body> </body>"),
		"/missing":  answer(404, "<h1>No such page</h1>"),
		"/too-deep": html(strings.Repeat("<div>", 2000) + "deep"),
	})
	doc := s.mustRead("/guide")
	if doc.Format != research.Markdown || doc.Source.Title != "Guide" || doc.Page.Links[0].URL != s.URL+"/more" {
		t.Errorf("negotiated page = %+v", doc.Page)
	}
	wantIn(t, doc.Source.Markdown, "**`Vec<T>`**")
	wantIn(t, doc.Source.Text, "Use a Vec<T> or a List<T>, see more.")
	if doc, err := s.ReadHTML(t.Context(), s.URL+"/guide", research.Auto); err != nil || doc.Format != research.HTML || doc.Change.Changed {
		t.Errorf("as HTML: %+v, %v", doc, err)
	}
	wantIn(t, s.mustRead("/notes").Source.Markdown, "<b>not markup</b>\nsecond line")
	wantIn(t, s.mustRead("/api").Source.Text, "\n \"name\": \"Zürich \\u0022x\\u0022\",\n \"id\": 12345678901234567890,")
	wantIn(t, s.mustRead("/untyped").Source.Title, "Sniffed")
	s.wantGap("/logo", "not HTML, PDF or text (image)")
	s.wantGap("/archive", "zip archive")
	s.wantGap("/events", "endless")
	s.wantGap("/blank", "empty page")
	s.wantGap("/missing", "HTTP 404")
	s.wantGap("/too-deep", "512")
	wantIn(t, s.Received()[0].Header.Get("User-Agent"), "Readback/")
}

func TestRedirects(t *testing.T) {
	refresh := func(content, markup string) http.HandlerFunc {
		return html(`<meta http-equiv="refresh" content="` + content + `">` + markup)
	}
	s := newSite(t, routes{
		"/old":     redirect("/moved"),
		"/moved":   refresh("0; url=/new", "<p>Redirecting</p>"),
		"/new":     html("<h1>New</h1>" + prose),
		"/expires": refresh("900; url=/new", "<h1>Account</h1>"+prose),
		"/loop":    redirect("/loop"),
		"/ping":    refresh("0; url=/pong", ""),
		"/pong":    refresh("0; url=/ping", ""),
		"/consent": func(w http.ResponseWriter, r *http.Request) {
			if _, err := r.Cookie("seen"); err != nil {
				answer(302, "", "Location", "/consent", "Set-Cookie", "seen=1")(w, r)
			} else {
				html(prose)(w, r)
			}
		},
	})
	doc := s.mustRead("/old")
	for _, alias := range []string{"/old", "/moved", "/new"} {
		if source, ok := s.ledger.Source(s.URL + alias); !ok || source != doc.Source || source.URL != s.URL+"/new" {
			t.Errorf("%s does not lead to the page", alias)
		}
	}
	wantIn(t, s.mustRead("/expires").Source.Text, "Account")
	wantIn(t, s.mustRead("/consent").Source.Text, "turbines")
	s.wantGap("/loop", "more than 10 redirects")
	s.wantGap("/ping", "more than 5 meta refreshes")
}

func TestRepeatedReadRevalidates(t *testing.T) {
	var version atomic.Int32
	page := func() string { return fmt.Sprintf("<p>This is edition number %d of the page.</p>", version.Load()) }
	s := newSite(t, routes{
		"/tagged": func(w http.ResponseWriter, r *http.Request) {
			w.Header().Set("ETag", fmt.Sprintf(`"%d"`, version.Load()))
			http.ServeContent(w, r, "page.html", time.Time{}, strings.NewReader(page()))
		},
		"/dated": func(w http.ResponseWriter, r *http.Request) {
			http.ServeContent(w, r, "page.html", time.Unix(int64(1e9+version.Load()), 0), strings.NewReader(page()))
		},
		"/just-saved": func(w http.ResponseWriter, r *http.Request) {
			saved := time.Unix(1e9, 0)
			w.Header().Set("Date", saved.UTC().Format(http.TimeFormat))
			http.ServeContent(w, r, "page.html", saved, strings.NewReader(page()))
		},
		"/bare": func(w http.ResponseWriter, r *http.Request) { html(page())(w, r) },
	})
	for path, status := range map[string]int{"/tagged": 304, "/dated": 304, "/just-saved": 200, "/bare": 200} {
		first, second := s.mustRead(path), s.mustRead(path)
		testkit.Eventually(t, path+"'s second status", func() bool { return s.requests(path)[1].Status != 0 })
		if got := s.requests(path)[1].Status; got != status || first.Page != second.Page || second.Change.Changed {
			t.Errorf("%s: status %d, parsed again: %t", path, got, first.Page != second.Page)
		}
		version.Add(1)
		if third := s.mustRead(path); !third.Change.Changed || third.Source.Hash == first.Source.Hash {
			t.Errorf("%s: the change was missed", path)
		}
	}
}

func TestBrokenOffResponseIsPartial(t *testing.T) {
	s := newSite(t, routes{"/": func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Content-Length", "100000")
		_, _ = io.WriteString(w, "<!doctype html>"+prose)
	}})
	wantIn(t, s.mustRead("/").Partial, "broke off")
	wantIn(t, s.gap("/"), "broke off")
}

func TestCredentialsGoToTheirHostAlone(t *testing.T) {
	other := testkit.Serve(t, html(prose))
	login := &session{cookie: "sid=secret"}
	s := newSite(t, routes{
		"/away": redirect(other.URL),
		"/account": func(w http.ResponseWriter, r *http.Request) {
			if r.Header.Get("Cookie") != "sid=secret" {
				redirect("/users/sign_in")(w, r)
			} else {
				answer(200, prose, "Set-Cookie", "sid=renewed")(w, r)
			}
		},
		"/users/sign_in": html(`<title>Welcome</title><h1>Sign in</h1><form><input name=email><button>Continue</button></form>`),
	}, func(o *research.Options) { o.Credentials = login })
	s.wantGap("/account", "login required")
	if doc := s.mustRead("/users/sign_in"); doc.Wall != "" {
		t.Errorf("a login page that was asked for is a %s", doc.Wall)
	}

	login.host = strings.TrimPrefix(s.URL, "http://")
	if doc := s.mustRead("/account"); s.gap("/account") != "" || doc.Source.Response.Header.Get("Set-Cookie") != "" {
		t.Error("the gap stayed, or the ledger keeps a cookie")
	}
	if s.mustRead("/away"); other.Received()[0].Header.Get("Cookie") != "" {
		t.Error("the cookie followed a redirect to another host")
	}
}

func TestSavedLoginIsTriedInTheBrowser(t *testing.T) {
	for saved, want := range map[bool]int{true: 1, false: 0} {
		chrome := &scripted{page: research.Rendering{HTML: prose}}
		s := newSite(t, routes{"/account": redirect("/login"), "/login": html(`<title>Log in</title><input type=password>`)},
			func(o *research.Options) { o.Renderer, o.SavedLogins = chrome, saved })
		doc, err := s.Read(t.Context(), s.URL+"/account", research.Auto)
		if (err == nil) != saved || len(chrome.asked) != want || saved && doc.Source.URL != s.URL+"/account" {
			t.Errorf("saved logins %t: rendered %v, %v", saved, chrome.asked, err)
		}
		if _, aliased := s.ledger.Source(s.URL + "/login"); aliased {
			t.Error("the login page passes for the account page")
		}
	}
}

func TestWhenAPageNeedsTheBrowser(t *testing.T) {
	const script = `<script src="/app.js"></script>`
	for markup, want := range map[string]research.Mode{
		`<div id="root"></div>` + script:                                                    research.Browser,
		`<nav><a href="/">Home</a></nav><div id="orders"></div>` + script:                   research.Browser,
		`<h1>Orders</h1>` + prose + `<p>Loading…</p>` + script:                              research.Browser,
		`<h1>{{ title }}</h1>` + prose + script:                                             research.Browser,
		strings.Repeat(prose, 9) + `<!--$?--><template id="B:0"></template>wait` + script:   research.Browser,
		prose + script + `<noscript>Please enable JavaScript to see comments.</noscript>`:   research.Static,
		strings.Repeat(prose, 9) + `<div id="app"></div><div class=spinner></div>` + script: research.Static,
		`<frameset><frame src="/menu"></frameset>`:                                          research.Browser,
		prose + `<iframe src="/advert"></iframe>`:                                           research.Static,
		`<p>Short.</p>`: research.Static,
	} {
		chrome := &scripted{page: research.Rendering{HTML: "<h1>Rendered</h1>" + prose}}
		doc := newSite(t, routes{"/": html(markup)}, func(o *research.Options) { o.Renderer = chrome }).mustRead("/")
		if doc.Mode != want || (len(chrome.asked) > 0) != (want == research.Browser) || doc.Partial != "" {
			t.Errorf("%.80s: mode %s, partial %q", strings.ReplaceAll(markup, prose, "…"), doc.Mode, doc.Partial)
		}
	}
}

func TestWithoutTheBrowser(t *testing.T) {
	noChrome := errors.New("no Chrome")
	chrome := &scripted{err: noChrome}
	s := newSite(t, routes{
		"/shell": html(`<div id="root"></div><script src="/app.js"></script>`),
		"/half":  html(prose + `<p>Loading…</p><script src="/app.js"></script>`),
		"/wall":  answer(403, `<title>Just a moment...</title><script src="/check.js"></script>`),
	}, func(o *research.Options) { o.Renderer = chrome })

	s.wantGap("/wall", "bot wall")
	_, err := s.Read(t.Context(), s.URL+"/shell", research.Static)
	wantIn(t, research.Reason(err), "empty without JavaScript")
	half, err := s.Read(t.Context(), s.URL+"/half", research.Static)
	if err != nil || half.Partial == "" || len(chrome.asked) > 0 {
		t.Fatalf("static: %+v, %v; rendered %v", half, err, chrome.asked)
	}
	if _, err := s.Read(t.Context(), s.URL+"/shell", research.Auto); !errors.Is(err, noChrome) {
		t.Errorf("err = %v", err)
	}
	wantIn(t, s.mustRead("/half").Partial, "could not render")
}

func TestBrowserModeReadsADownloadStatically(t *testing.T) {
	s := newSite(t, routes{"/": body("text/csv", "a,b\n1,2")}, func(o *research.Options) { o.Renderer = &scripted{err: research.ErrNotAPage} })
	if doc, err := s.Read(t.Context(), s.URL, research.Browser); err != nil || doc.Mode != research.Static {
		t.Fatalf("%+v, %v", doc, err)
	}
}

func TestPublicPageCannotLeadARenderToLoopback(t *testing.T) {
	chrome := &scripted{page: research.Rendering{URL: "http://localhost:8080/admin", HTML: prose}}
	reader := research.New(research.Options{Renderer: chrome, Transport: inMemory{html(`<div id="root"></div><script>go()</script>`)}})
	_, err := reader.Read(netguard.WithPublicOrigin(t.Context()), "https://news.example/", research.Auto)
	if _, blocked := errors.AsType[*netguard.Blocked](err); !blocked {
		t.Fatalf("err = %v", err)
	}
}

func TestAddresses(t *testing.T) {
	var asked string
	reader := research.New(research.Options{Spacing: time.Nanosecond, Transport: inMemory{http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		asked = r.URL.String()
		html(prose)(w, r)
	})}})
	for given, want := range map[string]string{
		" Docs.Example/guide ":              "https://docs.example/guide",
		"localhost:3000":                    "http://localhost:3000/",
		"https://docs.example:443/?q=a b#x": "https://docs.example/?q=a%20b",
		"https://docs.example/app#/orders":  "https://docs.example/app#/orders",
		"https://ada:pw@docs.example/in":    "https://docs.example/in",
	} {
		if doc, err := reader.Read(t.Context(), given, research.Static); err != nil || doc.Source.URL != want {
			t.Errorf("%q: asked for %q, err %v", given, asked, err)
		}
	}
	for _, bad := range []string{"not a url", "http://", "/etc/hosts", "word", "http://[::1"} {
		if _, err := reader.Read(t.Context(), bad, research.Static); research.Reason(err) != "not a valid http or https URL" {
			t.Errorf("%q: err = %v", bad, err)
		}
	}
	for _, scheme := range []string{"file:///notes.txt", "javascript:alert(1)", "ftp://files.example/"} {
		if _, err := reader.Read(t.Context(), scheme, research.Browser); research.Reason(err) != "blocked by the network policy" {
			t.Errorf("%q: err = %v", scheme, err)
		}
	}
}
