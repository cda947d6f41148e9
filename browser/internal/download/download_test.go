package download

import (
	"path/filepath"
	"strings"
	"testing"
	"unicode/utf8"
)

func FuzzSafeFileName(f *testing.F) {
	for _, seed := range []string{"", "..", "../../.bashrc", `C:\x`, "a\nb", strings.Repeat("é", 300) + ".pdf"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, suggested string) {
		name := safeFileName(suggested)
		if name != filepath.Base(name) || name[0] == '.' || len(name) > 200 || !utf8.ValidString(name) {
			t.Errorf("got %q", name)
		}
	})
}
