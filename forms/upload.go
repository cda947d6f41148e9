package forms

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"slices"

	"github.com/readback-mcp/readback/browser"
	"github.com/readback-mcp/readback/forms/internal/match"
)

// vetUploads returns the real paths of regular files inside the folders. The
// answer is the same for a file outside them and for one that does not exist,
// so that it tells nothing about the rest of the disk.
func vetUploads(paths, folders []string) ([]string, *refusal) {
	if len(folders) == 0 {
		return nil, &refusal{verdict: NotEditable, reason: "uploads are off; the user can allow a folder with --upload-dir"}
	}
	var vetted []string
	for _, path := range paths {
		at := len(vetted)
		for _, folder := range folders {
			if file, ok := fileWithin(folder, path); ok && len(vetted) == at {
				vetted = append(vetted, file)
			}
		}
		if len(vetted) == at {
			return nil, &refusal{verdict: NotEditable, reason: "that is not a file in an --upload-dir folder"}
		}
	}
	return vetted, nil
}

// UploadPath returns the real path of a file if, once symbolic links are
// followed, it lies in one of the folders. A relative path is looked for in each.
func UploadPath(path string, folders []string) (string, bool) {
	vetted, no := vetUploads([]string{path}, folders)
	if no != nil {
		return "", false
	}
	return vetted[0], true
}

func fileWithin(folder, path string) (string, bool) {
	folder, err := filepath.Abs(folder)
	if err != nil {
		return "", false
	}
	if !filepath.IsAbs(path) {
		path = filepath.Join(folder, path)
	}
	root, rootErr := filepath.EvalSymlinks(folder)
	file, fileErr := filepath.EvalSymlinks(path)
	if rootErr != nil || fileErr != nil {
		return "", false
	}
	relative, err := filepath.Rel(root, file)
	info, statErr := os.Stat(file)
	return file, err == nil && filepath.IsLocal(relative) && statErr == nil && info.Mode().IsRegular()
}

func baseNames(paths []string) []string {
	var names []string
	for _, path := range paths {
		names = append(names, filepath.Base(path))
	}
	return names
}

func (d *driver) upload(ctx context.Context) error {
	if len(d.values) == 0 {
		return d.set(ctx, "")
	}
	if d.attempts > 0 && len(d.files) > 0 {
		d.touched = true // only to be read again: giving the files twice could upload them twice
		return d.ask(ctx, nil, "fieldAwaitFiles")
	}
	paths, no := vetUploads(d.values, d.options.UploadDirs)
	if no != nil {
		return no
	}
	d.files = baseNames(paths)
	if err := d.ask(ctx, nil, "fieldExpectFiles", d.files); err != nil {
		return err
	}
	if err := d.reread(ctx); err != nil {
		return err
	}
	d.touched = true
	return d.frame.Element(d.field.Ref).SetFiles(ctx, paths)
}

// A buttonUpload is a file that went to a button, whose input exists only
// while its file chooser is open.
type buttonUpload struct {
	frame *browser.Frame
	names []string
}

// uploadByButtons handles keys that name no field but a button, and whose
// values are files that may be uploaded.
func (f *filler) uploadByButtons(ctx context.Context) error {
	for _, j := range f.jobs {
		if j.decided || len(j.Values) == 0 || j.Origin != "" {
			continue
		}
		paths, no := vetUploads(j.Values, f.options.UploadDirs)
		if no != nil {
			continue
		}
		button, err := f.uploadButton(ctx, j.Key)
		if err != nil {
			return err
		} else if button == nil {
			continue
		}
		j.decided = true
		f.inputs++
		err = button.ChooseFiles(ctx, paths)
		if blocked, ok := errors.AsType[*browser.NotActionableError](err); ok {
			j.refusal = &refusal{verdict: NotEditable, reason: "the button is " + blocked.Reason}
		} else if err != nil && !replaced(err) {
			return err
		}
		j.button = &buttonUpload{button.Frame, baseNames(paths)}
	}
	return nil
}

func (f *filler) uploadButton(ctx context.Context, key string) (*browser.Element, error) {
	frame := f.tab.Main()
	if form := f.mainForm(); form != nil {
		frame = form.Frame
	}
	var buttons []Button
	if err := call(ctx, frame, &buttons, "formChooserButtons"); err != nil {
		return nil, err
	}
	var targets []match.Target
	for _, b := range buttons {
		targets = append(targets, match.Target{Ref: b.Ref, Label: b.Name})
	}
	if found := match.New(targets).Find(key, nil).Targets; len(found) == 1 {
		return frame.Element(buttons[found[0]].Ref), nil
	}
	return nil, nil
}

// judge goes by the page's showing the names, or by a request that carried them.
func (u *buttonUpload) judge(ctx context.Context, f *filler, r *Result) {
	r.Verdict, r.Want = Filled, u.names
	_ = call(ctx, u.frame, &r.Got, "formShownFiles", u.names) // a page that has gone shows none
	if slices.ContainsFunc(u.names, func(name string) bool { return !slices.Contains(r.Got, name) && !carries(f.changes, name) }) {
		r.Verdict, r.Reason = Mismatch, "the file chooser was answered, but the page neither shows nor sent the file"
	}
}
