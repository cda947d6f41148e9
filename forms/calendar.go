package forms

import (
	"context"
	"errors"
	"strconv"

	"github.com/readback-mcp/readback/extract/value"
)

// maxTurns bounds the looks at a calendar; each turns it by up to 120 presses.
const maxTurns = 24

// calendar clicks a text field and, if a calendar opens, picks the day in it.
func (d *driver) calendar(ctx context.Context, day value.Date) (opened bool, err error) {
	if err := d.prepare(ctx); err != nil {
		return false, err
	}
	r, err := d.ready(ctx, js.widgetBegin())
	if err != nil {
		return false, err
	}
	if err := d.click(ctx, r.Ref, r.At); err != nil {
		return false, err
	}
	view, err := d.look(ctx)
	if err == nil && !view.Calendar {
		// Some open only from a button beside the input.
		var button string
		if err = d.ask(ctx, js.calendarOpener(), &button); err == nil && button != "" {
			if err = d.click(ctx, button, nil); err == nil {
				view, err = d.look(ctx)
			}
		}
	}
	if err != nil || !view.Calendar {
		return false, err
	}
	err = d.pickDay(ctx, day)
	if err != nil && !refused(err) {
		return true, err
	}
	return true, errors.Join(d.close(ctx), err)
}

// inlineCalendar picks a day in a calendar that is a field by itself.
func (d *driver) inlineCalendar(ctx context.Context) error {
	if err := d.prepare(ctx); err != nil {
		return err
	}
	return d.pickDate(ctx, single(d.values))
}

func (d *driver) pickDate(ctx context.Context, text string) error {
	day, err := value.ParseMonthOrDate(text, true)
	if err != nil {
		return unfit(err)
	}
	return d.pickDay(ctx, day)
}

// pickDay turns the open calendar to the day's month and clicks the day.
func (d *driver) pickDay(ctx context.Context, day value.Date) error {
	var previous value.Date
	for range maxTurns {
		var texts []string
		if err := d.ask(ctx, js.calendarView(), &texts); err != nil {
			return err
		}
		shown, ok := shownMonth(texts)
		if !ok {
			return &refusal{verdict: NotEditable, reason: "its calendar does not say which month it shows"}
		}
		months := (day.Year-shown.Year)*12 + day.Month - shown.Month
		if months == 0 {
			return d.clickDay(ctx, day)
		}
		if shown == previous {
			break
		}
		previous = shown
		if err := d.ask(ctx, js.calendarTurn(months, day.Year), nil); err != nil {
			return err
		}
		if err := d.wait(ctx); err != nil {
			return err
		}
	}
	return &refusal{verdict: NoOption, reason: "its calendar does not go to that month", passing: true}
}

func shownMonth(texts []string) (value.Date, bool) {
	for _, text := range texts {
		if month, ok := value.FindMonth(text); ok {
			return month, true
		}
	}
	return value.Date{}, false
}

// datesIn writes days of the month that some texts name as ISO dates.
func datesIn(texts, days []string) (dates []string) {
	date, known := shownMonth(texts)
	for _, day := range days {
		if date.Day, _ = strconv.Atoi(day); known {
			dates = append(dates, date.String())
		}
	}
	return dates
}

func (d *driver) clickDay(ctx context.Context, day value.Date) error {
	var ref string
	if err := d.ask(ctx, js.calendarDay(day.Day), &ref); err != nil {
		return err
	}
	if ref == "" {
		return &refusal{verdict: NoOption, reason: "that day is disabled in its calendar", passing: true}
	}
	d.date, d.picked, d.staged = &day, true, true
	return d.clickAndWait(ctx, ref)
}
