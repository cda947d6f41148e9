package logintools

import (
	"regexp"
	"sync"
)

// A wording is a pattern that is compiled at first use, and ignores case.
type wording func() *regexp.Regexp

func words(pattern string) wording {
	return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`(?i)` + pattern) })
}

func (w wording) in(text string) bool { return w().MatchString(text) }

var (
	// tokenName is that of a cookie or a storage key that may hold a sign-in.
	tokenName = words(`token|jwt|auth|sess|secret|bearer|credential|login|remember|(?:^|[^a-z])sid`)
	notAToken = words(`csrf|xsrf|antiforgery|flash|message|attempt|pending|mfa|2fa|^_(?:g|hj|fb|cl|uet|_cf)|^cf_`)
)
