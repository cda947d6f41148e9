package office

import (
	"math"
	"strconv"
	"strings"
	"time"
	"unicode"

	"github.com/xuri/nfp"
)

// A numberFormat is what a cell's format adds to the meaning of its number. The
// number itself is never rounded or grouped, and a date is written in ISO form.
type numberFormat struct {
	date, clock, elapsed, percent bool
	digits                        int // to pad to with zeros, as a postcode is
	before, after                 string
	from1904, struck              bool
}

// builtInFormat returns the code of a format that a file only names by number (ECMA-376, 18.8.30).
func builtInFormat(id int) string {
	switch {
	case id == 9, id == 10:
		return "0%"
	case id == 22:
		return "yyyy-mm-dd h:mm"
	case id == 46:
		return "[h]:mm:ss"
	case id >= 18 && id <= 21, id == 32, id == 33, id == 45, id == 47:
		return "h:mm:ss"
	case id >= 14 && id <= 17, id >= 27 && id <= 36, id >= 50 && id <= 58:
		return "yyyy-mm-dd"
	}
	return ""
}

func formatsOf(styles *node, from1904 bool) (formats []numberFormat) {
	byID := map[int]numberFormat{}
	for n := range styles.child("numFmts").all("numFmt") {
		byID[n.number("numFmtId")] = parseFormat(n.attr("formatCode"))
	}
	fonts := styles.child("fonts").children()
	for style := range styles.child("cellXfs").all("xf") {
		f, custom := byID[style.number("numFmtId")]
		if !custom {
			f = parseFormat(builtInFormat(style.number("numFmtId")))
		}
		font := style.number("fontId")
		f.from1904, f.struck = from1904, font >= 0 && font < len(fonts) && isOn(fonts[font].child("strike"))
		formats = append(formats, f)
	}
	return formats
}

func parseFormat(code string) (f numberFormat) {
	const longestCode = 255
	if code == "" || len(code) > longestCode {
		return f
	}
	parser := nfp.NumberFormatParser()
	sections := parser.Parse(code)
	if len(sections) == 0 {
		return f
	}
	var literals [2]string // before and after the digits
	side, scaled := 0, false
	tokens := sections[0].Items
	for i, token := range tokens {
		switch token.TType {
		case nfp.TokenTypeDateTimes:
			letter := strings.ToLower(token.TValue)
			f.clock = f.clock || strings.ContainsAny(letter, "hs")
			f.date = f.date || strings.ContainsAny(letter, "yde") || strings.HasPrefix(letter, "mmm")
		case nfp.TokenTypeElapsedDateTimes:
			f.elapsed = true
		case nfp.TokenTypePercent:
			f.percent = true
		case nfp.TokenTypeZeroPlaceHolder, nfp.TokenTypeHashPlaceHolder, nfp.TokenTypeGeneral:
			if side = 1; len(tokens) == 1 && token.TType == nfp.TokenTypeZeroPlaceHolder {
				f.digits = len(token.TValue)
			}
		case nfp.TokenTypeCurrencyLanguage:
			for _, part := range token.Parts {
				if part.Token.TType == nfp.TokenSubTypeCurrencyString {
					literals[side] += part.Token.TValue
				}
			}
		case nfp.TokenTypeLiteral:
			literals[side] += token.TValue
		}
		// A comma after the last digit shows thousands, and the unit that follows is then that of the shown number.
		last := i+1 == len(tokens) || !strings.ContainsAny(tokens[i+1].TValue, "0#")
		scaled = scaled || strings.HasPrefix(token.TValue, ",") && last
	}
	isUnit := func(r rune) bool { return unicode.IsLetter(r) || unicode.Is(unicode.Sc, r) }
	if f.before = strings.Trim(literals[0], " ()-"); !strings.ContainsFunc(f.before, isUnit) {
		f.before = ""
	}
	if strings.ContainsFunc(literals[1], isUnit) && !scaled {
		f.after = " " + strings.Trim(literals[1], " ()-")
	}
	return f
}

func (f numberFormat) show(stored string) string {
	n, err := strconv.ParseFloat(stored, 64)
	const lastDay = 2958465 // 9999-12-31
	switch isTime := f.date || f.clock || f.elapsed; {
	case err != nil:
		return stored
	case isTime && n >= 0 && n <= lastDay:
		return f.moment(n)
	case f.percent:
		return decimal(100*n) + "%"
	}
	text := decimal(math.Abs(n))
	text = f.before + strings.Repeat("0", max(0, f.digits-len(text))) + text + f.after
	if n < 0 {
		return "-" + text
	}
	return text
}

// decimal keeps the 15 figures that a spreadsheet works with, so that 0.1+0.2 is 0.3.
func decimal(n float64) string {
	short := strconv.FormatFloat(n, 'g', 15, 64)
	if size := math.Abs(n); size < 1e-9 || size > 1e20 {
		return short
	}
	n, _ = strconv.ParseFloat(short, 64)
	return strconv.FormatFloat(n, 'f', -1, 64)
}

func (f numberFormat) moment(days float64) string {
	seconds := int64(math.Round(days * 86400))
	epoch := time.Date(1899, time.December, 30, 0, 0, 0, 0, time.UTC)
	if f.from1904 {
		epoch = time.Date(1904, time.January, 1, 0, 0, 0, 0, time.UTC)
	} else if days < 60 { // spreadsheets count a 29 February 1900
		epoch = epoch.AddDate(0, 0, 1)
	}
	t := time.Unix(epoch.Unix()+seconds, 0).UTC()
	switch {
	case f.elapsed:
		return strconv.FormatInt(seconds/3600, 10) + t.Format(":04:05")
	case !f.date:
		return t.Format(time.TimeOnly)
	case f.clock:
		return t.Format(time.DateTime)
	}
	return t.Format(time.DateOnly)
}
