package decode

import (
	"bytes"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/gogs/chardet"
	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
)

const sampleSize = 8 << 10

// legacy lists the encodings that detection chooses among, with the languages
// written in each. The earlier one wins a tie.
var legacy = []struct{ name, languages string }{
	{"windows-1252", "en de fr es pt it nl da no nb sv fi ca"},
	{"windows-1251", "ru uk bg be sr mk"},
	{"euc-kr", "ko"},
	{"gb18030", "zh"},
	{"shift_jis", "ja"},
	{"euc-jp", "ja"},
	{"big5", "zh"},
	{"windows-1250", "pl cs sk hu ro hr sl"},
	{"iso-8859-2", "pl cs sk hu ro hr sl"},
	{"koi8-r", "ru"},
	{"iso-8859-5", "ru"},
	{"windows-1253", "el"},
	{"iso-8859-7", "el"},
	{"windows-1254", "tr"},
	{"windows-1255", "he"},
	{"iso-8859-8", "he"},
	{"windows-1256", "ar fa ur"},
	{"iso-8859-6", "ar"},
	{"windows-1257", "lt lv et"},
	{"windows-874", "th"},
}

// detect guesses the legacy encoding of data. The detector's statistics need
// a few sentences, so its opinion is weighed against whether the decoded text
// is made of possible words, and against the page's stated language.
func detect(data []byte, language string) encoding.Encoding {
	text := sample(data)
	confidence := map[string]int{}
	guesses, _ := chardet.NewTextDetector().DetectAll(text)
	for _, guess := range guesses {
		_, name := lookup(strings.Replace(guess.Charset, "GB-", "GB", 1))
		name = strings.TrimSuffix(name, "-i")
		confidence[name] = max(confidence[name], guess.Confidence)
		// The detector tells these two apart only by bytes that Polish text may well lack.
		if name == "iso-8859-2" && guess.Language == "pl" {
			confidence["windows-1250"] = confidence[name]
		}
	}
	var best encoding.Encoding = charmap.Windows1252
	bestScore := -1 << 30
	for i, candidate := range legacy {
		enc, _ := lookup(candidate.name)
		score := confidence[candidate.name] - oddity(with(enc, text))
		if i == 0 {
			score += 10
		}
		if slices.Contains(strings.Fields(candidate.languages), language) {
			score += 40
		}
		if score > bestScore {
			best, bestScore = enc, score
		}
	}
	return best
}

// sample gathers the runs of text that hold bytes outside ASCII, since markup
// and scripts would drown them. No legacy encoding uses '<', '>' or a line
// feed inside a character.
func sample(data []byte) []byte {
	var out []byte
	for len(data) > 0 && len(out) < sampleSize {
		end := bytes.IndexAny(data, "<>\n")
		if end < 0 {
			end = len(data) - 1
		}
		run := data[:end+1]
		data = data[end+1:]
		if first := slices.IndexFunc(run, func(b byte) bool { return b >= utf8.RuneSelf }); first >= 0 {
			run = run[max(0, first-200):]
			out = append(append(out, bytes.TrimRight(run[:min(len(run), sampleSize)], "<>")...), ' ')
		}
	}
	return out
}

// oddity rates, from 0 to 400, how much of the text outside ASCII could not
// stand in a word of any language.
func oddity(text string) int {
	var odd, total int
	before, last := ' ', ' '
	for _, r := range text {
		if r >= utf8.RuneSelf {
			total++
		}
		if (r >= utf8.RuneSelf || last >= utf8.RuneSelf) && impossible(before, last, r) {
			odd++
		}
		before, last = last, r
	}
	return 400 * min(odd, total) / max(total, 1)
}

func impossible(before, last, r rune) bool {
	accented := func(r rune) bool { return r >= utf8.RuneSelf && unicode.Is(unicode.Latin, r) }
	mixed := func(a, b *unicode.RangeTable) bool {
		return unicode.Is(a, last) && unicode.Is(b, r) || unicode.Is(b, last) && unicode.Is(a, r)
	}
	switch {
	case r == utf8.RuneError, r >= 0x80 && r < 0xa0, unicode.Is(unicode.Co, r):
		return true
	case r >= 0xff61 && r <= 0xff9f, r >= 0x2500 && r <= 0x259f: // half-width kana, box drawing
		return true
	case unicode.IsLower(last) && unicode.IsUpper(r):
		return true
	case accented(before) && accented(last) && accented(r):
		return true
	case unicode.IsLetter(before) && unicode.IsLetter(r) && last >= utf8.RuneSelf && unicode.In(last, unicode.S, unicode.No):
		return true
	case unicode.Is(unicode.Han, last) && unicode.IsLower(before) && unicode.IsLower(r):
		return true
	}
	for _, script := range []*unicode.RangeTable{unicode.Cyrillic, unicode.Greek, unicode.Hebrew, unicode.Arabic, unicode.Thai} {
		if mixed(unicode.Latin, script) || mixed(unicode.Han, script) {
			return true
		}
	}
	return mixed(unicode.Hangul, unicode.Han)
}
