package forms

import (
	"context"
	"fmt"
	"net/url"
	"slices"
	"strings"
	"unicode"
	"unicode/utf16"

	"github.com/readback-mcp/readback/browser"
	"github.com/readback-mcp/readback/extract/value"
)

// report turns the last reading into a verdict for each key.
func (f *filler) report(ctx context.Context) *Report {
	r := &Report{Form: f.mainForm(), Unsettled: f.changes.Unsettled != ""}
	steps := f.steps()
	r.Navigated = f.last != nil && !slices.ContainsFunc(steps, func(s *step) bool { return !s.gone })
	if r.Navigated {
		r.Form = nil
	}
	for _, j := range f.jobs {
		result := Result{Key: j.Key, Verdict: Filled}
		if !j.decided {
			j.refusal = f.unmatched(j)
		}
		switch {
		case j.refusal != nil:
			result.Verdict, result.Reason, result.Candidates = j.refusal.verdict, j.refusal.reason, j.refusal.candidates
		case j.button != nil:
			f.judgeChooser(ctx, j.button, &result)
		}
		for i, s := range j.steps {
			one := f.conclude(ctx, s, r.Navigated)
			if i == 0 || result.Verdict.OK() && one.Verdict != Filled {
				one.Key, one.Loose = j.Key, j.loose
				result = one
			}
		}
		r.Results = append(r.Results, result)
	}
	if r.Form != nil {
		r.Missing = f.missing(r.Form)
	}
	return r
}

func (f *filler) conclude(ctx context.Context, s *step, movedOn bool) Result {
	s.field.gather(s.values)
	field := s.field
	field.Sensitive = field.Sensitive || s.secret || s.before.Sensitive
	r := Result{Verdict: s.judge(), Field: &field, Want: s.values, Got: field.Value}
	if field.Kind == Menu {
		r.Got = s.choices.ticked
	}
	switch {
	case s.files != nil && s.refusal == nil && f.judgeUploads(ctx, s.files, &r):
	case s.gone:
		r.Got = nil
		r.Verdict, r.Reason = f.judgeGone(ctx, s, movedOn)
	case r.Verdict.OK() && (s.refusal == nil || s.lockedAtValue()):
		if s.free && (len(s.offered) > 0 || !field.traits.Named) {
			r.Reason = "typed as free text; it is not one of the suggestions"
		} else if s.late && len(field.traits.Carried) == 0 {
			r.Reason = "the page takes it up only when the form is sent"
		} else if s.uncopied() && !s.copiedOnSending() {
			r.Verdict, r.Pending = Uncertain, true
			r.Reason = "it shows the text, but the hidden input that is sent does not have it yet; only a submit can prove it"
		}
	case s.refusal != nil:
		r.Verdict, r.Reason, r.Candidates = s.refusal.verdict, s.refusal.reason, s.refusal.candidates
		if r.Verdict == Mismatch && !s.refusal.entered {
			r.Reason += "; it was left as it was"
		}
	case r.Verdict == Uncertain && field.Kind == Menu:
		r.Reason = "its menu could not be opened again to see what it holds"
	case r.Verdict == Uncertain:
		r.Reason = "the text was entered, but the editor does not give all of it back"
	case s.free:
		_, no := soleOption(single(s.values), s.offered, nil)
		r.Verdict, r.Reason, r.Candidates = no.verdict, no.reason, no.candidates
	case s.uncommitted() && !field.Empty():
		if r.Reason = "the page shows it but has not taken it up"; strings.Join(field.traits.Carried, "") == "" && !field.traits.Stranded {
			r.Reason += "; if it does so only on sending, click its button"
		}
	case field.MaxLength > 0 && len(utf16.Encode([]rune(single(s.values)))) > field.MaxLength:
		r.Reason = fmt.Sprintf("it takes at most %d characters", field.MaxLength)
	}
	if field.Sensitive {
		r.Want, r.Got = nil, nil
	}
	s.verdict, s.pending = r.Verdict, r.Pending
	return r
}

// lockedAtValue reports whether a field that could not be edited may be taken at what it shows.
func (s *step) lockedAtValue() bool {
	return s.refusal.verdict == NotEditable && (s.field.Kind == Text || !s.field.traits.Typed) && s.field.Kind != File
}

