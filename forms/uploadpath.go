package forms

// UploadPath returns the real path of a file if, once symbolic links are
// followed, it lies in one of the folders. A relative path is looked for in each.
func UploadPath(path string, folders []string) (string, bool) {
	vetted, refused := vetUploads([]string{path}, folders)
	if refused != nil {
		return "", false
	}
	return vetted[0], true
}
