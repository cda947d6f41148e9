package content

import (
	"slices"
	"strings"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"github.com/readback-mcp/readback/extract/content/internal/block"
	"github.com/readback-mcp/readback/extract/content/internal/dom"
	"github.com/readback-mcp/readback/extract/content/internal/load"
)

// Signals are observations from which a caller can judge whether the page is all there.
// None is a verdict by itself: a contact form has a Challenge, and a full article can be NotFree.
type Signals struct {
	// Scripts counts executable script elements, and ScriptBytes the size of inline ones and their data.
	Scripts, ScriptBytes int
	// EmptyMount is set if an application's root element, or <main>, has no text.
	EmptyMount bool
	// NeedsScript is set if the page asks for JavaScript.
	NeedsScript bool
	// Loading is set if a visible placeholder stands in for content.
	Loading bool
	// Streamed is set if the page has placeholders for parts that are streamed in later.
	Streamed bool
	// Component is set if a custom element amid the main content is empty, as it is until a script defines it.
	Component bool
	// Counter is set if a figure reads 0 that is marked to count up to another.
	Counter bool
	// NotFree is set if the page declares that it is not accessible for free.
	NotFree bool
	// Gate is the text of a visible demand to subscribe or sign in before reading on.
	Gate string
	// Challenge names the kind of bot check in the markup. Prose about such checks does not count.
	Challenge string
	// Interstitial is set if that markup is of a kind that stands in place of a page, not beside a form.
	Interstitial bool
	// NextButton is set if a control for the next page is enabled but has no address to follow.
	NextButton bool
	// PasswordField is set if a password input is visible.
	PasswordField bool
}

func markupSignals(doc *load.Document) Signals {
	tier := strings.ToLower(doc.Head.Meta("article:content_tier"))
	s := Signals{NotFree: doc.Head.Denies("isAccessibleForFree") || tier == "locked" || tier == "metered" ||
		strings.EqualFold(doc.Head.Meta("isaccessibleforfree"), "false")}
	dom.Elements(doc.Root, func(n *html.Node) bool {
		switch n.DataAtom {
		case atom.Script:
			if dom.Runs(n) {
				s.Scripts++
			}
			if !strings.Contains(strings.ToLower(dom.Attr(n, "type")), "ld+json") {
				s.ScriptBytes += len(dom.RawText(n))
			}
		case atom.Noscript:
			s.NeedsScript = s.NeedsScript || asksForScript(dom.Clip(dom.RawText(n), 2000))
		case atom.Template:
			id := dom.Attr(n, "id")
			s.Streamed = s.Streamed || strings.HasPrefix(id, "B:") || strings.HasPrefix(id, "P:") || dom.Has(n, "data-dgst")
		}
		if kind := challengeOf(n); kind != "" && !s.Interstitial {
			s.Challenge, s.Interstitial = kind, slices.Contains(interstitials, kind)
		}
		s.EmptyMount = s.EmptyMount || isMount(n) && isEmpty(n)
		return true
	})
	return s
}

func asksForScript(text string) bool {
	text = strings.ToLower(text)
	return strings.Contains(strings.NewReplacer("text/javascript", "", "javascript:", "").Replace(text), "javascript")
}

func isMount(n *html.Node) bool {
	switch dom.Attr(n, "id") {
	case "root", "app", "__next", "__nuxt", "___gatsby", "svelte", "react-root", "app-root", "swagger-ui", "q-app":
		return true
	}
	return slices.Contains([]string{"main", "app-root", "redoc"}, n.Data) || dom.Has(n, "ng-view") || dom.Has(n, "ui-view")
}

func isEmpty(n *html.Node) bool {
	text, small := dom.Label(n)
	return small && (text == "" || saysLoading(text))
}

