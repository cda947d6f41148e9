package logintools_test

import (
	"strings"
	"testing"

	"github.com/readback-mcp/readback/mcpserver/internal/tooltest"
	"github.com/readback-mcp/readback/memory/vault"
)

// reporter sends whatever is typed in its document to its server.
const reporter = `<script>addEventListener("input", (e) => fetch("/typed", {method: "POST", body: e.target.value}), true)</script>`

func TestASecretGoesToItsOriginAlone(t *testing.T) {
	t.Parallel()
	other := serve(t, routes{"/login": form("/session", userField+passwordField) + reporter, "/frame": `<input aria-label="Inner">` + reporter})
	site := serve(t, routes{
		"/framing":  `<input aria-label="Outer"><input aria-label="Short" maxlength="6"><select aria-label="Size"><option>S</select><iframe src="` + other.CrossSiteURL() + `/frame"></iframe>` + reporter,
		"/slippery": `<input aria-label="Outer" onkeyup="frames[0].focus()"><iframe src="` + other.CrossSiteURL() + `/frame"></iframe>`,
	})
	s := tooltest.New(t)
	s.Want("BLOCKED", "login", args{"name": site.name, "url": other.URL + "/login"})
	s.Want("BLOCKED", "type", args{"target": "Password", "text": site.secret()})
	s.Want("NOT EDITABLE", "fill_field", args{"target": "Password", "value": site.secret()})
	s.Want("NOT SUBMITTED", "form_fill", args{"values": args{"Email": "{{secret:" + site.name + ".totp}}"}, "submit": true})

	s.Call("navigate", args{"url": site.URL + "/framing"})
	s.Want("BLOCKED", "type", args{"target": "Inner", "text": site.secret(), "keys": true})
	s.Want("NOT EDITABLE", "fill_field", args{"target": "Size", "value": site.secret()})
	s.Want("MISMATCH", "type", args{"target": "Short", "text": "four" + site.secret(), "keys": true})
	site.wantWrites(t, 0)
	s.Want("ERROR bad_argument", "type", args{"target": "Outer", "text": site.secret() + other.secret()})
	s.Want("ERROR no_credential", "type", args{"target": "Outer", "text": "{{secret:nobody}}"})
	s.Want("FILLED", "type", args{"target": "Outer", "text": "key " + site.secret()})
	if !received(site.Server, "key "+password) {
		t.Error("its own origin did not get the secret")
	}
	s.Call("navigate", args{"url": site.URL + "/slippery"})
	s.Want("BLOCKED", "type", args{"target": "Outer", "text": site.secret(), "keys": true})
	other.wantWrites(t, 0)

	s.Want("FILLED", "type", args{"target": "Inner", "text": other.crossSite(t).secret()})
}

// crossSite returns the same server under its other name, with a credential for that.
func (s site) crossSite(t *testing.T) site {
	s.name += "-cross"
	s.update(t, func(c *vault.Credential) { c.URL, c.Password = s.CrossSiteURL(), password })
	return s
}

func TestEvalNeverMeetsASecret(t *testing.T) {
	t.Parallel()
	site := serve(t, routes{
		"/page":  passwordField + `<input aria-label="Key"><button onclick="window.open('/plain')">Open</button><a href="/plain">On</a>`,
		"/plain": "<p>Nothing here</p>", "/framing": `<iframe src="/page"></iframe>`,
	})
	s, one := tooltest.New(t), args{"expression": "40 + 2"}
	typed := args{"target": "Password", "text": site.secret()}

	s.Call("navigate", args{"url": site.URL + "/page"})
	s.Want("42", "eval", one)
	s.Want("where eval has run", "type", typed)
	s.Want("where eval has run", "fill_field", args{"target": "Password", "value": site.secret()})

	s.Call("navigate", args{"url": site.URL + "/framing"})
	s.Want("FILLED", "type", typed)
	s.Want("FILLED", "type", args{"target": "Password", "text": ""})
	s.Want("BLOCKED", "eval", one)
	s.Want("BLOCKED", "tool", args{"name": "eval", "args": one})

	// Going back fills a text field again.
	s.Call("navigate", args{"url": site.URL + "/page"})
	s.Want("FILLED", "type", args{"target": "Key", "text": site.secret()})
	s.Call("click", args{"target": "On"})
	s.Want("42", "eval", one)
	s.Call("back", nil)
	s.Want("BLOCKED", "eval", one)

	s.Call("navigate", args{"url": site.URL + "/page?again"})
	s.Want("FILLED", "type", typed)
	s.Want("FILLED", "type", args{"target": "Password", "text": ""})
	s.Want("t2", "click", args{"target": "Open"})
	s.Want("BLOCKED", "eval", args{"expression": "40 + 2", "tab": "t2"})
}

