package cdp

import (
	"path/filepath"
	"slices"
	"strings"
)

// SharedDir returns dir if the browser can use it. A snap has a /tmp of its own and
// is kept out of the home folder's hidden folders: for such a dir, it returns a
// folder of the same name among the snap's own.
func (i Installation) SharedDir(dir string) string { return thisMachine().sharedDir(i, dir) }

func (m machine) sharedDir(inst Installation, dir string) string {
	if inst.snap == "" {
		return dir
	}
	inHome, isInHome := strings.CutPrefix(dir, m.home+"/")
	isRemovable := slices.ContainsFunc([]string{"/media/", "/run/media/", "/mnt/"}, func(root string) bool { return strings.HasPrefix(dir, root) })
	if isInHome && !strings.HasPrefix(inHome, ".") || !isInHome && isRemovable {
		return dir
	}
	return filepath.Join(m.throwawayRoot(inst), "readback", filepath.Base(dir))
}
