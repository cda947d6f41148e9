package extract

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"github.com/readback-mcp/readback/extract/internal/chars"
)

const (
	spacing   = " \n"
	quoteMark = `"'`
	operators = "+-*/=<>!&|^~%±×÷≈¬"
)

// gap is what stands between words i-1 and i, with typographic variants
// folded: spacing is " ", or "\n" where a line or cell ends, and "—" is any
// long dash.
func (w *words) gap(i int) string {
	raw := w.rawGap(i)
	if raw == " " && w.class(i) != raised {
		return raw
	}
	var b strings.Builder
	// Struck-out text is marked in a page's text, so that the sentence shows it.
	for _, r := range strings.ReplaceAll(raw, strikeMark, "") {
		b.WriteString(foldSymbol(r))
	}
	if w.class(i) == raised && !strings.Contains(b.String(), "^") {
		b.WriteByte('^')
	}
	return b.String()
}

func foldSymbol(r rune) string {
	switch r {
	case '\n', '\r', '\t', '\f', '\u2028', '\u2029':
		return "\n"
	case '•', '◦', '▪', '‣', '¶':
		return " "
	case '‘', '’', '‚', '‛', '‹', '›', 'ʼ', '′', '´':
		return "'"
	case '“', '”', '„', '‟', '«', '»', '″', '「', '」', '『', '』', '〝', '〞':
		return `"`
	case '‐', '‑', '‒', '−', '־':
		return "-"
	case '–', '—', '―', '⸺':
		return "—"
	case '。', '｡', '۔', '٫':
		return "."
	case '、', '､', '،', '٬':
		return ","
	case '؟':
		return "?"
	case '؛':
		return ";"
	case '٪':
		return "%"
	case '⁄', '∕':
		return "/"
	case '≤':
		return "<="
	case '≥':
		return ">="
	case '≠':
		return "!="
	case '⁻':
		return "^-"
	case '⁺':
		return "^+"
	case '⋯':
		return "..."
	}
	switch {
	case unicode.IsSpace(r):
		return " "
	case unicode.IsControl(r), classOf(r) == invisible:
		return ""
	case r < utf8.RuneSelf:
		return string(r)
	}
	return norm.NFKC.String(string(r))
}

func without(s, cutset string) string {
	return strings.Map(func(r rune) rune {
		if strings.ContainsRune(cutset, r) {
			return -1
		}
		return r
	}, s)
}

// agree compares the symbols of a quote with those at the start of page, or
// with backward at its end, and returns the part of page beyond them. Spacing
// and quotation marks do not count, and a long dash equals a run of hyphens.
func agree(page, quote string, backward bool) (rest string, ok bool) {
	next, trim, cut := chars.First, strings.TrimLeft, strings.CutPrefix
	if backward {
		next, trim, cut = chars.Last, strings.TrimRight, strings.CutSuffix
	}
	dashes := func(s string) (string, bool) {
		for _, d := range []string{"——", "—", "----", "---", "--", "-"} {
			if rest, ok := cut(s, d); ok {
				return rest, true
			}
		}
		return s, false
	}
	for {
		if quote = trim(quote, spacing+quoteMark); quote == "" {
			return page, true
		}
		page = trim(page, spacing+quoteMark)
		r := next(quote)
		if r == '—' || next(page) == '—' {
			var inQuote bool
			quote, inQuote = dashes(quote)
			if page, ok = dashes(page); !ok || !inQuote {
				return "", false
			}
			continue
		}
		if page, ok = cut(page, string(r)); !ok {
			return "", false
		}
		quote, _ = cut(quote, string(r))
	}
}

func sameSymbols(page, quote string) bool {
	rest, ok := agree(page, quote, false)
	return ok && strings.Trim(rest, spacing+quoteMark) == ""
}

// sameGap reports whether the page's gap before word i says what the quote's
// gap before word j says.
func sameGap(page *words, i int, quote *words, j int) bool {
	p, q := page.gap(i), quote.gap(j)
	if p == q {
		return true
	}
	before, after := page.class(i-1), page.class(i)
	if before.numeric() && after.numeric() && (isSeparator(p) || isSeparator(q)) {
		return false // "1,500" is one number and "1, 500" two
	}
	if before.numeric() && page.measures(i) && chars.First(p) != chars.First(strings.Replace(q, "''", `"`, 1)) {
		return false
	}
	if after.numeric() && (isPoint(p) != isPoint(q) || isMinus(p) != isMinus(q) && before != unspaced) {
		return false
	}
	if sameSymbols(p, q) {
		return true
	}
	// Where the page ends a line or a cell, a quote may carry the Markdown for that.
	if !strings.Contains(p, "\n") {
		return false
	}
	q = without(q, "|#")
	if !before.numeric() || !after.numeric() {
		q = strings.NewReplacer(" - ", " ", " * ", " ").Replace(q)
	}
	return sameSymbols(without(p, "|#"), q)
}

func isSeparator(gap string) bool { return gap == "." || gap == "," || gap == "'" }

// isPoint reports whether a gap ends in the decimal point of a number such as .5.
func isPoint(gap string) bool { return strings.HasSuffix(gap, " .") }

// isMinus reports whether a gap ends in a sign, as opposed to a dash between words.
func isMinus(gap string) bool {
	before := strings.TrimRight(gap, "-—")
	return before != gap && strings.ContainsRune(spacing+"([=,:", chars.Last(before))
}

// measures reports whether the gap before word i opens with a mark for feet,
// inches or minutes, rather than with the end of a quotation.
func (w *words) measures(i int) bool {
	if !strings.ContainsRune(quoteMark, chars.First(w.gap(i))) {
		return false
	}
	if r := chars.First(w.rawGap(i)); r == '′' || r == '″' {
		return true
	}
	for j := i - 1; j >= max(0, i-200); j-- {
		gap := w.gap(j)
		if strings.ContainsAny(gap, quoteMark) && !w.class(j-1).numeric() && (j == 0 || gap != "'") {
			return false
		}
		if strings.Contains(gap, "\n") {
			break
		}
	}
	return true
}

// sameDots tells Turkish ı from i, which fold alike because both have I as a capital.
func sameDots(a, b string) bool {
	x, y := []rune(a), []rune(b)
	for i := range min(len(x), len(y)) {
		if x[i] == 'ı' && y[i] == 'i' || x[i] == 'i' && y[i] == 'ı' {
			return false
		}
	}
	return true
}
