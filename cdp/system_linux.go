package cdp

import "syscall"

// dieWithParent covers a browser too stuck to notice that its pipe has closed.
func dieWithParent(attr *syscall.SysProcAttr) { attr.Pdeathsig = syscall.SIGKILL }

// sharedMemoryIsSmall detects a container's default of 64 MB, on which large
// pages crash.
func sharedMemoryIsSmall() bool {
	var fs syscall.Statfs_t
	return syscall.Statfs("/dev/shm", &fs) != nil || fs.Bavail*uint64(fs.Bsize) < 1<<30
}
