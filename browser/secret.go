package browser

import (
	"context"
	"slices"
	"strings"
	"unicode/utf16"

	"github.com/readback-mcp/readback/browser/internal/input"
	"github.com/readback-mcp/readback/browser/internal/js"
)

// Secrets recognises values that must not get out.
type Secrets interface {
	// Find returns the byte ranges of text in which a secret stands.
	Find(text string) [][2]int
	// Holds reports whether a field's value is or contains a secret.
	Holds(value string) bool
	// Empty reports whether there are none.
	Empty() bool
}

// Secrecy is what a Browser must keep. Either set may be nil, and may grow while the Browser is in use.
type Secrecy struct {
	// All are painted over in pictures.
	All Secrets
	// Guarded are unknown to the caller, who must not learn them by asking either: words do not
	// match them, and selectors, Eval and Drag are refused where they could reach one.
	Guarded Secrets
}

// Secrecy returns what [Options] gave.
func (b *Browser) Secrecy() Secrecy { return b.options.Secrecy }

func some(s Secrets) bool { return s != nil && !s.Empty() }

// A SecretRule is a reason to refuse a call for the sake of a secret.
type SecretRule int

// The rules.
const (
	// SecretOrigin: the focus is in a frame of another origin, or in no field.
	SecretOrigin SecretRule = iota
	// SecretAfterEval: the caller's script may still be running in the page.
	SecretAfterEval
	// SecretTooLong: the field would cut the secret, and the page's echo of a part would not be recognised.
	SecretTooLong
	// SecretEval: script could read a secret that the page was given.
	SecretEval
	// SecretSelector: the selector could test a part of a secret.
	SecretSelector
	// SecretEdit: the key or the drag could copy or cut up a secret.
	SecretEdit
)

// SecretError reports a call that was refused, and did nothing.
type SecretError struct {
	Rule SecretRule
	// Want and Got are origins, for SecretOrigin. Got is empty if no field has the focus.
	Want, Got string
}

func (e *SecretError) Error() string {
	return [...]string{
		"the secret is for another origin", "a secret is not entered where eval has run", "it takes fewer characters than the secret has",
		"eval could read a secret on this page",
		"the selector could test a secret on this page", "this could copy or cut up a secret",
	}[e.Rule]
}

// CheckOrigin returns a [SecretError] unless the frame's document is of the origin.
func (f *Frame) CheckOrigin(ctx context.Context, origin string) error {
	var got string
	if err := f.Call(ctx, js.SecretOrigin(), &got); err != nil || got == origin {
		return err
	}
	return &SecretError{Rule: SecretOrigin, Want: origin, Got: got}
}

// secretField returns the focused field, if a secret of origin may go into it.
func (k Keyboard) secretField(ctx context.Context, text string) (*Element, error) {
	t, origin := k.tab, k.secretOf
	el, err := k.Focused(ctx)
	var field struct {
		Origin    string
		MaxLength int
	}
	if el != nil {
		err = el.Call(ctx, js.SecretClaim(origin), &field)
	}
	switch {
	case err != nil:
		return nil, err
	case field.Origin != origin:
		return nil, &SecretError{Rule: SecretOrigin, Want: origin, Got: field.Origin}
	case field.MaxLength > 1 && len(utf16.Encode([]rune(text))) > field.MaxLength: // a box for one character passes the rest on
		return nil, &SecretError{Rule: SecretTooLong}
	}
	return el, locked(t.browser, func() error {
		if t.family.evaluated[origin] {
			return &SecretError{Rule: SecretAfterEval}
		}
		t.family.typed[origin], t.hadSecret[origin], t.main.doc.edited = true, true, true
		return nil
	})
}

