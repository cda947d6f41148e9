package snapshot

import (
	"strings"
	"testing"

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
		line := treeLine{Depth: 2, Parts: []linePart{
			{Text: a}, {Text: b}, {Role: "link", Ref: "e7", Name: a, Value: b, URL: a, Options: []string{a, b}},
		}}.format(true)
		return !strings.ContainsAny(line, "\n\r\u2028") && len(refLookalike().FindAllString(line, -1)) == 1 &&
			len(line)-len(strings.TrimLeft(line, " ")) == 2
	}, hostileText(), hostileText()))
	properties.TestingRun(t)
}
