package forms

import (
	"context"
	"errors"
	"strings"
	"unicode"

	"github.com/readback-mcp/readback/extract/value"
	"github.com/readback-mcp/readback/forms/internal/offer"
)

// maxKeyed is the longest text that is typed key by key.
const maxKeyed = 200

// oneLine keeps line breaks out of an <input>, where one would send the form.
var oneLine = strings.NewReplacer("\r\n", " ", "\n", " ", "\r", " ")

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
		text = oneLine.Replace(text)
	}
	if format.Layout == "" {
		format.Layout = s.field.format().Layout // a mask states it only once it has had the focus
	}
	texts := []string{text}
	if d, err := value.ParseDate(text); err == nil && format.Layout.Takes(d) {
		texts = []string{format.Layout.Write(d)}
	} else if err == nil {
		texts = append(texts, format.Locale.Spellings(d)...)
	}
	keyable := len(text) <= maxKeyed && !strings.ContainsFunc(text, unicode.IsControl)
	all := []spelling{{texts[0], false}, {texts[0], keyable}}
	// A field that has kept the text is wrong for another reason than its spelling.
	if s.field.Type != "password" && (s.attempts == 0 || single(s.field.Value) != texts[0]) {
		for _, other := range append(texts[1:], value.Respellings(texts[0], single(s.field.Value), format)...) {
			all = append(all, spelling{other, keyable})
		}
	}
	return all
}

func (d *driver) text(ctx context.Context) error {
	want := strings.Join(d.values, ", ")
	if err := d.guardRetry(ctx, want); err != nil {
		return err
	}
	day, notDate := value.ParseDate(want)
	if _, ambiguous := errors.AsType[*value.AmbiguousError](notDate); ambiguous && d.asksForDate() && !d.before.format().Layout.Holds(want) {
		return unfit(notDate)
	}
	if notDate == nil {
		if picked, err := d.tryCalendar(ctx, day); picked || err != nil {
			return err
		}
	}
	switch words := notDate != nil && want != ""; {
	case words && d.field.traits.Picker && d.field.ReadOnly:
		if err := d.combobox(ctx); len(d.offered) > 0 || !refused(err) {
			return err
		}
		return d.refuse(readOnly)
	case words && d.maySuggest():
		return d.enterBesideList(ctx, func() error { return d.takeSuggestion(ctx, want) })
	case words && d.field.traits.Picker && d.attempts > 0:
		// A picker of times or colours may keep what is typed only after its own OK.
		return d.enterBesideList(ctx, func() error {
			_, err := d.look(ctx)
			d.staged = true
			return errors.Join(err, d.close(ctx))
		})
	}
	return d.enter(ctx, d.spelling())
}

// spelling returns the way to enter the text in this attempt.
func (s *step) spelling() spelling {
	all := s.spellings()
	return all[min(s.attempts, len(all)-1)]
}

func (s *step) asksForDate() bool {
	return s.before.format().Layout != "" || s.field.traits.Picker || s.field.Autocomplete == "bday"
}

// maySuggest reports whether typing may open a list of suggestions. A hidden
// partner may hold the id of one, which typing alone does not set.
func (s *step) maySuggest() bool {
	partnered := len(s.field.traits.Carried) > 0 || s.field.traits.Suggests
	return partnered && s.field.Kind == Text && s.field.Type != "password" && !s.before.format().Phone
}

// enterBesideList types the text while watching for a list to open, and then does the rest.
func (d *driver) enterBesideList(ctx context.Context, rest func() error) error {
	if err := d.prepare(ctx); err != nil {
		return err
	}
	if _, err := d.ready(ctx, js.widgetBegin()); err != nil {
		return err
	}
	if err := d.enter(ctx, d.spelling()); err != nil {
		return err
	}
	return rest()
}

// tryCalendar picks a day in the field's calendar, which knows its own format,
// if the field states none or typing has failed.
func (d *driver) tryCalendar(ctx context.Context, day value.Date) (picked bool, err error) {
	if d.noCalendar {
		return false, nil
	}
	unstated := d.before.format().Layout == ""
	if unstated && d.attempts > 0 && !d.field.ReadOnly {
		// Emptied, a mask shows its format, and a calendar opens at the present.
		if err := d.clear(ctx); err != nil {
			return false, err
		}
	}
	better := d.field.ReadOnly || d.attempts > 0 || d.field.traits.Picker && unstated
	if !better || day.Day == 0 {
		return false, nil
	}
	if picked, err = d.calendar(ctx, day); !picked && err == nil {
		d.noCalendar = !d.field.ReadOnly || d.attempts > 0 // the popup of the field before may have been in the way
	}
	return picked, err
}

// guardRetry refuses to enter a text again if the page has moved a part of it out
// of the input: that part would then be there twice.
func (d *driver) guardRetry(ctx context.Context, text string) error {
	if d.attempts == 0 || d.field.Sensitive || d.secret {
		return nil
	}
	var moved bool
	if err := d.ask(ctx, js.fieldSpilled(text), &moved); err != nil || !moved {
		return err
	}
	return &refusal{verdict: Mismatch, reason: "the page has moved a part of the text out of the input", entered: true}
}

// clear empties a text field and reads it again while it has the focus.
func (d *driver) clear(ctx context.Context) error {
	if err := d.enter(ctx, spelling{}); err != nil {
		return err
	}
	if _, err := d.ready(ctx, js.fieldFocus(0, true)); err != nil {
		return err
	}
	return d.reread(ctx)
}

func (d *driver) enter(ctx context.Context, s spelling) error {
	r, err := d.ready(ctx, js.fieldFocus(0, d.attempts > 0))
	if err != nil {
		return err
	}
	d.typed = s.text
	return d.replace(ctx, r, s.text, s.keyed)
}

func (d *driver) number(ctx context.Context) error {
	text := single(d.values)
	// Where typing or the arrows have failed, the other is tried.
	if !d.field.traits.Native && text != "" && d.field.traits.Stepped == (d.attempts == 0) {
		return d.slider(ctx)
	}
	if text != "" && d.field.Part != "period" {
		var err error
		if text, err = value.Number(text, d.field.traits.Locale); err != nil {
			return unfit(err)
		}
	}
	if d.field.traits.Native {
		return d.enter(ctx, spelling{text, d.attempts > 0})
	}
	if _, err := d.ready(ctx, js.fieldFocus(0, true)); err != nil {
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
		text, err = offer.Color(text)
	case text != "":
		text, err = value.Native(d.field.Type, text)
	}
	if err != nil {
		return unfit(err)
	}
	return d.set(ctx, text)
}

func (d *driver) set(ctx context.Context, text string) error {
	_, err := d.ready(ctx, js.fieldSet(text))
	d.typed, d.touched = text, err == nil
	return err
}
