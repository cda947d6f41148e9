package forms

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/readback-mcp/readback/extract/value"
	"github.com/readback-mcp/readback/forms/internal/offer"
)

// spreadChoices ticks the boxes that the values name, and unticks the others.
func spreadChoices(boxes []*Field, values []string) ([][]string, *refusal) {
	var options []offer.Option
	for _, box := range boxes {
		options = append(options, offer.Option{Text: box.Label, Value: box.traits.Own})
	}
	chosen, no := choose(values, options, true)
	if no != nil {
		return nil, no
	}
	var each [][]string
	for i := range boxes {
		each = append(each, []string{strconv.FormatBool(slices.Contains(chosen, i))})
	}
	return each, nil
}

// spreadDate gives each part of a date or time its number.
func spreadDate(parts []*Field, text string) ([][]string, *refusal) {
	has := func(part string) bool {
		return slices.ContainsFunc(parts, func(f *Field) bool { return f.Part == part })
	}
	each := make([][]string, len(parts))
	if text == "" {
		return each, nil
	}
	day, clock, both := value.SplitMoment(text)
	if !both {
		day = text
		clock, both = value.ParseClock(text)
	}
	if has("hour") != both {
		return nil, unfit(errors.New("the value does not have the parts that the field asks for"))
	}
	var d value.Date
	if has("month") {
		var err error
		if d, err = value.ParseMonthOrDate(day, has("day")); err != nil {
			return nil, unfit(err)
		}
	}
	numbers := map[string]int{"day": d.Day, "month": d.Month, "year": d.Year, "hour": clock.Hour, "minute": clock.Minute, "second": clock.Second}
	if has("period") {
		numbers["hour"] = (clock.Hour+11)%12 + 1
	}
	for i, f := range parts {
		n := numbers[f.Part]
		switch {
		case f.Part == "period":
			each[i] = []string{[]string{"AM", "PM"}[clock.Hour/12]}
		case f.Part == "year" && f.takesShortYear():
			each[i] = []string{fmt.Sprintf("%02d", n%100)}
		case f.takesTwoDigits():
			each[i] = []string{fmt.Sprintf("%02d", n)}
		default:
			each[i] = []string{strconv.Itoa(n)}
		}
	}
	return each, nil
}

// takesShortYear reports whether a field wants a year without its century.
func (f *Field) takesShortYear() bool {
	listsShort := len(f.Options) > 1 && len(f.Options[len(f.Options)-1].Text) == 2
	return f.MaxLength == 2 || strings.EqualFold(f.Placeholder, "yy") || listsShort
}

// takesTwoDigits reports whether a part of a date or time wants a leading zero.
func (f *Field) takesTwoDigits() bool {
	segment := f.Kind == Number && !f.traits.Native
	return f.MaxLength == 2 || len(f.Placeholder) == 2 || segment || f.Part == "minute"
}
