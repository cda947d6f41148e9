package recording

import (
	"testing"
	"unicode/utf8"

	"go.starlark.net/starlark"
	"go.starlark.net/syntax"

	"github.com/readback-mcp/readback/mcpserver/internal/secrets"
)

// FuzzTextStaysText checks that whatever a page or a user wrote reads back as itself.
func FuzzTextStaysText(f *testing.F) {
	for _, text := range []string{"", `button "Save"`, "\")\nfail(\"", `it's \" Ada`, "AdaAda\x00\u2028é"} {
		f.Add(text, "Ada")
	}
	f.Fuzz(func(t *testing.T, text, unique string) {
		w := newWriter(nil, new(secrets.Set), []string{unique})
		if w.quote = quoteStarlark; !utf8.ValidString(text) || !utf8.ValidString(unique) || w.secrets.Scrub(text) != text {
			t.Skip()
		}
		written := w.text(text, "")
		got, err := starlark.EvalOptions(new(syntax.FileOptions), new(starlark.Thread), "", written, starlark.StringDict{"unique": starlark.Universe["str"]})
		if err != nil || got != starlark.String(text) {
			t.Errorf("%q was written as %s, which gives %v (%v)", text, written, got, err)
		}
	})
}
