package pdf

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"
)

// hyphenMark is how PDFium reports a hyphen at the end of a line.
const hyphenMark = "\ufffe"

// reflow turns the printed lines of each page into paragraphs, one a line.
func reflow(pages []string) []string {
	compounds := map[string]bool{}
	for i, page := range pages {
		pages[i] = clean(page)
		for word := range strings.FieldsFuncSeq(pages[i], func(r rune) bool { return !unicode.IsLetter(r) && r != '-' }) {
			if strings.Contains(word, "-") {
				compounds[strings.ToLower(word)] = true
			}
		}
	}
	for i, page := range pages {
		pages[i] = paragraphs(joinHyphens(page, compounds))
	}
	return pages
}

// clean drops control characters, and spells out ligatures and the Arabic
// presentation forms, which no query would match.
func clean(page string) string {
	var out strings.Builder
	for _, r := range page {
		switch {
		case r == 2:
			out.WriteString(hyphenMark)
		case r >= 0xfb00 && r <= 0xfdff, r >= 0xfe70 && r <= 0xfefc:
			out.WriteString(norm.NFKC.String(string(r)))
		case r == '\n', r == '\t', !unicode.IsControl(r):
			out.WriteRune(r)
		}
	}
	return out.String()
}

// joinHyphens mends words broken at a line's end. The hyphen stays before a
// capital or a digit, and where the document also has the word with it.
func joinHyphens(page string, compounds map[string]bool) string {
	notLetter := func(r rune) bool { return !unicode.IsLetter(r) }
	parts := strings.Split(page, hyphenMark)
	var out strings.Builder
	out.WriteString(parts[0])
	for i, part := range parts[1:] {
		part = strings.TrimLeft(part, "\n")
		head := parts[i][len(strings.TrimRightFunc(parts[i], unicode.IsLetter)):]
		tail := part
		if end := strings.IndexFunc(part, notLetter); end >= 0 {
			tail = part[:end]
		}
		first, _ := utf8.DecodeRuneInString(tail)
		if tail == "" || unicode.IsUpper(first) && head != strings.ToUpper(head) || compounds[strings.ToLower(head+"-"+tail)] {
			out.WriteByte('-')
		}
		out.WriteString(part)
	}
	return out.String()
}

func paragraphs(page string) string {
	var lines []string
	var widths []int
	for line := range strings.SplitSeq(page, "\n") {
		if line = strings.Join(strings.Fields(line), " "); line != "" {
			lines = append(lines, line)
			widths = append(widths, utf8.RuneCountInString(line))
		}
	}
	if len(lines) == 0 {
		return ""
	}
	usual := slices.Sorted(slices.Values(widths))[len(widths)*3/5]
	var out strings.Builder
	out.WriteString(lines[0])
	for i, line := range lines[1:] {
		last, _ := utf8.DecodeLastRuneInString(lines[i])
		first, _ := utf8.DecodeRuneInString(line)
		switch {
		case !continues(lines[i], first, last, float64(widths[i])/float64(usual)):
			out.WriteByte('\n')
		case !unspaced(last) || !unspaced(first):
			out.WriteByte(' ')
		}
		out.WriteString(line)
	}
	return out.String()
}

// continues reports whether a line of prose runs on into the next, which
// begins with first. fill is its width against the page's usual one.
func continues(line string, first, last rune, fill float64) bool {
	letters, others := 0, 0
	for _, r := range line {
		if unicode.IsLetter(r) || unicode.IsMark(r) {
			letters++
		} else if r != ' ' {
			others++
		}
	}
	switch {
	case letters < 20 || letters < 4*others: // a heading, a table row or code
		return false
	case strings.ContainsRune("•◦▪–-*", first), strings.ContainsRune(".!?:;。！？{}", last):
		return false
	case unicode.IsLower(first):
		return fill > 0.6
	}
	return fill > 0.85 && !unicode.IsDigit(last) && !allCapitalized(line)
}

// allCapitalized holds for a title or a row of names.
func allCapitalized(line string) bool {
	return !slices.ContainsFunc(strings.Fields(line), func(word string) bool {
		first, _ := utf8.DecodeRuneInString(word)
		return unicode.IsLetter(first) && !unicode.IsUpper(first)
	})
}

func unspaced(r rune) bool {
	return unicode.In(r, unicode.Han, unicode.Hiragana, unicode.Katakana, unicode.Thai) || strings.ContainsRune("，、", r)
}
