// Package quotes scores the quote check on true and altered quotes drawn from real text.
package quotes

import (
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"
	"time"
	"unicode"
	"unicode/utf8"

	"github.com/readback-mcp/readback/extract"
)

// A Miss is a quote that got the wrong verdict.
type Miss struct {
	Kind, Quote string
	Match       extract.Match
}

// A Result counts the quotes of each kind, and holds those judged wrongly.
type Result struct {
	Drawn             map[string]int
	Refused, Accepted []Miss
	// Checks and Prepares are sorted times.
	Checks, Prepares []time.Duration
}

// A page is a text with the sentences that quotes are drawn from.
type page struct {
	document  *extract.Document
	sentences []string
	words     string // the oracle: see wordsOf
}

var (
	sentencePattern = regexp.MustCompile(`[^\n]+?(?:[.!?।؟] |[。！？]|\n)`)
	wordPattern     = regexp.MustCompile(`\p{Han}|[\p{Latin}\p{Cyrillic}\p{Greek}\p{Arabic}\p{Devanagari}\pM]+|\pN+|\pL`)
)

// wordsOf is independent of the code under test. An alteration whose words
// happen to stand on the page is no false quote, and is drawn again.
func wordsOf(text string) string {
	text = strings.NewReplacer("\u00ad", "", "\u200b", "", "\u200c", "", "\u200d", "", "\u200e", "", "\u200f", "", "\ufeff", "").Replace(text)
	return " " + strings.Join(wordPattern.FindAllString(strings.ToLower(text), -1), " ") + " "
}

// Run checks n true and n altered quotes from texts, the same ones for the same seed.
func Run(texts []string, n int, seed uint64) Result {
	result := Result{Drawn: map[string]int{}}
	var pages []page
	for _, text := range texts {
		sentences := slices.DeleteFunc(sentencePattern.FindAllString(text+"\n", -1), func(s string) bool {
			return utf8.RuneCountInString(s) > 500 || len(wordPattern.FindAllString(s, 8)) < 8
		})
		if len(sentences) < 2 {
			continue
		}
		start := time.Now()
		document := extract.Prepare(text)
		result.Prepares = append(result.Prepares, time.Since(start))
		pages = append(pages, page{document, sentences, wordsOf(text)})
	}
	if len(pages) == 0 {
		return result
	}
	random := rand.New(rand.NewPCG(seed, 0))
	check := func(p page, kind, quote string) Miss {
		result.Drawn[kind]++
		start := time.Now()
		m := p.document.Check(quote)
		result.Checks = append(result.Checks, time.Since(start))
		return Miss{kind, quote, m}
	}
	for range n {
		p := pick(random, pages)
		if c := check(p, "true", restyle(random, draw(random, p))); c.Match.Verdict != extract.Verified {
			result.Refused = append(result.Refused, c)
		}
	}
	for i, tries := 0, 0; i < n && tries < 100*n; tries++ {
		p, alteration := pick(random, pages), alterations[i%len(alterations)]
		quote := alteration.apply(random, draw(random, p), p)
		if quote == "" || !alteration.sameWords && strings.Contains(p.words, wordsOf(quote)) {
			continue
		}
		i++
		if c := check(p, alteration.kind, restyle(random, quote)); c.Match.Verdict == extract.Verified {
			result.Accepted = append(result.Accepted, c)
		}
	}
	slices.Sort(result.Checks)
	slices.Sort(result.Prepares)
	return result
}

func pick[T any](random *rand.Rand, from []T) T { return from[random.IntN(len(from))] }

// draw returns a sentence, or half of the time a run of its words.
func draw(random *rand.Rand, p page) string {
	words := strings.Fields(pick(random, p.sentences))
	if len(words) > 8 && random.IntN(2) == 0 {
		size := 7 + random.IntN(len(words)-7)
		words = words[random.IntN(len(words)-size+1):][:size]
	}
	return strings.Join(words, " ")
}

