package logintools

import (
	"cmp"
	"context"
	"errors"
	"net/url"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/net/html"

	"github.com/readback-mcp/readback/browser"
	"github.com/readback-mcp/readback/forms"
)

const (
	// shortPage is the most bytes of a page that says only one thing.
	shortPage = 400
	// shortLabel is the most bytes of a control's name, as against a headline that is a link.
	shortLabel = 60
)

// A sight is what a page shows of being signed in.
type sight struct {
	url    string
	status int
	text   string // all that is visible
	// headings holds the title and the top headings, and alerts what is announced.
	headings, alerts string
	// signOut is set if a control that signs out is visible, and menuSignOut if one is hidden.
	signOut, menuSignOut bool
	// signIn is the name of a visible control that leads to a sign-in.
	signIn string
	// body is the visible text outside the page's margins and controls, and
	// prose its first whole sentence.
	body, prose string
	step        *step
}

// look reads the tab's page. It tries again if the page is replaced meanwhile.
func look(ctx context.Context, tab *browser.Tab, origin string) (*sight, error) {
	for tries := 0; ; tries++ {
		var all []forms.Form
		page, err := tab.Render(ctx)
		if err == nil {
			all, err = forms.Inspect(ctx, tab)
		}
		if err == nil {
			s := sightOf(page.URL, page.Status, page.HTML)
			s.step = findStep(all, s, origin)
			return s, nil
		}
		if tries == 2 || !errors.Is(err, browser.ErrNavigated) && !errors.Is(err, browser.ErrLoading) {
			return nil, err
		}
	}
}

func sightOf(address string, status int, markup string) *sight {
	s := &sight{url: address, status: status}
	if doc, err := html.Parse(strings.NewReader(markup)); err == nil { // it fails only on a page nested too deeply
		s.text = s.read(doc, false)
		s.readBody(doc)
	}
	return s
}

// read notes what n is, and returns its text. Of a visible node that is only what can be seen.
func (s *sight) read(n *html.Node, hidden bool) string {
	if n.Type == html.TextNode {
		return strings.Join(strings.Fields(n.Data), " ")
	}
	var parts []string
	for child := range n.ChildNodes() {
		_, concealed := attribute(child, "data-readback-hidden")
		if text := s.read(child, hidden || concealed); text != "" && (hidden || !concealed) && child.Data != "head" && child.Data != "script" {
			parts = append(parts, text)
		}
	}
	text := strings.Join(parts, " ")
	switch role, _ := attribute(n, "role"); {
	case slices.Contains([]string{"a", "button", "form", "input"}, n.Data) || slices.Contains([]string{"button", "link", "menuitem"}, role):
		s.control(n, text, hidden)
	case hidden:
	case n.Data == "title" || n.Data == "h1" || n.Data == "h2" && len(s.headings) < shortLabel:
		s.headings += text + "\n"
	case role == "alert" || role == "alertdialog":
		s.alerts += text + "\n"
	}
	return text
}

// readBody gathers what the page itself says, as against what the whole site does.
func (s *sight) readBody(n *html.Node) {
	role, _ := attribute(n, "role")
	if _, hidden := attribute(n, "data-readback-hidden"); hidden || len(s.body) > shortPage || n.Type == html.ElementNode && slices.Contains(margins, cmp.Or(role, n.Data)) {
		return
	}
	before := len(s.body)
	if n.Type == html.TextNode && strings.TrimSpace(n.Data) != "" {
		s.body += strings.Join(strings.Fields(n.Data), " ") + " "
	}
	for child := range n.ChildNodes() {
		s.readBody(child)
	}
	if text := strings.TrimSpace(s.body[before:]); s.prose == "" && n.Type == html.ElementNode && isSentence(text) {
		s.prose = text
	}
}

var margins = []string{"head", "script", "style", "nav", "header", "footer", "aside", "a", "button", "table", "navigation", "banner", "contentinfo"}

func isSentence(text string) bool {
	last, _ := utf8.DecodeLastRuneInString(text)
	spaces := strings.Count(text, " ")
	return spaces >= 4 && unicode.Is(unicode.Sentence_Terminal, last) || spaces >= 7 || last == '。' || last >= 0xe00 && unicode.IsLetter(last) && len(text) > 60
}

// notice returns the sentence of a page that does little but tell the reader
// something. In words that are not known, that may as well be "one more step".
func (s *sight) notice() string {
	if len(s.body) > shortPage || s.menuSignOut && !authPath.in(s.path()) || homePath.in(s.path()) || welcomeWords.in(s.body) {
		return ""
	}
	return s.prose
}

func (s *sight) control(n *html.Node, text string, hidden bool) {
	href, _ := attribute(n, "href")
	action, _ := attribute(n, "action")
	label, _ := attribute(n, "aria-label")
	name := cmp.Or(label, text)
	target, _, _ := strings.Cut(href+action, "?")
	switch {
	case len(name) > shortLabel || n.Data == "form" && !signOutPath.in(target):
	case signOutWords.in(name) || signOutPath.in(target):
		s.signOut, s.menuSignOut = s.signOut || !hidden, s.menuSignOut || hidden
	case !hidden && s.signIn == "" && len(strings.Fields(name)) <= 4 && !otherAccount(name) && (signInWords.in(name) || signInPath.in(target)):
		s.signIn = name
	}
}

// otherAccount reports whether a control leads to a sign-in somewhere else, or to a page about sign-ins.
func otherAccount(name string) bool {
	return slices.ContainsFunc(strings.Fields(strings.ToLower(name)), func(word string) bool {
		return slices.Contains([]string{"with", "via", "history", "activity", "settings", "security", "methods", "options"}, word)
	})
}

func attribute(n *html.Node, name string) (string, bool) {
	for _, a := range n.Attr {
		if a.Key == name {
			return a.Val, true
		}
	}
	return "", false
}

func (s *sight) path() string {
	u, err := url.Parse(s.url)
	if err != nil {
		return ""
	}
	route, _, _ := strings.Cut(u.Fragment, "?")
	return strings.TrimSuffix(u.Path+"#"+route, "#")
}

// message is the page's main point, without its ordinary content.
func (s *sight) message() string {
	if len(s.text) <= shortPage && !s.signOut {
		return s.text
	}
	return strings.TrimSpace(s.headings + s.alerts)
}

// names reports whether the page shows the username as a word of its own.
func (s *sight) names(username string) bool {
	inWord := func(r rune, _ int) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) }
	parts := strings.Split(strings.ToLower(s.text), strings.ToLower(username))
	for i := 1; i < len(parts) && username != ""; i++ {
		if !inWord(utf8.DecodeLastRuneInString(parts[i-1])) && !inWord(utf8.DecodeRuneInString(parts[i])) {
			return true
		}
	}
	return false
}

// signedOut reports whether the page turns a visitor away, or asks them to sign in.
func (s *sight) signedOut() bool {
	return s.status == 401 || s.status == 403 || !s.signOut && (s.step != nil || s.signIn != "")
}
