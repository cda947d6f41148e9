package cdp

import (
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
)

// maxTempPath leaves room for Chrome's socket within the 108 bytes that a
// socket's path may have. Chrome aborts when it does not fit.
const maxTempPath = 56

// environment returns the browser's variables. Readback's own settings may
// hold keys, and the browser needs none of them.
func environment(inst Installation, prof *profile) []string {
	env := slices.DeleteFunc(os.Environ(), func(v string) bool { return strings.HasPrefix(v, "READBACK_") })
	if runtime.GOOS != "linux" || inst.snap != "" || inst.flatpak != "" {
		return env
	}
	if len(os.TempDir()) > maxTempPath {
		env = append(env, "TMPDIR=/tmp")
	}
	// Chrome's crash handler keeps its files in the user's own configuration
	// whatever the profile, and stops the browser if it cannot write there.
	home := filepath.Join(prof.dir, "readback-home")
	env = append(env, "CHROME_CONFIG_HOME="+filepath.Join(home, ".config"))
	if !writable(os.Getenv("HOME")) && os.MkdirAll(home, 0o700) == nil {
		env = append(env, "HOME="+home,
			"XDG_CONFIG_HOME="+filepath.Join(home, ".config"),
			"XDG_CACHE_HOME="+filepath.Join(home, ".cache"),
			"XDG_DATA_HOME="+filepath.Join(home, ".local", "share"))
	}
	return env
}
