package rank

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/blevesearch/bleve/v2/analysis"
	"golang.org/x/text/unicode/norm"
)

// maxWord is the length in bytes beyond which a word is data, and is not stemmed.
const maxWord = 64

// maxKnown is how many words an analyzer keeps the terms of.
const maxKnown = 20_000

// Terms returns the search terms of text, in order: words stemmed by bleve's
// analyzer for the language, without its stop words, and characters and their
// pairs or triples in scripts without spaces. An identifier such as maxRetries
// also yields its parts. Words in another script than the language's are taken
// for that script's most widespread language. With language "", words are only
// lowercased.
func Terms(text, language string) []string {
	var terms []string
	newAnalyzer(language).each(text, func(t term) {
		if !t.stop {
			terms = append(terms, t.text)
		}
	})
	return terms
}

type term struct {
	text string
	stop bool // a stop word, which is kept so that a query such as "for in" finds something
}

// An analyzer turns text into terms. It remembers the stems of recent words, and is
// for one goroutine.
type analyzer struct {
	language string
	known    map[string][]term
	stemmers map[int]func(string) string // by script
}

func newAnalyzer(language string) *analyzer {
	return &analyzer{language, map[string][]term{}, map[int]func(string) string{}}
}

func isWordRune(r rune) bool {
	return unicode.IsLetter(r) || unicode.IsNumber(r) || unicode.IsMark(r)
}

// gramSize is the length of the n-grams for the script of r, or 0 if its words can be used.
func gramSize(r rune) int {
	switch {
	case r < 0xE00:
		return 0
	case r == 'ー', unicode.In(r, unicode.Han, unicode.Hiragana, unicode.Katakana, unicode.Hangul):
		return 2
	case unicode.In(r, unicode.Thai, unicode.Lao, unicode.Khmer, unicode.Myanmar, unicode.Tibetan):
		return 3
	}
	return 0
}

func (a *analyzer) each(text string, emit func(term)) {
	text = norm.NFKC.String(strings.ReplaceAll(text, "\u00ad", ""))
	start, size := -1, 0
	flush := func(end int) {
		if start >= 0 && size > 0 {
			grams(text[start:end], size, emit)
		} else if start >= 0 {
			for _, t := range a.word(text[start:end]) {
				emit(t)
			}
		}
		start = -1
	}
	for i, r := range text {
		if !isWordRune(r) {
			if start < 0 || size > 0 || !joins(text, i, r) {
				flush(i)
			}
			continue
		}
		if n := gramSize(r); start < 0 || n != size {
			flush(i)
			start, size = i, n
		}
	}
	flush(len(text))
}

// joins reports whether the symbol r at text[i] is inside a word: snake_case, or 1.26.
func joins(text string, i int, r rune) bool {
	if i+1 >= len(text) {
		return false
	}
	next, _ := utf8.DecodeRuneInString(text[i+1:])
	decimal := r == '.' && unicode.IsDigit(next) && unicode.IsDigit(rune(text[i-1]))
	return decimal || r == '_' && isWordRune(next)
}

func grams(run string, size int, emit func(term)) {
	var starts []int
	for i, r := range run {
		if starts = append(starts, i); len(starts) > size {
			starts = starts[1:]
		}
		end := i + utf8.RuneLen(r)
		if len(starts) == size || end == len(run) {
			emit(term{text: run[starts[0]:end]})
		}
		// One ideograph is often a word.
		if unicode.Is(unicode.Han, r) && len(run) > end-i {
			emit(term{text: run[i:end]})
		}
	}
}

func (a *analyzer) word(word string) []term {
	terms, ok := a.known[word]
	if ok {
		return terms
	}
	if len(a.known) == maxKnown {
		clear(a.known)
	}
	word = strings.Clone(word) // or it would keep its whole text in memory
	terms = []term{a.stem(word)}
	if parts := identifierParts(word); len(parts) > 1 && len(word) <= maxWord {
		for _, p := range parts {
			terms = append(terms, a.stem(p))
		}
	}
	a.known[word] = terms
	return terms
}

func identifierParts(word string) []string {
	var b strings.Builder
	var last rune
	for _, r := range word {
		if unicode.IsUpper(r) && unicode.IsLower(last) {
			b.WriteByte('_')
		}
		b.WriteRune(r)
		last = r
	}
	return strings.FieldsFunc(b.String(), func(r rune) bool { return r == '_' })
}

func (a *analyzer) stem(word string) term {
	lower := strings.ToLower(word)
	first, _ := utf8.DecodeRuneInString(lower)
	script := scriptOf(first)
	if a.language == "" || script < 0 || len(word) > maxWord || strings.ContainsAny(word, "_0123456789") {
		return term{text: lower}
	}
	stemmer, ok := a.stemmers[script]
	if !ok {
		languages := strings.Fields(scripts[script].languages)
		stemmer = stemmerFor(languages[max(0, slices.Index(languages, a.language))])
		a.stemmers[script] = stemmer
	}
	if stem := stemmer(lower); stem != "" {
		return term{text: unaccented(stem)}
	}
	return term{text: lower, stop: true}
}

// stemmerFor returns a function that gives a word's stem, or "" for a stop word.
func stemmerFor(language string) func(string) string {
	stop := stopWords(language)
	var full analysis.Analyzer
	if a, err := components().AnalyzerNamed(language); err == nil {
		full = a
	}
	return func(word string) string {
		switch {
		case stop[word]:
			return ""
		case full == nil:
			// For these languages bleve has stop words only. They inflect at the end.
			if runes := []rune(word); len(runes) > 4 {
				return string(runes[:min(len(runes)-1, 6)])
			}
			return word
		}
		var stem []byte
		for _, token := range full.Analyze([]byte(word)) {
			stem = append(stem, token.Term...)
		}
		return string(stem)
	}
}

// unaccented drops the accents of Latin, Greek and Cyrillic letters, which queries often lack.
func unaccented(word string) string {
	return norm.NFC.String(strings.Map(func(r rune) rune {
		if 0x300 <= r && r <= 0x36F {
			return -1
		}
		if r == 'ı' { // its capital is I
			return 'i'
		}
		return r
	}, norm.NFD.String(word)))
}
