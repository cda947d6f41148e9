package research

import (
	"bytes"
	"cmp"
	"net/http"
	"net/url"
	"strings"
	"unicode"

	"github.com/readback-mcp/readback/extract/content"
)

// Amounts of text, in letters.
const (
	noText    = 40   // a title, or "Loading…"
	scantText = 200  // a sentence or two
	shortText = 1000 // a few paragraphs
	teaser    = 2500 // the most that a paywall usually leaves
)

// amount counts letters and digits. An ideograph or a syllable block says
// about as much as three letters.
func amount(text string) int {
	n := 0
	for _, r := range text {
		switch {
		case n > 2*teaser:
			return n
		case r > unicode.MaxLatin1 && unicode.In(r, unicode.Han, unicode.Hangul, unicode.Hiragana, unicode.Katakana):
			n += 3
		case unicode.In(r, unicode.L, unicode.N, unicode.M):
			n++
		}
	}
	return n
}

// need is how much a statically read page wants a browser.
type need int

const (
	needless   need = iota
	doubtful        // so little text that script may be meant to add more
	incomplete      // it has content, and shows that script or a frame adds more
	shell           // it has no content
	signIn          // it refused us, and may admit the browser
)

func needOf(got *reading, savedLogins bool) need {
	s := got.Signals
	wall := detectWall(got.Page, got.status, got.header)
	refused := wall == Login || got.status == http.StatusForbidden && wall == ""
	if u, err := url.Parse(got.url); err == nil && len(got.aliases) > 0 && isLoginURL(u) {
		refused = true
	}
	switch {
	case refused && (got.signedIn || savedLogins), wall == Paywall && savedLogins && !got.signedIn:
		return signIn
	// A bot check is reported, never tried again by other means.
	case wall == Challenge, got.status >= http.StatusMultipleChoices:
		return needless
	}
	main, visible := amount(got.Text), amount(got.Visible)
	if s.Scripts == 0 {
		switch {
		case main >= scantText || visible >= shortText || !hasFrames(got.body):
			return needless
		case visible == 0:
			return shell
		}
		return incomplete
	}
	unbound := strings.Contains(got.Visible, "{{") && strings.Contains(got.Visible, "}}") && !strings.Contains(got.Markdown, "`")
	switch {
	case visible == 0, visible < noText && (s.EmptyMount || s.NeedsScript || s.Loading):
		return shell
	case s.Streamed, s.Component,
		s.EmptyMount && main < shortText,
		(s.Loading || unbound) && main < shortText,
		s.NeedsScript && main < scantText:
		return incomplete
	case main < scantText, main < shortText/2 && s.ScriptBytes > 20*visible:
		return doubtful
	}
	return needless
}

func hasFrames(markup []byte) bool {
	markup = bytes.ToLower(markup)
	return bytes.Contains(markup, []byte("<iframe")) || bytes.Contains(markup, []byte("<frameset"))
}

// hasArrived reports whether a rendered page shows more than its placeholders.
func hasArrived(page *content.Page) bool {
	s := page.Signals
	return amount(page.Visible) > 0 && (!s.Loading && !s.EmptyMount || amount(page.Text) >= scantText)
}

// unstartedCounter warns of a figure that reads 0 until it is scrolled to.
func unstartedCounter(got *reading) string {
	if !got.Signals.Counter || got.mode == Static && got.Signals.Scripts == 0 {
		return ""
	}
	return "a figure that reads 0 counts up once it is seen: navigate, scroll to it, then read with no url"
}

// partialOf says why some of a page is missing or wrong, if any is.
func partialOf(got *reading) string {
	if got.cut {
		return "the response broke off before its end"
	}
	return cmp.Or(got.partial, got.lacking, unstartedCounter(got))
}