func saysLoading(text string) bool {
	if len(text) > 40 {
		return false
	}
	text = strings.ToLower(text)
	word := strings.TrimRight(text, ".… ")
	switch word {
	case "loading", "please wait", "laden", "wird geladen", "lädt", "chargement", "cargando", "carregando",
		"caricamento", "загрузка", "加载中", "読み込み中", "로딩 중":
		return true
	}
	return word != text && strings.HasPrefix(word, "loading ") && !strings.HasSuffix(text, word+".")
}

// challengeMarks pairs a kind of bot check with what it leaves in addresses, ids and classes.
var challengeMarks = [][2]string{
	{"Cloudflare", "/orchestrate/chl_"}, {"Cloudflare", "cf-challenge"}, {"Cloudflare", "cf-browser-verification"},
	{"challenge", "challenge-form"}, {"challenge", "challenge-error-text"}, {"challenge", "challenge-running"},
	{"Turnstile", "cf-turnstile"}, {"Turnstile", "/turnstile/"}, {"hCaptcha", "h-captcha"}, {"hCaptcha", "hcaptcha.com"},
	{"reCAPTCHA", "g-recaptcha"}, {"reCAPTCHA", "/recaptcha/"}, {"DataDome", "captcha-delivery.com"},
	{"PerimeterX", "px-captcha"}, {"Imperva", "_incapsula_resource"}, {"AWS WAF", "awswaf.com"},
	{"Anubis", "anubis_challenge"}, {"Akamai", "sec-if-cpt-container"}, {"CAPTCHA", "captcha"},
}

var interstitials = []string{"Cloudflare", "DataDome", "PerimeterX", "Anubis", "Akamai"}

func challengeOf(n *html.Node) string {
	if !dom.Is(atom.Script, atom.Iframe, atom.Form, atom.Div, atom.Span, atom.Input)(n) {
		return ""
	}
	if n.DataAtom == atom.Script && strings.Contains(dom.Clip(dom.RawText(n), 500), "_cf_chl_opt") {
		return "Cloudflare"
	}
	for _, a := range n.Attr {
		if !slices.Contains([]string{"src", "id", "class", "action", "name"}, a.Key) {
			continue
		}
		value := strings.ToLower(a.Val)
		if !containsAny(value, "ch", "turnstile", "cf-", "incapsula", "awswaf", "cpt") {
			continue
		}
		for _, mark := range challengeMarks {
			// A section of an article may be named after its subject; a field or a frame is not.
			generic := mark[0] == "CAPTCHA" && a.Key == "id" && n.DataAtom != atom.Input && value != "captcha"
			if !generic && strings.Contains(value, mark[1]) {
				return mark[0]
			}
		}
	}
	return ""
}

// addVisible adds the signals that count only if a person can see them.
func (s *Signals) addVisible(page *block.Page) {
	dom.Elements(page.Boxes[0].Node, func(n *html.Node) bool {
		s.PasswordField = s.PasswordField || n.DataAtom == atom.Input && strings.EqualFold(dom.Attr(n, "type"), "password")
		s.NextButton = s.NextButton || isNextButton(n)
		s.Loading = s.Loading || showsLoading(n)
		return true
	})
	for _, b := range page.Blocks {
		if b.Kind == block.Code || len(b.Text) > 300 {
			continue
		}
		text := strings.ToLower(b.Text)
		s.Loading = s.Loading || b.Kind == block.Paragraph && saysLoading(text)
		s.NeedsScript = s.NeedsScript || containsAny(text, "enable javascript", "requires javascript", "javascript is required", "javascript is disabled")
	}
	s.Gate = gateOf(page)
}

func containsAny(text string, parts ...string) bool {
	for _, part := range parts {
		if strings.Contains(text, part) {
			return true
		}
	}
	return false
}

func showsLoading(n *html.Node) bool {
	placeholder := n.FirstChild == nil && (dom.Named(n, "skeleton", "shimmer") || dom.HasClass(n, "spinner", "animate-pulse"))
	endless := dom.Attr(n, "role") == "progressbar" && !dom.Has(n, "aria-valuenow")
	return placeholder || endless || dom.Attr(n, "aria-busy") == "true"
}
