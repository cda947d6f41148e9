package capture

import (
	"testing"
	"unicode/utf16"

	"github.com/leanovate/gopter"
	"github.com/leanovate/gopter/gen"
	"github.com/leanovate/gopter/prop"
)

func TestSecretSpans(t *testing.T) {
	properties := gopter.NewProperties(gopter.DefaultTestParametersWithSeed(1))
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
	}, gen.AnyString(), gen.AnyString()))
	properties.TestingRun(t)
}
