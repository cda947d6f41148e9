package bert

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"
)

// maxWordRunes is where BERT's tokenizer gives up on a word.
const maxWordRunes = 100

type tokenizer struct {
	ids   map[string]int
	lower bool
}

func newTokenizer(vocabulary string, lower bool) tokenizer {
	t := tokenizer{ids: map[string]int{}, lower: lower}
	for id, line := range strings.Split(strings.TrimRight(vocabulary, "\r\n"), "\n") {
		t.ids[strings.TrimSuffix(line, "\r")] = id
	}
	return t
}

// encode returns at most limit tokens, the two that enclose the text included.
func (t tokenizer) encode(text string, limit int) []int {
	ids := []int{t.ids["[CLS]"]}
	for word := range strings.FieldsSeq(t.spaced(text[:min(len(text), 32*limit)])) {
		if ids = t.appendWord(ids, word); len(ids) >= limit {
			break
		}
	}
	return append(ids[:min(len(ids), limit-1)], t.ids["[SEP]"])
}

// spaced normalises text and sets punctuation and ideographs apart.
func (t tokenizer) spaced(text string) string {
	if t.lower {
		text = strings.ToLower(norm.NFD.String(text))
	}
	var b strings.Builder
	for _, r := range text {
		switch {
		case unicode.IsSpace(r):
			b.WriteByte(' ')
		case r == utf8.RuneError, unicode.In(r, unicode.Cc, unicode.Cf), t.lower && unicode.Is(unicode.Mn, r):
		case unicode.IsPunct(r), r < utf8.RuneSelf && unicode.IsSymbol(r), unicode.Is(unicode.Han, r):
			b.WriteString(" " + string(r) + " ")
		default:
			b.WriteRune(r)
		}
	}
	return b.String()
}

func (t tokenizer) appendWord(ids []int, word string) []int {
	before, prefix := len(ids), ""
	if utf8.RuneCountInString(word) > maxWordRunes {
		return append(ids, t.ids["[UNK]"])
	}
	for word != "" {
		end := len(word)
		for ; end > 0; end-- {
			if id, ok := t.ids[prefix+word[:end]]; ok {
				ids = append(ids, id)
				break
			}
		}
		if end == 0 {
			return append(ids[:before], t.ids["[UNK]"])
		}
		word, prefix = word[end:], "##"
	}
	return ids
}
