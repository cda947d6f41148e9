package forms

import (
	"context"
	"slices"
	"strings"

	"github.com/readback-mcp/readback/extract/value"
	"github.com/readback-mcp/readback/extract/value/words"
	"github.com/readback-mcp/readback/forms/internal/offer"
)

// uncommitted reports whether a widget shows a value that the hidden control
// behind it does not hold.
func (s *step) uncommitted() bool {
	now := s.field.traits.Carried
	unmoved := slices.Equal(now, s.before.traits.Carried)
	switch {
	case len(now) == 0, s.carriesChosen():
		return false
	case s.before.traits.Uncommitted && unmoved && slices.Equal(s.field.Value, s.before.Verified):
		return true
	case s.carriesOtherDay(), s.field.traits.Stranded:
		return true
	case !s.isWidget():
		// An input without a name sends only its copy, which may have been cut.
		return s.field.sentByCopy() && !unmoved && cutShort(single(s.field.Value), now, s.field.format())
	case unmoved && (s.picked && s.carriesSomethingElse() || s.standsBesideOwnText()):
		return false
	case strings.Join(now, "") == "", unmoved && !slices.Equal(s.field.Value, s.before.Value):
		return true
	}
	return s.carriesOtherOption()
}

// isWidget reports whether a script, and not the browser, has to take the value up.
func (s *step) isWidget() bool {
	f := &s.field
	if s.picked || s.free {
		return true
	}
	switch f.Kind {
	case Chips, Combobox:
		return true
	case Radios:
		return !f.traits.Native
	}
	_, dateErr := value.ParseDate(single(s.values))
	return f.traits.Picker && dateErr == nil
}

func (s *step) carriesChosen() bool {
	return len(s.chosen) == 1 && s.chosen[0].Value != "" && slices.Contains(s.field.traits.Carried, s.chosen[0].Value)
}

func (s *step) carriesOtherOption() bool {
	now := s.field.traits.Carried
	if len(s.chosen) != 1 || len(now) != 1 {
		return false
	}
	// A position in the list may pass for a value, so only named options count.
	position := s.chosen[0].Value == "" && isInteger(now[0])
	return !position && s.namesOther(now[0], s.chosen[0])
}

// carriesOtherDay reports whether the page has read a date in another way than it was meant.
func (s *step) carriesOtherDay() bool {
	now := s.field.traits.Carried
	want, err := value.ParseDate(single(s.values))
	if err != nil || want.Day == 0 || len(now) != 1 || slices.Equal(now, s.before.traits.Carried) {
		return false
	}
	held, err := value.ParseDate(now[0])
	return err == nil && held.Day > 0 && held != want
}

// sentByCopy reports whether the field is text that only a hidden control can send.
func (f *Field) sentByCopy() bool {
	return (f.Kind == Text || f.editor()) && !f.traits.Named && len(f.traits.Carried) > 0
}

// spreads reports whether the page has moved the beginning of a text out of its input, as
// the folders of a path, and holds all of it in the hidden control.
func (f *Field) spreads(text string) bool {
	keepsEnd := !f.Empty() && strings.HasSuffix(text, f.Value[0])
	return f.Kind == Text && f.sentByCopy() && keepsEnd && slices.Contains(f.traits.Carried, text)
}

// gather makes text the field's value if the field spreads it.
func (f *Field) gather(text []string) {
	if len(text) == 1 && f.spreads(text[0]) {
		f.Value = text
	}
}

// cutShort reports whether the only copy of a text is a mere beginning of it.
func cutShort(text string, copies []string, format value.Format) bool {
	return len(copies) == 1 && copies[0] != "" && strings.HasPrefix(text, copies[0]) && value.Compare(text, copies[0], format) == value.Different
}

// uncopied reports whether a text that is sent only by way of a hidden control
// is not in that yet: the control is empty, or still has the text that was replaced.
func (s *step) uncopied() bool {
	f, was := &s.field, &s.before
	if !f.sentByCopy() || !f.traits.Copied || f.Empty() {
		return false
	}
	copied := strings.Join(f.traits.Carried, "")
	if copied == "" {
		return true
	}
	old, _, _ := strings.Cut(single(was.Value), "\n")
	untouched := slices.Equal(f.traits.Carried, was.traits.Carried) && !slices.Equal(f.Value, was.Value)
	keepsOld := old != "" && strings.Contains(copied, old)
	return untouched && keepsOld && !strings.Contains(copied, single(f.Value))
}

// copiedOnSending reports whether there is evidence that an uncopied text will
// be sent. An editor library that replaces a text area writes to it then.
func (s *step) copiedOnSending() bool {
	traits := &s.field.traits
	return traits.Late || traits.Replaces && (s.modelled || s.field.Kind == Code)
}

// carriesSomethingElse reports whether the hidden controls only happen to stand
// beside the widget: each held something while the widget had no choice.
func (s *step) carriesSomethingElse() bool {
	was := &s.before
	offers := func(text string) bool {
		return slices.ContainsFunc(s.offered, func(o offer.Option) bool { return o.ShownAs(text) })
	}
	if was.OptionCount > 0 || was.traits.Typed || len(s.offered) == 0 || slices.ContainsFunc(was.Value, offers) {
		return false
	}
	return !slices.ContainsFunc(was.traits.Carried, func(held string) bool {
		return len(held) < 6 || words.Among(strings.ToLower(held), "default undefined select choose unknown") || offers(held) || slices.Contains(was.Value, held)
	})
}

// standsBesideOwnText reports whether an input sends its own text, and the hidden controls are
// no part of it: they are named otherwise, and held a value while it was empty.
func (s *step) standsBesideOwnText() bool {
	was := &s.before
	sendsItself := was.Kind == Text && was.traits.Named && len(was.Names) == 1
	meansNothing := func(held string) bool {
		return held == "" || words.Among(strings.ToLower(held), "0 -1 none null false default undefined unknown")
	}
	return sendsItself && was.Empty() && len(was.traits.Carried) > 0 && !slices.ContainsFunc(was.traits.Carried, meansNothing)
}

// noteLate asks whether a hidden control that a choice has left empty is
// written when the form is sent.
func (d *driver) noteLate(ctx context.Context) error {
	if carried := d.field.traits.Carried; len(carried) == 0 || strings.Join(carried, "") != "" || d.free || len(d.values) == 0 {
		return nil
	}
	return d.ask(ctx, js.lateAccept(), &d.late)
}
