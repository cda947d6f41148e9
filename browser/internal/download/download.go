// Package download names and checks the files that Chrome has saved.
package download

import (
	"errors"
	"fmt"
	"io/fs"
	"net/http"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"unicode"

	"github.com/readback-mcp/readback/browser/internal/bound"
)

// IsDisguisedPage recognises what a link with a download attribute saves when its server answers with a sign-in or error page.
func IsDisguisedPage(path string) bool {
	file, err := os.Open(path)
	if err != nil {
		return false
	}
	defer file.Close()
	head := make([]byte, 512)
	n, _ := file.Read(head) // an empty file is no page
	markup := []string{".html", ".htm", ".xhtml", ".md", ".txt", ".vue", ".svg", ".xml"}
	return strings.HasPrefix(http.DetectContentType(head[:n]), "text/html") && !slices.Contains(markup, strings.ToLower(filepath.Ext(path)))
}

// Name gives a saved file its suggested name, in the same folder and
// overwriting nothing. It returns the file's path, the old one if that fails.
func Name(saved, suggested string) string {
	name := safeFileName(suggested)
	extension := filepath.Ext(name)
	for n := 1; n < 1000; n++ {
		path := filepath.Join(filepath.Dir(saved), name)
		if n > 1 {
			path = fmt.Sprintf("%s-%d%s", strings.TrimSuffix(path, extension), n, extension)
		}
		claim, err := os.OpenFile(path, os.O_CREATE|os.O_EXCL, 0o600)
		if errors.Is(err, fs.ErrExist) {
			continue
		} else if err != nil {
			break
		}
		_ = claim.Close()
		if os.Rename(saved, path) != nil {
			_ = os.Remove(path)
			break
		}
		_ = os.Chmod(path, 0o600)
		return path
	}
	return saved
}

// safeFileName makes a plain, visible file name of at most 200 bytes.
func safeFileName(name string) string {
	name = strings.Map(func(r rune) rune {
		if !unicode.IsPrint(r) || strings.ContainsRune(`/\:*?"<>|`, r) {
			return '_'
		}
		return r
	}, name)
	if extension := bound.Clip(filepath.Ext(name), 20); len(name) > 200 {
		name = bound.Clip(name, 180) + extension
	}
	if name = strings.Trim(name, ". "); name == "" {
		return "download"
	}
	return name
}
