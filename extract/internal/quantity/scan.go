package quantity

import (
	"math"
	"regexp"
	"strconv"
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"github.com/readback-mcp/readback/extract/value/words"
)

// numeralPattern's groups are the digits with their separators, an exponent of ten, and a power.
var numeralPattern = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`^(\.?\p{Nd}+(?:[.,'’٫٬．]\p{Nd}+|[ \x{a0}\x{202f}\x{2009}]\d{3}\b)*)` +
		`(?:[eE]([-+]?\d{1,3})\b|(\^[-−]?\d{1,3}|⁻?[⁰¹²³⁴-⁹]{1,3}))?`)
})

// maxNumeral is the most bytes that are read as one number.
const maxNumeral = 200

// Scan returns the numbers that text writes in digits, in order. mark is its decimal mark,
// a point or a comma; see [DecimalMark].
//
// A minus may stand on either side of a currency. The hyphen of "A-12" and "10-20" is none, and
// the digits of a name such as "utf8" are no number.
func Scan(text string, mark rune) []Quantity {
	var all []Quantity
	for at, taken := 0, 0; at < len(text); {
		r, size := utf8.DecodeRuneInString(text[at:])
		if !unicode.IsDigit(r) {
			at += size
			continue
		}
		if hasBarePoint(text[:at]) {
			at--
		}
		q := readNumeral(text, at, mark)
		if !continuesName(text[:at]) {
			q.readBefore(text, taken)
			q.readAfter(text)
			all, taken = append(all, q), q.End
		}
		at = q.End
	}
	return all
}

func hasBarePoint(before string) bool {
	before, ok := strings.CutSuffix(before, ".")
	r, _ := utf8.DecodeLastRuneInString(before)
	return ok && (before == "" || unicode.In(r, unicode.White_Space, unicode.Sc) || strings.ContainsRune("-−(=", r))
}

// continuesName reports whether digits after this text belong to a name. Those of "v2" and "USD5" do not.
func continuesName(before string) bool {
	word := trailingLetters(before)
	r, _ := utf8.DecodeLastRuneInString(before)
	return r == '_' || unicode.Is(unicode.Latin, r) && !words.Among(word, "v V x USD EUR GBP Rs Rp kr")
}

func trailingLetters(text string) string {
	return text[len(strings.TrimRightFunc(text, isSpacedLetter)):]
}

var numeralMarks = strings.NewReplacer("’", "'", "٬", "'", "٫", ".", "．", ".", "\u00a0", " ", "\u202f", " ", "\u2009", " ", "−", "-")

// readNumeral reads the digits at start. Of a list such as "3,5" or "Ada,93,120" it takes the first.
func readNumeral(text string, start int, mark rune) Quantity {
	m := numeralPattern().FindStringSubmatch(text[start:min(len(text), start+maxNumeral)])
	ascii := func(s string) string { return strings.Map(words.ASCIIDigit, numeralMarks.Replace(s)) }
	q := Quantity{Start: start, End: start + len(m[0]), Digits: ascii(m[0]), number: math.NaN()}
	a, ok := ParseAmount(ascii(m[1]), mark)
	if !ok && mark == ',' {
		a, ok = ParseAmount(ascii(m[1]), '.')
	}
	if cut := strings.IndexAny(m[1], ", \u00a0"); cut > 0 && (!ok || m[1][cut] == ',' && isDelimited(text, q)) {
		return readNumeral(text[:start+cut], start, mark)
	}
	if !ok {
		return q
	}
	q.setNumber(a.Whole, a.Fraction)
	if exponent, err := strconv.Atoi(m[2]); err == nil {
		q.number, _ = strconv.ParseFloat(a.String()+"e"+m[2], 64) // beyond a float it is infinite, which Float refuses
		q.step *= math.Pow10(exponent)
	}
	if power, err := strconv.Atoi(ascii(norm.NFKC.String(strings.TrimPrefix(m[3], "^")))); err == nil {
		q.number, q.figures, q.step = math.Pow(q.number, float64(power)), "", 0
	}
	return q
}