// insertSecret types inside the page, in one step with a check of the focus.
// The protocol's input goes to whichever frame has the focus when it arrives.
func (k Keyboard) insertSecret(ctx context.Context, text string) error {
	t, origin := k.tab, k.secretOf
	el, err := k.secretField(ctx, text)
	if err != nil {
		return err
	}
	var done bool
	t.noteInput()
	if err := el.Call(ctx, js.SecretInsert(origin, text), &done); err != nil || done {
		return err
	}
	return &SecretError{Rule: SecretOrigin, Want: origin}
}

// An exposure is what a frame holds of the guarded secrets.
type exposure struct {
	pieces []string // as they stand in its text and attributes
	markup bool     // a selector could test one
	any    bool     // it is anywhere that script can read
}

// exposure searches the frame. Its content comes out to be searched, so that no secret enters it.
func (f *Frame) exposure(ctx context.Context) (e exposure, err error) {
	guarded := f.tab.browser.Secrecy().Guarded
	if !some(guarded) {
		return e, nil
	}
	var held struct {
		Markup, State    string
		Values, Mirrored []string
	}
	if err := f.Call(ctx, js.SecretHeld(), &held); err != nil {
		return e, err
	}
	for _, span := range guarded.Find(held.Markup) {
		e.pieces = append(e.pieces, held.Markup[span[0]:span[1]])
	}
	slices.SortFunc(e.pieces, func(a, b string) int { return strings.Compare(b, a) }) // a piece before its own start
	e.pieces = slices.Compact(e.pieces)
	e.markup = len(e.pieces) > 0 || slices.ContainsFunc(held.Mirrored, guarded.Holds)
	e.any = e.markup || slices.ContainsFunc(held.Values, guarded.Holds) || len(guarded.Find(held.State)) > 0
	return e, nil
}

// veil readies the frame for a query whose answer must not depend on a guarded secret.
func (f *Frame) veil(ctx context.Context, q query) error {
	// CSS can test a part of a text only by an attribute operator.
	if q.Kind == "css" && (!strings.Contains(q.Pattern, "[") || !strings.ContainsAny(q.Pattern, "^$*~|")) {
		return nil
	}
	e, err := f.exposure(ctx)
	switch {
	case err != nil || !e.markup:
		return err
	case q.Kind == "css" || q.Kind == "xpath":
		return &SecretError{Rule: SecretSelector}
	}
	return f.Call(ctx, js.SecretSetVeil(append([]string{}, e.pieces...)), nil)
}

// Veil readies the frame for a search by words, which then does not match a guarded secret.
func (f *Frame) Veil(ctx context.Context) error { return f.veil(ctx, query{}) }

// unlessExposed refuses by the rule if any frame holds a guarded secret.
func (t *Tab) unlessExposed(ctx context.Context, rule SecretRule) error {
	if !some(t.browser.Secrecy().Guarded) {
		return nil
	}
	_, all, err := askFrames(ctx, t, func(ctx context.Context, f *Frame) (exposure, error) { return f.exposure(ctx) })
	if err == nil && slices.ContainsFunc(all, func(e exposure) bool { return e.any }) {
		return &SecretError{Rule: rule}
	}
	return err
}

// Check refuses a chord that would copy a guarded secret, or edit a field
// that holds one: the page's echo of a part would not be recognised.
func (k Keyboard) Check(ctx context.Context, chord string) error {
	t, guarded := k.tab, k.tab.browser.Secrecy().Guarded
	keys, err := input.ParseChord(chord)
	if err != nil || !some(guarded) {
		return err
	}
	code := keys.Code()
	if code == "Enter" || code == "Tab" || code == "Escape" {
		return nil
	}
	if len(keys) > 1 && slices.Contains([]string{"KeyC", "KeyX", "Insert", "Delete"}, code) {
		return t.unlessExposed(ctx, SecretEdit)
	}
	el, err := k.Focused(ctx)
	if el == nil {
		return err
	}
	value, err := el.Value(ctx)
	if err == nil && (value.Secret && guarded.Holds(value.Text) || len(guarded.Find(value.Text)) > 0) {
		return &SecretError{Rule: SecretEdit}
	}
	return err
}
