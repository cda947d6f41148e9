package value

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/readback-mcp/readback/extract/value/words"
)

// A Date is a day, or a month if Day is 0.
type Date struct{ Year, Month, Day int }

// String returns the date in ISO form.
func (d Date) String() string {
	if d.Day == 0 {
		return fmt.Sprintf("%04d-%02d", d.Year, d.Month)
	}
	return fmt.Sprintf("%04d-%02d-%02d", d.Year, d.Month, d.Day)
}

func (d Date) valid() bool {
	t := time.Date(d.Year, time.Month(d.Month), max(d.Day, 1), 0, 0, 0, 0, time.UTC)
	return d.Year > 0 && d.Year <= 9999 && int(t.Month()) == d.Month && t.Day() == max(d.Day, 1)
}

var errNoDate = errors.New("it takes a real date, such as 2026-03-04")

// dateNoise are the folded words that may stand in a spelled-out date.
const dateNoise = "st nd rd th of the de del er den le el am г года р 年 月 日 년 월 일 ngay thang nam " +
	"monday tuesday wednesday thursday friday saturday sunday mon tue tues wed thu thur thurs fri sat sun " +
	"montag dienstag mittwoch donnerstag freitag samstag sonntag lundi mardi mercredi jeudi vendredi samedi dimanche " +
	"lunes martes miercoles jueves viernes sabado domingo"

// dateParts returns the numbers in text, and the month if it is named.
func dateParts(text string) (numbers []string, month int, ok bool) {
	if len(text) > 80 || strings.ContainsAny(text, ":_+") {
		return nil, 0, false
	}
	for _, w := range words.Split(text) {
		switch {
		case w == digits(w) && len(w) <= 4:
			numbers = append(numbers, w)
		case month == 0 && months()[w] > 0:
			month = months()[w]
		case !words.Among(w, dateNoise):
			return nil, 0, false
		}
	}
	return numbers, month, true
}

// ParseDate reads an ISO, spelled-out or numeric date, or a month and year. A
// date that reads two ways gives an *AmbiguousError.
func ParseDate(text string) (Date, error) {
	readings, short := readDate(text, "")
	switch {
	case len(readings) == 0:
		return Date{}, errNoDate
	case len(readings) > 1:
		return Date{}, &AmbiguousError{fmt.Sprintf("the date could be %v or %v; write it as YYYY-MM-DD", readings[0], readings[1])}
	case short:
		return Date{}, &AmbiguousError{"the year has no century; write the date as YYYY-MM-DD"}
	}
	return readings[0], nil
}

// readDate returns every date that text can be when its parts stand in order,
// or in any usual order if that is empty. With short, the century is a guess.
func readDate(text, order string) (readings []Date, short bool) {
	numbers, month, ok := dateParts(text)
	if !ok || len(numbers) == 0 {
		return nil, false
	}
	yearFirst := len(numbers[0]) == 4
	var orders []string
	switch n := len(numbers); {
	case month > 0 && n == 1 && yearFirst:
		orders = []string{"y"}
	case month > 0 && n == 2 && yearFirst:
		orders = []string{"yd"}
	case month > 0 && n == 2:
		orders = []string{"dy"}
	case month > 0:
	case n == 2 && order != "my" && isAmountOrCode(text, numbers):
	case n == 2 && yearFirst:
		orders = []string{"ym"}
	case n == 2 && (len(numbers[1]) == 4 || order == "my"):
		orders = []string{"my"}
	case n == 3 && yearFirst:
		orders = []string{"ymd"}
	case n == 3 && len(order) == 3 && (order != "ymd" || len(numbers[2]) != 4):
		orders = []string{order}
	case n == 3:
		orders = []string{"dmy", "mdy"}
	}
	for _, o := range orders {
		d, fits := Date{Month: month}, true
		for i, part := range o {
			n, _ := strconv.Atoi(numbers[i])
			switch size := len(numbers[i]); part {
			case 'y':
				if short = size == 2; short {
					n += 2000
				}
				d.Year, fits = n, fits && size%2 == 0
			case 'm':
				d.Month, fits = n, fits && size <= 2
			case 'd':
				d.Day, fits = n, fits && size <= 2 && n > 0
			}
		}
		if fits && d.valid() && (len(readings) == 0 || readings[0] != d) {
			readings = append(readings, d)
		}
	}
	return readings, short
}

func recent(year string) bool { return len(year) == 4 && year >= "1800" && year < "2200" }

