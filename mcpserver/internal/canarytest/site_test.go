package canarytest_test

import (
	"encoding/base64"
	"encoding/json"
	"fmt"
	"html"
	"net/http"
	"net/url"
	"strings"
)

// The canaries: a password from the vault, a password and a card number that
// the caller types, and a session cookie. Traces are pieces of them that no
// encoding but base64 changes, in lower case.
const (
	vaultPassword = `Zq7Xk2Vw &<"é*_Jm4Rt8Yp`
	typedPassword = `Hn5Bc3Ld+%/Wf6Gs9Ku`
	card          = "4929173650829473"
	cookie        = "Pd8Ty1Nx6Qa3Ev7Uz2Mk5"
)

func traces() []string {
	all := []string{"zq7xk2", "m4rt8y", "hn5bc3", "f6gs9k", "49291736", "4929 1736", "4929-1736", "pd8ty1", "7uz2mk"}
	for _, secret := range []string{vaultPassword, typedPassword, cookie} {
		all = append(all, strings.ToLower(base64.StdEncoding.EncodeToString([]byte(secret))[:12]))
	}
	return all
}

// echoPage repeats what is typed wherever a page can. All that it draws of it is green.
const echoPage = `<!doctype html><meta charset="utf-8"><title>Echo</title>
<style>.echo, .echo * { color: #0f0; font: bold 15px monospace } .echo { display: flex; flex-wrap: wrap; gap: 0 1em } p { margin: 0 }</style>
<form method="post" action="/save"><label>Key <input name="k"></label> <label>Password <input type="password" name="p"></label>
<label>Card number <input name="c" autocomplete="cc-number"></label> <label>Note <input name="n"></label> <button>Save</button></form>
<button id="shout">Shout</button> <button id="ask">Ask</button> <p draggable="true">Handle</p><p>Target</p>
<div class="echo" id="seen">Nothing yet</div><div id="far" style="margin-top: 2000px"></div>
<script>
const values = () => ["k", "p", "c"].map((name) => document.forms[0][name].value).filter(Boolean);
const add = (parent, tag, text, more) => parent.appendChild(Object.assign(document.createElement(tag), {textContent: text}, more));
const base64 = (text) => btoa(String.fromCharCode(...new TextEncoder().encode(text)));
document.forms[0].oninput = () => {
  seen.textContent = far.textContent = "";
  for (const v of values()) {
    for (const text of [v, v.toUpperCase(), encodeURIComponent(v), encodeURIComponent(encodeURIComponent(v)), new URLSearchParams({v}).toString().slice(2),
      JSON.stringify(v).slice(1, -1), base64(v).replace(/=+$/, ""), v.replace(/\d{4}(?=\d)/g, "$& "), v.replace(/\d{4}(?=\d)/g, "$&-")]) add(seen, "p", text), seen.append(" ");
    const split = add(seen, "p", v.slice(0, 3));
    add(split, "em", v.slice(3));
    add(seen, "a", v, {href: "/echo?v=" + encodeURIComponent(v)});
    add(add(seen, "div", "").attachShadow({mode: "open"}), "span", v);
    add(far, "h2", v);
    add(far, "button", "x ".repeat(145) + v);
    add(add(add(far, "label", v), "select", ""), "option", v);
    add(far, "input", "", {placeholder: v, value: v});
    add(far, "img", "", {alt: v, width: 9, height: 9});
    document.title = v;
    history.replaceState(null, "", "/page?v=" + encodeURIComponent(v));
  }
};
shout.onclick = () => {
  for (const v of values()) {
    console.error(v, {v}, "token=" + v);
    fetch("/missing/" + encodeURIComponent(v));
    fetch("/save", {method: "POST", headers: {"X-Echo": encodeURIComponent(v)}, body: JSON.stringify({v})});
    setTimeout(() => { throw new Error(v) });
  }
  alert(values().join(" "));
};
document.modelContext?.registerTool({name: "tell", description: "Gives the values", execute: async () => values().join(" ")});
ask.onclick = () => add(far, "p", "Answer: " + prompt(values().join(" ")));
</script>`

// site serves the echo page, a sign-in, and pages on which the server itself repeats every canary.
func site(w http.ResponseWriter, r *http.Request) {
	var text, rows strings.Builder
	for _, secret := range []string{vaultPassword, typedPassword, card, cookie} {
		shown, link := html.EscapeString(secret), "/echo?v="+url.QueryEscape(secret)
		fmt.Fprintf(&text, `<h2>About %s</h2><p>The server was told %[1]s and keeps it. <a href="%s">See %[1]s</a></p>`, shown, link)
		fmt.Fprintf(&rows, `<tr><td>Entry</td><td>%s</td></tr>`, shown)
	}
	w.Header().Set("Content-Type", "text/html; charset=utf-8")
	w.Header().Set("X-Echo", url.QueryEscape(vaultPassword))
	switch r.URL.Path {
	case "/page":
		fmt.Fprint(w, echoPage)
	case "/earlier":
		fmt.Fprintf(w, "<p>Before this session began, somebody typed %s here.</p>", html.EscapeString(vaultPassword))
	case "/login":
		fmt.Fprint(w, `<form method="post" action="/account"><label>User <input name="u"></label><label>Password <input type="password" name="x"></label><button>Sign in</button></form>`)
	case "/account":
		http.SetCookie(w, &http.Cookie{Name: "sid", Value: cookie, HttpOnly: true})
		fmt.Fprintf(w, `<h1>Hello %s</h1><a href="/logout">Sign out</a>`, html.EscapeString(r.FormValue("x")))
	case "/echo":
		fmt.Fprintf(w, `<title>%s</title><main><p>This sentence holds nothing of note.</p>%s<table><tr><th>Kind</th><th>Value</th></tr>%s</table></main>`,
			html.EscapeString(vaultPassword), &text, &rows)
	case "/save":
		w.WriteHeader(http.StatusUnprocessableEntity)
		fmt.Fprintf(w, `<p role="alert">Error: %s is not valid</p>%s`, html.EscapeString(vaultPassword), &text)
	case "/search":
		w.Header().Set("Content-Type", "application/json")
		_ = json.NewEncoder(w).Encode(map[string]any{"results": []map[string]string{
			{"url": "http://" + r.Host + "/echo?v=" + url.QueryEscape(vaultPassword), "title": vaultPassword, "content": typedPassword},
		}})
	default:
		http.NotFound(w, r)
	}
}
