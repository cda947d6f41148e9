//go:build unix

package cdp

import (
	"os"
	"os/exec"
	"syscall"

	"golang.org/x/sys/unix"
)

// startTree starts the browser in a process group of its own, with the pipe on
// descriptors 3 and 4, and returns a function that kills the group. Chrome
// exits by itself when the pipe closes.
func startTree(cmd *exec.Cmd, in, out *os.File, disposable bool) (kill func(), err error) {
	cmd.ExtraFiles = []*os.File{in, out}
	cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	if disposable {
		dieWithParent(cmd.SysProcAttr)
	}
	if err := cmd.Start(); err != nil {
		return nil, err
	}
	return func() { _ = unix.Kill(-cmd.Process.Pid, unix.SIGKILL) }, nil
}

func writable(dir string) bool {
	return isDir(dir) && unix.Access(dir, unix.W_OK) == nil
}

func ownedByUs(info os.FileInfo) bool {
	stat, ok := info.Sys().(*syscall.Stat_t)
	return ok && int(stat.Uid) == os.Geteuid()
}

func registeredBrowser() string { return "" }

func profileOpenElsewhere(string) bool { return false }
