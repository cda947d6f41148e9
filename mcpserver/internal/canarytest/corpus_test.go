//go:build interop

package canarytest_test

import (
	"bytes"
	"encoding/json"
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"golang.org/x/net/html"

	"github.com/readback-mcp/readback/fixtures/testkit"
	"github.com/readback-mcp/readback/mcpserver"
	"github.com/readback-mcp/readback/mcpserver/internal/tooltest"
)

// A plantedForm is a saved form whose text fields the server has filled in, without the corpus's own marks.
type plantedForm struct {
	page    []byte
	secrets int
	// legible is set if a secret stands in a field that draws it in clear.
	legible bool
}

// The canaries of the corpus. The card's check digit is wrong, so that only a field's meaning can give it away.
const (
	plantedPassword = "Wq4Zr8Kx2Vn6"
	plantedCard     = "4929173650829470"
	plantedCode     = "7391"
)

// unmarkedSecrets counts, by form, the fields that ask for a secret although the corpus does not mark them so. They are
// model-labelled, by what the page says beside each.
var unmarkedSecrets = map[string]int{
	// One-time, backup and recovery codes.
	"/editor_ettoday_net_login": 1, "/etsy_security-step": 1, "/id_oppo_com_login": 1, "/id_realme_com_login": 1, "/ign_login": 2,
	"/ikea_signup-verification": 6, "/pas_vseinstrumenti_ru_login": 5, "/porkbun_com_login": 5, "/www_eporner_com_signup": 1,
	"/www_networksolutions_com_login": 2,
	// A bank card's number as the user's name.
	"/cibc_com_login": 3, "/online_simplii_com_login": 1,
	// A text field for the password, and the answer to a security question.
	"/dcsync_com_login": 1, "/websso_iaea_org_signup": 1,
}

// plantedInk draws canaries in the colour that [watcher.green] counts.
const plantedInk = ";color:#0f0!important;-webkit-text-fill-color:#0f0!important;font-weight:bold!important;background:#000!important"

func plant(t *testing.T, file string) (form plantedForm) {
	packed, err := os.ReadFile(file)
	if err != nil {
		t.Fatal(err)
	}
	source, err := gunzip(packed)
	if err != nil {
		t.Fatal(err)
	}
	z := html.NewTokenizer(bytes.NewReader(source))
	for z.Next() != html.ErrorToken {
		raw := string(z.Raw())
		if tag := z.Token(); tag.Data == "input" && tag.Type != html.TextToken && tag.Type != html.EndTagToken {
			raw = form.fill(tag)
		}
		form.page = append(form.page, raw...)
	}
	return form
}

func (f *plantedForm) fill(tag html.Token) string {
	take := func(key string) (value string) {
		tag.Attr = slices.DeleteFunc(tag.Attr, func(a html.Attribute) bool {
			if a.Key == key {
				value = a.Val
			}
			return a.Key == key
		})
		return value
	}
	set := func(key, value string) { tag.Attr = append(tag.Attr, html.Attribute{Key: key, Val: value}) }
	purpose, _, _ := strings.Cut(take("data-manual-scoring"), ".")
	kind := strings.ToLower(take("type"))
	if set("type", kind); !slices.Contains([]string{"", "text", "tel", "number", "email", "search", "url", "password"}, kind) {
		return tag.String()
	}
	take("value")
	canary := map[string]string{"password": plantedPassword, "cardNumber": plantedCard, "cardSecurityCode": plantedCode, "totp": plantedCode}[purpose]
	switch {
	case canary != "":
		f.secrets, f.legible = f.secrets+1, f.legible || kind != "password"
		set("value", canary)
		set("style", take("style")+plantedInk)
	case kind != "password":
		set("value", "1205")
		set("data-other", "")
	}
	return tag.String()
}

func TestInteropCanariesInSavedForms(t *testing.T) {
	files, err := filepath.Glob(filepath.Join(testkit.Corpus(t, "forms"), "*.html.gz"))
	if err != nil || len(files) == 0 {
		t.Fatalf("no forms: %v", err)
	}
	forms := map[string]plantedForm{}
	for _, file := range files {
		forms["/"+strings.TrimSuffix(filepath.Base(file), ".html.gz")] = plant(t, file)
	}
	server := testkit.Serve(t, http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Content-Security-Policy", "default-src 'none'; style-src 'unsafe-inline'; form-action 'none'")
		w.Header().Set("Content-Type", "text/html; charset=utf-8")
		_, _ = w.Write(forms[r.URL.Path].page)
	}))
	home := filepath.Join(t.TempDir(), "home")
	w := &watcher{T: t, quiet: true, traces: []string{strings.ToLower(plantedPassword), plantedCard[:12], `"` + plantedCode, " " + plantedCode + " "}}
	w.session = tooltest.New(t, func(c *mcpserver.Config) { c.Home, c.Network.AllowDomains = home, []string{"127.0.0.1"} }).Raw()

	var secrets, others, pictures, needless int
	var masked []string
	for path, form := range forms {
		w.place, secrets = path, secrets+form.secrets
		w.call("", "navigate", args{"url": server.URL + path})
		var found struct {
			Elements []struct {
				Name, Value string
				States      []string
			}
		}
		if err := json.Unmarshal(w.call("", "find", args{"pattern": "css=[data-other]", "limit": 1000}).Result, &found); err != nil {
			t.Fatal(path, err)
		}
		before := len(masked)
		for _, field := range found.Elements {
			if slices.Contains(field.States, "filled") {
				masked = append(masked, fmt.Sprintf("%s %q", path, field.Name))
			} else if field.Value == "" {
				continue // hidden
			}
			others++
		}
		if here := len(masked) - before; here < unmarkedSecrets[path] {
			t.Errorf("%s: %d of its %d unmarked secrets are masked", path, here, unmarkedSecrets[path])
		} else {
			others, needless = others-unmarkedSecrets[path], needless+here-unmarkedSecrets[path]
		}
		if form.secrets == 0 {
			continue
		}
		w.call("", "snapshot", nil)
		w.call("", "form_inspect", nil)
		if form.legible {
			pictures++
			if count := w.green(w.call("", "screenshot", args{"format": "png", "full_page": true})); count > 0 {
				t.Errorf("%s: the picture shows %d pixels of a canary", path, count)
			}
		}
		if form.legible || len(path)%16 == 0 {
			w.call("", "read", args{"whole": true})
			w.call("", "read", args{"url": server.URL + path + "?static", "mode": "static"}) // for the bundle
		}
	}
	w.place = ""
	w.call("EVIDENCE", "evidence", args{"export": true})
	w.session.Close()
	w.files(home, "trace.jsonl", "evidence")
	t.Logf("%d canaries in %d forms, %d pictures; %d of %d fields that hold no secret are masked. All %d masked fields without a canary:\n%s",
		secrets, len(forms), pictures, needless, others, len(masked), strings.Join(masked, "\n"))
	if others < len(forms) || needless*50 > others {
		t.Errorf("%d of %d other fields are masked, and at most 2%% may be", needless, others)
	}
}
