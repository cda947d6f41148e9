package browsetools

import (
	"os"
	"path/filepath"

	"github.com/readback-mcp/readback/mcpserver/internal/tool"
)

// vetUploads returns the real paths of files that lie in the allowed folders,
// once symbolic links are followed. A relative path is looked for in each folder.
func vetUploads(paths, folders []string) ([]string, error) {
	var vetted []string
	for _, path := range paths {
		found := ""
		for _, folder := range folders {
			if found = fileIn(folder, path); found != "" {
				break
			}
		}
		if found == "" {
			// One answer for both cases, so that it does not tell which files exist elsewhere.
			return nil, tool.Refusal(tool.Blocked, "The user can allow a folder with --upload-dir", "%s is not a file in an upload folder", path)
		}
		vetted = append(vetted, found)
	}
	return vetted, nil
}

func fileIn(folder, path string) string {
	folder, err := filepath.Abs(folder)
	if err != nil {
		return ""
	}
	if !filepath.IsAbs(path) {
		path = filepath.Join(folder, path)
	}
	if folder, err = filepath.EvalSymlinks(folder); err != nil {
		return ""
	}
	if path, err = filepath.EvalSymlinks(path); err != nil {
		return ""
	}
	inside, err := filepath.Rel(folder, path)
	if info, statErr := os.Stat(path); err != nil || statErr != nil || !filepath.IsLocal(inside) || !info.Mode().IsRegular() {
		return ""
	}
	return path
}