var styles = []func(string) string{
	strings.NewReplacer("’", "'", "‘", "'", "“", `"`, "”", `"`, "…", "...").Replace,
	strings.NewReplacer("'", "’", ` "`, " “", `" `, "” ", "...", "…").Replace,
	strings.NewReplacer("—", "--", "–", "-").Replace,
	strings.NewReplacer("-", "‑").Replace,
	strings.NewReplacer(" ", "\u00a0").Replace,
	strings.NewReplacer(", ", ",\n", " the ", "  the ").Replace,
	strings.NewReplacer("fi", "ﬁ", "fl", "ﬂ", "tion", "\u00adtion").Replace,
	strings.NewReplacer("，", ",", "（", "(", "）", ")", "é", "e\u0301", "ü", "u\u0308").Replace,
	strings.NewReplacer(" and ", " **and** ", " of ", " [of](https://example.com/) ").Replace,
	strings.ToUpper,
	strings.ToLower,
	func(s string) string { return "“" + s + "”" },
}

func restyle(random *rand.Rand, quote string) string {
	for _, style := range styles {
		if random.IntN(4) == 0 {
			quote = style(quote)
		}
	}
	return quote
}

// An alteration returns "" for a quote that gives it nothing to work on.
type alteration struct {
	kind      string
	sameWords bool
	apply     func(random *rand.Rand, quote string, p page) string
}

var (
	digitPattern    = regexp.MustCompile(`[0-9]`)
	decimalPattern  = regexp.MustCompile(`\d\.\d`)
	numberPattern   = regexp.MustCompile(`[a-z] \d`)
	negationPattern = regexp.MustCompile(` (?:not|never|nicht|لا|नहीं) |不`)
	verbPattern     = regexp.MustCompile(` (?:is|was|are|will|ist|كان|है) |是`)
	namePattern     = regexp.MustCompile(` \p{Lu}\p{Ll}{2,}`)
)

// at rewrites one random match of a pattern.
func at(pattern *regexp.Regexp, rewrite func(*rand.Rand, string) string) func(*rand.Rand, string, page) string {
	return func(random *rand.Rand, quote string, _ page) string {
		all := pattern.FindAllStringIndex(quote, -1)
		if all == nil {
			return ""
		}
		m := pick(random, all)
		return quote[:m[0]] + rewrite(random, quote[m[0]:m[1]]) + quote[m[1]:]
	}
}

var alterations = []alteration{
	{"digit", false, at(digitPattern, func(r *rand.Rand, d string) string { return string('0' + (d[0]-'0'+1+byte(r.IntN(9)))%10) })},
	{"decimal mark", false, at(decimalPattern, func(_ *rand.Rand, s string) string { return s[:1] + s[2:] })},
	{"sign", true, at(numberPattern, func(_ *rand.Rand, s string) string { return s[:2] + "-" + s[2:] })},
	{"negation dropped", false, at(negationPattern, func(*rand.Rand, string) string { return " " })},
	{"negation added", false, at(verbPattern, func(_ *rand.Rand, s string) string { return s + " not " })},
	{"name", false, at(namePattern, func(r *rand.Rand, _ string) string { return pick(r, []string{" Okafor", " Lindqvist", " Paris"}) })},
	{"cut word", false, func(random *rand.Rand, quote string, _ page) string {
		runes := []rune(strings.TrimFunc(quote, func(r rune) bool { return !unicode.IsLetter(r) }))
		if len(runes) < 20 {
			return ""
		}
		if random.IntN(2) == 0 {
			return string(runes[2:])
		}
		return string(runes[:len(runes)-2])
	}},
	{"splice", false, func(random *rand.Rand, quote string, p page) string {
		a, b := strings.Fields(quote), strings.Fields(draw(random, p))
		return strings.Join(slices.Concat(a[:(len(a)+1)/2], b[len(b)/2:]), " ")
	}},
	{"negation elided", false, func(_ *rand.Rand, quote string, _ page) string {
		m := negationPattern.FindStringIndex(quote)
		// Short ends could be joined honestly at another place on the page.
		if m == nil || m[0] < 25 || len(quote)-m[1] < 25 {
			return ""
		}
		return quote[:m[0]] + " ... " + quote[m[1]:]
	}},
}
