package extraction

import (
	"strings"
	"unicode"
)

// A score is one page's, or the mean of several.
type score struct{ precision, recall, f1 float64 }

// scoreSet scores texts as the makers of the samples' set do. Articles are compared by runs of
// four words, and their F1 is that of the mean precision and recall; pages are compared by
// lower-case words, and their F1 is the mean of each page's.
func scoreSet(samples []Sample, texts []string) score {
	var sum score
	var withOutput, withTruth float64
	for i, s := range samples {
		got, want := words(strings.ToLower(texts[i])), words(strings.ToLower(s.Want))
		if s.Set == Articles {
			got, want = shingles(words(texts[i])), shingles(words(s.Want))
		}
		matches := float64(shared(got, want))
		precision, recall := matches/float64(max(len(got), 1)), matches/float64(max(len(want), 1))
		sum = score{sum.precision + precision, sum.recall + recall, sum.f1 + harmonic(precision, recall)}
		withOutput += float64(min(len(got), 1))
		withTruth += float64(min(len(want), 1))
	}
	if samples[0].Set == Articles {
		precision, recall := sum.precision/max(withOutput, 1), sum.recall/max(withTruth, 1)
		return score{precision, recall, harmonic(precision, recall)}
	}
	count := float64(len(samples))
	return score{sum.precision / count, sum.recall / count, sum.f1 / count}
}

func harmonic(a, b float64) float64 {
	if a+b == 0 {
		return 0
	}
	return 2 * a * b / (a + b)
}

func words(text string) []string {
	return strings.FieldsFunc(text, func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsNumber(r) && r != '_' })
}

func shingles(words []string) []string {
	length := min(4, len(words))
	var list []string
	for i := 0; length > 0 && i+length <= len(words); i++ {
		list = append(list, strings.Join(words[i:i+length], " "))
	}
	return list
}

// shared returns the size of the intersection of two multisets.
func shared(a, b []string) (count int) {
	left := map[string]int{}
	for _, item := range a {
		left[item]++
	}
	for _, item := range b {
		if left[item] > 0 {
			left[item]--
			count++
		}
	}
	return count
}
