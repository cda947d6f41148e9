package value

import (
	"cmp"
	"html"
	"regexp"
	"strconv"
	"strings"
	"sync"
	"time"

	"github.com/readback-mcp/readback/extract/value/words"
)

// Carried reports whether data, a value of a request or of a server's record,
// means what a field of format f shows. It reads the field as [Compare] does,
// and allows for how programs write values: dates as instants, numbers without
// grouping, telephone numbers with a calling code, and text as markup.
func Carried(shown, data string, f Format) bool {
	if shown == data {
		return true
	}
	if same, decided := carriedMoment(shown, data, f); decided {
		return same
	}
	if same, decided := carriedNumber(shown, data, f); decided {
		return same
	}
	f.Layout, f.Locale = "", Locale{}
	switch {
	case f.Type == "password":
		return false
	case f.Shape == Line && strings.Contains(data, "://"):
		f.Type = "url"
	}
	return Compare(shown, data, f) != Different || carriedPhone(shown, data) || carriedMarkup(shown, data, f.Shape)
}

// carriedNumber reads shown in the page's notation, and data in that of programs.
func carriedNumber(shown, data string, f Format) (same, decided bool) {
	mark := f.Locale.mark()
	if f.Type == "number" || f.Type == "range" {
		mark = '.'
	}
	a, aOK := readAmount(strings.Map(words.ASCIIDigit, words.Squash(shown)), mark)
	b, bOK := readAmount(words.Squash(data), '.')
	return a.Equals(b) || carriedPhone(shown, data), aOK && bOK && f.Shape != Source
}

// InCents reports whether data is the amount that a field shows, times a hundred.
func InCents(shown, data string, f Format) bool {
	a, ok := readAmount(words.Squash(shown), f.Locale.mark())
	cents := strings.TrimLeft(a.Whole+(a.Fraction + "00")[:2], "0")
	return ok && len(a.Fraction) <= 2 && !a.Negative && cmp.Or(cents, "0") == data
}

// carriedMoment decides if shown is a date. One that reads two ways on its page is the same as nothing.
func carriedMoment(shown, data string, f Format) (same, decided bool) {
	day, clock, timed := SplitMoment(shown)
	if !timed {
		day = shown
	}
	readings, _ := readDate(day, f.Layout.Order())
	if len(readings) > 1 && f.Locale.Order != "" {
		readings, _ = readDate(day, f.Locale.Order)
	}
	if len(readings) != 1 {
		return false, len(readings) > 1
	}
	d := readings[0]
	if instant, ok := parseInstant(data); ok {
		meant := time.Date(d.Year, time.Month(d.Month), max(d.Day, 1), clock.Hour, clock.Minute, clock.Second, 0, time.UTC)
		return inSomeZone(instant, meant) || !timed && instant.Format(time.DateOnly) == d.String(), true
	}
	want := d.String()
	if timed {
		want += " " + clock.String()
	} else if day, at, ok := SplitMoment(data); ok && at == (Clock{}) {
		data = day
	}
	same, _ = compareDates(want, data, Format{Layout: f.Layout, Locale: f.Locale})
	if !same {
		same, _ = compareDates(want, data, Format{})
		readings, _ = readDate(data, "")
		same = same && len(readings) <= 1
	}
	return same, true
}

func parseInstant(text string) (time.Time, bool) {
	if number, err := strconv.ParseInt(text, 10, 64); err == nil && len(text) > 10 {
		return time.UnixMilli(number).UTC(), true
	} else if err == nil && len(text) > 8 {
		return time.Unix(number, 0).UTC(), true
	}
	instant, err := time.Parse(time.RFC3339, text)
	return instant, err == nil
}

func inSomeZone(instant, local time.Time) bool {
	const widestZone = 14 * time.Hour
	offset := instant.Sub(local)
	return offset.Abs() <= widestZone && offset%(15*time.Minute) == 0
}

// carriedPhone allows for a calling code in place of the trunk zero.
func carriedPhone(shown, data string) bool {
	const shortest, longestCode = 7, 3
	national, abroad, aOK := parsePhone(shown)
	full, international, bOK := parsePhone(data)
	if !aOK || !bOK || abroad || !international {
		return aOK && bOK && abroad && national == full
	}
	national = strings.TrimLeft(national, "0")
	return len(national) >= shortest && strings.HasSuffix(full, national) && len(full)-len(national) <= longestCode
}

var tags = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`</?[a-zA-Z][^<>]*>`) })

// Untagged returns the text of markup.
func Untagged(markup string) string { return html.UnescapeString(tags().ReplaceAllString(markup, "")) }

// carriedMarkup allows text to travel as HTML, and rich text as Markdown too.
func carriedMarkup(shown, data string, shape Shape) bool {
	marks := ""
	switch {
	case shape == Paragraphs:
		marks = "*_#>`'=\\-"
	case shape == Source || !strings.ContainsAny(data, "<&"):
		return false
	}
	bare := func(text string) string {
		return strings.Join(strings.FieldsFunc(words.Squash(text), func(r rune) bool { return r == ' ' || strings.ContainsRune(marks, r) }), "")
	}
	return bare(shown) != "" && bare(shown) == bare(Untagged(data))
}
