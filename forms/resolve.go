package forms

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"strings"

	"github.com/readback-mcp/readback/browser"
	"github.com/readback-mcp/readback/extract/value"
	"github.com/readback-mcp/readback/forms/internal/match"
	"github.com/readback-mcp/readback/forms/internal/offer"
)

// mainForms returns the forms that the keys fit best. Several are a tie.
func mainForms(all []*Form, jobs []*job) []*Form {
	if len(all) == 1 {
		return all
	}
	var best []*Form
	bestScore := [2]int{1, 0}
	for _, form := range all {
		c := newCatalog(form)
		var score [2]int
		for _, j := range jobs {
			rank, _ := c.find(j)
			score[0] += min(int(rank), 1)
			if rank > match.Partial {
				score[1]++
			}
		}
		switch slices.Compare(score[:], bestScore[:]) {
		case 1:
			best, bestScore = []*Form{form}, score
		case 0:
			best = append(best, form)
		}
	}
	return likeliest(best)
}

// belongsWith reports whether two forms may be one to a person: card fields
// have frames of their own, and loose fields are grouped by a guess.
func belongsWith(a, b *Form) bool {
	apart := a.Frame == b.Frame && a.Native && b.Native
	return !apart && (!b.Search || b.minor())
}

// minor reports whether a form has only toggle buttons and the like.
func (f *Form) minor() bool {
	return len(f.Fields) > 0 && !slices.ContainsFunc(f.Fields, func(field Field) bool { return !field.traits.Minor })
}

// resolve gives steps to the jobs that have none and whose keys now name
// something. With wary, partial matches wait, since a choice that is about to
// be made may reveal the field that they really mean.
func (f *filler) resolve(wary bool) {
	open := slices.DeleteFunc(slices.Clone(f.jobs), func(j *job) bool { return j.decided })
	if len(open) == 0 {
		return
	}
	scope := inScope(f.all, f.jobs...)
	mains := f.mains(scope, open)
	var others []*Form
	for _, form := range scope {
		if len(mains) == 1 && form != mains[0] && belongsWith(mains[0], form) {
			others = append(others, form)
		}
	}
	near, far := newCatalog(mains...), newCatalog(others...)
	var claims []claim
	for _, j := range open {
		rank, found := near.find(j)
		if farRank, farFound := far.find(j); rank <= match.Partial && farRank > rank {
			rank, found = farRank, farFound
		}
		if len(found) > 1 {
			j.refuseTie(found)
		} else if len(found) == 1 {
			claims = append(claims, claim{j, rank, found[0]})
		}
	}
	reveals := slices.ContainsFunc(claims, func(c claim) bool { return c.rank > match.Partial && !c.fields[0].typed() })
	slices.SortStableFunc(claims, func(a, b claim) int { return cmp.Compare(b.rank, a.rank) })
	for _, c := range claims {
		if c.rank > match.Partial || !wary || !reveals {
			f.grant(c)
		}
	}
}

type claim struct {
	job  *job
	rank match.Rank
	candidate
}

// grant binds a key to its fields, unless a key that names them better has them.
func (f *filler) grant(c claim) {
	for _, field := range c.fields {
		rival := f.claimed[field.place()]
		switch {
		case rival.job == nil, rival.group && !c.group && field.Part != "":
			continue
		case field.Kind == Menu && rival.option != c.option: // it may hold several questions
			continue
		case rival.rank > c.rank && c.rank < match.ID:
			return
		case slices.Equal(rival.job.Values, c.job.Values) && rival.option == c.option && rival.group == c.group:
			c.job.decided, c.job.steps, c.job.refusal = true, rival.job.steps, rival.job.refusal
			return
		}
		tie := &refusal{verdict: Ambiguous, reason: "another key names the same field", candidates: []string{c.title()}}
		c.job.decided, c.job.refusal = true, tie
		if !slices.ContainsFunc(rival.job.steps, func(s *step) bool { return s.attempts > 0 }) {
			rival.job.steps, rival.job.refusal = nil, tie
		}
		return
	}
	for _, field := range c.fields {
		f.claimed[field.place()] = c
	}
	if f.main == (place{}) {
		f.main = c.form.place()
	}
	c.job.decided, c.job.loose = true, c.rank == match.Partial && !c.group
	c.job.steps, c.job.refusal = plan(c.candidate, c.job.Entry)
}

