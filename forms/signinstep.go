package forms

import (
	"slices"
	"strings"

	"github.com/readback-mcp/readback/workflow"
)

// A signInStep is a form of a sign-in, and the fields of it that a credential can fill.
type signInStep struct {
	form                 *Form
	user, password, code *Field
	button               string // the ref of the one that signs in, if its name tells
}

// asks names the most that the step wants.
func (s *signInStep) asks() string {
	switch {
	case s.password != nil:
		return "password"
	case s.code != nil:
		return "code"
	}
	return "username"
}

// provesWho reports whether the step sends a code, or a password that is not one setting among others.
func (s *signInStep) provesWho() bool {
	if s.password != nil {
		return signsIn(s.form) || s.button != ""
	}
	return s.code != nil
}

// findStep returns the form that is likeliest to be a step of a sign-in, or nil.
// A form of the credential's origin wins over one that is like it.
func findStep(all []Form, page *AccountPage, origin string) (best *signInStep) {
	top := 0
	for i := range all {
		s, score := stepOf(&all[i], page)
		if score > 0 && all[i].Origin == origin {
			score += 10
		}
		if score > top {
			best, top = s, score
		}
	}
	return best
}

// stepOf scores a form; 0 means that it is for something else.
func stepOf(form *Form, page *AccountPage) (*signInStep, int) {
	s := &signInStep{form: form}
	var texts, passwords []*Field
	for i := range form.Fields {
		switch f := &form.Fields[i]; {
		case f.Disabled || f.ReadOnly && !f.Empty() || f.Type == "search":
		case f.Kind != Text && f.Kind != Number && f.Kind != Split:
		case s.code == nil && takesCode(f):
			s.code = f
		case f.Type == "password" || strings.Contains(f.Autocomplete, "current-password"):
			passwords = append(passwords, f)
		case len(passwords) == 0:
			texts = append(texts, f)
		}
	}
	var button string
	if i := slices.IndexFunc(form.Buttons, func(b Button) bool { return b.Submits }); i >= 0 {
		button = form.Buttons[i].Name
	}
	if i := slices.IndexFunc(form.Buttons, func(b Button) bool { return b.Submits && workflow.NamesSignIn(b.Name) }); i >= 0 {
		button, s.button = form.Buttons[i].Name, form.Buttons[i].Ref
	}
	bonus := 0
	if workflow.NamesSignIn(button) {
		bonus = 2
	} else if otherPurpose.in(button) {
		return nil, 0
	}
	switch {
	case len(passwords) == 1:
		if s.password, s.user = passwords[0], userField(texts); strings.Contains(s.password.Autocomplete, "new-password") || len(texts) > 2 {
			return s, 4 + bonus
		}
		return s, 6 + bonus
	case len(passwords) > 1 || len(texts) > 1 || form.Search:
		return nil, 0
	case s.code != nil && len(texts) == 0:
		return s, 3
	case len(texts) == 0:
		return nil, 0
	case s.code == nil && !page.SignOut && mayBeCode(texts[0]):
		s.code = texts[0]
		return s, 2
	}
	s.user = texts[0]
	signingIn := bonus > 0 || workflow.NamesSignIn(form.Name+" "+page.headings()+" "+page.URL)
	namesUser := s.user.Type == "email" || userWords.in(captionsOf(s.user))
	if s.code == nil && (strings.Contains(s.user.Autocomplete, "username") || signingIn && namesUser) {
		return s, 1 + bonus
	}
	return nil, 0
}

func captionsOf(f *Field) string {
	return strings.Join(append([]string{f.Label, f.Placeholder}, f.Names...), " ")
}

func takesCode(f *Field) bool {
	boxes := f.Kind == Split && (f.Sensitive || codeWords.in(captionsOf(f)))
	return !notACode.in(captionsOf(f)) && (boxes || strings.Contains(f.Autocomplete, "one-time-code") || otpWords.in(captionsOf(f)))
}

// mayBeCode is for a field that is alone in its form.
func mayBeCode(f *Field) bool {
	text := captionsOf(f)
	sized := f.MaxLength >= 6 && f.MaxLength <= 8 && !userWords.in(text)
	return !notACode.in(text) && (f.Kind == Split || codeWords.in(text) || sized)
}

// userField picks among the text fields before a password, of which the last is the usual one.
func userField(texts []*Field) *Field {
	for _, fits := range []func(*Field) bool{
		func(f *Field) bool { return strings.Contains(f.Autocomplete, "username") },
		func(f *Field) bool { return f.Type == "email" || userWords.in(captionsOf(f)) },
		func(*Field) bool { return true },
	} {
		for _, f := range slices.Backward(texts) {
			if fits(f) {
				return f
			}
		}
	}
	return nil
}

func (p *AccountPage) headings() (text string) {
	for _, n := range p.notices {
		if n.Mark == workflow.MarkHeading {
			text += n.Text + " "
		}
	}
	return text
}