// isDelimited reports whether a comma with no space after it borders on the number, as in a line of CSV.
func isDelimited(text string, q Quantity) bool {
	after, comma := strings.CutPrefix(text[q.End:], ",")
	return strings.HasSuffix(text[:q.Start], ",") || comma && leadingLetters(after) != ""
}

// readBefore takes in the sign and currency before the digits, back to offset limit.
func (q *Quantity) readBefore(text string, limit int) {
	q.readSign(text, limit)
	before := strings.TrimSuffix(text[min(limit, q.Start):q.Start], " ")
	r, size := utf8.DecodeLastRuneInString(before)
	if code := trailingLetters(before); words.Among(code, "USD EUR GBP JPY INR") {
		size = len(code)
	} else if !unicode.Is(unicode.Sc, r) && (r != '%' || !strings.HasSuffix(text[:q.Start], "%")) { // Turkish writes %50
		return
	}
	q.Start = limit + len(before) - size
	q.Unit, _ = UnitAt(text[q.Start:])
	if q.number > 0 {
		q.readSign(text, limit)
	}
}

func (q *Quantity) readSign(text string, limit int) {
	before := text[min(limit, q.Start):q.Start]
	r, size := utf8.DecodeLastRuneInString(before)
	if !strings.ContainsRune("-−–", r) {
		if size = MinusWord(before); size == 0 {
			return
		}
	} else if previous, _ := utf8.DecodeLastRuneInString(text[:q.Start-size]); joinsByDash(previous) || limit > 0 && len(before) == size {
		return
	}
	q.Start, q.number = q.Start-size, -q.number
}

func joinsByDash(previous rune) bool {
	return isSpacedLetter(previous) || unicode.IsDigit(previous) || strings.ContainsRune("-)]", previous)
}

// MinusWord returns the size in bytes of the word for minus with which text ends, or 0.
func MinusWord(text string) int {
	trimmed := strings.TrimSuffix(text, " ")
	if word := trailingLetters(trimmed); words.Among(strings.ToLower(word), "minus negative минус мінус eksi 영하 마이너스") {
		return len(text) - len(trimmed) + len(word)
	}
	for word := range strings.FieldsSeq("零下 マイナス ติดลบ") {
		if strings.HasSuffix(trimmed, word) {
			return len(text) - len(trimmed) + len(word)
		}
	}
	return 0
}

// readAfter takes in the scale and unit after the number.
func (q *Quantity) readAfter(text string) {
	power, size := ScaleAt(text[q.End:])
	attached := leadingLetters(text[q.End:])
	if size == 0 {
		power, size = scaleLetter(attached, q.Unit.Kind != ""), len(attached)
	}
	if power != 0 {
		q.Scale, q.End = power, q.End+size
	}
	decade := attached == "s" && len(q.Digits) == 4 && strings.HasSuffix(q.Digits, "0")
	if q.Unit.Kind != "" || decade {
		return
	}
	rest := trimOneSpace(strings.TrimPrefix(text[q.End:], "-"))
	unit, size := UnitAt(rest)
	// In "3 $5 bills" the currency is the next number's.
	if next, _ := utf8.DecodeRuneInString(rest[size:]); size > 0 && !unicode.IsDigit(next) {
		q.Unit, q.End = unit, len(text)-len(rest)+size
	}
}

// DecimalMark is a comma if more of the numbers in the texts need one than need a point.
func DecimalMark(texts ...string) rune {
	lead := 0
	for _, text := range texts {
		for run := range strings.FieldsFuncSeq(text, func(r rune) bool { return !strings.ContainsRune("0123456789.,", r) }) {
			run = strings.Trim(run, ".,")
			_, withPoint := ParseAmount(run, '.')
			if _, withComma := ParseAmount(run, ','); withComma && !withPoint {
				lead++
			} else if withPoint && !withComma {
				lead--
			}
		}
	}
	if lead > 0 {
		return ','
	}
	return '.'
}
