package viewtools

import (
	"cmp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/readback-mcp/readback/browser/snapshot"
	"github.com/readback-mcp/readback/extract/rank"
)

// minShare is the part of the best score below which a line is noise.
const minShare = 0.4

// bestLines returns the indexes of the lines that answer the query, best first. Lines that hold the query word for
// word shut out all others; then come lines ranked by BM25; a part of a word is the last resort.
func bestLines(lines []snapshot.Line, query string) []int {
	phrase := strings.ToLower(strings.Join(strings.Fields(query), " "))
	texts := make([]string, len(lines))
	var exact, loose []int
	for i, line := range lines {
		texts[i] = line.Words()
		switch lower := strings.ToLower(texts[i]); {
		case line.Shows(phrase), holdsPhrase(lower, phrase):
			exact = append(exact, i)
		case strings.Contains(lower, phrase):
			loose = append(loose, i)
		}
	}
	if len(exact) > 0 {
		// The less else a line says, the more it is about the phrase.
		slices.SortStableFunc(exact, func(a, b int) int { return cmp.Compare(len(texts[a])/captionBytes, len(texts[b])/captionBytes) })
		return exact
	}
	if ranked := rankedLines(texts, query); len(ranked) > 0 {
		return ranked
	}
	return loose
}

// rankedLines drops a line when a better one has all of its query terms and more: for "Ada Wong" the other Adas go,
// while for "email password" both fields stay.
func rankedLines(texts []string, query string) []int {
	scores := rank.Scores(query, texts)
	var order []int
	for i, score := range scores {
		if score > 0 {
			order = append(order, i)
		}
	}
	slices.SortStableFunc(order, func(a, b int) int { return cmp.Compare(scores[b], scores[a]) })

	language := rank.Detect(strings.Join(texts[:min(len(texts), 200)], "\n"))
	wanted := rank.Terms(query, language)
	wanted = wanted[:min(len(wanted), 64)]
	var kept []int
	var seen []uint64
	for _, i := range order {
		if scores[i] < minShare*scores[order[0]] {
			break
		}
		var has uint64
		terms := rank.Terms(texts[i], language)
		for bit, term := range wanted {
			if slices.Contains(terms, term) {
				has |= 1 << bit
			}
		}
		if slices.ContainsFunc(seen, func(better uint64) bool { return better != has && better&has == has }) {
			continue
		}
		if !slices.Contains(seen, has) {
			seen = append(seen, has)
		}
		kept = append(kept, i)
	}
	return kept
}

// holdsPhrase reports whether phrase stands in text as whole words and whole numbers.
func holdsPhrase(text, phrase string) bool {
	for from := 0; from < len(text); {
		at := strings.Index(text[from:], phrase)
		if at < 0 {
			return false
		}
		start, end := from+at, from+at+len(phrase)
		if !continues(text[:start], text[start:]) && !continues(text[:end], text[end:]) {
			return true
		}
		from = start + 1
	}
	return false
}

// continues reports whether one word or number runs from the end of before into after.
func continues(before, after string) bool {
	last, lastSize := utf8.DecodeLastRuneInString(before)
	first, firstSize := utf8.DecodeRuneInString(after)
	if last == '.' || last == ',' {
		last, _ = utf8.DecodeLastRuneInString(before[:len(before)-lastSize])
		return unicode.IsDigit(last) && unicode.IsDigit(first)
	}
	if first == '.' || first == ',' {
		first, _ = utf8.DecodeRuneInString(after[firstSize:])
		return unicode.IsDigit(last) && unicode.IsDigit(first)
	}
	return inSpacedWord(last) && inSpacedWord(first)
}

func inSpacedWord(r rune) bool {
	unspaced := unicode.In(r, unicode.Han, unicode.Hiragana, unicode.Katakana, unicode.Thai, unicode.Lao, unicode.Khmer, unicode.Myanmar)
	return !unspaced && unicode.In(r, unicode.Letter, unicode.Digit, unicode.Mark)
}
