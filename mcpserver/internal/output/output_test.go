package output_test

import (
	"errors"
	"os"
	"path/filepath"
	"testing"

	"github.com/readback-mcp/readback/mcpserver/internal/output"
)

func TestWritesOnlyInsideTheFolder(t *testing.T) {
	dir, outside := t.TempDir(), t.TempDir()
	kept := filepath.Join(outside, "kept")
	if err := errors.Join(
		os.WriteFile(kept, []byte("old"), 0o600), os.Symlink(outside, filepath.Join(dir, "folder")),
		os.Symlink(kept, filepath.Join(dir, "soft")), os.Link(kept, filepath.Join(dir, "hard")),
		os.Symlink(filepath.Join(outside, "new"), filepath.Join(dir, "dangling")),
	); err != nil {
		t.Fatal(err)
	}
	for _, name := range []string{"", ".", "../x", "a/../../x", kept, "folder/x", "folder/kept", "folder/a/b", "soft", "hard", "dangling"} {
		if path, err := output.Folder(dir).Write(output.File{Name: name}, []byte("new")); err == nil {
			t.Errorf("%q was written to %s", name, path)
		}
		_, _ = output.Folder(dir).Write(output.File{Name: name, Overwrite: true}, []byte("new")) // it may replace a link
	}
	entries, _ := os.ReadDir(outside)
	if content, _ := os.ReadFile(kept); len(entries) != 1 || string(content) != "old" {
		t.Errorf("the other folder has %v, and its file holds %q", entries, content)
	}
	if _, err := output.Folder("").Write(output.File{Name: "x"}, nil); err == nil {
		t.Error("a file was written with no folder")
	}
}

func TestReplacesOnlyWhenAsked(t *testing.T) {
	dir := filepath.Join(t.TempDir(), "out")
	path := filepath.Join(dir, "a", "b.txt")
	for _, step := range []struct {
		file        output.File
		data, holds string
	}{
		{output.File{Name: "a/b.txt"}, "1", "1"},
		{output.File{Name: "a/b.txt"}, "2", "1"},
		{output.File{Name: path, Overwrite: true}, "3", "3"},
	} {
		_, err := output.Folder(dir).Write(step.file, []byte(step.data))
		if content, _ := os.ReadFile(path); string(content) != step.holds || (err == nil) != (step.data == step.holds) {
			t.Errorf("%+v: the file holds %q, and the error is %v", step.file, content, err)
		}
	}
}
