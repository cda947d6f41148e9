package forms

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode"

	"github.com/readback-mcp/readback/forms/internal/value"
)

// maxKeyed is the longest text that is typed key by key.
const maxKeyed = 200

// A spelling is one way to enter a text.
type spelling struct {
	text string
	// keyed types key by key, for masks that listen to keys.
	keyed bool
}

// spellings returns the ways to enter the step's text, in the order of trying.
func (s *step) spellings() []spelling {
	text, format := strings.Join(s.values, ", "), s.before.format()
	if s.field.Kind != Textarea {
		text = strings.NewReplacer("\r\n", " ", "\n", " ", "\r", " ").Replace(text)
	}
	texts := []string{text}
	if d, err := value.ParseDate(text); err == nil && format.Layout.Takes(d) {
		texts = []string{format.Layout.Write(d)}
	} else if l := format.Locale.Layout(); err == nil && l.Takes(d) {
		texts = append(texts, l.Write(d))
	}
	keyable := len(text) <= maxKeyed && !strings.ContainsFunc(text, unicode.IsControl)
	all := []spelling{{texts[0], false}, {texts[0], keyable}}
	if s.field.Type != "password" {
		for _, other := range append(texts[1:], value.Respellings(texts[0], single(s.field.Value), format)...) {
			all = append(all, spelling{other, keyable})
		}
	}
	return all
}

func (d *driver) text(ctx context.Context) error {
	want, format := strings.Join(d.values, ", "), d.before.format()
	day, err := value.ParseDate(want)
	_, ambiguous := errors.AsType[*value.AmbiguousError](err)
	dated := format.Layout != "" || d.field.traits.Picker || d.field.Autocomplete == "bday"
	if ambiguous && dated && !format.Layout.Holds(want) {
		return unfit(err)
	}
	// A calendar knows its own format; so it is used when none is stated, or typing has failed.
	picker := d.field.ReadOnly || d.field.traits.Picker && (format.Layout == "" || d.attempts > 0)
	if err == nil && day.Day > 0 && picker && !d.noCalendar {
		if picked, err := d.calendar(ctx, day); picked || err != nil {
			return err
		}
		d.noCalendar = true
	}
	if d.field.ReadOnly && d.field.traits.Picker && err != nil && want != "" {
		return d.combobox(ctx)
	}
	// A hidden partner may hold the id of a suggestion, which typing alone does not set.
	suggests := d.field.Kind == Text && len(d.field.traits.Carried) > 0 && err != nil && want != "" && d.field.Type != "password" && !format.Phone
	if suggests {
		if err := d.prepare(ctx); err != nil {
			return err
		}
		if _, err := d.ready(ctx, "widgetBegin"); err != nil {
			return err
		}
	}
	all := d.spellings()
	if err := d.enter(ctx, all[min(d.attempts, len(all)-1)]); err != nil || !suggests {
		return err
	}
	return d.takeSuggestion(ctx, want)
}

func (d *driver) enter(ctx context.Context, s spelling) error {
	r, err := d.ready(ctx, "fieldFocus", 0, d.attempts > 0)
	if err != nil {
		return err
	}
	d.typed = s.text
	return d.replace(ctx, r, s.text, s.keyed)
}

func (d *driver) number(ctx context.Context) error {
	text := single(d.values)
	if text != "" && d.field.Part != "period" {
		var err error
		if text, err = value.Number(text, d.field.traits.Locale); err != nil {
			return unfit(err)
		}
	}
	if !d.field.traits.Native && d.field.Part == "" && d.attempts > 0 {
		return d.slider(ctx) // a spin button that takes no typing
	}
	if d.field.traits.Native {
		return d.enter(ctx, spelling{text, d.attempts > 0})
	}
	if _, err := d.ready(ctx, "fieldFocus", 0, true); err != nil {
		return err
	}
	if d.typed = text; d.field.Part == "period" && text != "" {
		text = text[:1]
	}
	return d.replace(ctx, readiness{Empty: text != ""}, text, true)
}

// nativePicker sets a date, time or colour input, which have no text to type.
func (d *driver) nativePicker(ctx context.Context) (err error) {
	text := single(d.values)
	switch {
	case d.field.Kind == Color:
		text, err = value.Color(text)
	case text != "":
		text, err = value.Native(d.field.Type, text)
	}
	if err != nil {
		return unfit(err)
	}
	return d.set(ctx, text)
}

func (d *driver) set(ctx context.Context, text string) error {
	_, err := d.ready(ctx, "fieldSet", text)
	d.typed, d.touched = text, err == nil
	return err
}

// split fills each box by itself, which works whether or not the page moves the
// focus on. If that fails, the text is typed straight through, then pasted.
func (d *driver) split(ctx context.Context) error {
	boxes, room := d.field.traits.Boxes, 0
	for _, size := range boxes {
		room += size
	}
	text := single(d.values)
	if day, err := value.ParseDate(text); err == nil && len(boxes) == 3 && room == 8 {
		layout := map[bool]value.Layout{true: "yyyymmdd", false: d.field.format().Layout}[boxes[0] == 4]
		if layout == "" {
			return &refusal{verdict: Ambiguous, reason: "the boxes do not say which is the day; give their digits in order"}
		}
		text = layout.Write(day)
	}
	rest := []rune(value.Bare(text))
	if len(rest) > room {
		return unfit(fmt.Errorf("it has room for %d characters", room))
	}
	if d.typed = string(rest); d.attempts > 0 {
		for i := range slices.Backward(boxes) {
			if err := d.enterBox(ctx, i, "", false); err != nil {
				return err
			}
		}
		return d.enterBox(ctx, 0, d.typed, d.attempts == 1)
	}
	for i, size := range boxes {
		part := rest[:min(size, len(rest))]
		rest = rest[len(part):]
		if err := d.enterBox(ctx, i, string(part), len(part) > 0); err != nil {
			return err
		}
	}
	return nil
}

func (d *driver) enterBox(ctx context.Context, box int, text string, keyed bool) error {
	r, err := d.ready(ctx, "fieldFocus", box, false)
	if err != nil {
		return err
	}
	// Backspace would move the focus back a box; typing replaces the selection anyway.
	r.Empty = r.Empty || text != ""
	return d.replace(ctx, r, text, keyed)
}

// richText replaces the text of an editor. A line break is inserted rather than
// pressed, because Enter sends the message in a chat box.
func (d *driver) richText(ctx context.Context) error {
	r, err := d.ready(ctx, "fieldFocus", 0, true)
	if err != nil {
		return err
	}
	if !r.Empty {
		if err := d.press(ctx, "Backspace"); err != nil {
			return err
		}
	}
	d.typed = strings.ReplaceAll(single(d.values), "\r\n", "\n")
	return d.replace(ctx, readiness{Empty: true}, d.typed, false)
}