// mains returns the form that is being filled, choosing it if that is still open.
func (f *filler) mains(scope []*Form, open []*job) []*Form {
	if form := f.mainForm(); form != nil {
		if at := slices.IndexFunc(scope, func(s *Form) bool { return s.Number == form.Number }); at >= 0 {
			form = scope[at]
		}
		return []*Form{form}
	}
	if f.main != (place{}) {
		return nil // it has gone, and the keys were not meant for what came after
	}
	mains := mainForms(scope, open)
	if len(mains) == 1 {
		f.main = mains[0].place()
	}
	return mains
}

func (f *filler) mainForm() *Form {
	for i := range f.all {
		if form := &f.all[i]; form.place() == f.main {
			return form
		}
	}
	return nil
}

func (j *job) refuseTie(found []candidate) {
	j.decided, j.refusal = true, &refusal{verdict: Ambiguous, reason: "use one of these as the key"}
	for _, c := range found[:min(len(found), maxCandidates)] {
		title := c.title()
		if c.form != found[0].form || c.form != found[len(found)-1].form {
			title = c.form.caption() + " / " + title
		}
		j.refusal.candidates = append(j.refusal.candidates, title+" ["+c.fields[0].Ref+"]")
	}
}

// unmatched explains a key that names nothing.
func (f *filler) unmatched(j *job) *refusal {
	var titles []string
	for i := range f.all {
		form := &f.all[i]
		if rank, found := newCatalog(form).find(j); form == f.mainForm() && rank > match.Partial && !found[0].fields[0].traits.Front {
			return &refusal{verdict: Unmatched, reason: "the field of that name is behind the dialog"}
		}
		if form.findHidden(j.Key).Rank > match.Partial {
			return &refusal{verdict: Unmatched, reason: "the field of that name is hidden"}
		}
		if main := f.mainForm(); main != nil && main != form {
			if rank, _ := newCatalog(form).find(j); rank > match.Partial {
				return &refusal{verdict: Unmatched, reason: "it is in another form; fill that by itself", candidates: []string{form.caption()}}
			}
			continue
		}
		for _, field := range form.Fields {
			if f.claimed[field.place()].job == nil && !field.unopened() {
				titles = append(titles, field.Title())
			}
		}
	}
	if len(titles) == 0 {
		return &refusal{verdict: Unmatched, reason: "no visible field has that name"}
	}
	return &refusal{verdict: Unmatched, reason: "the nearest fields are", candidates: offer.Nearest(j.Key, titles, 3)}
}

// unopened reports whether the field is a button whose menu may hold no choices at all.
func (f *Field) unopened() bool { return f.Kind == Menu && f.Partial && !f.Filled }

// locate finds the field that a ref or selector points into, since that may be
// any part of a widget, or its label.
func (f *filler) locate(ctx context.Context, j *job) error {
	number, isRef := strings.CutPrefix(j.Key, "e")
	isRef = isRef && number != "" && strings.Trim(number, "0123456789") == ""
	if !isRef && !strings.HasPrefix(j.Key, "css=") && !strings.HasPrefix(j.Key, "xpath=") {
		return nil
	}
	el, err := f.tab.ResolveWith(ctx, j.Key, browser.ResolveOptions{Patience: browser.NoPatience})
	if _, missing := errors.AsType[*browser.NotFoundError](err); missing {
		return nil
	} else if err != nil {
		return err
	}
	var found struct{ Ref, Option string }
	if err := el.Call(ctx, js.fieldAround(), &found); err != nil {
		return err
	}
	if on, _ := value.Bool(single(j.Values)); on && found.Option != "" {
		j.Values = []string{found.Option}
	}
	j.ref, j.element = found.Ref, el
	return nil
}
