package extract

import (
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"
)

// scaleWords multiply the number before them, by power of ten. One that ends in * may have up to three more letters.
var scaleWords = map[int]string{
	3: "thousand tausend mil mille mila duizend tusen tusind tuhat* tysiąc* tysięcy tisíc* ribu nghìn тыс тысяч* тис тисяч* χιλιάδ* ألف آلاف هزار אלף हजार हज़ार হাজার 千 천",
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
	scale   int
	inflect bool
}

// scalesByInitial holds the scale words, folded, under their first letter.
var scalesByInitial = sync.OnceValue(func() map[rune][]scaleWord {
	index := map[rune][]scaleWord{}
	for scale, list := range scaleWords {
		for word := range strings.FieldsSeq(list) {
			word, inflect := strings.CutSuffix(word, "*")
			word = strings.TrimSpace(scan(word, false).keys)
			index[firstRune(word)] = append(index[firstRune(word)], scaleWord{word, scale, inflect})
		}
	}
	return index
})

// scale returns the power of ten that the words from i on stand for, as in "mil millones", and where they end.
func (w *words) scale(i int) (scale, end int) {
	for end = i; end < len(w.list) && end-i < 8 && (w.gap(end) == " " || w.gap(end) == ""); {
		var best scaleWord
		rest, key := w.keys[w.keyAt(end)+1:], w.key(end)
		for _, s := range scalesByInitial()[firstRune(key)] {
			tail, ok := strings.CutPrefix(rest, s.text)
			// A Korean word takes its particles and units with it.
			ends := ok && (tail[0] == ' ' || unicode.Is(unicode.Hangul, firstRune(key)) && w.gap(end) == "" ||
				s.inflect && utf8.RuneCountInString(key)-utf8.RuneCountInString(s.text) <= 3)
			if ends && len(s.text) > len(best.text) {
				best = s
			}
		}
		if best.scale == 0 {
			break
		}
		scale, end = scale+best.scale, end+1+strings.Count(best.text, " ")
	}
	return scale, end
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

// negativeMarks are the minus signs of Japanese accounts.
const negativeMarks = "▲△"

// signWord reports whether a word for minus stands right before number i.
func (w *words) signWord(i int) bool {
	if i == 0 || w.gap(i) != "" && w.gap(i) != " " {
		return false
	}
	for word := range strings.FieldsSeq("minus negative минус мінус eksi 영하 마이너스") {
		if w.key(i-1) == word {
			return true
		}
	}
	before := w.text[:w.list[i-1].end]
	return w.class(i-1) == unspaced && (strings.HasSuffix(before, "零下") || strings.HasSuffix(before, "マイナス") || strings.HasSuffix(before, "ติดลบ"))
}

// otherUnit reports whether two spellings that differ only in case are different units: mW and MW, Mb and MB.
func otherUnit(a, b string) bool { return a != b && isUnitSymbol(a) && isUnitSymbol(b) }

func isUnitSymbol(s string) bool {
	if len(s) < 2 {
		return false
	}
	among := func(list string) bool { return strings.Contains(list, " "+s[1:]+" ") }
	return (s[0] == 'm' || s[0] == 'M') && among(" W Wh Hz Pa J V ") || strings.IndexByte("MGT", s[0]) >= 0 && among(" b B bps Bps ")
}
