package logintools

import (
	"strings"
	"testing"
)

func FuzzCutPlaceholder(f *testing.F) {
	f.Add("Bearer {{{ secret: shop.totp }} and {{fact:name}} {{secret:")
	f.Fuzz(func(t *testing.T, text string) {
		before, reference, after, found := cutPlaceholder(text)
		if !found && before != text || !strings.HasPrefix(text, before) || !strings.HasSuffix(text, after) || strings.Contains(reference, "}}") {
			t.Errorf("%q is cut into %q, %q, %q", text, before, reference, after)
		}
	})
}
