package browser

import (
	"context"
	"errors"
	"slices"
	"strconv"

	"github.com/readback-mcp/readback/browser/internal/js"
)

// A finder makes one attempt at a target, in all frames of a tab.
type finder struct{ tab *Tab }

func (in finder) match(ctx context.Context, q query, limit int) (matchSet, error) {
	if q.Kind == "ref" {
		return in.matchRef(ctx, q.Pattern)
	}
	found, err := in.search(ctx, q, limit)
	other, reads := q.inRow()
	if !reads {
		other, reads = q.asSelector()
	}
	// "#42", ".gitignore" and "Yes / No" are names first.
	if named := found.total > 0 && found.rank != rankNear; named || err != nil || !reads {
		return found, err
	}
	selected, err := in.search(ctx, other, limit)
	if _, invalid := errors.AsType[*TargetError](err); invalid || err == nil && selected.total == 0 {
		return found, nil
	}
	return selected, err
}

func (in finder) search(ctx context.Context, q query, limit int) (matchSet, error) {
	type answer struct {
		Invalid     bool
		Rank, Total int
		Matches     []Description
		read        bool
	}
	frames, answers, err := askFrames(ctx, in.tab, func(ctx context.Context, f *Frame) (a answer, err error) {
		if err = f.veil(ctx, q); err == nil {
			err = f.Call(ctx, js.TargetMatches(q, limit), &a)
		}
		a.read = err == nil
		return a, err
	})
	if err != nil {
		return matchSet{}, err
	}
	var best matchSet
	for i, a := range answers {
		if a.Invalid {
			return matchSet{}, &TargetError{Target: q.Kind + "=" + q.Pattern, Reason: "is not valid " + map[string]string{"css": "CSS", "xpath": "XPath"}[q.Kind]}
		}
		if a.Total == 0 || best.total > 0 && a.Rank > best.rank {
			continue
		}
		if a.Rank != best.rank {
			best = matchSet{rank: a.Rank}
		}
		best.total += a.Total
		for _, d := range a.Matches[:min(len(a.Matches), limit-len(best.matches))] {
			best.matches = append(best.matches, Match{Element: frames[i].Element(d.Ref), Description: d, Visible: a.Rank != rankHidden})
		}
	}
	best.unread = len(slices.DeleteFunc(answers, func(a answer) bool { return a.read }))
	return best, nil
}

func (in finder) matchRef(ctx context.Context, ref string) (matchSet, error) {
	el, err := in.byRef(ref)
	if err != nil {
		return matchSet{}, err
	}
	el.given = true
	if err := el.checkRecord(ctx); err != nil {
		return matchSet{}, err
	}
	match := Match{Element: el}
	if match.Description, err = el.Describe(ctx); err != nil {
		return matchSet{}, err
	}
	err = el.Call(ctx, js.TargetShown(), &match.Visible)
	return matchSet{matches: []Match{match}, total: 1}, err
}

// byRef finds the frame that a ref belongs to.
func (in finder) byRef(ref string) (*Element, error) {
	b := in.tab.browser
	home := locked(b, func() *Frame {
		for _, tab := range b.tabs {
			if i := slices.IndexFunc(tab.frames.all, func(f *Frame) bool { return f.doc.has(ref) }); i >= 0 {
				return tab.frames.all[i]
			}
		}
		return nil
	})
	if home != nil && home.tab != in.tab {
		return nil, &TargetError{Target: ref, Reason: "belongs to tab " + home.tab.ID()}
	} else if home != nil {
		return home.Element(ref), nil
	}
	if number, err := strconv.ParseInt(ref[1:], 10, 64); err != nil || number > b.counters.refs.Load() {
		return nil, &NotFoundError{Target: ref}
	}
	return nil, &StaleRefError{Ref: ref}
}
