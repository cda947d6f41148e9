package forms

import (
	"encoding/json"
	"errors"
	"slices"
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
