package clients

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/unicode"
)

// Outcome is what Apply did.
type Outcome struct {
	Changed bool
	// Backup is the copy of the file as it was, if there was one.
	Backup string
	// Kept names the flags that the entry had and still has.
	Kept []string
}

// Apply adds Readback to the client's file, or brings its entry up to date. On
// any error the file is as it was.
func (c Client) Apply(server Server) (Outcome, error) {
	if !filepath.IsAbs(c.File) {
		return Outcome{}, errors.New("there is no settings file to edit. Name one with --file")
	}
	outcome, err := c.apply(server)
	if err != nil {
		return Outcome{}, fmt.Errorf("%s was not changed: %w. Mend that, or paste in the block from `readback setup %s`", c.File, err, c.Name)
	}
	return outcome, nil
}

func (c Client) apply(server Server) (Outcome, error) {
	path, mode := c.File, fs.FileMode(0o600)
	// A link into a repository of dot-files must stay a link.
	if target, err := filepath.EvalSymlinks(path); err == nil {
		path = target
	} else if _, err := os.Readlink(path); err == nil {
		return Outcome{}, errors.New("it is a link to a file that does not exist")
	}
	before, err := os.ReadFile(path)
	existed := err == nil
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return Outcome{}, err
	}
	after, kept, err := c.editEncoded(before, server)
	if err != nil || bytes.Equal(before, after) {
		return Outcome{Kept: kept}, err
	}

	outcome := Outcome{Changed: true, Kept: kept}
	if info, err := os.Stat(path); existed && err == nil {
		if mode = info.Mode().Perm(); mode&0o200 == 0 {
			return Outcome{}, errors.New("it is read-only")
		}
		if outcome.Backup, err = backUp(c.File, before); err != nil {
			return Outcome{}, err
		}
	}
	return outcome, replace(path, after, mode)
}

// editEncoded edits a file in the encoding that its byte order mark names.
func (c Client) editEncoded(file []byte, server Server) (edited []byte, kept []string, err error) {
	codec, mark := encoding.Nop, ""
	for candidate, named := range map[string]encoding.Encoding{
		"\xef\xbb\xbf": encoding.Nop,
		"\xff\xfe":     unicode.UTF16(unicode.LittleEndian, unicode.IgnoreBOM),
		"\xfe\xff":     unicode.UTF16(unicode.BigEndian, unicode.IgnoreBOM),
	} {
		if bytes.HasPrefix(file, []byte(candidate)) {
			codec, mark = named, candidate
		}
	}
	text, err := codec.NewDecoder().Bytes(file[len(mark):])
	if err != nil {
		return nil, nil, err
	}
	if text, kept, err = c.edit(text, server); err != nil {
		return nil, nil, err
	}
	text, err = codec.NewEncoder().Bytes(text)
	return append([]byte(mark), text...), kept, err
}

// backUp never overwrites an earlier backup. The file may hold keys, so the
// copy is for its owner alone.
func backUp(path string, content []byte) (string, error) {
	name := path + ".bak"
	for n := 2; ; n++ {
		file, err := os.OpenFile(name, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o600)
		if err == nil {
			return name, writeAll(file, content)
		}
		if !errors.Is(err, fs.ErrExist) {
			return "", err
		}
		name = fmt.Sprintf("%s.%d.bak", path, n)
	}
}

// replace swaps the file in one step, so that a client never reads half of it.
func replace(path string, content []byte, mode fs.FileMode) error {
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		return err
	}
	file, err := os.CreateTemp(filepath.Dir(path), ".readback-")
	if err != nil {
		return err
	}
	defer os.Remove(file.Name())
	if err := errors.Join(writeAll(file, content), os.Chmod(file.Name(), mode)); err != nil {
		return err
	}
	return os.Rename(file.Name(), path)
}

func writeAll(file *os.File, content []byte) error {
	_, err := file.Write(content)
	return errors.Join(err, file.Sync(), file.Close())
}
