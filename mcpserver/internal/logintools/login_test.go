package logintools_test

import (
	"fmt"
	"net/http"
	"strings"
	"testing"

	"github.com/readback-mcp/readback/fixtures/testkit"
	"github.com/readback-mcp/readback/mcpserver/internal/tooltest"
	"github.com/readback-mcp/readback/memory/vault"
)

// boxes is a code in six boxes that sends itself, and is emptied when it is refused.
const boxes = `<h1>Two-factor authentication</h1><form><fieldset><legend>Authentication code</legend></fieldset></form><p role="alert"></p><script>
const inputs = Array.from({length: 6}, () => document.querySelector("fieldset").appendChild(Object.assign(document.createElement("input"), {maxLength: 1, size: 1, inputMode: "numeric"})));
inputs.forEach((input, i) => input.oninput = async () => {
  inputs[i + 1]?.focus();
  if (inputs.some((box) => !box.value)) return;
  const answer = await fetch("/code", {method: "POST", body: new URLSearchParams({code: inputs.map((box) => box.value).join("")})});
  if (answer.ok) return location.assign("/account");
  document.forms[0].reset();
  document.querySelector("p").textContent = "That code is not right.";
})</script>`

// app keeps its token in storage, and sends it as a bearer token.
const app = `<main></main><script>
async function draw() {
  const me = await fetch("/api/me", {headers: localStorage.auth ? {Authorization: "Bearer " + JSON.parse(localStorage.auth).accessToken} : {}});
  document.querySelector("main").innerHTML = me.ok ? "<p>Hello, ada</p>" : '<form>` + userField + passwordField + `<button>Sign in</button></form>';
}
onsubmit = async (e) => {
  e.preventDefault();
  localStorage.auth = await (await fetch("/api/token", {method: "POST", body: new FormData(e.target)})).text();
  draw();
};
draw()</script>`

var appRoutes = routes{
	"/login":     app,
	"/api/token": `{"accessToken":"` + token + `"}`,
	"/api/me": func(w http.ResponseWriter, r *http.Request) {
		if r.Header.Get("Authorization") != "Bearer "+token {
			w.WriteHeader(http.StatusUnauthorized)
			return
		}
		fmt.Fprint(w, "<p>Ada has three parcels on their way.</p>")
	},
}

func checkCode(w http.ResponseWriter, r *http.Request) {
	if !validCode(r.FormValue("code")) {
		w.WriteHeader(http.StatusUnprocessableEntity)
		return
	}
	begin(w, r)
}

// landing answers a sign-in with a session cookie and a page.
func landing(path, page string) routes {
	return routes{path: page, "/session": func(w http.ResponseWriter, r *http.Request) {
		http.SetCookie(w, &http.Cookie{Name: "sid", Value: token, HttpOnly: true})
		http.Redirect(w, r, path, http.StatusSeeOther)
	}}
}

// sendsOn makes the sign-in page redirect whoever is signed in.
func sendsOn(all routes) routes {
	all["/login"] = func(w http.ResponseWriter, r *http.Request) {
		if _, err := r.Cookie("sid"); err == nil {
			http.Redirect(w, r, "/home", http.StatusFound)
			return
		}
		fmt.Fprint(w, form("/session", userField+passwordField))
	}
	return all
}

func TestVerdicts(t *testing.T) {
	codeForm := form("/code", `<label>Code <input name="code" autocomplete="one-time-code"></label>`)
	for name, c := range map[string]struct {
		routes routes
		change func(*vault.Credential)
		want   string
		writes int
	}{
		"one page": {want: "ACCEPTED: signed in", writes: 1},
		"behind a link, beside a sign-up": {routes: routes{
			"/login": `<a href="/both">Log in</a><form method="post"><input type="email" aria-label="Email"><button>Subscribe</button></form>`,
			"/both":  `<form method="post" action="/join">` + userField + passwordField + `<button>Create account</button></form>` + form("/session", userField+passwordField),
		}, want: "ACCEPTED: signed in", writes: 1},
		"three steps": {routes: routes{
			"/login":   "<h1>Sign in</h1>" + form("/second", userField),
			"/second":  form("/session", passwordField),
			"/session": codeForm, "/code": checkCode,
		}, want: "Sent: username, password, code.", writes: 3},
		"code boxes": {routes: routes{"/session": boxes, "/code": checkCode}, want: "ACCEPTED: signed in", writes: 2},
		"wrong code": {routes: routes{"/session": boxes, "/code": checkCode}, change: func(c *vault.Credential) {
			c.TOTP, _ = vault.ParseTOTP("AAAABBBBCCCCDDDD")
		}, want: "NOT ACCEPTED", writes: 2},
		"no TOTP secret": {routes: routes{"/session": codeForm}, change: func(c *vault.Credential) { c.TOTP = nil }, want: "NEXT STEP: not signed in", writes: 1},
		"wrong password": {change: func(c *vault.Credential) { c.Password = "not-the-one-1" }, want: "Wrong email or password.", writes: 1},
		"cut password": {routes: routes{"/login": form("/session", userField+strings.Replace(passwordField, "<input", `<input maxlength="8"`, 1))},
			want: "NOT SUBMITTED"},
		"server error": {routes: routes{"/session": func(w http.ResponseWriter, _ *http.Request) { http.Error(w, "oops", 500) }}, want: "FAILED", writes: 1},
		"locked":       {routes: landing("/notice", "<h1>Your account is locked</h1>"), want: "NOT ACCEPTED", writes: 1},
		"check e-mail": {routes: landing("/wait", "<h1>Check your email, ada</h1>"), want: "NEXT STEP", writes: 1},
		"says nothing": {routes: routes{"/session": "<h1>Kiitos</h1>"}, want: "UNCERTAIN", writes: 1},
		"one more step": {routes: landing("/jatka", `<nav><a href="/">Etusivu</a></nav><h1>Vielä yksi vaihe</h1><p>Hyväksy pyyntö puhelimellasi, <b>ada</b>, niin pääset jatkamaan.</p>`),
			want: "UNCERTAIN", writes: 1},
		"only a heading": {routes: landing("/jatka", "<h1>Melkein valmista</h1>"), want: "UNCERTAIN", writes: 1},
		"no sign-out":    {routes: sendsOn(landing("/home", "<h1>Tilaukset</h1>")), want: "effect: read back", writes: 1},
		"promo field":    {routes: landing("/cart", account+form("/promo", `<label>Code <input name="promo"></label>`)), want: "ACCEPTED: signed in", writes: 1},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			site := serve(t, c.routes)
			if c.change != nil {
				site.update(t, c.change)
			}
			reply := tooltest.New(t).Want(c.want, "login", args{"name": site.name})
			if good := strings.HasPrefix(c.want, "ACCEPTED") || strings.HasPrefix(c.want, "Sent") || strings.HasPrefix(c.want, "effect"); good != strings.Contains(string(reply.Result), `"signed_in":true`) {
				t.Errorf("got %s", reply.Result)
			}
			site.wantWrites(t, c.writes)
		})
	}
}

