package forms

import (
	"context"
	"os"
	"path/filepath"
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
	if d.attempts > 0 && d.files != nil {
		d.touched = true // only to be read again: giving the files twice could upload them twice
		return d.ask(ctx, js.fieldAwaitFiles(), nil)
	}
	paths, no := vetUploads(d.values, d.options.UploadDirs)
	if no != nil {
		return no
	}
	var err error
	if d.files, err = d.handOver(ctx, d.frame, paths); err != nil {
		return err
	}
	if err := d.ask(ctx, js.fieldExpectFiles(d.files.names), nil); err != nil {
		return err
	}
	if err := d.reread(ctx); err != nil {
		return err
	}
	d.touched = true
	if err = d.frame.Element(d.field.Ref).Within(actionPatience).SetFiles(ctx, paths); err != nil {
		d.files = nil
	}
	return err
}
