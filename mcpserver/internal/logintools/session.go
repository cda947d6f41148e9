package logintools

import (
	"context"
	"encoding/json"
	"net/http"
	"net/url"
	"slices"
	"strings"
	"time"

	"github.com/go-rod/rod/lib/proto"

	"github.com/readback-mcp/readback/browser"
	"github.com/readback-mcp/readback/forms"
	"github.com/readback-mcp/readback/mcpserver/internal/tool"
	"github.com/readback-mcp/readback/memory/vault"
	"github.com/readback-mcp/readback/research"
	"github.com/readback-mcp/readback/workflow"
)

const (
	// A shorter value is a setting rather than a token, and a longer one a document.
	minToken = 16
	maxToken = 8 << 10
)

func sameOrigin(address, origin string) bool {
	got, err := vault.Origin(address)
	return err == nil && got == origin
}

// reaches reports whether Chrome sends a cookie to the origin's host.
func reaches(c *proto.NetworkCookie, origin string) bool {
	u, err := url.Parse(origin)
	if err != nil || c.PartitionKey != nil {
		return false
	}
	ofParent := strings.HasPrefix(c.Domain, ".") && strings.HasSuffix("."+u.Hostname(), c.Domain)
	return ofParent || strings.Trim(c.Domain, "[]") == u.Hostname()
}

// capture reads what the browser holds for an origin.
func capture(ctx context.Context, tab *browser.Tab, origin string) (*vault.Session, error) {
	cookies, err := tab.Browser().Cookies(ctx)
	if err != nil {
		return nil, err
	}
	s := &vault.Session{URL: origin + "/", Saved: time.Now()}
	for _, c := range cookies {
		if reaches(c, origin) {
			cookie := vault.Cookie{Name: c.Name, Value: c.Value, Path: c.Path, Secure: c.Secure, HTTPOnly: c.HTTPOnly, SameSite: string(c.SameSite)}
			if !c.Session {
				cookie.Expires = c.Expires.Time()
			}
			s.Cookies = append(s.Cookies, cookie)
		}
	}
	for _, r := range tab.Log().Requests {
		if token, ok := strings.CutPrefix(r.RequestHeader.Get("Authorization"), "Bearer "); ok && sameOrigin(r.URL, origin) && r.Status < 400 {
			s.Bearer = token
		}
	}
	frames := tab.Frames()
	if i := slices.IndexFunc(frames, func(f *browser.Frame) bool { return sameOrigin(f.URL(), origin) }); i >= 0 {
		stored, err := frames[i].Storage(ctx)
		s.URL, s.LocalStorage, s.SessionStorage = frames[i].URL(), stored.Local, stored.Session
		return s, err
	}
	return s, nil
}

// tokensOf returns the values of a session that may be what signs it in.
func tokensOf(s *vault.Session) (tokens []string) {
	if s.Bearer != "" {
		tokens = append(tokens, s.Bearer)
	}
	for _, c := range s.Cookies {
		if (c.HTTPOnly || tokenName.in(c.Name)) && !notAToken.in(c.Name) {
			tokens = append(tokens, c.Value)
		}
	}
	for _, item := range slices.Concat(s.LocalStorage, s.SessionStorage) {
		var value any
		if json.Unmarshal([]byte(item[1]), &value) != nil {
			value = item[1]
		}
		tokens = appendTokens(tokens, item[0], value)
	}
	return tokens
}

func appendTokens(tokens []string, key string, value any) []string {
	switch value := value.(type) {
	case string:
		if tokenName.in(key) && !notAToken.in(key) || strings.HasPrefix(value, "eyJ") {
			tokens = append(tokens, value)
		}
	case map[string]any:
		for key, inner := range value {
			tokens = appendTokens(tokens, key, inner)
		}
	}
	return tokens
}

// hide makes a session's tokens secrets. An address or a name is no token, and would garble pages.
func (e *Env) hide(s *vault.Session) {
	for _, token := range tokensOf(s) {
		plain, _ := url.QueryUnescape(token)
		if len(token) >= minToken && len(token) <= maxToken && !strings.ContainsAny(plain, "@{") && !strings.Contains(plain, "://") {
			e.Secrets.Add(token)
		}
	}
}

// activate lets static reads of the origin use a session.
func (e *Env) activate(c vault.Credential, s *vault.Session) {
	e.hide(s)
	e.mu.Lock()
	defer e.mu.Unlock()
	if e.active == nil {
		e.active = map[string]signedIn{}
	}
	e.active[c.Origin()] = signedIn{c.Name, s}
}

func (e *Env) signedIn(origin string) signedIn {
	e.mu.Lock()
	defer e.mu.Unlock()
	return e.active[origin]
}

// restore opens the page without the saved session and then with it, since
// only the difference tells a sign-in from a public page.
func (v *visit) restore(ctx context.Context, address string) (workflow.Judgement, error) {
	saved, origin := v.c.Session, v.c.Origin()
	v.hide(saved)
	if _, err := v.tab.Navigate(ctx, address); err != nil {
		return workflow.Judgement{}, err
	}
	without, err := forms.ReadAccountPage(ctx, v.tab, origin)
	if err != nil {
		return workflow.Judgement{}, err
	}
	if err := v.tab.SetStorage(ctx, origin, browser.Storage{Local: saved.LocalStorage, Session: saved.SessionStorage}); err != nil {
		return workflow.Judgement{}, err
	}
	if err := v.setCookies(ctx); err != nil {
		return workflow.Judgement{}, err
	}
	with, err := v.open(ctx, address)
	if err != nil {
		return workflow.Judgement{}, err
	}
	return forms.JudgeRestored(without, with, v.c.Username), nil
}