func TestCookieSession(t *testing.T) {
	t.Parallel()
	site, other := serve(t, nil), testkit.Serve(t, testkit.Pages(map[string]string{"/": "<p>Another site on the same host.</p>"}))
	s := tooltest.New(t)
	s.Want(site.name, "login", nil)
	s.Want("ERROR no_credential", "login", args{"name": "nobody"})
	s.Want("ERROR no_session", "login", args{"name": site.name, "action": "restore"})
	s.Call("navigate", args{"url": site.URL + "/login"})
	s.Want("ERROR no_session", "login", args{"name": site.name, "action": "save"})
	s.Want("ACCEPTED", "login", args{"name": site.name})
	s.Want("cookies: 1", "login", args{"name": site.name, "action": "save"})

	s = tooltest.New(t)
	s.Want("ACCEPTED: signed in by the saved session", "login", args{"name": site.name})
	site.wantWrites(t, 1)
	s.Want("Orders", "eval", args{"expression": "document.body.innerText"})
	s.Want("Three parcels", "read", args{"url": site.URL + "/account", "mode": "static"})
	s.Want("Another site", "read", args{"url": other.URL, "mode": "static"})
	if received(other, token) {
		t.Error("another origin was sent the cookie")
	}
	s.Call("navigate", args{"url": other.CrossSiteURL()})
	s.Want("BLOCKED", "login", args{"name": site.name, "action": "save"})

	site.update(t, func(c *vault.Credential) { c.Session.Cookies[0].Value = "ended" })
	s = tooltest.New(t)
	s.Want("NOT ACCEPTED", "login", args{"name": site.name, "action": "restore"})
	s.Want("ACCEPTED: signed in;", "login", args{"name": site.name})
	site.wantWrites(t, 2)
}

func TestBearerSession(t *testing.T) {
	t.Parallel()
	other := testkit.Serve(t, testkit.Pages(map[string]string{"/": "<p>Another site on the same host.</p>"}))
	all := routes{"/away": func(w http.ResponseWriter, r *http.Request) { http.Redirect(w, r, other.URL, http.StatusFound) }}
	for path, route := range appRoutes {
		all[path] = route
	}
	site, s := serve(t, all), tooltest.New(t)
	s.Want("ACCEPTED", "login", args{"name": site.name})
	s.Want("BLOCKED", "eval", args{"expression": "1"})
	s.Want("a bearer token", "login", args{"name": site.name + "-kept", "action": "save"})

	s = tooltest.New(t)
	s.Want("ACCEPTED", "login", args{"name": site.name + "-kept"})
	s.Want(`[secret]`, "eval", args{"expression": "localStorage.auth"})
	s.Want("three parcels", "read", args{"url": site.URL + "/api/me", "mode": "static"})
	s.Want("Another site", "read", args{"url": site.URL + "/away", "mode": "static"})
	if received(other, token) {
		t.Error("a redirect carried the token to another origin")
	}
}

func TestAPublicPageProvesNoSession(t *testing.T) {
	t.Parallel()
	site := serve(t, routes{"/news": "<h1>News</h1>"}, func(c *vault.Credential) {
		c.Session = &vault.Session{URL: strings.Replace(c.URL, "login", "news", 1), Cookies: []vault.Cookie{{Name: "sid", Value: "ended", Path: "/"}}}
	})
	tooltest.New(t).Want("UNCERTAIN", "login", args{"name": site.name})
}
