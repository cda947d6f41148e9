package browser

import (
	"context"

	"github.com/readback-mcp/readback/browser/internal/js"
)

// Challenge is a test that a page sets for a person.
type Challenge string

// The kinds of Challenge. The empty one means that there is none.
const (
	Captcha Challenge = "captcha" // an unsolved test within the page
	Wall    Challenge = "wall"    // a test that stands in place of the page
)

// Challenge reports whether the page asks for proof of being a person. It goes
// by well-known widgets, headers and wordings, and so can miss a home-made test.
func (t *Tab) Challenge(ctx context.Context) (kind Challenge, err error) {
	if locked(t.browser, func() bool {
		x := t.main.loaded
		return x != nil && (x.Header.Get("Cf-Mitigated") == "challenge" || x.Header.Get("X-Amzn-Waf-Action") != "")
	}) {
		return Wall, nil
	}
	err = t.main.Call(ctx, js.ChallengeKind(), &kind)
	return kind, err
}
