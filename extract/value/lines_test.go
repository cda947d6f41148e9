package value

import (
	"strings"
	"testing"

	"github.com/leanovate/gopter"
	"github.com/leanovate/gopter/gen"
	"github.com/leanovate/gopter/prop"
)

func TestWhiteSpaceOfLines(t *testing.T) {
	for _, c := range []struct {
		want, got string
		shape     Shape
		likeness  Likeness
	}{
		{"a\n  b", "a\r\n  b", Lines, Same},
		{"a\n  b\n", "a\n  b", Lines, Equivalent},
		{"a\n\nb", "a\nb", Lines, Different},
		{"a\nb", "a b", Lines, Different},
		{"a\nb", "a b", Line, Equivalent},
		{" ada ", "ada", Lines, Equivalent},
		{"x = 1", "X = 1", Source, Different},
		{"a\n\tb", "a\n    b", Source, Different},
		{"a\nb\n", "a\nb", Paragraphs, Same},
		{"a\n\nb", "a\nb", Paragraphs, Equivalent},
		{"a\nb", "ab", Paragraphs, Different},
	} {
		if got := Compare(c.want, c.got, Format{Shape: c.shape}); got != c.likeness {
			t.Errorf("%q and %q in shape %d: got %d, want %d", c.want, c.got, c.shape, got, c.likeness)
		}
	}
}

func TestLostIndentationIsNeverTheSame(t *testing.T) {
	properties := gopter.NewProperties(gopter.DefaultTestParametersWithSeed(1))
	properties.Property("in any shape of several lines", prop.ForAll(func(first, second string, depth, shape int) bool {
		indented := first + "\n" + strings.Repeat(" ", depth) + second
		return Compare(indented, strings.Replace(indented, " ", "", 1), Format{Shape: Shape(shape)}) == Different
	}, gen.Identifier(), gen.Identifier(), gen.IntRange(1, 8), gen.IntRange(int(Lines), int(Source))))
	properties.TestingRun(t)
}
