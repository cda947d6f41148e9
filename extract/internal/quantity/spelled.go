package quantity

import (
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"
)

var (
	numeralOnes = strings.Fields(`zero one two three four five six seven eight nine ten
		eleven twelve thirteen fourteen fifteen sixteen seventeen eighteen nineteen`)
	numeralTens = strings.Fields("- - twenty thirty forty fifty sixty seventy eighty ninety")
)

// Spelled returns the numbers that an English text writes in words, in order:
// "four megabytes", "twenty-five", "two hundred million", "an hour".
func Spelled(text string) []Quantity {
	var all []Quantity
	for at := 0; at < len(text); {
		word := leadingLetters(text[at:])
		if word == "" {
			_, size := utf8.DecodeRuneInString(text[at:])
			at += size
			continue
		}
		n, size := readNumberWords(text[at:])
		article := strings.EqualFold(word, "a") || strings.EqualFold(word, "an")
		q := Quantity{Start: at, End: at + size}
		if at += len(word); size == 0 {
			continue
		}
		q.setNumber(strconv.Itoa(n), "")
		q.readAfter(text)
		if !article || q.End > at {
			all, at = append(all, q), q.End
		}
	}
	return all
}

// readNumberWords reads a number below a thousand, or a number of dozens.
func readNumberWords(text string) (n, size int) {
	for rest := text; ; rest = text[size+1:] {
		written := leadingLetters(rest)
		word := strings.ToLower(written)
		ones, tens := slices.Index(numeralOnes, word), slices.Index(numeralTens, word)
		switch {
		case size == 0 && (word == "a" || word == "an"):
			n = 1
		case ones >= 0 && fitsAfter(n, ones, size):
			n += ones
		case tens > 0 && n%100 == 0:
			n += 10 * tens
		case word == "hundred" && size > 0 && n < 100:
			n *= 100
		case word == "dozen" && size > 0 && n < 100:
			n *= 12
		default:
			return n, size
		}
		size = len(text) - len(rest) + len(written)
		if size == len(text) || text[size] != ' ' && text[size] != '-' {
			return n, size
		}
	}
}

// fitsAfter reports whether a word for less than twenty goes on with the number n, of size bytes so far.
func fitsAfter(n, ones, size int) bool {
	if size == 0 {
		return true
	}
	return n >= 20 && (n%100 == 0 || n%10 == 0 && ones < 10)
}
