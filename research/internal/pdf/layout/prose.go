package layout

import (
	"math"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

// SoftHyphen stands for a hyphen at the end of a line, until [MendHyphens].
const SoftHyphen = "\ufffe"

// paragraphs joins the lines that run on.
func paragraphs(lines []*line) []Block {
	var blocks []Block
	for i, l := range lines {
		text := spell(l.words())
		if i > 0 && runsOn(lines[i-1], l, rightEdge(lines, i-1)) {
			last := &blocks[len(blocks)-1]
			last.Text = joinLines(last.Text, text)
		} else {
			blocks = append(blocks, Block{First: l.Box, Text: text})
		}
	}
	return blocks
}

// rightEdge is how far the lines around lines[i], in its column, reach.
func rightEdge(lines []*line, i int) float64 {
	const around = 3
	edge := lines[i].Right
	for _, l := range lines[max(0, i-around):min(len(lines), i+around+1)] {
		if math.Abs(l.Left-lines[i].Left) < 3*l.Height() {
			edge = max(edge, l.Right)
		}
	}
	return edge
}

// runsOn reports whether b goes on with the sentence that a had no room for.
func runsOn(a, b *line, edge float64) bool {
	text, next := spell(a.words()), b.runs[0].words[0]
	last, _ := utf8.DecodeLastRuneInString(text)
	first, _ := utf8.DecodeRuneInString(next.Text)
	room, down := edge-a.Right, b.Bottom-a.Bottom
	switch {
	case strings.HasSuffix(text, SoftHyphen):
		return true
	case !readsAsProse(text), isContentsEntry(a), isComment(text), isComment(next.Text):
		return false
	case isListMark(next.Text), strings.ContainsRune("–-*", first), strings.ContainsRune(".!?:;。！？{}", last):
		return false
	case unicode.IsLower(first):
		return room < 0.4*(edge-a.Left) && down < 2.6*a.Height()
	}
	sameSize := math.Abs(a.runs[0].words[0].Height()-next.Height()) < 0.2*next.Height()
	full := room < max(next.Width()+a.Height(), 0.1*a.Width())
	below := down > 0 && down < 1.8*a.Height()
	return sameSize && full && below && !allCapitalized(text)
}

// readsAsProse rules out a heading, a row of figures and a formula.
func readsAsProse(text string) bool {
	letters, others := 0, 0
	for _, r := range text {
		if unicode.IsLetter(r) || unicode.IsMark(r) {
			letters++
		} else if r != ' ' {
			others++
		}
	}
	return letters >= 20 && letters >= 3*others
}

// isComment holds for a comment in a listing that is set in the text's own face. Joined to it, the next line would be one too.
func isComment(text string) bool {
	return slices.ContainsFunc([]string{"#", "//", "/*", "--", "%", ";;"}, func(mark string) bool { return strings.HasPrefix(text, mark) })
}

// allCapitalized holds for a title or a row of names.
func allCapitalized(line string) bool {
	return !slices.ContainsFunc(strings.Fields(line), func(word string) bool {
		first, _ := utf8.DecodeRuneInString(word)
		return unicode.IsLetter(first) && !unicode.IsUpper(first)
	})
}

func joinLines(a, b string) string {
	last, _ := utf8.DecodeLastRuneInString(a)
	first, _ := utf8.DecodeRuneInString(b)
	if a == "" || strings.HasSuffix(a, SoftHyphen) || unspaced(last) && unspaced(first) {
		return a + b
	}
	return a + " " + b
}

func unspaced(r rune) bool {
	return unicode.In(r, unicode.Han, unicode.Hiragana, unicode.Katakana, unicode.Thai) || strings.ContainsRune("，、", r)
}

// MendHyphens joins the words that were broken at a line's end, in all pages of a document.
func MendHyphens(pages [][]Block) {
	var texts []*string
	for _, blocks := range pages {
		for i := range blocks {
			texts = append(texts, &blocks[i].Text)
			for _, row := range blocks[i].Rows {
				for j := range row {
					texts = append(texts, &row[j])
				}
			}
		}
	}
	compounds := map[string]bool{}
	for _, text := range texts {
		for word := range strings.FieldsFuncSeq(*text, func(r rune) bool { return !unicode.IsLetter(r) && r != '-' }) {
			if strings.Contains(word, "-") {
				compounds[strings.ToLower(word)] = true
			}
		}
	}
	for _, text := range texts {
		*text = joinHyphens(*text, compounds)
	}
}

// joinHyphens keeps the hyphen before a capital or a digit, and where the document also has the word with it.
func joinHyphens(text string, compounds map[string]bool) string {
	parts := strings.Split(text, SoftHyphen)
	var out strings.Builder
	out.WriteString(parts[0])
	for i, part := range parts[1:] {
		head := parts[i][len(strings.TrimRightFunc(parts[i], unicode.IsLetter)):]
		tail := part[:len(part)-len(strings.TrimLeftFunc(part, unicode.IsLetter))]
		first, _ := utf8.DecodeRuneInString(tail)
		name := unicode.IsUpper(first) && head != strings.ToUpper(head)
		if tail == "" || name || compounds[strings.ToLower(head+"-"+tail)] {
			out.WriteByte('-')
		}
		out.WriteString(part)
	}
	return out.String()
}