// judgeGone judges a field that is no longer there. If the whole form has moved
// on by itself, the evidence is the request that it sent, or what the field
// that set it off held when it was removed.
func (f *filler) judgeGone(ctx context.Context, s *step, movedOn bool) (Verdict, string) {
	if !movedOn || s.attempts == 0 {
		return Mismatch, "the field is no longer on the page"
	}
	texts := []string{s.typed}
	if len(s.chosen) == 1 {
		texts = []string{s.chosen[0].Value, s.chosen[0].Text}
	}
	if slices.ContainsFunc(texts, func(text string) bool { return carries(f.changes, text) }) {
		return Filled, ""
	}
	wrote := slices.ContainsFunc(f.changes.Requests, func(r browser.Request) bool { return r.Caused && !r.Beacon && r.Payload != "" })
	stayed := !wrote && !f.changes.NewDocument && !f.changes.Loading
	if s == f.last && stayed && s.field.frame.Call(ctx, js.fieldLastValue(), &s.field.Value) == nil {
		if verdict := s.judge(); verdict.OK() {
			return verdict, ""
		}
	}
	return Mismatch, "the page moved on before it could be read back, and no request was seen to carry it"
}

// carries reports whether a request had text as a whole value, or spread over
// consecutive values as code boxes send it.
func carries(changes *browser.Changes, text string) bool {
	return text != "" && slices.ContainsFunc(changes.Requests, func(r browser.Request) bool {
		if r.Beacon {
			return false
		}
		_, query, _ := strings.Cut(r.URL, "?")
		var singles strings.Builder
		for _, piece := range strings.FieldsFunc(query+"&"+r.Payload, func(c rune) bool { return strings.ContainsRune("&=\"[]{},:\r\n", c) }) {
			decoded, _ := url.QueryUnescape(piece)
			if piece == text || decoded == text || len(text) > 3 && value.Bare(decoded) == text {
				return true
			}
			if len(piece) == 1 && (unicode.IsDigit(rune(piece[0])) || strings.Contains(text, piece)) {
				singles.WriteString(piece)
			}
		}
		return len(text) > 3 && singles.String() == text || strings.Contains(r.Payload, `"`+text+`"`)
	})
}

// missing lists the required fields that are empty and that no key addressed.
func (f *filler) missing(form *Form) []Field {
	// Of checkboxes that share a name, one is enough.
	answered := map[string]bool{}
	for _, field := range form.Fields {
		if field.Kind == Checkbox && len(field.Names) > 0 && !field.Empty() {
			answered[field.Names[0]] = true
		}
	}
	var all []Field
	for _, field := range form.Fields {
		excused := answered[single(field.Names)] && field.Validation == ""
		owed := field.Required && field.Empty() && !field.Disabled
		if owed && !excused && f.claimed[field.place()].job == nil {
			all = append(all, field)
		}
	}
	return all
}

// remember leaves what was read back with the page, for the drift check of a
// later submit, and lifts the guard on typing. It also marks the report's fields.
func (f *filler) remember(ctx context.Context, report *Report) {
	if f.changes.Loading || f.changes.Closed {
		return
	}
	type note struct {
		ID          string   `json:"id"`
		Verified    []string `json:"verified"`
		Wrong       bool     `json:"wrong"`
		Changed     bool     `json:"changed"`
		Uncommitted bool     `json:"uncommitted"`
		Secret      bool     `json:"secret"`
	}
	notes, byPlace := map[*browser.Frame][]note{}, map[place]note{}
	for _, frame := range f.frames {
		notes[frame] = nil
	}
	for _, s := range f.steps() {
		// A locked field that was left alone must not stand in the way of submitting.
		if s.gone || s.verdict == NotEditable && (s.field.Disabled || s.field.ReadOnly) {
			continue
		}
		n := note{s.field.id(), s.field.Value, !s.verdict.OK() && !s.pending, !slices.Equal(s.field.Value, s.original), s.uncommitted(), s.secret}
		notes[s.field.frame], byPlace[place{s.field.frame, n.ID}] = append(notes[s.field.frame], n), n
	}
	// This runs even if the caller has given up, or the guard would block their typing.
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), actionPatience)
	defer cancel()
	for frame, some := range notes {
		var touched string
		if frame == f.main.frame {
			touched = f.main.id
		}
		_ = frame.Call(ctx, js.formRemember(touched, some), nil) // a document that has gone has nothing to remember
	}
	if report == nil || report.Form == nil {
		return
	}
	report.Form.Touched = true
	for i := range report.Form.Fields {
		field := &report.Form.Fields[i]
		if n, ok := byPlace[field.place()]; ok {
			field.Filled, field.Verified, field.Wrong = true, n.Verified, n.Wrong
			field.gather(n.Verified)
			field.Changed, field.Sensitive = field.Changed || n.Changed, field.Sensitive || n.Secret
		}
	}
}
