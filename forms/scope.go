package forms

import (
	"context"
	"slices"

	"github.com/readback-mcp/readback/browser"
	"github.com/readback-mcp/readback/forms/internal/match"
)

// inScope returns the forms in which the keys are looked for. If one of the keys
// names a field of the modal dialog that is on top, they hold only its fields.
func inScope(all []Form, jobs ...*job) []*Form {
	var forms, front []*Form
	for i := range all {
		forms = append(forms, &all[i])
		inside := all[i]
		if inside.Fields = slices.DeleteFunc(slices.Clone(inside.Fields), func(f Field) bool { return !f.traits.Front }); len(inside.Fields) > 0 {
			front = append(front, &inside)
		}
	}
	if c := newCatalog(front...); slices.ContainsFunc(jobs, func(j *job) bool { rank, _ := c.find(j); return rank > match.None }) {
		return front
	}
	return forms
}

// preferred narrows a tie between fields: a minor one yields to any other, and
// any other to one in the row that is open for editing.
func preferred(found []candidate) []candidate {
	for _, wins := range []func(*Field) bool{
		func(f *Field) bool { return !f.traits.Minor },
		func(f *Field) bool { return f.traits.Editing },
	} {
		if kept := slices.DeleteFunc(slices.Clone(found), func(c candidate) bool { return !wins(c.fields[0]) }); len(kept) > 0 {
			found = kept
		}
	}
	return found
}

// A breadth says which controls count as fields.
type breadth int

const (
	// withMinors adds toolbars, toggle buttons, trees and the menus that show their choices.
	withMinors breadth = iota + 1
	// withClosedMenus adds the buttons whose menu has no items until it opens. Most
	// of those hold commands, so they are the last resort for a key.
	withClosedMenus
)

// widen makes fields of more controls, if a key names no other field outright.
// It reports whether there may be new ones.
func (f *filler) widen(ctx context.Context, to breadth) (some bool) {
	if f.breadth >= to {
		return false
	}
	c := newCatalog(inScope(f.all, f.jobs...)...)
	if !slices.ContainsFunc(f.jobs, func(j *job) bool { return !j.decided && !c.namesOutright(j) }) {
		return false
	}
	for _, frame := range f.tab.Frames() {
		var has bool
		if frame.Call(ctx, js.minorAdmit(to == withClosedMenus), &has) == nil && has {
			f.breadth, some = to, true
			f.enlist(frame)
		}
	}
	return some
}

// enlist notes a frame whose state must be ended with the fill.
func (f *filler) enlist(frame *browser.Frame) {
	if !slices.Contains(f.frames, frame) {
		f.frames = append(f.frames, frame)
	}
}
