package layout

import (
	"cmp"
	"math"
	"slices"
	"strconv"
	"unicode"
	"unicode/utf8"
)

const (
	fewestLineNumbers = 3
	mostLineNumbers   = 200
)

// withoutLineNumbers drops the numbers that count lines in either margin. They
// would otherwise stand in the middle of sentences.
func withoutLineNumbers(words []Word) []Word {
	for range 2 {
		numbers := marginNumbers(words)
		if countsUp(numbers) && besideRunningText(numbers, words) {
			words = slices.DeleteFunc(words, func(w Word) bool { return slices.Contains(numbers, w) })
		}
		for i, w := range words { // the right margin is the left one of the mirror image
			words[i].Left, words[i].Right = -w.Right, -w.Left
		}
	}
	return words
}

// marginNumbers returns, from the top, the leftmost column of numbers, if no text near it reaches as far left.
func marginNumbers(words []Word) []Word {
	var numbers []Word
	for _, w := range words {
		if len(w.Text) <= 5 && isDigits(w.Text) {
			numbers = append(numbers, w)
		}
	}
	if len(numbers) < fewestLineNumbers {
		return nil
	}
	first := slices.MinFunc(numbers, func(a, b Word) int { return cmp.Compare(a.Left, b.Left) })
	numbers = slices.DeleteFunc(numbers, func(w Word) bool { return w.Gap(first.Box) >= 0 })
	margin := runOf(append(numbers, first)).Box
	reach := first.Height()
	margin = Box{math.Inf(-1), margin.Top - 2*reach, margin.Right + reach/2, margin.Bottom + reach}
	if len(numbers) > mostLineNumbers || slices.ContainsFunc(words, func(w Word) bool { return !isDigits(w.Text) && w.Overlaps(margin) }) {
		return nil
	}
	slices.SortFunc(numbers, func(a, b Word) int { return cmp.Compare(a.Top, b.Top) })
	return numbers
}

// countsUp holds for 7, 8, 9 and for 5, 10, 15, but not for a list of years.
func countsUp(numbers []Word) bool {
	if len(numbers) < fewestLineNumbers {
		return false
	}
	value := func(i int) int { n, _ := strconv.Atoi(numbers[i].Text); return n }
	step := value(1) - value(0)
	for i := 2; i < len(numbers); i++ {
		if value(i)-value(i-1) != step {
			return false
		}
	}
	years := value(0) >= 1800 && value(len(numbers)-1) < 2100 && len(numbers) < 20
	return step > 0 && step <= 10 && !years
}

// besideRunningText tells numbered lines from numbered rows and items: the
// lines are long and in one piece, and some begin in the middle of a sentence.
func besideRunningText(numbers, words []Word) bool {
	long, runOn := 0, 0
	for _, number := range numbers {
		var beside []Word
		for _, w := range words {
			if w != number && w.Level(number.Box) {
				beside = append(beside, w)
			}
		}
		if len(beside) == 0 {
			continue
		}
		first := runsOf(beside, rules{})[0]
		if first.Width() > 12*first.Height() {
			long++
		}
		if r, _ := utf8.DecodeRuneInString(first.words[0].Text); !unicode.IsUpper(r) {
			runOn++
		}
	}
	return 3*long >= len(numbers) && 4*runOn >= len(numbers)
}
