package logintools_test

import (
	"crypto/rand"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"strings"
	"testing"
	"time"

	"github.com/readback-mcp/readback/fixtures"
	"github.com/readback-mcp/readback/fixtures/testkit"
	"github.com/readback-mcp/readback/mcpserver/internal/tooltest"
	"github.com/readback-mcp/readback/memory/vault"
)

func TestMain(m *testing.M) {
	tooltest.Main(m)
}

type args = tooltest.Args

const (
	password = "Tr0ub4dor&3 x/Qz"
	token    = "f3a9c1d27b6e4058a1c9d3e7"

	userField     = `<label>Email <input name="user"></label>`
	passwordField = `<label>Password <input type="password" name="pass"></label>`
	account       = `<h1>Orders</h1><p>Three parcels are on their way to you.</p><a href="/logout">Log out</a>`
)

var totp, _ = vault.ParseTOTP("GEZDGNBVGY3TQOJQ")

func form(action, fields string) string {
	return `<form method="post" action="` + action + `">` + fields + `<button>Continue</button></form>`
}

func validCode(code string) bool {
	now, _ := totp.Code(time.Now())
	before, _ := totp.Code(time.Now().Add(-30 * time.Second))
	return code == now || code == before
}

type routes = map[string]any // a page or a handler

// A site signs in ada at POST /session, and shows /account to her alone.
type site struct {
	*fixtures.Server
	name string // of its credential
}

func begin(w http.ResponseWriter, r *http.Request) {
	http.SetCookie(w, &http.Cookie{Name: "sid", Value: token, Path: "/", HttpOnly: true})
	http.Redirect(w, r, "/account", http.StatusSeeOther)
}

func serve(t *testing.T, own routes, changes ...func(*vault.Credential)) site {
	t.Helper()
	all := routes{
		"/login": "<h1>Sign in</h1>" + form("/session", userField+passwordField),
		"/session": func(w http.ResponseWriter, r *http.Request) {
			if r.FormValue("user") == "ada" && r.FormValue("pass") == password {
				begin(w, r)
				return
			}
			fmt.Fprint(w, `<p role="alert">Wrong email or password.</p>`+form("/session", userField+passwordField))
		},
		"/account": func(w http.ResponseWriter, r *http.Request) {
			if c, err := r.Cookie("sid"); err != nil || c.Value != token {
				http.Redirect(w, r, "/login", http.StatusSeeOther)
				return
			}
			fmt.Fprint(w, account)
		},
	}
	for path, route := range own {
		all[path] = route
	}
	s := site{name: "c" + rand.Text()[:8]}
	s.Server = testkit.Serve(t, http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Content-Type", "text/html; charset=utf-8")
		switch route := all[r.URL.Path].(type) {
		case string:
			_, _ = io.WriteString(w, route)
		case func(http.ResponseWriter, *http.Request):
			route(w, r)
		default:
			http.NotFound(w, r)
		}
	}))
	s.update(t, func(c *vault.Credential) {
		c.URL, c.Username, c.Password, c.TOTP = s.URL+"/login", "ada", password, totp
		for _, change := range changes {
			change(c)
		}
	})
	return s
}

func (s site) update(t *testing.T, change func(*vault.Credential)) {
	t.Helper()
	config := tooltest.Shared()
	if err := vault.New(config.Home, config.Keeper()).Update(t.Context(), s.name, change); err != nil {
		t.Fatal(err)
	}
}

func (s site) secret() string { return "{{secret:" + s.name + "}}" }

func (s site) wantWrites(t *testing.T, want int) {
	t.Helper()
	if got := len(s.Writes()); got != want {
		t.Errorf("the server received %d writes, want %d", got, want)
	}
}

// received reports whether any request carried text.
func received(server *fixtures.Server, text string) bool {
	all := fmt.Sprint(server.Received())
	return strings.Contains(all, text) || strings.Contains(all, url.QueryEscape(text))
}
