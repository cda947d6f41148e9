package rank

import (
	"iter"
	"strings"
	"unicode/utf8"
)

// near yields the indexed terms that resemble t, with a likeness up to 1. It
// finds what stemmers miss: parts of compounds, attached prefixes, and names
// spelled in two ways. Numbers resemble nothing.
func (x *Index) near(t string) iter.Seq2[int32, float64] {
	return func(yield func(int32, float64) bool) {
		runes := []rune(t)
		if len(runes) < 4 || len(t) > maxWord || strings.ContainsAny(t, "0123456789") {
			return
		}
		triples := make([]string, len(runes)-2)
		for i := range triples {
			triples[i] = string(runes[i : i+3])
		}
		for id, other := range x.terms {
			if len(other) < 4 || len(other) > maxWord || other == t {
				continue
			}
			if alike := likeness(t, triples, other); alike >= 0.55 && !yield(int32(id), alike) {
				return
			}
		}
	}
}

// likeness is the share of their runs of three letters that two terms have in common, or more if one holds the other.
func likeness(t string, triples []string, other string) float64 {
	shared := 0
	for _, triple := range triples {
		if strings.Contains(other, triple) {
			shared++
		}
	}
	if shared < 2 {
		return 0
	}
	share := min(1, 2*float64(shared)/float64(len(triples)+utf8.RuneCountInString(other)-2))
	if shared > 2 && (shared == len(triples) || strings.Contains(t, other)) {
		return max(share, 0.7)
	}
	return share
}
