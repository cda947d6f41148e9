//go:build unix

package background

import (
	"io/fs"
	"os"
	"syscall"
)

// detached keeps the session alive when the terminal that started it closes.
func detached() *syscall.SysProcAttr { return &syscall.SysProcAttr{Setsid: true} }

func private(info fs.FileInfo) bool {
	stat, ok := info.Sys().(*syscall.Stat_t)
	return ok && int(stat.Uid) == os.Getuid() && info.Mode().Perm()&0o077 == 0
}

// shortTempDir is not TMPDIR, which can be too long for a socket and can differ
// between two commands.
func shortTempDir() string { return "/tmp" }
