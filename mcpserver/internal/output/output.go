// Package output is the one way in which a tool's file argument reaches the disk.
package output

import (
	"crypto/rand"
	"errors"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/readback-mcp/readback/mcpserver/internal/tool"
)

// Folder is the --output-dir. The empty one refuses every file.
type Folder string

// File holds the arguments of a tool that can write its result to a file. Embed it in the request.
type File struct {
	Name      string `json:"file,omitempty" rare:"true" help:"Write the result to this file in the --output-dir folder."`
	Overwrite bool   `json:"overwrite,omitempty" rare:"true" help:"Replace the file if it exists."`
}

// Write stores data and returns the file's whole path. It makes the folders on the way, and follows no link out of
// the folder. Its errors are ready to be shown.
func (f Folder) Write(file File, data []byte) (string, error) {
	if f == "" {
		return "", tool.Refusal(tool.Blocked, "The user can allow a folder with --output-dir. Or leave file out", "there is no folder to write %s to", file.Name)
	}
	name := file.Name
	if inside, err := filepath.Rel(string(f), name); err == nil && filepath.IsAbs(name) {
		name = inside
	}
	if name = filepath.Clean(name); !filepath.IsLocal(name) || name == "." {
		return "", tool.Refusal(tool.Blocked, "Give a name inside it", "%s is not a file in the output folder %s", file.Name, string(f))
	}
	switch err := f.write(name, data, file.Overwrite); {
	case errors.Is(err, errTaken):
		return "", tool.Errorf("file_exists", "Give another name, or pass overwrite: true", "%s exists", file.Name)
	case err != nil:
		return "", tool.Errorf("not_written", "Give another name in the output folder", "%s could not be written: %s", file.Name, err)
	}
	return filepath.Join(string(f), name), nil
}

var errTaken = errors.New("the name is taken")

func (f Folder) write(name string, data []byte, overwrite bool) error {
	if err := os.MkdirAll(string(f), 0o700); err != nil {
		return err
	}
	root, err := os.OpenRoot(string(f))
	if err != nil {
		return err
	}
	defer root.Close()
	if err := root.MkdirAll(filepath.Dir(name), 0o700); err != nil {
		return err
	}
	// A rename replaces a link rather than what it points to, and a failed write leaves the old file whole.
	draft := name
	if overwrite {
		draft = filepath.Join(filepath.Dir(name), "."+rand.Text())
	}
	out, err := root.OpenFile(draft, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o600)
	if errors.Is(err, fs.ErrExist) {
		return errTaken
	} else if err != nil {
		return err
	}
	_, err = out.Write(data)
	if err = errors.Join(err, out.Close()); err == nil && overwrite {
		err = root.Rename(draft, name)
	}
	if err != nil {
		_ = root.Remove(draft) // the first error is the one to tell
	}
	return err
}
