package browsetools

import (
	"github.com/readback-mcp/readback/forms"
	"github.com/readback-mcp/readback/mcpserver/internal/tool"
)

// vetUploads returns the real paths of files that may be uploaded.
func vetUploads(paths, folders []string) ([]string, error) {
	var vetted []string
	for _, path := range paths {
		found, ok := forms.UploadPath(path, folders)
		if !ok {
			// One answer for both cases, so that it does not tell which files exist elsewhere.
			return nil, tool.Refusal(tool.Blocked, "The user can allow a folder with --upload-dir", "%s is not a file in an upload folder", path)
		}
		vetted = append(vetted, found)
	}
	return vetted, nil
}
