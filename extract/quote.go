package extract

import (
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"

	"github.com/readback-mcp/readback/extract/internal/chars"
	md "github.com/readback-mcp/readback/extract/internal/markdown"
)

// Limits of the quote check.
const (
	maxQuote    = 5000    // characters
	maxParts    = 8       // parts joined by ellipses
	maxOmission = 300     // characters left out at one ellipsis
	maxPlaces   = 50      // at which one quote is located
	maxText     = 1 << 30 // bytes, so that offsets fit 32 bits
	maxSteps    = 1 << 18 // words compared in one check, which bounds it on repetitive text
)

// A Verdict is the outcome of a quote check.
type Verdict string

// The verdicts of [Document.Check].
const (
	Verified    Verdict = "VERIFIED"
	NotVerified Verdict = "NOT VERIFIED"
	TooShort    Verdict = "TOO SHORT"
)

// A Reason says why a quote is not verified. It never holds page text.
type Reason string

// The reasons for [NotVerified].
const (
	WordsDiffer   Reason = "these words are not on the page"
	SymbolsDiffer Reason = "the page has other punctuation, signs or operators"
	CutsWord      Reason = "the quote cuts a word, number or sign in two"
	PartsApart    Reason = "the parts joined by ... are out of order or over 300 characters apart"
	OmitsNegation Reason = "the ... leaves out a negation"
	ChangesSense  Reason = "the ... leaves out words that decide the sense"
	MayNegate     Reason = "in this language the words that the ... leaves out may hold a negation"
	UnknownSign   Reason = "the page has a character there that could not be read, and it may be a sign"
	StruckOut     Reason = "the page has struck out words that the quote does not mark with ~~"
	TooLong       Reason = "a quote may have at most 5,000 characters and 8 parts"
)

// A Match is the result of a quote check. All its strings but Verdict and
// Reason are the page's text.
type Match struct {
	Verdict Verdict
	Reason  Reason
	// Start and End locate a verified quote in [Document.Text].
	Start, End int
	// Sentence is the page's sentence around a verified quote. Otherwise it is
	// the sentence closest to the quote, if any is close.
	Sentence string
	// Omitted holds what each ellipsis left out.
	Omitted []string
	// Negation is the negation or the deciding words that an ellipsis left out,
	// or a negation that stands right beside a verified quote and may reverse it.
	Negation string

	directive string
}

// A Document is a text prepared for quote checks. It is safe for concurrent use.
type Document struct {
	words *words
	// unhyphenated is nil unless a word may be broken at the end of a line.
	unhyphenated func() *words
	decimalMark  func() rune
	// markdown is what the text was made from, if it was, and lines ties the two together.
	markdown string
	lines    []md.LineStart
}

// Prepare indexes the visible text of a page, in time and memory linear in its
// size. Blocks are separated by line breaks. Text beyond 1 GiB is left out.
func Prepare(text string) *Document {
	text = text[:min(len(text), maxText)]
	d := &Document{words: scan(text, false)}
	d.decimalMark = sync.OnceValue(d.words.decimalMark)
	if breaksWord(text) {
		d.unhyphenated = sync.OnceValue(func() *words { return scan(text, true) })
	}
	return d
}

// PrepareMarkdown is [Prepare] for the text of a Markdown document.
func PrepareMarkdown(markdown string) *Document {
	var lines []md.LineStart
	d := Prepare(md.Strip(markdown, func(at md.LineStart) { lines = append(lines, at) }))
	d.markdown, d.lines = markdown, lines
	return d
}

// Text returns the text that quotes are checked against.
func (d *Document) Text() string { return d.words.text }

func breaksWord(text string) bool {
	for line := range strings.Lines(text) {
		body := strings.TrimRight(line, " \r\n")
		if stem := strings.TrimRight(body, "-‐\u00ad"); stem != body && body != line && unicode.IsLetter(chars.Last(stem)) {
			return true
		}
	}
	return false
}

