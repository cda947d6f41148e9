package workflow

import (
	"cmp"
	"slices"
	"strings"

	"github.com/readback-mcp/readback/workflow/internal/words"
)

const (
	maxMessages = 12
	// shortPage is the most new lines of a page that is all about the outcome.
	// On a longer one, unmarked text is content and its words mean nothing.
	shortPage  = 12
	smallPrint = 160 // bytes; an unmarked text this long may only explain what could go wrong
	maxNotice  = 400 // bytes; anything longer is prose
)

// formState is what became of the submitted form.
type formState int

const (
	formKept formState = iota
	formCleared
	formGone
)

// reading is the page's testimony.
type reading struct {
	form formState
	// errors are plain objections; complaints are those that count only when
	// nothing confirms.
	errors, complaints, invalid []Notice
	confirmation                string
	standing                    string // a message of success that was there before
	neutral                     string // the most prominent other new text
	echoed                      bool   // new text repeats a typed value
	listed                      bool   // it does so as a record would, with little else
	green                       string // the only new text, if it is green
	working                     bool
	lines                       []string
}

func (o *Observation) formState() formState {
	total, present, typed, emptied := 0, 0, 0, 0
	for i := range o.Values {
		v := &o.Values[i]
		total += boolInt(!v.Earlier)
		if !v.Present {
			continue
		}
		present++
		// Servers blank a password when they send a form back.
		if v.Kind == Typed && !v.empty() && (!v.Secret || o.filled() == 0) {
			typed++
			if strings.Join(v.After, "") == "" {
				emptied++
			}
		}
	}
	switch {
	case present*2 < total || present == 0:
		return formGone
	case emptied > 0 && emptied*2 >= typed:
		return formCleared
	}
	return formKept
}

// read sorts the notices. With lookup set the form only asked for something,
// and the words of the results say nothing about the request.
func (o *Observation) read(lookup bool) reading {
	r := reading{form: o.formState(), working: o.Page.Busy}
	fresh := 0
	for _, n := range o.Page.Notices {
		if !n.Old && n.Mark != MarkData {
			fresh++
		}
	}
	// On another page, "3 failed builds" is that page's business.
	elsewhere := r.form == formGone && o.beyond(o.Page.URL) != "" && !slices.ContainsFunc(o.Exchanges, func(x Exchange) bool { return x.Method != "GET" && x.Shown && len(x.Redirects) == 0 })
	best, bestNeutral, above := 0, 0, 0
	for _, n := range o.Page.Notices {
		text, echoed := o.withoutValues(n.Text)
		if !n.Old && n.Mark != MarkInvalid {
			r.lines = append(r.lines, n.Text)
			r.echoed = r.echoed || echoed && n.Mark != MarkError
			r.listed = r.listed || echoed && (n.Mark == MarkData || words.Fold(text) == "")
		}
		tone, plain := words.Neutral, n.Mark == Unmarked || n.Mark == MarkGreen
		if n.Mark != MarkData && len(n.Text) <= maxNotice && (fresh <= shortPage || !plain || r.form == formKept) {
			tone = words.ToneOf(text)
		}
		// Further down another page stand its "Success stories", and a "Done" button only closes something.
		if tone == words.Success && (elsewhere && above >= 2 && (plain || n.Mark == MarkHeading) && !words.Addressed(n.Text) || r.form == formGone && slices.Contains(o.Page.Buttons, n.Text)) {
			tone = words.Neutral
		}
		above += boolInt(!n.Old && n.Mark != MarkData)
		marked := n.Mark == MarkLive || n.Mark == MarkSuccess || n.Mark == MarkRed
		switch {
		case n.Mark == MarkInvalid:
			r.invalid = append(r.invalid, n)
		case n.Old && n.Mark == MarkError:
			if n.Redrawn && r.form == formKept {
				r.complaints = append(r.complaints, n)
			} else if r.form == formKept {
				r.invalid = append(r.invalid, n)
			}
		case n.Old:
			r.repeat(n, tone, o.Page.NewDocument)
		case n.Mark == MarkError && n.Field != "" && r.form == formCleared && !o.Page.NewDocument:
			r.complaints = append(r.complaints, n) // a form that was reset finds itself empty
		case tone == words.Failure && plain && (len(n.Text) > smallPrint || elsewhere && !words.Personal(text)):
			r.complaints = append(r.complaints, n)
		case n.Mark == MarkError && (tone != words.Success || n.Field != ""), tone == words.Failure && (marked || !lookup):
			r.errors = append(r.errors, n)
		case tone == words.Success, n.Mark == MarkSuccess && tone == words.Neutral:
			if score := prominence(n.Mark)*2 + boolInt(!words.Thanks(words.Fold(text))); score > best {
				r.confirmation, best = n.Text, score
			}
		case tone == words.Complaint && (marked || !lookup), n.Mark == MarkRed && r.form != formGone && !lookup:
			r.complaints = append(r.complaints, n)
		case tone == words.Working, fresh <= 2 && !o.Page.NewDocument && n.Mark != MarkData && !echoed && trailsOff(text):
			r.working = r.working || !n.Gone
		case n.Mark == MarkGreen && fresh == 1:
			r.green = n.Text
		case prominence(n.Mark) > bestNeutral && words.Fold(n.Text) != "" && !slices.Contains(o.Page.Buttons, n.Text) && (n.Mark != MarkData || echoed):
			r.neutral, bestNeutral = n.Text, prominence(n.Mark)
		}
	}
	return r
}

// trailsOff recognises "Saving…" in any language.
func trailsOff(text string) bool {
	return (strings.HasSuffix(text, "…") || strings.HasSuffix(text, "...")) && strings.Count(text, " ") < 3 && len(text) < 50
}

// repeat weighs a text that was there before: a second submit in a row gets the
// same message as the first.
func (r *reading) repeat(n Notice, tone words.Tone, newDocument bool) {
	message := (n.Mark == MarkSuccess || n.Mark == MarkLive) && !words.Thanks(words.Fold(n.Text))
	switch written := n.Redrawn && !newDocument; {
	case tone == words.Success && (written || message && n.Redrawn):
		r.confirmation = cmp.Or(r.confirmation, n.Text)
	case tone == words.Success && message:
		r.standing = n.Text
	case (tone == words.Failure || tone == words.Complaint) && written:
		r.complaints = append(r.complaints, n)
	}
}

func prominence(mark Mark) int {
	switch mark {
	case MarkSuccess:
		return 5
	case MarkLive:
		return 4
	case MarkHeading:
		return 3
	case MarkData:
		return 1
	}
	return 2
}

// withoutValues takes the user's own words out of a text, so that a bug report
// titled "Upload failed" is not read as a failure.
func (o *Observation) withoutValues(text string) (rest string, echoed bool) {
	rest = tidy(text)
	for i := range o.Values {
		v := &o.Values[i]
		for _, shown := range v.Shown {
			if own := tidy(shown); v.Kind != Ticked && distinctive(own) && strings.Contains(rest, own) && holds(rest, own) {
				rest = strings.ReplaceAll(rest, own, " ")
				echoed = echoed || v.Kind == Typed
			}
		}
	}
	return rest, echoed
}
