package extract

import (
	"strings"
	"unicode"
)

const hanNumerals = "〇零一二三四五六七八九十百千万萬亿億兆两兩"

// opens reports whether a quote may begin at word i with the symbols lead,
// and if not, why. What the quote leaves out must not belong to its first word.
func (w *words) opens(i int, lead string) Reason {
	gap := w.gap(i)
	left, ok := agree(gap, lead, true)
	if !ok || w.class(i).numeric() && isMinus(" "+lead) && strings.HasSuffix(gap, " ") {
		return SymbolsDiffer
	}
	taken := gap[len(left):]
	// "million people" is whole words, though "5" is not the whole of "5 million".
	if taken == "" && w.joined(i) && (gap != " " || w.class(i).numeric()) {
		return CutsWord
	}
	r := lastRune(left)
	switch {
	case left == "", lastRune(w.rawGap(i)) == '。':
	case strings.ContainsRune(operators, r) && strings.ContainsRune(operators, firstRune(taken)):
		return CutsWord
	case w.class(i).numeric() && !strings.ContainsAny(taken, spacing+"(["):
		// A dash or a point that follows a word is punctuation, and a sign or a decimal mark otherwise.
		follows := i > 0 && (left == "—" || r == '.' && !strings.ContainsRune(spacing+operators+"([$", lastRune(left[:len(left)-1])))
		if !follows && strings.ContainsRune("-—+±~≈<>^."+negativeMarks, r) || unicode.Is(unicode.Sc, r) || taken == "" && w.unitBefore(i) == '%' ||
			strings.HasSuffix(left, "<=") || strings.HasSuffix(left, ">=") || strings.HasSuffix(left, "!=") {
			return CutsWord
		}
	case taken == "" && w.class(i) == letter && (i == 0 || strings.ContainsAny(left, spacing+"(=")):
		if strings.ContainsRune("!¬~_", r) || r == '-' && unicode.IsLower(firstRune(w.span(i, i+1))) {
			return CutsWord
		}
	}
	return ""
}

// closes is the counterpart of opens for a quote that ends before word i.
func (w *words) closes(i int, trail string) Reason {
	gap := w.gap(i)
	left, ok := agree(gap, trail, false)
	if !ok {
		if strings.Contains(trail, "..") {
			return SymbolsDiffer // an ellipsis has rules of its own
		}
		// Writers close a quotation with their own sentence's punctuation.
		if left, ok = agree(gap, strings.TrimRight(trail, ".,;:"+spacing+quoteMark), false); !ok {
			return SymbolsDiffer
		}
	}
	taken := gap[:len(gap)-len(left)]
	r := firstRune(left)
	switch {
	case w.joined(i) && (taken == "" || w.class(i).numeric()):
		return CutsWord
	case strings.ContainsRune(operators, r) && strings.ContainsRune(operators, lastRune(taken)) && r != '!':
		return CutsWord
	case taken != "":
	case r == '+', r == '#', r == '^' && (w.class(i-1).numeric() || len(w.key(i-1)) <= 3):
		return CutsWord // after a longer word, a raised number is a footnote
	case w.class(i - 1).numeric():
		if r = firstRune(strings.TrimLeft(left, " ")); r == '%' || r == '‰' {
			return CutsWord
		}
	}
	return ""
}

// joined reports whether words i-1 and i are parts of one word or number.
func (w *words) joined(i int) bool {
	if i <= 0 || i >= len(w.list) {
		return false
	}
	gap, before, after := w.gap(i), w.class(i-1), w.class(i)
	switch {
	case before.numeric() && w.scales(i), after.numeric() && w.signWord(i):
		return true
	case before == unspaced || after == unspaced:
		return gap == "" && w.numeral(i-1) && w.numeral(i)
	case strings.ContainsAny(w.rawGap(i), "。、，"):
		return false
	case gap == "", gap == "-", gap == "_":
		return true
	case before.numeric() && after.numeric():
		return w.grouped(i) || after == fraction && gap == " " ||
			!strings.ContainsAny(gap, spacing+`"()[];`) && !strings.Contains(gap, "..")
	case gap == "-\n":
		return after == letter && unicode.IsLower(firstRune(w.span(i, i+1)))
	case gap == "+":
		return w.key(i-1) == "e" && after == digit
	case gap == "'":
		elided := w.key(i-1) == "l" || w.key(i-1) == "qu" || w.key(i-1) == "d" && len(w.key(i)) > 2
		return w.key(i) != "s" && !elided
	case gap == ".":
		return after == letter && unicode.IsLower(firstRune(w.span(i, i+1)))
	}
	return false
}

func (w *words) scales(i int) bool {
	scale, _ := w.scale(i)
	return scale != 0
}

// grouped reports whether word i continues a number written as "12 500".
func (w *words) grouped(i int) bool {
	return w.class(i-1) == digit && w.class(i) == digit && len(w.key(i-1)) <= 3 && len(w.key(i)) == 3 && w.gap(i) == " "
}

func (w *words) numeral(i int) bool {
	return w.class(i).numeric() || strings.Contains(hanNumerals, w.key(i))
}
