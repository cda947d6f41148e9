package forms

import (
	"slices"
	"strconv"
	"strings"

	"github.com/readback-mcp/readback/extract/value"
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
	case f.Partial:
		return Uncertain
	case f.Kind == Checkbox:
		on, ok := s.ticks()
		return filledIf(ok && single(f.Value) == strconv.FormatBool(on))
	case len(s.values) == 0:
		return filledIf(f.Empty())
	case f.Kind == File:
		return filledIf(s.files != nil && slices.Equal(f.Value, s.files.names))
	case f.Kind == Tree, f.Kind == Menu:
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
	if !s.field.traits.Picker || s.before.traits.Picker || s.attempts != 1 || s.date != nil || s.noCalendar || s.field.format().Layout != "" {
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
	case f.traits.Said != "" && value.SameText(want, f.traits.Said):
		return Filled
	case f.Part != "" && f.Part != "year" && sameInteger(want, got):
		return Filled
	case likeness == value.Equivalent:
		return Reformatted
	case f.Kind == Text || f.Kind == Textarea || f.editor() || f.Kind == Chips || s.typed == "":
		return Mismatch
	case got == s.typed && f.Kind == Split:
		return Filled
	case got == s.typed, f.Kind == Slider && value.Compare(s.typed, got, value.Format{}) != value.Different:
		return Reformatted // the driver put it in the only form that the field takes
	}
	return Mismatch
}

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
		// It has not been driven: it may hold the value already.
		if f.traits.Typed && (!f.Filled || f.Wrong || f.Drifted()) || f.OptionCount > len(f.Options) {
			return Mismatch
		}
		var options []value.Option
		for _, o := range f.Options {
			options = append(options, value.Option{Text: o.Text, Value: o.Value})
		}
		for _, text := range f.Value {
			if f.OptionCount == 0 {
				options = append(options, value.Option{Text: text})
			}
		}
		at, no := choose(s.wanted(options), options, f.Multiple || f.OptionCount == 0)
		if no != nil {
			return Mismatch
		}
		for _, i := range at {
			chosen = append(chosen, options[i])
		}
	}
	if f.Kind == Select || f.Kind == Radios && f.traits.Native {
		return filledIf(holdsOptions(f, chosen))
	}
	if s.summary != nil && slices.Equal(s.summary, f.Value) {
		return Filled
	}
	shown := f.Value
	if s.listed && value.Counts(shown, len(chosen)) && !slices.ContainsFunc(shown[:len(shown)-1], func(text string) bool { return !s.asked(text) }) {
		return Filled
	}
	if len(chosen) == 1 && len(shown) > 1 {
		shown = []string{strings.Join(shown, " ")} // a title and its description
	} else if len(chosen) > 1 && len(shown) == 1 {
		shown = value.List(shown[0])
	}
	shown = slices.Clone(shown)
	for _, option := range chosen {
		at := slices.IndexFunc(shown, func(text string) bool { return option.ShownAs(text) && !s.namesOther(text, option) })
		if at < 0 {
			return Mismatch
		}
		shown = slices.Delete(shown, at, at+1)
	}
	return filledIf(len(shown) == 0)
}

// asked reports whether text shows one of the chosen options.
func (s *step) asked(text string) bool {
	return slices.ContainsFunc(s.chosen, func(o value.Option) bool { return o.ShownAs(text) })
}

// holdsOptions compares a native choice by text and, since two options may have
// the same text, by what it would send.
func holdsOptions(f *Field, chosen []value.Option) bool {
	chosen = slices.DeleteFunc(slices.Clone(chosen), func(o value.Option) bool {
		return f.Kind == Select && o.Value == "" && f.Empty() && f.traits.Prompt == o.Text
	})
	return len(chosen) == len(f.Value) && !slices.ContainsFunc(chosen, func(o value.Option) bool {
		sent := len(f.Sent) == 0 || o.Value == "" || slices.ContainsFunc(f.Sent, func(p Param) bool { return p.Value == o.Value })
		return !sent || !slices.Contains(f.Value, o.Text) && (o.Text != "" || !slices.Contains(f.Value, o.Value))
	})
}

// namesOther reports whether text is exactly another option than this one.
func (s *step) namesOther(text string, option value.Option) bool {
	if text == "" || value.SameText(option.Text, text) || option.Value == text {
		return false
	}
	return slices.ContainsFunc(s.offered, func(o value.Option) bool { return o != option && (o.Text == text || o.Value == text) })
}
