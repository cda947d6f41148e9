package forms

import (
	"slices"
	"strconv"
	"strings"

	"github.com/readback-mcp/readback/extract/value"
	"github.com/readback-mcp/readback/forms/internal/offer"
)

func filledIf(ok bool) Verdict {
	if ok {
		return Filled
	}
	return Mismatch
}

// judge compares what the field held at the last reading with what was asked for.
func (s *step) judge() Verdict {
	f := &s.field
	switch {
	case f.Kind == Menu:
		return s.choices.judge()
	case f.Partial:
		return Uncertain
	case f.Kind == Checkbox:
		on, ok := s.ticks()
		return filledIf(ok && single(f.Value) == strconv.FormatBool(on))
	case len(s.values) == 0:
		return filledIf(f.Empty())
	case f.Kind == File:
		return filledIf(s.files != nil && slices.Equal(f.Value, s.files.names))
	case f.Kind == Tree:
		return s.judgeTree()
	case f.spreads(single(s.values)):
		return Filled
	case s.uncommitted():
		return Mismatch
	case s.calendarDue():
		return Mismatch
	case s.date != nil:
		return s.judgeDate()
	case f.Kind == Select, f.Kind == Radios, f.Kind == Combobox, f.Kind == Listbox, len(s.chosen) > 0:
		return s.judgeChoice()
	}
	return s.judgeText()
}

// calendarDue reports whether typing a date has brought a calendar to light,
// whose format the text need not be in.
func (s *step) calendarDue() bool {
	appeared := s.field.traits.Picker && !s.before.traits.Picker
	untried := s.attempts == 1 && s.date == nil && !s.noCalendar
	if !appeared || !untried || s.field.format().Layout != "" {
		return false
	}
	day, err := value.ParseDate(s.typed)
	return err == nil && day.Day > 0
}

func (s *step) judgeText() Verdict {
	f := &s.field
	want, got := strings.Join(s.values, ", "), strings.Join(f.Value, ", ")
	switch likeness := value.Compare(want, got, f.format()); {
	case likeness == value.Same:
		return Filled
	case f.traits.Said != "" && offer.SameText(want, f.traits.Said):
		return Filled
	case f.Part != "" && f.Part != "year" && sameInteger(want, got):
		return Filled
	case likeness == value.Equivalent:
		return Reformatted
	case slices.Contains([]Kind{Text, Textarea, RichText, Code, Chips}, f.Kind), s.typed == "":
		return Mismatch
	case got == s.typed && f.Kind == Split:
		return Filled
	case got == s.typed, f.Kind == Slider && value.Compare(s.typed, got, value.Format{}) != value.Different:
		return Reformatted // the driver put it in the only form that the field takes
	}
	return Mismatch
}

func isInteger(text string) bool { return sameInteger(text, text) }

func sameInteger(a, b string) bool {
	x, errX := strconv.Atoi(a)
	y, errY := strconv.Atoi(b)
	return errX == nil && errY == nil && x == y
}

// judgeDate judges a day that was clicked in a calendar. The field's format is
// then the calendar's, whatever the language of the page.
func (s *step) judgeDate() Verdict {
	format := s.field.format()
	format.Locale.Order = ""
	for _, held := range append([]string{strings.Join(s.field.Value, " ")}, s.field.traits.Carried...) {
		if value.Compare(s.date.String(), held, format) != value.Different {
			if slices.Equal(s.field.Value, s.values) {
				return Filled
			}
			return Reformatted
		}
	}
	return Mismatch
}

func (s *step) judgeChoice() Verdict {
	f, chosen := &s.field, s.chosen
	if len(chosen) == 0 {
		if chosen = s.chosenAlready(); chosen == nil {
			return Mismatch
		}
	}
	switch {
	case f.Kind == Select, f.Kind == Radios && f.traits.Native:
		return filledIf(holdsOptions(f, chosen))
	case len(chosen) == 1 && f.traits.Prompt != "" && f.restsOn(chosen[0]), s.summary != nil && slices.Equal(s.summary, f.Value):
		return Filled
	case s.listed && offer.Counts(f.Value, len(chosen)) && !slices.ContainsFunc(f.Value[:len(f.Value)-1], func(text string) bool { return !s.asked(text) }):
		return Filled
	}
	return filledIf(s.showsOnly(chosen))
}

// chosenAlready finds the values among the options of a field that has not been driven, since it may hold them as it is.
func (s *step) chosenAlready() (chosen []offer.Option) {
	f := &s.field
	proved := f.Filled && !f.Wrong && !f.Drifted()
	if f.traits.Typed && !proved || f.OptionCount > len(f.Options) {
		return nil
	}
	var options []offer.Option
	for _, o := range f.Options {
		options = append(options, offer.Option{Text: o.Text, Value: o.Value})
	}
	if f.OptionCount == 0 {
		for _, text := range f.Value {
			options = append(options, offer.Option{Text: text})
		}
	}
	at, _ := choose(s.wanted(options), options, f.Multiple || f.OptionCount == 0)
	for _, i := range at {
		chosen = append(chosen, options[i])
	}
	return chosen
}

// restsOn reports whether the field's <select> has an option chosen whose value is empty.
func (f *Field) restsOn(option offer.Option) bool {
	return option.Value == "" && f.Empty() && f.traits.Prompt == option.Text
}

// showsOnly reports whether the widget shows these options and nothing else.
func (s *step) showsOnly(chosen []offer.Option) bool {
	shown := slices.Clone(s.field.Value)
	if len(chosen) == 1 && len(shown) > 1 {
		shown = []string{strings.Join(shown, " ")} // a title and its description
	} else if len(chosen) > 1 && len(shown) == 1 {
		shown = offer.List(shown[0])
	}
	for _, option := range chosen {
		at := slices.IndexFunc(shown, func(text string) bool { return option.ShownAs(text) && !s.namesOther(text, option) })
		if at < 0 {
			return false
		}
		shown = slices.Delete(shown, at, at+1)
	}
	return len(shown) == 0
}

// asked reports whether text shows one of the chosen options.
func (s *step) asked(text string) bool {
	return slices.ContainsFunc(s.chosen, func(o offer.Option) bool { return o.ShownAs(text) })
}

// holdsOptions compares a native choice by text and, since two options may have
// the same text, by what it would send.
func holdsOptions(f *Field, chosen []offer.Option) bool {
	chosen = slices.DeleteFunc(slices.Clone(chosen), func(o offer.Option) bool {
		return f.Kind == Select && f.restsOn(o)
	})
	return len(chosen) == len(f.Value) && !slices.ContainsFunc(chosen, func(o offer.Option) bool {
		sent := len(f.Sent) == 0 || o.Value == "" || slices.ContainsFunc(f.Sent, func(p Param) bool { return p.Value == o.Value })
		return !sent || !slices.Contains(f.Value, o.Text) && (o.Text != "" || !slices.Contains(f.Value, o.Value))
	})
}

// namesOther reports whether text is exactly another option than this one.
func (s *step) namesOther(text string, option offer.Option) bool {
	if text == "" || offer.SameText(option.Text, text) || option.Value == text {
		return false
	}
	return slices.ContainsFunc(s.offered, func(o offer.Option) bool { return o != option && (o.Text == text || o.Value == text) })
}
