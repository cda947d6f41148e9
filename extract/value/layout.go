package value

import (
	"fmt"
	"regexp"
	"strconv"
	"strings"
	"sync"
	"time"

	"github.com/readback-mcp/readback/extract/value/words"
)

// A Layout is a date format that a field states, spelled with y, m and d:
// "dd.mm.yyyy". The empty Layout means that it states none.
type Layout string

var layoutPattern = sync.OnceValue(func() *regexp.Regexp {
	const part = `(?:d{1,2}|m{1,4}|y{2,4}|jjjj|jj|tt|aaaa|aa|gg|rrrr|pp|kk|vvvv|дд|мм|гггг|гг)`
	return regexp.MustCompile(`(?:^|[^\pL])(` + part + `(?: ?[-./ ] ?` + part + `){1,2}|yyyy[年년] ?mm?[月월] ?dd?[日일]|yyyymmdd|ddmmyyyy|mmddyyyy|mmyy)(?:$|[^\pL])`)
})

var examplePattern = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`\b(\d{1,4})([-./ ])(\d{1,2})[-./ ](\d{4}|\d\d)\b`)
})

// FindLayout returns the first format that the hints state, in letters
// ("TT.MM.JJJJ") or by an example that reads one way ("27/03/2007").
func FindLayout(hints ...string) Layout {
	for _, hint := range hints {
		if !strings.ContainsAny(hint, "mMkKмМyY") {
			continue
		}
		if m := layoutPattern().FindStringSubmatch(words.Fold(hint)); m != nil {
			if l := spell(m[1]); strings.Contains(l.Order(), "y") && strings.Contains(l.Order(), "m") {
				return l
			}
		}
	}
	for _, hint := range hints {
		m := examplePattern().FindStringSubmatch(hint)
		if m == nil {
			continue
		}
		if m[2] == "." && len(m[1]) <= 2 && len(m[4]) == 4 { // with points, the day is always first
			if readings, _ := readDate(m[0], "dmy"); len(readings) == 1 {
				return "dd.mm.yyyy"
			}
		}
		d, err := ParseDate(m[0])
		if err != nil || d.Day == d.Month {
			continue
		}
		parts := []string{"dd", "mm", "yyyy"}
		if first, _ := strconv.Atoi(m[1]); first == d.Year {
			parts = []string{"yyyy", "mm", "dd"}
		} else if first == d.Month {
			parts = []string{"mm", "dd", "yyyy"}
		}
		return Layout(strings.Join(parts, m[2]))
	}
	return ""
}

// spell translates a format's letters. JJ is the day in French and the year in
// German and Dutch, so it depends on whether something else is the day.
func spell(format string) Layout {
	jj := "dd"
	if strings.ContainsAny(format, "td") {
		jj = "yy"
	}
	if strings.Contains(format, "y") { // AA is the month in Turkish, and elsewhere the year
		format = strings.Replace(format, "aa", "mm", 1)
	}
	return Layout(strings.NewReplacer("jjjj", "yyyy", "jj", jj, "t", "d", "g", "d", "p", "d", "д", "d",
		"k", "m", "м", "m", "a", "y", "r", "y", "v", "y", "г", "y").Replace(format))
}

// Order returns the order of the parts, such as "dmy".
func (l Layout) Order() string {
	order := ""
	for _, r := range l {
		if strings.ContainsRune("ymd", r) && !strings.ContainsRune(order, r) {
			order += string(r)
		}
	}
	return order
}

func (l Layout) shortYear() bool { return l != "" && !strings.Contains(string(l), "yyy") }

// Takes reports whether the layout has exactly the parts that d has.
func (l Layout) Takes(d Date) bool {
	return l != "" && strings.Contains(string(l), "d") == (d.Day != 0)
}

// Write returns d in the layout.
func (l Layout) Write(d Date) string {
	month := time.Month(d.Month).String()
	return strings.NewReplacer(
		"yyyy", fmt.Sprintf("%04d", d.Year), "yy", fmt.Sprintf("%02d", d.Year%100),
		"mmmm", month, "mmm", month[:3], "mm", fmt.Sprintf("%02d", d.Month), "m", strconv.Itoa(d.Month),
		"dd", fmt.Sprintf("%02d", d.Day), "d", strconv.Itoa(d.Day),
	).Replace(string(l))
}

// Holds reports whether text is a real date that is already written in the layout.
func (l Layout) Holds(text string) bool {
	readings, _ := readDate(text, l.Order())
	return len(readings) == 1 && l.Takes(readings[0]) && l.Write(readings[0]) == text
}

// Spellings returns the numeric ways to write d that a field which states no
// format could not take for another day: in the locale's order, or in any if
// the numbers tell the day from the month.
func (l Locale) Spellings(d Date) []string {
	layouts := map[string][]Layout{"dmy": {"dd/mm/yyyy", "dd.mm.yyyy"}, "mdy": {"mm/dd/yyyy"}, "ymd": {"yyyy/mm/dd"}}[l.Order]
	if l.Order == "" && (d.Day > 12 || d.Day == d.Month) {
		layouts = []Layout{"dd/mm/yyyy", "mm/dd/yyyy", "dd.mm.yyyy"}
	}
	var all []string
	for _, layout := range layouts {
		if layout.Takes(d) {
			all = append(all, layout.Write(d))
		}
	}
	return all
}
