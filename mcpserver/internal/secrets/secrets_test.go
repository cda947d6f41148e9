package secrets_test

import (
	"encoding/base64"
	"encoding/hex"
	"encoding/json"
	"html"
	"net/url"
	"strconv"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/leanovate/gopter"
	"github.com/leanovate/gopter/gen"
	"github.com/leanovate/gopter/prop"

	"github.com/readback-mcp/readback/mcpserver/internal/secrets"
)

func setOf(values ...string) *secrets.Set {
	s := new(secrets.Set)
	for _, value := range values {
		s.Add(value)
	}
	return s
}

func jsonEscape(text string) string {
	quoted, _ := json.Marshal(text)
	return string(quoted[1 : len(quoted)-1])
}

var encoders = []func(string) string{
	url.QueryEscape, url.PathEscape, html.EscapeString, jsonEscape,
	strings.NewReplacer("*", `\*`, "_", `\_`, "[", `\[`, "<", `\<`, `\`, `\\`).Replace,
}

func TestEveryNestingOfEncodingsIsMasked(t *testing.T) {
	properties := gopter.NewProperties(gopter.DefaultTestParametersWithSeed(1))
	properties.Property("nothing but the mask is left", prop.ForAll(func(middle string, layers []int, upper bool) bool {
		secret := "Kq" + middle + "7z"
		text := secret
		if upper {
			text = strings.ToUpper(text)
		}
		for _, layer := range layers {
			text = encoders[layer](text)
		}
		return setOf(secret).Scrub("before "+text+" after") == "before [secret] after"
	}, gen.RegexMatch(`[a-d0-4]{4}[ -~äé密]{4,20}`), gen.SliceOfN(3, gen.IntRange(0, len(encoders)-1)), gen.Bool()))
	properties.Property("no long piece survives a cut", prop.ForAll(func(secret string, at int) bool {
		s := setOf(secret)
		return len(strings.ReplaceAll(s.Scrub(secret[:at]), secrets.Mask, "")) < 16 && len(strings.ReplaceAll(s.Scrub(secret[at:]), secrets.Mask, "")) < 16
	}, gen.RegexMatch(`[a-zA-Z0-9!_]{40}`), gen.IntRange(0, 40)))
	properties.TestingRun(t)
}

func TestScrub(t *testing.T) {
	const password = "Tr0ub4dor&3 ß😀?>"
	s := setOf(password, "4242 4242 4242 4242", "202412", "hunter2", "password123")
	s.Add("admin", "user[p]")
	s.Add("password")
	ascii := strings.NewReplacer("ß", `\u00df`, "😀", `\ud83d\ude00`).Replace(password)
	for text, want := range map[string]string{
		ascii:               "[secret]",
		"TR0UB4DOR&3 SS😀?>": "[secret]",
		"Tr0ub4\ndor&#x26;3&nbsp;&szlig;😀?&gt;": "[secret]",
		hex.EncodeToString([]byte(password)):    "[secret]",
		"it is Tr0ub4d…":                        "it is [secret]…",
		"4242-4242-4242-4242, 4242424242424242": "[secret], [secret]",
		strings.Repeat("x", 70) + " Tr0ub4d":    strings.Repeat("x", 70) + " [secret]",
		"ends in 4242":                          "",
		"code 202 412, or 202412.":              "code [secret], or [secret].",
		"on 2024-12-25, order 92024120":         "",
		"xhunter2 hunter22 (Hunter2)":           "xhunter2 hunter22 ([secret])",
		"Password: ask the admin":               "",
		"role=admin pw=administer":              "",
		"?user%5Bp%5D=admin&password=password":  "?user%5Bp%5D=[secret]&password=[secret]",
		`{"role":"admin","pwd": "admin"}`:       `{"role":"admin","pwd": "[secret]"}`,
	} {
		if want == "" {
			want = text
		}
		if got := s.Scrub(text); got != want {
			t.Errorf("%q: got %q, want %q", text, got, want)
		}
	}
	for _, user := range []string{"", "a:", "ada:", "ad:"} {
		for _, encoding := range []*base64.Encoding{base64.StdEncoding, base64.RawURLEncoding} {
			got := s.Scrub(url.QueryEscape(encoding.EncodeToString([]byte(user + password))))
			if rest := strings.ReplaceAll(got, "%3D", ""); !strings.HasSuffix(rest, secrets.Mask) || len(rest) > len(secrets.Mask)+6 {
				t.Errorf("base64 after %q: got %q", user, got)
			}
		}
	}
}

func TestShortSecretsInRequestsAndArguments(t *testing.T) {
	s := setOf("admin", "password", "737", "4242424242424242")
	for text, want := range map[string]string{
		"x=admin&note=the+admin":             "x=[secret]&note=the+admin",
		"name=\"x\"\r\n\r\nadmin\r\n--":      "name=\"x\"\r\n\r\n[secret]\r\n--",
		`{"password":"password","c":737}`:    `{"password":"[secret]","c":[secret]}`,
		`{"path":"/admin","admin":"admins"}`: `{"path":"/admin","admin":"admins"}`,
	} {
		if got := s.ScrubRequest(text); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
	got := string(s.ScrubArguments([]byte(`{"password":"admin","card":4242424242424242,"cvv":737,"url":"/admin","script":"type(text='admin')"}`)))
	if want := `{"password":"[secret]","card":"[secret]","cvv":"[secret]","url":"/admin","script":"type(text='[secret]')"}`; got != want {
		t.Errorf("got %s", got)
	}
	if !s.Holds("admin") || s.Holds("the admin") {
		t.Error("Holds must know a short secret, and only whole")
	}
}

func TestAGuessMadeASecretTellsNothing(t *testing.T) {
	for _, guess := range []string{"You typed T", "You typed X"} {
		s := setOf(guess)
		s.Guard("Tr0ub4dor&3")
		if got := s.Scrub("You typed Tr0ub4dor&3."); got != "You typed [secret]." {
			t.Errorf("after %q: got %q", guess, got)
		}
	}
}

func FuzzScrub(f *testing.F) {
	f.Add("Tr0ub4dor%4", `1 \u00e9 &amp;lt; %25`)
	f.Add("admin", `{"pw":"admin"}`)
	f.Fuzz(func(t *testing.T, secret, text string) {
		s := setOf(secret)
		got := s.Scrub(text + " " + secret + text)
		if len(s.Values()) == 1 && len(secret) > 20 && !strings.ContainsAny(secret, "[]") && strings.Contains(got, secret) {
			t.Errorf("the secret is in %q", got)
		}
		if utf8.ValidString(secret) && utf8.ValidString(text) && !utf8.ValidString(got) {
			t.Errorf("%q is not UTF-8", got)
		}
		if raw := []byte(text); json.Valid(raw) && !json.Valid(s.ScrubArguments(raw)) {
			t.Errorf("%q is no longer JSON", text)
		}
	})
}

func BenchmarkScrub(b *testing.B) {
	s := new(secrets.Set)
	for i := range 5 {
		s.Add("Tr0ub4dor&3-" + strconv.Itoa(i))
	}
	text := strings.Repeat("The quick brown fox jumps over the lazy dog &amp; 100%25 of cats. ", 500)
	b.SetBytes(int64(len(text)))
	for b.Loop() {
		s.Scrub(text)
	}
}

func TestSignsAtTheEndsAreMaskedToo(t *testing.T) {
	for _, secret := range []string{"Tr0ub4dor+", `\+Tr0ub4dor\`} {
		for _, encode := range encoders {
			if got := setOf(secret).Scrub("x=" + encode(secret) + "&y"); got != "x=[secret]&y" {
				t.Errorf("%q: got %q", encode(secret), got)
			}
		}
	}
}
