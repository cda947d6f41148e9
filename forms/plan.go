package forms

import (
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/readback-mcp/readback/browser"
	"github.com/readback-mcp/readback/extract/value"
	"github.com/readback-mcp/readback/forms/internal/offer"
)

// maxCandidates is how many fields or options a result suggests.
const maxCandidates = 8

// A job is the work for one Entry.
type job struct {
	Entry
	ref     string           // of the field that its key points into, if that is a ref or a selector
	element *browser.Element // what it points to
	decided bool             // its key has been resolved, for better or worse
	loose   bool             // it is only a part of a label
	steps   []*step
	refusal *refusal
	button  *handover // to a button or a drop zone
}

// An order is what one field is to be given.
type order struct {
	values []string
	off    bool // the values are choices of a menu to be unticked
	secret bool
	origin string // the only one that the values may go to
}

// A step gives one field its value.
type step struct {
	order
	original []string // what the page had put there
	// before is the field as it was found, and field as it was last read.
	before, field Field
	gone          bool
	attempts      int
	triedAt       int  // how many values had been entered at the last attempt
	rested        bool // the page had settled before that attempt
	refusal       *refusal
	verdict       Verdict // the final one
	pending       bool    // as in Result

	// What the driver learned, for judging.
	typed      string         // the spelling that was entered
	chosen     []offer.Option // the options that the values name
	summary    []string       // what the widget shows in place of them, if it sums them up
	listed     bool           // it showed them all before it was left
	offered    []offer.Option // all that were seen
	picked     bool           // the value came out of a list or calendar
	free       bool           // it was typed into a widget that does not offer it
	modelled   bool           // it is an editor whose own script took the text
	late       bool           // its hidden control is written only on sending
	date       *value.Date    // the day that was picked in a calendar
	choices    menuChoices
	files      *handover
	noCalendar bool // clicking it opened none
}

// A refusal is a reason not to enter a value at all.
type refusal struct {
	verdict    Verdict
	reason     string
	candidates []string
	obstacle   obstacle // what kept the driver out, if that is the reason
	// passing is set if another field's value could change the answer.
	passing bool
	// entered is set if an earlier attempt has changed the field.
	entered bool
}

func (r *refusal) Error() string { return r.reason }

func refused(err error) bool {
	_, is := errors.AsType[*refusal](err)
	return is
}

// unfit turns an error about a value into a refusal.
func unfit(err error) *refusal {
	if _, ambiguous := errors.AsType[*value.AmbiguousError](err); ambiguous {
		return &refusal{verdict: Ambiguous, reason: err.Error()}
	}
	return &refusal{verdict: Mismatch, reason: err.Error()}
}

// plan turns an entry into a step for each field that it addresses.
func plan(c candidate, e Entry) ([]*step, *refusal) {
	values := slices.Clone(e.Values)
	if !c.fields[0].takesText() { // there, JSON is just text
		values = unpacked(values)
	}
	each := [][]string{slices.DeleteFunc(values, func(v string) bool { return v == "" })}
	var no *refusal
	switch {
	case e.Origin != "" && e.Origin != c.fields[0].Origin:
		no = &refusal{verdict: NotEditable, reason: "the value may not be entered on the field's origin", candidates: []string{c.fields[0].Origin}}
	case e.Secret && e.Origin != "" && !c.fields[0].takesText():
		no = &refusal{verdict: NotEditable, reason: "a secret goes only into a text field"}
	case c.option != "":
		each = [][]string{{c.option}}
	case c.group && c.fields[0].Kind == Checkbox:
		each, no = spreadChoices(c.fields, each[0])
	case c.group:
		each, no = spreadDate(c.fields, single(each[0]))
	}
	if no != nil {
		return nil, no
	}
	on, _ := value.Bool(single(e.Values))
	var steps []*step
	for i, values := range each {
		o := order{values: values, off: c.option != "" && !on, secret: e.Secret, origin: e.Origin}
		steps = append(steps, &step{order: o, original: c.fields[i].Value, before: *c.fields[i], field: *c.fields[i]})
	}
	return steps, nil
}

// unpacked reads a lone JSON list as the values in it, since some callers can only pass strings.
func unpacked(values []string) []string {
	var list []string
	if len(values) == 1 && strings.HasPrefix(values[0], "[") && json.Unmarshal([]byte(values[0]), &list) == nil {
		return list
	}
	return values
}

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

// choose returns the position of the option that each value names. Where
// several may be chosen, a lone value that is no option is read as a list.
func choose(values []string, options []offer.Option, several bool) ([]int, *refusal) {
	if len(values) > 1 && !several {
		return nil, unfit(errors.New("it takes one value"))
	}
	if len(values) == 1 && several {
		if found, _ := offer.Choose(values[0], options); len(found) == 0 {
			values = offer.List(values[0])
		}
	}
	var chosen []int
	for _, want := range values {
		found, _ := offer.Choose(want, options)
		at, no := soleOption(want, options, found)
		if no != nil {
			return nil, no
		}
		if !slices.Contains(chosen, at) {
			chosen = append(chosen, at)
		}
	}
	return chosen, nil
}

// soleOption returns the one usable option among those found for want.
func soleOption(want string, options []offer.Option, found []int) (int, *refusal) {
	usable := slices.DeleteFunc(slices.Clone(found), func(i int) bool { return options[i].Disabled })
	var texts []string
	switch {
	case len(usable) == 1:
		return usable[0], nil
	case len(usable) > 1:
		for _, i := range usable[:min(len(usable), maxCandidates)] {
			text := options[i].Text
			if options[i].Value != "" && options[i].Value != text {
				text += " = " + options[i].Value
			}
			texts = append(texts, text)
		}
		return 0, &refusal{verdict: Ambiguous, reason: "several options fit", candidates: texts}
	case len(found) > 0:
		return 0, &refusal{verdict: NoOption, reason: "that option is disabled", passing: true}
	}
	valued := slices.ContainsFunc(options, func(o offer.Option) bool { return o.Value != "" })
	for _, o := range options {
		if !o.Disabled && (o.Value != "" || !valued) {
			texts = append(texts, o.Text)
		}
	}
	no := &refusal{verdict: NoOption, reason: "it offers", candidates: offer.Nearest(want, texts, maxCandidates), passing: true}
	if len(texts) == 0 {
		no.reason = "it offers nothing for that"
	} else if len(texts) > maxCandidates {
		no.reason = fmt.Sprintf("the nearest of %d are", len(texts))
	}
	return 0, no
}
