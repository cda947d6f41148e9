package browser

import (
	"strings"
	"testing"
	"unicode/utf16"

	"github.com/leanovate/gopter"
	"github.com/leanovate/gopter/gen"
	"github.com/leanovate/gopter/prop"
)

// hostileText is made of the pieces with which a page could fake a line or a ref.
func hostileText() gopter.Gen {
	return gen.SliceOfN(6, gen.OneConstOf("[", "e", "1", "]", "[e", "1]", "\n", "\r", "\u2028", "\u200b", `"`, " ", "é", "😀")).
		Map(func(pieces []string) string { return strings.Join(pieces, "") })
}

func TestSnapshotProperties(t *testing.T) {
	parameters := gopter.DefaultTestParametersWithSeed(1)
	parameters.MinSuccessfulTests = 2000
	properties := gopter.NewProperties(parameters)
	properties.Property("a page adds no line and no ref", prop.ForAll(func(a, b string) bool {
		line := snapshotLine{Depth: 2, Parts: []snapshotPart{
			{Text: a}, {Text: b}, {Role: "link", Ref: "e7", Name: a, Value: b, URL: a, Options: []string{a, b}},
		}}.format(true)
		return !strings.ContainsAny(line, "\n\r\u2028") && len(refLookalike().FindAllString(line, -1)) == 1 &&
			len(line)-len(strings.TrimLeft(line, " ")) == 2
	}, hostileText(), hostileText()))
	properties.Property("a secret's span is the secret", prop.ForAll(func(a, b string) bool {
		const secret = "s😀cret"
		text := a + secret + b + secret
		units, spans := utf16.Encode([]rune(text)), secretSpans(text, []string{"", secret})
		for _, span := range spans {
			if string(utf16.Decode(units[span[0]:span[1]])) != secret {
				return false
			}
		}
		return len(spans) == 2
	}, hostileText(), hostileText()))
	properties.TestingRun(t)
}