// Check reports whether quote stands in the document.
//
// It ignores Markdown markup in the quote, case, spacing, soft hyphens,
// quotation marks and typographic variants. It never ignores a word, digit,
// sign, decimal mark, exponent or operator, and matches whole words and whole
// numbers. An ellipsis joins parts that stand in order and close together,
// unless it leaves out a negation or other words that decide the sense. Unless the
// language is known to negate with words of their own, it may leave out only whole
// sentences, brackets and numbers. Words between ~~ marks are struck out, and
// a quote must mark those words and no others. A quote needs 12 characters, or 5
// in Chinese and Japanese and 8 in Korean and the other scripts without spaces.
func (d *Document) Check(quote string) Match {
	if utf8.RuneCountInString(quote) > maxQuote {
		return Match{Verdict: NotVerified, Reason: TooLong}
	}
	stripped := md.Plain(quote)
	if tooShort(stripped) {
		return Match{Verdict: TooShort}
	}
	m := d.locate(quote, stripped, 0)
	if m.Verdict != Verified && m.Sentence == "" {
		m.Sentence = d.words.closest(scan(stripped, false))
	}
	return m
}

// Matches returns each place at which a quote is verified, in order, up to 50 of them.
func (d *Document) Matches(quote string) []Match {
	stripped := md.Plain(quote)
	if utf8.RuneCountInString(quote) > maxQuote || tooShort(stripped) {
		return nil
	}
	var all []Match
	for from := 0; len(all) < maxPlaces; {
		m := d.locate(quote, stripped, from)
		if m.Verdict != Verified {
			break
		}
		all, from = append(all, m), m.End
	}
	return all
}

// Contains is [Document.Check] for a phrase of any length, without the details.
func (d *Document) Contains(phrase string) bool {
	return utf8.RuneCountInString(phrase) <= maxQuote && d.locate(phrase, md.Plain(phrase), 0).Verdict == Verified
}

// locate tries the quote as it is written before it takes anything for markup,
// since on a page about code the asterisks may be the point. It looks from an offset on.
func (d *Document) locate(quote, stripped string, from int) Match {
	forms := []string{quote}
	if stripped != quote {
		forms = append(forms, stripped)
	}
	if strings.Count(quote, "```")%2 == 1 {
		forms = append(forms, md.Plain("```\n"+quote)) // it may begin inside a code block
	}
	best := Match{Verdict: NotVerified, Reason: WordsDiffer}
	for _, form := range forms {
		m := match(d.words, scan(form, false), from)
		if m.Verdict != Verified && d.unhyphenated != nil {
			if u := match(d.unhyphenated(), scan(form, true), from); u.Verdict == Verified && breaksWord(d.Text()[u.Start:u.End]) {
				m = u
			}
		}
		if m.Verdict == Verified {
			return m
		}
		if m.Reason != WordsDiffer {
			best = m
		}
	}
	return best
}

func tooShort(quote string) bool {
	const enough = 120
	weight := 0
	for _, r := range chars.Squeeze(strings.NewReplacer("...", " ", "…", " ", strikeMark, "").Replace(strings.Trim(quote, " \n\t\"'“”‘’«»「」"))) {
		switch {
		case classOf(r) == invisible:
		case chars.IsIdeographic(r):
			weight += enough / 5
		case chars.IsSoutheastAsian(r), unicode.Is(unicode.Hangul, r):
			weight += enough / 8
		default:
			weight += enough / 12
		}
	}
	return weight < enough || !strings.ContainsFunc(quote, func(r rune) bool { return unicode.IsLetter(r) || unicode.IsNumber(r) })
}

// Overlap returns the share of quote, from 0 to 1, that repeats any of the
// texts: two or more of its words in a row, or a whole text of one word.
func Overlap(quote string, texts ...string) float64 {
	q := scan(md.Plain(quote), false)
	repeated := make([]bool, len(q.list))
	for _, text := range texts {
		other := scan(text, false)
		for i := range q.list {
			if whole := q.phrase(i, i+1); other.keys == whole || len(q.list) == 1 && strings.Contains(other.keys, whole) {
				repeated[i] = true
			} else if i > 0 && strings.Contains(other.keys, q.phrase(i-1, i+1)) {
				repeated[i-1], repeated[i] = true, true
			}
		}
	}
	shared, all := 0, 0
	for i, yes := range repeated {
		all += len(q.key(i))
		if yes {
			shared += len(q.key(i))
		}
	}
	return float64(shared) / float64(max(all, 1))
}
