package words

import (
	"io/fs"
	"os"
	"regexp"
	"strings"
	"testing"
)

// A misspelt name would give an empty list, and a rule that never holds.
func TestTheCodeAndTheFilesNameTheSameLists(t *testing.T) {
	module, used := os.DirFS("../.."), map[string]bool{}
	err := fs.WalkDir(module, ".", func(path string, _ fs.DirEntry, err error) error {
		if err != nil || !strings.HasSuffix(path, ".go") {
			return err
		}
		source, err := fs.ReadFile(module, path)
		for _, found := range regexp.MustCompile(`Named\("([a-z-]+)"\)`).FindAllSubmatch(source, -1) {
			name := string(found[1])
			if used[name] = true; sections()[name] == "" {
				t.Errorf("%s uses %s, which no file has", path, name)
			}
		}
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	for name := range sections() {
		if !used[name] && name != "" {
			t.Errorf("nothing uses %s", name)
		}
	}
}
