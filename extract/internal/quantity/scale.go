package quantity

import (
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"
)

// scaleWords multiply the number before them, by power of ten. One that ends in * may have up to three more letters.
var scaleWords = map[int]string{
	3: "thousand thousands tausend mil mille mila duizend tusen tusind tuhat* tysiąc* tysięcy tisíc* ribu nghìn тыс тысяч* тис тисяч* χιλιάδ* ألف آلاف هزار אלף हजार हज़ार হাজার 千 천",
	4: "万 萬 만 หมื่น",
	5: "lakh* लाख লাখ แสน",
	6: "million* mio mln millón millones milhão milhões milion* milión* milió* millió* miljoen* miljon* miljoon* milyon* juta triệu " +
		"млн миллион* мільйон* милион* εκατομμύρι* مليون* ملايين میلیون מיליון 百万 百萬 백만 ล้าน",
	7: "crore* करोड़ কোটি 千万 千萬 천만",
	8: "亿 億 억",
	9: "billion billions bn milliard* milliárd* mrd mld miliard* miliar miljard* milyar* bilhão bilhões tỷ " +
		"млрд миллиард* мільярд* милиард* δισεκατομμύρι* مليار* میلیارد מיליארד 十亿 十億 พันล้าน",
	12: "trillion trillions billionen billón billones trilhão trilhões trilyon* triliun трлн триллион* 万亿 萬億 兆 조",
}

type scaleWord struct {
	text    string
	power   int
	inflect bool
}

// scalesByInitial holds the scale words under their first letter.
var scalesByInitial = sync.OnceValue(func() map[rune][]scaleWord {
	index := map[rune][]scaleWord{}
	for power, list := range scaleWords {
		for word := range strings.FieldsSeq(list) {
			word, inflect := strings.CutSuffix(word, "*")
			initial, _ := utf8.DecodeRuneInString(word)
			index[initial] = append(index[initial], scaleWord{word, power, inflect})
		}
	}
	return index
})

// ScaleAt reads the scale words with which text begins, as in " mil millones de euros". It returns
// their power of ten and their size in bytes, or zeros.
func ScaleAt(text string) (power, size int) {
	for range 3 {
		rest := trimOneSpace(text[size:])
		initial, _ := utf8.DecodeRuneInString(rest)
		best, longest := 0, 0
		for _, s := range scalesByInitial()[unicode.ToLower(initial)] {
			if n := s.sizeIn(rest, len(rest) == len(text)-size); n > longest {
				best, longest = s.power, n
			}
		}
		if longest == 0 {
			break
		}
		power, size = power+best, len(text)-len(rest)+longest
	}
	return power, size
}

// sizeIn returns how much of text is this word, or 0. It is attached if no space parts it from its number.
func (s scaleWord) sizeIn(text string, attached bool) int {
	if len(text) < len(s.text) || !strings.EqualFold(text[:len(s.text)], s.text) {
		return 0
	}
	initial, _ := utf8.DecodeRuneInString(text)
	ending := leadingLetters(text[len(s.text):])
	switch {
	case unicode.In(initial, unicode.Han, unicode.Thai):
		return len(s.text)
	case attached && unicode.Is(unicode.Hangul, initial):
		return len(s.text) // a Korean word takes its particles and units with it
	case ending == "", s.inflect && utf8.RuneCountInString(ending) <= 3:
		return len(s.text) + len(ending)
	}
	return 0
}

// scaleLetter reads the letter of "8M". A small m is a metre, except in a sum of money.
func scaleLetter(letter string, money bool) int {
	switch {
	case letter == "k", letter == "K":
		return 3
	case letter == "M", letter == "m" && money:
		return 6
	case letter == "B":
		return 9
	}
	return 0
}

// leadingLetters returns the word with which text begins. In a script without spaces there is none.
func leadingLetters(text string) string {
	return text[:len(text)-len(strings.TrimLeftFunc(text, isSpacedLetter))]
}

func isSpacedLetter(r rune) bool {
	return (unicode.IsLetter(r) || unicode.IsMark(r)) && !unicode.In(r, unicode.Han, unicode.Hiragana, unicode.Katakana, unicode.Thai)
}

func trimOneSpace(text string) string {
	if r, size := utf8.DecodeRuneInString(text); unicode.Is(unicode.Zs, r) {
		return text[size:]
	}
	return text
}
