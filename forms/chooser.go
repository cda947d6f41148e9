package forms

import (
	"context"
	"errors"

	"github.com/readback-mcp/readback/browser"
	"github.com/readback-mcp/readback/forms/internal/match"
)

// uploadByButtons handles keys that name no field but a button or a drop zone,
// and whose values are files that may be uploaded.
func (f *filler) uploadByButtons(ctx context.Context) error {
	for _, j := range f.jobs {
		target, paths := f.chooser(ctx, j)
		if target == nil {
			continue
		}
		j.decided = true
		f.inputs++
		var err error
		if j.button, err = f.handOver(ctx, target.Frame, paths); err != nil {
			return err
		}
		err = target.Within(actionPatience).ChooseFiles(ctx, paths)
		if blocked, ok := errors.AsType[*browser.NotActionableError](err); ok {
			j.refusal = &refusal{verdict: NotEditable, reason: "it is " + blocked.Reason}
		} else if err != nil && !replaced(err) {
			return err
		}
	}
	return nil
}

// chooser returns what takes an open job's files, and their real paths, or nil.
func (f *filler) chooser(ctx context.Context, j *job) (*browser.Element, []string) {
	if j.decided || len(j.Values) == 0 || j.Origin != "" {
		return nil, nil
	}
	paths, no := vetUploads(j.Values, f.options.UploadDirs)
	if no != nil {
		return nil, nil
	}
	if j.element != nil {
		return j.element, paths
	}
	for _, frame := range f.tab.Frames() {
		var texts, refs []string
		if frame.Call(ctx, js.chooserTexts(), &texts) != nil {
			continue // a frame that is on its way out has none
		}
		var targets []match.Target
		for _, text := range texts {
			targets = append(targets, match.Target{Label: text})
		}
		m := match.New(targets).Find(j.Key, nil)
		if m.Rank > match.None && frame.Call(ctx, js.chooserTargets(m.Targets, m.Rank > match.Partial), &refs) == nil && len(refs) == 1 {
			return frame.Element(refs[0]), paths
		}
	}
	return nil, nil
}

func (f *filler) hasChooser(ctx context.Context, j *job) bool {
	target, _ := f.chooser(ctx, j)
	return target != nil
}

// judgeChooser goes by the requests that carried the files, or else by the page's showing their names.
func (f *filler) judgeChooser(ctx context.Context, h *handover, r *Result) {
	r.Want = h.names
	_ = h.frame.Call(ctx, js.formShownFiles(h.names), &r.Got) // a page that has gone shows none
	if !f.judgeUploads(ctx, h, r) && len(r.Got) < len(h.names) {
		r.Verdict, r.Reason = Mismatch, "it was given the file, but the page neither shows nor sent it"
	}
}
