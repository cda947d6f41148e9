//go:build unix && !linux

package cdp

import "syscall"

func dieWithParent(*syscall.SysProcAttr) {}

func sharedMemoryIsSmall() bool { return false }
