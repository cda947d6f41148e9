package workflow

import (
	"html"
	"math/big"
	"slices"
	"strconv"
	"strings"
	"time"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"github.com/readback-mcp/readback/workflow/internal/words"
)

// tidy removes what no server cares about: case, spacing and the form of
// composed characters.
func tidy(text string) string {
	return strings.ToLower(strings.Join(strings.Fields(norm.NFC.String(text)), " "))
}

// same reports whether sent is a spelling of shown that an honest page could
// have made.
func same(shown, sent string) bool {
	a, b := tidy(shown), tidy(sent)
	switch {
	case a == b:
		return true
	case a == "" || b == "":
		return false
	case strings.ContainsAny(b, "<&") && unspace(a) == unspace(tidy(html.UnescapeString(untag(sent)))):
		return true
	case b == "https://"+a, b == "http://"+a, b == a+"/":
		return true
	}
	if equal, both := sameNumber(a, b); both {
		return equal || samePhone(a, b)
	}
	return sameDate(a, b) || samePhone(a, b) || !strings.ContainsAny(a, "@.,") && strings.ContainsFunc(a, unicode.IsDigit) && bare(a) == bare(b)
}

func unspace(text string) string { return strings.ReplaceAll(text, " ", "") }

// bare drops the separators that masks put in codes.
func bare(text string) string {
	return strings.Map(func(r rune) rune {
		if strings.ContainsRune(" -/():", r) {
			return -1
		}
		return r
	}, text)
}

func untag(text string) string {
	var out strings.Builder
	for {
		before, rest, ok := strings.Cut(text, "<")
		out.WriteString(before)
		if !ok {
			return out.String()
		}
		_, text, _ = strings.Cut(rest, ">")
	}
}

func digits(text string) string {
	return strings.Map(func(r rune) rune {
		if r < '0' || r > '9' {
			return -1
		}
		return r
	}, text)
}

// amounts returns the numbers that text can mean: "1,200" is two.
func amounts(text string) []*big.Rat {
	const maxLength = 40
	text = strings.Map(func(r rune) rune {
		if unicode.IsSpace(r) || unicode.Is(unicode.Sc, r) || r == '%' || r == '\'' {
			return -1
		}
		return r
	}, text)
	unsigned := strings.TrimPrefix(text, "-")
	if len(text) > maxLength || digits(text) == "" || strings.Trim(unsigned, "0123456789.,") != "" {
		return nil
	}
	var all []*big.Rat
	for _, marks := range [][2]string{{",", "."}, {".", ","}} {
		whole, fraction, _ := strings.Cut(text, marks[1])
		groups := strings.Split(whole, marks[0])
		if len(groups) > 1 && len(groups[len(groups)-1]) != 3 || digits(fraction) != fraction {
			continue
		}
		if number, ok := new(big.Rat).SetString(strings.Join(groups, "") + "." + fraction + "0"); ok {
			all = append(all, number)
		}
	}
	return all
}

func sameNumber(a, b string) (equal, both bool) {
	left, right := amounts(a), amounts(b)
	if len(left) == 0 || len(right) == 0 {
		return false, false
	}
	if len(a) > 2 && a[0] == '0' && digits(a) == a { // a postcode's leading zero is a digit
		return a == digits(b), true
	}
	return slices.ContainsFunc(left, func(x *big.Rat) bool {
		return slices.ContainsFunc(right, func(y *big.Rat) bool { return x.Cmp(y) == 0 })
	}), true
}

// inCents reports whether sent is shown times a hundred.
func inCents(shown, sent string) bool {
	return slices.ContainsFunc(amounts(shown), func(x *big.Rat) bool { return x.Mul(x, big.NewRat(100, 1)).RatString() == sent })
}

// samePhone allows for a mask, and for a country code in place of the trunk zero.
func samePhone(a, b string) bool {
	const shortest, longestCode = 7, 3
	for _, text := range []string{a, b} {
		if strings.Trim(text, "0123456789+-(). ") != "" || len(digits(text)) < shortest || strings.Count(text, ".") == 1 || text[0] == '-' {
			return false
		}
	}
	x, y := digits(a), digits(b)
	national := strings.TrimLeft(x, "0")
	return x == y || b[0] == '+' && strings.HasSuffix(y, national) && len(y)-len(national) <= longestCode
}

var dateLayouts = []string{
	"2006-1-2", "2006/1/2", "2.1.2006", "1/2/2006", "2/1/2006", "2-1-2006", "1-2-2006", "20060102", "2 1 2006",
	"January 2, 2006", "Jan 2, 2006", "2 January 2006", "2 Jan 2006", "Mon Jan 2 2006",
	"2006-01-02T15:04", "2006-01-02 15:04", "2006-01-02T15:04:05", "2006-01-02 15:04:05", "15:04", "15:04:05", "3:04 PM",
}

func dates(text string) []time.Time {
	var all []time.Time
	if len(text) > 30 || digits(text) == "" {
		return nil
	}
	for _, layout := range dateLayouts {
		if date, err := time.Parse(layout, strings.ToUpper(text)); err == nil {
			all = append(all, date)
		}
	}
	return all
}

// sameDate also takes an instant for a date, if it is that date's start in some
// time zone.
func sameDate(a, b string) bool {
	const widestZone = 14 * time.Hour
	left := dates(a)
	if len(left) == 0 {
		return false
	}
	instant, err := time.Parse(time.RFC3339, strings.ToUpper(b))
	if number, notNumber := strconv.ParseInt(b, 10, 64); notNumber == nil && len(b) > 8 {
		instant, err = time.Unix(number, 0), nil
		if len(b) > 10 {
			instant = time.UnixMilli(number)
		}
	}
	return slices.ContainsFunc(left, func(date time.Time) bool {
		near := err == nil && (instant.Sub(date).Abs() <= widestZone && instant.Sub(date)%(15*time.Minute) == 0 ||
			date.Hour() == 0 && instant.Format(time.DateOnly) == date.Format(time.DateOnly))
		return near || slices.ContainsFunc(dates(b), date.Equal)
	})
}

// holds reports whether text has part in it as whole words.
func holds(text, part string) bool {
	part = words.Fold(part)
	if words.Unspaced(part) {
		return strings.Contains(words.Fold(text), part)
	}
	return part != "" && strings.Contains(" "+words.Fold(text)+" ", " "+part+" ")
}

// distinctive reports whether finding text somewhere is unlikely to be chance.
func distinctive(text string) bool {
	folded := words.Fold(text)
	return len(folded) >= 3 && !yes.Is(folded) && !no.Is(folded)
}

var (
	yes = words.NewList(`true|on|1|yes|y|checked`)
	no  = words.NewList(`false|off|0|no|n|null`)
)
