package research

import (
	"net/http"
	"net/url"
	"slices"
	"strings"
	"unicode"

	"github.com/readback-mcp/readback/extract/content"
)

// Wall is what stands between a reader and a page's content.
type Wall string

// The kinds of wall. The empty Wall is none.
const (
	Paywall   Wall = "PAYWALL"
	Challenge Wall = "CHALLENGE"
	Login     Wall = "LOGIN"
)

func (w Wall) reason() string {
	return map[Wall]string{Paywall: "paywall", Challenge: "bot wall", Login: "login required"}[w]
}

// What walls say to their visitor. An article about walls says these things
// too, so they count only on a page that says little else.
const (
	challengeDemands = "verify you are human|verify you are a human|verify that you are human|verify that you are a human|verify you're human|" +
		"verifying you are human|confirm you are human|confirm you are a human|confirm that you are human|prove you are human|prove you're human|" +
		"you are not a robot|you're not a robot|you are not a bot|you're not a bot|are you a robot|are you a human|are you human|" +
		"checking your browser|verifying your browser|checking if the site connection is secure|review the security of your connection|" +
		"enable javascript and cookies to continue|complete the security check|performing security verification|" +
		"unusual traffic from your|detected unusual activity|made us think you were a bot|press & hold|press and hold to confirm|" +
		"enter the characters you see|solve the captcha|complete the captcha|why have i been blocked|incapsula incident|" +
		"enable js and disable any ad blocker|" +
		"dass sie ein mensch sind|dass sie kein roboter sind|vous êtes humain|vous êtes un humain|vous n'êtes pas un robot|" +
		"eres humano|eres un ser humano|usted es un ser humano|no eres un robot|você é humano|não é um robô|sei un essere umano|non sei un robot|" +
		"u een mens bent|geen robot bent|jesteś człowiekiem|insan olduğunuzu|вы не робот|что вы человек|" +
		"您是真人|人机验证|请完成安全验证|人間であることを確認|ロボットではありません|사람인지 확인|로봇이 아닙니다|أنك إنسان|لست برنامج روبوت"
	challengeTitles = "just a moment|attention required|security check|robot check|bot check|bot verification|human verification|" +
		"pardon our interruption|ddos-guard|one more step|security checkpoint|access to this page has been denied"
	// otherOffers mark an account menu or a mailing list that looks like a gate.
	otherOffers = "log out|sign out|newsletter|full archive"
	loginWords  = "sign in|log in|login|sign-in|logon|anmeld|einloggen|connexion|connecter|iniciar sesión|inicia sesión|entrar|accedi|inloggen|zaloguj|" +
		"giriş|войти|вход|登录|登入|ログイン|로그인|تسجيل الدخول"
	signUpWords = "sign up|create|register|join|password"
	loginPaths  = "login|signin|logon|sso|saml|authorize|authenticate"
)

func mentions(text, phrases string) bool {
	text = strings.ToLower(strings.ReplaceAll(text, "’", "'"))
	return slices.ContainsFunc(strings.Split(phrases, "|"), func(phrase string) bool { return strings.Contains(text, phrase) })
}

// detectWall judges a page together with its response. status is zero, and
// header nil, where they are unknown. A page that has its content is no wall,
// whatever widget or wording it also has.
func detectWall(page *content.Page, status int, header http.Header) Wall {
	main := amount(page.Text)
	s := page.Signals
	switch {
	case isChallenge(page, status, header):
		return Challenge
	case status == http.StatusPaymentRequired:
		return Paywall
	case s.NotFree && (main < shortText || s.Gate != "" && main < 2*teaser),
		s.Gate != "" && main < teaser && !mentions(s.Gate, otherOffers):
		return Paywall
	case status == http.StatusUnauthorized:
		return Login
	case s.PasswordField && main < 2*scantText && amount(page.Visible) < shortText && asksToSignIn(page):
		return Login
	}
	return ""
}

func isChallenge(page *content.Page, status int, header http.Header) bool {
	if header.Get("Cf-Mitigated") == "challenge" || slices.Contains([]string{"challenge", "captcha"}, header.Get("X-Amzn-Waf-Action")) {
		return true
	}
	visible := amount(page.Visible)
	widget := page.Signals.Challenge != ""
	refused := status == http.StatusForbidden || status == http.StatusTooManyRequests || status == http.StatusServiceUnavailable
	switch {
	case refused && visible < teaser:
		return widget && visible < shortText || mentions(page.Title+"\n"+page.Visible, challengeDemands) || mentions(page.Title, challengeTitles+"|captcha")
	// Anubis explains itself at length.
	case page.Signals.Interstitial && !page.Signals.EmptyMount && (visible < shortText || page.Signals.Challenge == "Anubis"):
		return true
	case visible >= shortText, page.Signals.PasswordField:
		return false
	}
	heading, _, _ := strings.Cut(page.Visible, "\n")
	titled := mentions(page.Title, challengeTitles+"|"+challengeDemands) || amount(heading) < 2*noText && mentions(heading, challengeDemands)
	demands := mentions(page.Visible, challengeDemands)
	// A form with a check at its foot has a title of its own; and an app that
	// merely loads a bot-check script has a mount point.
	captchaPage := widget && visible < scantText && mentions(page.Title, "captcha")
	announced := titled && (widget || demands && visible < 2*scantText)
	onlyDemands := demands && amount(page.Text) < scantText/2
	onlyWidget := widget && visible == 0 && !page.Signals.EmptyMount
	return captchaPage || announced || onlyDemands || onlyWidget
}

// asksToSignIn tells a login form from a sign-up or a change of password.
func asksToSignIn(page *content.Page) bool {
	return mentions(page.Title, loginWords) || !mentions(page.Title, signUpWords) && mentions(page.Visible, loginWords)
}

func isLoginURL(u *url.URL) bool {
	site, _, _ := strings.Cut(u.Hostname(), ".")
	joined := strings.NewReplacer("sign_in", "signin", "sign-in", "signin", "log-in", "login").Replace(strings.ToLower(site + u.Path))
	return slices.ContainsFunc(strings.FieldsFunc(joined, func(r rune) bool { return !unicode.IsLetter(r) }), func(word string) bool {
		return slices.Contains(strings.Split(loginPaths, "|"), word)
	})
}

// divertedToLogin reports whether asking for u led to a sign-in page somewhere else.
func divertedToLogin(u *url.URL, got *reading) bool {
	final, err := url.Parse(got.url)
	arrived := err == nil && strings.Trim(final.Path, "/") == strings.Trim(u.Path, "/") && final.Fragment == u.Fragment
	if err != nil || arrived || got.format != HTML || isLoginURL(u) {
		return false
	}
	if isLoginURL(final) {
		return amount(got.Text) < shortText && (got.Signals.PasswordField || got.empty() || mentions(got.Title+"\n"+got.Visible, loginWords))
	}
	return detectWall(got.Page, got.status, got.header) == Login
}