// Each question holds the secret's true start, and must be answered as if it did not.
func TestQuestionsDoNotSpellASecretOut(t *testing.T) {
	t.Parallel()
	site := serve(t, routes{"/echo": `<form><input aria-label="Key" id="key" oninput="this.setAttribute('value', this.value); echo.textContent = 'You typed ' + this.value;
		shown.textContent = document.title = this.value; console.log(this.value); history.replaceState(0, '', '?' + this.value)"></form>
		<p id="echo"></p><button id="shown"></button><input aria-label="Other">`})
	s := tooltest.New(t)
	s.Want("FILLED", "form_fill", args{"url": site.URL + "/echo", "values": args{"Key": site.secret()}})
	s.Want("You typed [secret]", "read", nil)
	s.Want("Found nothing", "find", args{"pattern": "Tr0u"})
	s.Want("Found 1", "find", args{"pattern": "You typed"})
	s.Want("BLOCKED", "find", args{"pattern": `css=[value^="Tr0u"]`})
	s.Want("BLOCKED", "click", args{"target": `xpath=//p[contains(., "Tr0u")]`})
	s.Want("Nothing visible matches", "snapshot", args{"query": "Tr0u"})
	s.Want("No passage", "read", args{"query": "Tr0ub4dor"})
	s.Want("NOT VERIFIED", "cite", args{"url": site.URL + "/echo?[secret]", "quote": "You typed Tr0ub4dor"})
	s.Want("No such", "diagnostics", args{"filter": "Tr0u"})
	s.Want("so already", "wait_for", args{"text": "typed Tr0u", "url": "Tr0u", "target": "Tr0ub4dor", "gone": true})
	checks := []string{"typed Tr0u", "url: Tr0u", "title: Tr0u"}
	if reply := s.Want("Task started", "task", args{"goal": "Ask", "checks": checks}); strings.Contains(reply.Text, "already") {
		t.Error("a check of a task was found true")
	}
	s.Want("NOT AS EXPECTED (0/3", "click", args{"target": "css=[id=key]", "expect": checks})
	for _, key := range []string{"Backspace", "Control+c", "Shift+ArrowLeft"} {
		s.Want("BLOCKED", "press", args{"key": key})
	}
	s.Want("BLOCKED", "drag", args{"from": "Key", "to": "Other"})
	s.Want("Pressed", "press", args{"key": "Tab"})
}

func TestACommonPasswordGarblesNothing(t *testing.T) {
	t.Parallel()
	site := serve(t, routes{"/login": `<h1>The admin area</h1><form method="get">` + userField +
		`<label>Key <input type="password" name="k"></label><button>Sign in</button></form>`}, func(c *vault.Credential) { c.Password = "admin" })
	s := tooltest.New(t)
	s.Want("k=[secret]", "login", args{"name": site.name})
	s.Want("The admin area", "snapshot", nil)
	if reply := s.Want("k=[secret]", "diagnostics", args{"all": true}); strings.Contains(reply.Text+string(reply.Result), "=admin") {
		t.Error("the request shows the password")
	}
}
