package rank

import (
	"strings"
	"sync"
	"unicode"

	"github.com/blevesearch/bleve/v2/analysis"
	_ "github.com/blevesearch/bleve/v2/analysis/lang/ar"
	_ "github.com/blevesearch/bleve/v2/analysis/lang/bg"
	_ "github.com/blevesearch/bleve/v2/analysis/lang/ca"
	_ "github.com/blevesearch/bleve/v2/analysis/lang/ckb"
	_ "github.com/blevesearch/bleve/v2/analysis/lang/cs"
	_ "github.com/blevesearch/bleve/v2/analysis/lang/da"
	_ "github.com/blevesearch/bleve/v2/analysis/lang/de"
	_ "github.com/blevesearch/bleve/v2/analysis/lang/el"
	_ "github.com/blevesearch/bleve/v2/analysis/lang/en"
	_ "github.com/blevesearch/bleve/v2/analysis/lang/es"
	_ "github.com/blevesearch/bleve/v2/analysis/lang/eu"
	_ "github.com/blevesearch/bleve/v2/analysis/lang/fa"
	_ "github.com/blevesearch/bleve/v2/analysis/lang/fi"
	_ "github.com/blevesearch/bleve/v2/analysis/lang/fr"
	_ "github.com/blevesearch/bleve/v2/analysis/lang/ga"
	_ "github.com/blevesearch/bleve/v2/analysis/lang/gl"
	_ "github.com/blevesearch/bleve/v2/analysis/lang/hi"
	_ "github.com/blevesearch/bleve/v2/analysis/lang/hr"
	_ "github.com/blevesearch/bleve/v2/analysis/lang/hu"
	_ "github.com/blevesearch/bleve/v2/analysis/lang/hy"
	_ "github.com/blevesearch/bleve/v2/analysis/lang/id"
	_ "github.com/blevesearch/bleve/v2/analysis/lang/it"
	_ "github.com/blevesearch/bleve/v2/analysis/lang/nl"
	_ "github.com/blevesearch/bleve/v2/analysis/lang/no"
	_ "github.com/blevesearch/bleve/v2/analysis/lang/pl"
	_ "github.com/blevesearch/bleve/v2/analysis/lang/pt"
	_ "github.com/blevesearch/bleve/v2/analysis/lang/ro"
	_ "github.com/blevesearch/bleve/v2/analysis/lang/ru"
	_ "github.com/blevesearch/bleve/v2/analysis/lang/sv"
	_ "github.com/blevesearch/bleve/v2/analysis/lang/tr"
	"github.com/blevesearch/bleve/v2/registry"
)

// A script lists the languages written in it, the most widespread first.
type script struct {
	table     *unicode.RangeTable
	languages string
}

var scripts = []script{
	{unicode.Latin, "en de fr es pt it nl pl tr sv da no fi hu ro cs hr id ca gl eu ga"},
	{unicode.Cyrillic, "ru bg"},
	{unicode.Arabic, "ar fa ckb"},
	{unicode.Devanagari, "hi"},
	{unicode.Greek, "el"},
	{unicode.Armenian, "hy"},
	{unicode.Han, "zh"},
	{unicode.Hiragana, "ja"},
	{unicode.Katakana, "ja"},
	{unicode.Hangul, "ko"},
	{unicode.Thai, "th"},
	{unicode.Lao, "lo"},
	{unicode.Khmer, "km"},
	{unicode.Myanmar, "my"},
	{unicode.Tibetan, "bo"},
}

// scriptOf returns the index in scripts of the script of r, or -1.
func scriptOf(r rune) int {
	for i, s := range scripts {
		if unicode.Is(s.table, r) {
			return i
		}
	}
	return -1
}

var components = sync.OnceValue(registry.NewCache)

// stopWords is empty for a language that bleve has no list for.
func stopWords(language string) analysis.TokenMap {
	list, _ := components().TokenMapNamed("stop_" + language)
	return list
}

// Detect returns the ISO 639 code of the language of text, judged by its
// script and its commonest words, or "" if it cannot tell.
func Detect(text string) string {
	text = sample(text)
	letters := map[int]int{}
	for _, r := range text {
		if unicode.IsLetter(r) {
			// Weighing by bytes lets an ideograph count for the several letters that it stands for.
			letters[scriptOf(r)] += len(string(r))
		}
	}
	main := -1
	for i := range scripts {
		if letters[i] > letters[main] {
			main = i
		}
	}
	if main < 0 {
		return ""
	}
	candidates := strings.Fields(scripts[main].languages)
	if candidates[0] == "zh" && letters[scriptOf('の')] > letters[main]/10 {
		return "ja"
	}
	if len(candidates) == 1 {
		return candidates[0]
	}
	counts := map[string]int{}
	for word := range strings.FieldsFuncSeq(strings.ToLower(text), func(r rune) bool { return !isWordRune(r) }) {
		counts[word]++
	}
	best, bestVotes := "", 0
	for _, language := range candidates {
		list, votes := stopWords(language), 0
		for word, n := range counts {
			if list[word] {
				votes += min(n, 3) // one word that two languages share must not decide
			}
		}
		if votes > bestVotes {
			best, bestVotes = language, votes
		}
	}
	return best
}

// sample takes pieces from all over a long text, whose start may be a menu in another language.
func sample(text string) string {
	const pieces, size = 8, 600
	if len(text) <= pieces*size {
		return text
	}
	var b strings.Builder
	for i := range pieces {
		at := i * (len(text) / pieces)
		b.WriteString(text[at:at+size] + " ")
	}
	return b.String()
}