// setCookies gives the saved cookies to the credential's host alone, whatever
// domain they had, and expires those of the same names that would stand beside them.
func (v *visit) setCookies(ctx context.Context) error {
	saved, origin := v.c.Session.Cookies, v.c.Origin()
	present, err := v.tab.Browser().Cookies(ctx)
	if err != nil {
		return err
	}
	var params []*proto.NetworkCookieParam
	for _, c := range present {
		if strings.HasPrefix(c.Domain, ".") && reaches(c, origin) && slices.ContainsFunc(saved, func(s vault.Cookie) bool { return s.Name == c.Name }) {
			params = append(params, &proto.NetworkCookieParam{Name: c.Name, Domain: c.Domain, Path: c.Path, Secure: c.Secure, Expires: 1})
		}
	}
	for _, c := range saved {
		param := &proto.NetworkCookieParam{
			Name: c.Name, Value: c.Value, URL: origin, Path: c.Path, Secure: c.Secure, HTTPOnly: c.HTTPOnly, SameSite: proto.NetworkCookieSameSite(c.SameSite),
		}
		if !c.Expires.IsZero() {
			param.Expires = proto.TimeSinceEpoch(c.Expires.Unix())
		}
		params = append(params, param)
	}
	return v.tab.Browser().SetCookies(ctx, params)
}

// keep activates the browser's session for the credential and, if asked, saves it.
func (v *visit) keep(ctx context.Context, save bool) error {
	s, err := capture(ctx, v.tab, v.c.Origin())
	if err != nil {
		return err
	}
	if s.Bearer == "" && v.result.Restored {
		s.Bearer = v.c.Session.Bearer
	}
	if v.activate(v.c, s); !save {
		return nil
	}
	if len(s.Cookies)+len(s.LocalStorage)+len(s.SessionStorage)+len(s.Bearer) == 0 {
		return tool.Errorf("no_session", "Sign in first", "the browser holds no cookie, storage or token of %s to save", v.c.Origin())
	}
	err = v.Vault.Update(ctx, v.c.Name, func(c *vault.Credential) { c.URL, c.Session = v.c.URL, s })
	if err == nil {
		v.result.Saved = &savedSession{Cookies: len(s.Cookies), Storage: len(s.LocalStorage) + len(s.SessionStorage), Bearer: s.Bearer != ""}
	}
	return err
}

// Signer adds the sessions that login has opened to a static read's credentials.
type Signer struct {
	Env *Env
	// Browser supplies Chrome's cookies, and no headers at all while Chrome is not running.
	Browser research.Credentials
}

// Headers gives a session's bearer token and cookies to its own origin, and
// keeps them from the host's other ports and schemes, which Chrome's rules would not.
func (s Signer) Headers(ctx context.Context, u *url.URL, crossSite bool) (http.Header, error) {
	header, err := s.Browser.Headers(ctx, u, crossSite)
	if err != nil {
		return nil, err
	}
	running := header != nil
	pairs := slices.DeleteFunc(strings.Split(header.Get("Cookie"), "; "), func(pair string) bool { return pair == "" })
	if !running {
		header = http.Header{}
	}
	origin, _ := vault.Origin(u.Scheme + "://" + u.Host) // what has no origin has no session
	own := s.Env.signedIn(origin).session
	pairs = slices.DeleteFunc(pairs, func(pair string) bool { return s.Env.foreign(pair, origin, u.Hostname()) && !hasCookie(own, pair) })
	if own != nil {
		if own.Bearer != "" && !crossSite && header.Get("Authorization") == "" {
			header.Set("Authorization", "Bearer "+own.Bearer)
		}
		for _, c := range own.Cookies {
			if crossSite && c.SameSite == string(proto.NetworkCookieSameSiteStrict) {
				continue
			}
			if !running && (c.Expires.IsZero() || c.Expires.After(time.Now())) && strings.HasPrefix(u.EscapedPath()+"/", strings.TrimSuffix(c.Path, "/")+"/") {
				pairs = append(pairs, c.Name+"="+c.Value)
			}
		}
	}
	header.Set("Cookie", strings.Join(pairs, "; "))
	return header, nil
}

// foreign reports whether a cookie is of a session with another origin on the same host.
func (e *Env) foreign(pair, origin, host string) bool {
	e.mu.Lock()
	defer e.mu.Unlock()
	for other, in := range e.active {
		if u, err := url.Parse(other); err == nil && other != origin && strings.EqualFold(u.Hostname(), host) && hasCookie(in.session, pair) {
			return true
		}
	}
	return false
}

func hasCookie(s *vault.Session, pair string) bool {
	return s != nil && slices.ContainsFunc(s.Cookies, func(c vault.Cookie) bool { return c.Name+"="+c.Value == pair })
}
