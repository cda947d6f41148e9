package background

import (
	"io/fs"
	"os"
	"syscall"

	"golang.org/x/sys/windows"
)

// detached keeps the session alive when the console that started it closes.
func detached() *syscall.SysProcAttr {
	return &syscall.SysProcAttr{CreationFlags: windows.DETACHED_PROCESS | windows.CREATE_NEW_PROCESS_GROUP}
}

// private relies on the folder inheriting the access list of the user's profile.
func private(fs.FileInfo) bool { return true }

func shortTempDir() string { return os.TempDir() }