// compareDates decides only if want is a date with one reading.
func compareDates(want, got string, f Format) (same, decided bool) {
	if day, clock, ok := SplitMoment(want); ok {
		gotDay, gotClock, ok := SplitMoment(got)
		same, decided = compareDates(day, gotDay, f)
		return same && ok && clock == gotClock, decided
	}
	d, err := ParseDate(want)
	if err != nil {
		return false, false
	}
	if got == digits(got) {
		return f.Layout.Order() != "" && got == digits(f.Layout.Write(d)) || len(got) == 8 && got == digits(want), true
	}
	order := f.Layout.Order()
	readings, short := readDate(got, order)
	if len(readings) > 1 && f.Locale.Order != "" {
		readings, _ = readDate(got, f.Locale.Order)
	}
	if short && f.Layout.shortYear() {
		d.Year = 2000 + d.Year%100
	} else if short {
		return false, true // it may as well have been cut off
	}
	for _, reading := range readings {
		if reading == d {
			return true, true
		}
	}
	return false, true
}

// A Clock is a time of day.
type Clock struct{ Hour, Minute, Second int }

// String returns the time as a native input takes it.
func (c Clock) String() string {
	if c.Second == 0 {
		return fmt.Sprintf("%02d:%02d", c.Hour, c.Minute)
	}
	return fmt.Sprintf("%02d:%02d:%02d", c.Hour, c.Minute, c.Second)
}

// ParseClock reads "21:30", "9:30 pm", "9pm" and "21h30".
func ParseClock(text string) (Clock, bool) {
	text = strings.NewReplacer(" ", "", "a.m.", "am", "p.m.", "pm", "uhr", "").Replace(words.Fold(text))
	for _, layout := range []string{"15:04", "15:04:05", "3:04pm", "3:04:05pm", "3.04pm", "3pm", "15h04", "15h"} {
		if t, err := time.Parse(layout, text); err == nil && t.Nanosecond() == 0 {
			return Clock{t.Hour(), t.Minute(), t.Second()}, true
		}
	}
	return Clock{}, false
}

// SplitMoment splits a date that is followed by a time.
func SplitMoment(text string) (day string, clock Clock, ok bool) {
	if len(text) > 100 {
		return "", Clock{}, false
	}
	for i := 6; i < len(text); i++ {
		if text[i] != ' ' && text[i] != 'T' {
			continue
		}
		if clock, ok := ParseClock(text[i+1:]); ok {
			return strings.TrimRight(strings.TrimSuffix(text[:i], " at"), ", "), clock, true
		}
	}
	return "", Clock{}, false
}

// Native returns text as an <input> of a date or time type takes it.
func Native(inputType, text string) (string, error) {
	text = words.Squash(text)
	switch inputType {
	case "time":
		if clock, ok := ParseClock(text); ok {
			return clock.String(), nil
		}
		return "", errors.New("it takes a time, such as 09:30")
	case "datetime-local":
		day, clock, ok := SplitMoment(text)
		if !ok {
			return "", errors.New("it takes a date and a time without a zone, such as 2026-03-04 09:30")
		}
		day, err := Native("date", day)
		return day + "T" + clock.String(), err
	case "week":
		var year, week int
		if _, err := fmt.Sscanf(strings.ToUpper(text)+"\n", "%d-W%d\n", &year, &week); err == nil {
			return fmt.Sprintf("%04d-W%02d", year, week), nil
		}
		d, err := ParseDate(text)
		if err != nil || d.Day == 0 {
			return "", errors.New("it takes a week, such as 2026-W10")
		}
		year, week = time.Date(d.Year, time.Month(d.Month), d.Day, 0, 0, 0, 0, time.UTC).ISOWeek()
		return fmt.Sprintf("%04d-W%02d", year, week), nil
	}
	d, err := ParseDate(text)
	switch {
	case inputType == "month" && (err != nil || d.Day != 0):
		return "", errors.New("it takes a month, such as 2026-03")
	case err != nil:
		return "", err
	case inputType != "month" && d.Day == 0:
		return "", errNoDate
	}
	return d.String(), nil
}

// ParseMonthOrDate reads a day or, for a field that has none, a month. A month
// may be written as on a card: "03/28".
func ParseMonthOrDate(text string, withDay bool) (Date, error) {
	if readings, _ := readDate(text, "my"); !withDay && len(readings) == 1 && readings[0].Day == 0 {
		return readings[0], nil
	}
	kind := "month"
	if withDay {
		kind = "date"
	}
	iso, err := Native(kind, text)
	if err != nil {
		return Date{}, err
	}
	return ParseDate(iso)
}

// isAmountOrCode tells two numbers such as "12.50" or "10-20" from a month with its year.
func isAmountOrCode(text string, numbers []string) bool {
	return strings.ContainsAny(text, ".,") || !slices.ContainsFunc(numbers, recent)
}
