package extract

import (
	"strings"
	"unicode"

	"github.com/readback-mcp/readback/extract/internal/chars"
)

const hanNumerals = "〇零一二三四五六七八九十百千万萬亿億兆两兩"

// opens reports whether a quote may begin at word i with the symbols lead,
// and if not, why. What the quote leaves out must not belong to its first word.
func (w *words) opens(i int, lead string) Reason {
	gap := w.gap(i)
	left, ok := agree(gap, lead, true)
	makesSign := w.class(i).numeric() && isMinus(" "+lead) && strings.HasSuffix(gap, " ")
	if !ok || makesSign {
		return SymbolsDiffer
	}
	if w.cutsBefore(i, left, gap[len(left):]) {
		return CutsWord
	}
	return ""
}

// cutsBefore judges a quote that takes some of the symbols before word i and has left the others.
func (w *words) cutsBefore(i int, left, taken string) bool {
	// "million people" is whole words, though "5" is not the whole of "5 million".
	wholeWord := w.gap(i) == " " && !w.class(i).numeric()
	switch r := chars.Last(left); {
	case taken == "" && w.joined(i) && !wholeWord:
		return true
	case left == "", chars.Last(w.rawGap(i)) == '。':
		return false
	case isOperator(r) && isOperator(chars.First(taken)):
		return true
	case w.class(i).numeric() && !strings.ContainsAny(taken, spacing+"(["):
		return endsInSign(left, i > 0) || taken == "" && w.percentBefore(i)
	case taken == "" && w.class(i) == letter && (i == 0 || strings.ContainsAny(left, spacing+"(=")):
		return strings.ContainsRune("!¬~_", r) || r == '-' && w.isLower(i)
	}
	return false
}

func isOperator(r rune) bool { return strings.ContainsRune(operators, r) }

func (w *words) isLower(i int) bool { return unicode.IsLower(chars.First(w.span(i, i+1))) }

// endsInSign reports whether the symbols before a number change what it says.
func endsInSign(symbols string, afterWord bool) bool {
	r := chars.Last(symbols)
	fullStop := r == '.' && !strings.ContainsRune(spacing+operators+"([$", chars.Last(symbols[:len(symbols)-1]))
	// A dash or a point that follows a word is punctuation, and a sign or a decimal mark otherwise.
	if afterWord && (symbols == "—" || fullStop) {
		return false
	}
	compares := r == '=' && strings.ContainsRune("<>!", chars.Last(symbols[:len(symbols)-1]))
	return compares || strings.ContainsRune("-—+±~≈<>^."+negativeMarks, r) || unicode.Is(unicode.Sc, r)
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
	if w.cutsAfter(i, gap[:len(gap)-len(left)], left) {
		return CutsWord
	}
	return ""
}

func (w *words) cutsAfter(i int, taken, left string) bool {
	switch r := chars.First(left); {
	case w.joined(i) && (taken == "" || w.class(i).numeric()):
		return true
	case taken != "":
		return isOperator(r) && isOperator(chars.Last(taken)) && r != '!'
	case r == '+', r == '#':
		return true
	case r == '^':
		return w.class(i-1).numeric() || len(w.key(i-1)) <= 3 // after a longer word, a raised number is a footnote
	}
	return w.class(i-1).numeric() && strings.ContainsRune("%‰", chars.First(strings.TrimLeft(left, " ")))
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
		apart := strings.ContainsAny(gap, spacing+`"()[];`) || strings.Contains(gap, "..")
		return !apart || w.grouped(i) || after == fraction && gap == " "
	case gap == "-\n", gap == ".":
		return after == letter && w.isLower(i)
	case gap == "+":
		return w.key(i-1) == "e" && after == digit
	case gap == "'":
		elided := w.key(i-1) == "l" || w.key(i-1) == "qu" || w.key(i-1) == "d" && len(w.key(i)) > 2
		return w.key(i) != "s" && !elided
	}
	return false
}

// grouped reports whether word i continues a number written as "12 500".
func (w *words) grouped(i int) bool {
	digits := w.class(i-1) == digit && w.class(i) == digit
	return digits && len(w.key(i-1)) <= 3 && len(w.key(i)) == 3 && w.gap(i) == " "
}

func (w *words) numeral(i int) bool {
	return w.class(i).numeric() || strings.Contains(hanNumerals, w.key(i))
}
